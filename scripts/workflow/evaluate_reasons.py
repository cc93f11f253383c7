"""Score a pipeline's links and reasons against people's, and by repair."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import srsly

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.doc.pair import explanation_of, sides
from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.logic.labels import FAULTS, LABELS, Label
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.feature_store import FeatureStore
from spacy_epr.pipeline.language import TupleEnglish
from spacy_epr.pipeline.loading import BUNDLED_ENCODERS
from spacy_epr.scoring import faithfulness
from spacy_epr.scoring.link_scores import cites_only_edits, count_word_links, link_scores
from spacy_epr.training.corpora.public_corpora import Split, read_split
from spacy_epr.training.corpora.word_corpora import ALIGNMENTS, read_alignments, read_edited_pairs
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features

REPAIRED_PAIRS = 1500  # the first of MNLI matched, a third of them contradictions


def main(
    pipeline: Path,
    data: Path,
    output: Path,
    limit: int = 0,
    gpu_id: int = -1,
    features: Path | None = None,
) -> None:
    """With --features, the encoder's outputs are stored there and a second run is quick."""
    use_device(gpu_id)
    nlp, verifying = spacy_epr.load(pipeline), spacy_epr.load(pipeline, verify=True)
    keep_features(nlp, features)
    size = min(limit or REPAIRED_PAIRS, REPAIRED_PAIRS)
    pairs = [pair for pair, _ in read_split(data, Split.MNLI_MATCHED, size)]
    conflicts = [e for e in explain(nlp, pairs) if e.label is Label.CONTRADICTION]
    verified = explain(verifying, [(each.premise, each.hypothesis) for each in conflicts])
    scores = {
        "links": {corpus: score_links(nlp, data, corpus, limit) for corpus in ALIGNMENTS},
        "edits": {split: score_edits(nlp, data, split, limit) for split in ("train", "dev")},
        "repair": score_repairs(nlp, conflicts, features),
        "repair_verified": score_repairs(nlp, verified, features)
        | {"with_a_repair": fmean(each.repair is not None for each in verified)},
    }
    write_metrics(output, scores)
    print(srsly.json_dumps(scores, indent=1))


def explain(nlp: TupleEnglish, pairs: Sequence[tuple[str, str]]) -> list[Explanation]:
    return [explanation_of(doc) for doc in nlp.pipe(pairs)]


def score_links(nlp: TupleEnglish, data: Path, corpus: str, limit: int) -> dict[str, float]:
    marked = read_alignments(data, corpus, dev=True)[: limit or None]
    counts, sizes = Counter[str](), list[int]()
    for pair, doc in zip(marked, nlp.pipe(pair[:2] for pair in marked), strict=True):
        links = explanation_of(doc).links
        ours = [(k.premise, k.hypothesis) for k in links if k.premise and k.hypothesis]
        counts += count_word_links(sides(doc), ours, pair.links)
        sizes += [len(phrase.text.split()) for phrase in doc.spans["phrases"]]
    return link_scores(counts) | {"phrases_up_to_six_words": fmean(size <= 6 for size in sizes)}


def score_edits(nlp: TupleEnglish, data: Path, split: str, limit: int) -> dict[str, float]:
    """Among the rewrites that are neutral or contradictory, and judged so."""
    edited = [e for e in read_edited_pairs(data, split) if e.label in FAULTS][: limit or None]
    outcomes = [
        (pair.label, cites_only_edits(explanation, pair.original))
        for pair, explanation in zip(edited, explain(nlp, [e[:2] for e in edited]), strict=True)
        if explanation.label is pair.label
    ]
    return {"pairs": len(outcomes), "all": fmean(cited for _, cited in outcomes)} | {
        label: fmean(cited for own, cited in outcomes if own is label)
        for label in FAULTS
        if any(own is label for own, _ in outcomes)
    }


def score_repairs(
    nlp: TupleEnglish, conflicts: Sequence[Explanation], features: Path | None
) -> dict[str, Any]:
    """Judged by the pipeline itself, and by the other bundled encoder."""
    own = nlp.config.interpolate()["components"]["phrase_aligner"]["encoder"]["name"]
    other = shared_cross_encoder(next(name for name in BUNDLED_ENCODERS.values() if name != own))
    other.attach(FeatureStore(features) if features else None)
    repaired = [(e.premise, faithfulness.repaired(e, decisive=True)) for e in conflicts]
    lifted = [LABELS[row.argmax()] is not Label.CONTRADICTION for row in other.classify(repaired)]
    rates = faithfulness.repair_rates(conflicts, lambda pairs: explain(nlp, pairs))
    return rates | {"decisive_by_other_encoder": fmean(lifted)}


if __name__ == "__main__":
    run_script(main)
