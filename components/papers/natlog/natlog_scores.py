"""What the natural-logic runs measure: accuracy, explanations and revision statistics."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...doc.pair import explanation_of
from ...doc.records.explanation import Explanation
from ...logic.labels import Label
from ...scoring.accuracy import bootstrap_interval
from ...scoring.proof_scores import ProofItem, score_rationales, state_accuracy
from ...training.corpora.shards import read_docs, remember_msgpack_extensions, shard_files
from ..runs import Run, Scores
from .natlog_corpus import CORPORA, feature_store_of, read_set, scored_limit, shards_of

_SMALL_TEST_SET = 3000
_SHARES = ("revised", "knowledge_only", "answer_only", "both", "success")
_COUNTS = ("proposed", "by_knowledge", "by_answer")


def evaluate(nlp: Language, run: Run) -> Scores:
    remember_msgpack_extensions()
    scores: Scores = {}
    if nlp.has_pipe("natlog_reasoner"):
        reasoner: Any = nlp.get_pipe("natlog_reasoner")
        scores |= _revision_scores(reasoner.cfg["revision"])
        if store := feature_store_of(run):
            reasoner.model.attrs["attach_store"](str(store))
    return scores | {name: _score(nlp, run, name) for name in CORPORA[run.options["corpus"]]}


def _score(nlp: Language, run: Run, name: str) -> dict[str, Any]:
    limit = scored_limit(run, name)
    items = list(read_set(run.settings.data, name, limit))
    docs = read_docs(nlp, shard_files(shards_of(run, name, limit).folder))
    is_explained = nlp.has_pipe("natlog_reasoner") and (items[0].switches or items[0].highlights)
    hits, proofs = [], []
    for item, doc in zip(items, nlp.pipe(map(_unlabelled, docs)), strict=True):
        hits.append(max(Label, key=doc.cats.__getitem__) in item.gold.verdicts)
        if is_explained:
            proofs.append(explanation_of(doc))
    right = 100.0 * np.array(hits)
    scores: dict[str, Any] = {"accuracy": round(float(right.mean()), 2), "pairs": len(right)}
    if len(right) <= _SMALL_TEST_SET:
        scores["accuracy_interval"] = bootstrap_interval(len(right), lambda i: right[i].mean())
    return scores | (_explanation_scores(items, proofs) if proofs else {})


def _unlabelled(doc: Doc) -> Doc:
    doc.cats = {}
    return doc


def _explanation_scores(
    items: Sequence[ProofItem], proofs: Sequence[Explanation]
) -> dict[str, Any]:
    if items[0].switches:
        return _percentages({"state_accuracy": state_accuracy(items, proofs)})
    unfiltered = score_rationales(items, proofs, filtered=False)
    scores = score_rationales(items, proofs, filtered=True)
    overlaps = np.array(
        [
            score_rationales([i], [p], filtered=True)["iou"]
            for i, p in zip(items, proofs, strict=True)
        ]
    )
    interval = bootstrap_interval(len(items), lambda sample: 100 * overlaps[sample].mean())
    scores |= {f"unfiltered_{name}": value for name, value in unfiltered.items()}
    return {**_percentages(scores), "iou_interval": interval}


def _revision_scores(statistics: Mapping[str, Any]) -> Scores:
    """Table 4 as percentages, and Table 5 as counts for 100 pairs."""
    scores: Scores = {}
    for phase in ("start", "end"):
        summary = statistics[phase]
        scores[f"revision_{phase}"] = _percentages({name: summary[name] for name in _SHARES})
        for name in _COUNTS:
            counts = summary[name]
            scores[f"{name}_{phase}"] = _percentages(counts | {"sum": sum(counts.values())})
    return scores


def _percentages(shares: Mapping[str, float | None]) -> dict[str, float]:
    return {name: round(100 * share, 2) for name, share in shares.items() if share is not None}
