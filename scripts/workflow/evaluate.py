"""Score a pipeline's verdicts, phrases and faithfulness, into one JSON file each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, cast

from spacy.language import Language
from tqdm import tqdm

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.doc.records.parts import Reasoner
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.logic.labels import LABELS, Gold, Label
from spacy_epr.models.encoders.cross_encoder import CrossEncoder
from spacy_epr.pipeline.judging import judge
from spacy_epr.pipeline.pairs.phrase_aligner import PhraseAligner
from spacy_epr.scoring import faithfulness
from spacy_epr.scoring.accuracy import Confusions
from spacy_epr.scoring.phrase_scores import (
    MNLI_F_SCORES,
    WordLabels,
    agreement,
    phrase_scores,
    predicted_word_labels,
)
from spacy_epr.training.corpora.public_corpora import (
    Split,
    phrase_annotations,
    read_split,
    unrelated_pairs,
)
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features
from spacy_epr.training.generated.role_pairs import TEST_WORDS, role_pairs

ROLE_PAIRS, UNRELATED_PAIRS = 1000, 500
REPAIRED_PAIRS = 3000  # the first of SNLI test, a third of them contradictions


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
    nlp = spacy_epr.load(pipeline)
    keep_features(nlp, features)

    def save(name: str, scores: dict[str, Any], *headline: str) -> None:
        write_metrics(output / f"{name}.json", scores)
        print(name, {key: scores[key] for key in headline or scores}, flush=True)

    save("phrases", score_phrases(nlp, data), "all")
    if mnli := phrase_annotations(data, Split.MNLI_MATCHED):
        save("mnli_phrases", phrase_scores(word_labels(nlp, list(mnli[0])), mnli, MNLI_F_SCORES))
    save("roles", score_roles(nlp, min(limit or ROLE_PAIRS, ROLE_PAIRS)))
    save("unrelated", score_unrelated(nlp, data, min(limit or UNRELATED_PAIRS, UNRELATED_PAIRS)))
    for split in (Split.SNLI_TEST, Split.MNLI_MATCHED):
        pairs, labels = zip(*read_split(data, split, limit), strict=True)
        explanations = explain(nlp, pairs, split.name.lower())
        save(split.name.lower(), score_verdicts(explanations, labels), "accuracy", "links_imply")
        if split is Split.SNLI_TEST:
            rejudge = partial(explain, nlp, name="repairs")
            save("repair", faithfulness.repair_rates(explanations[:REPAIRED_PAIRS], rejudge))


def explain(nlp: Language, pairs: Sequence[tuple[str, str]], name: str) -> list[Explanation]:
    explanations = []
    for result in tqdm(judge(nlp, pairs), total=len(pairs), desc=name, unit="pair"):
        if isinstance(result, Exception):
            raise result
        explanations.append(result)
    return explanations


def score_verdicts(explanations: Sequence[Explanation], labels: Sequence[Gold]) -> dict[str, Any]:
    confusions = Confusions()
    for explanation, gold in zip(explanations, labels, strict=True):
        confusions.add(gold, explanation.label)
    by_epr = [each for each in explanations if each.reasoner is Reasoner.EPR]
    return confusions.scores() | {
        "decided_by": Counter(each.reasoner.value for each in explanations),
        "links_imply": share(map(faithfulness.links_imply_verdict, explanations)),
        "links_imply_before_decoding": share(
            map(faithfulness.likeliest_links_imply_verdict, by_epr)
        ),
        # One letter a pair, for comparing two runs.
        "verdicts": "".join(each.label[0] for each in explanations),
    }


def word_labels(nlp: Language, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], WordLabels]:
    return dict(zip(pairs, map(predicted_word_labels, explain(nlp, pairs, "phrases")), strict=True))


def score_phrases(nlp: Language, data: Path) -> dict[str, Any]:
    annotators = phrase_annotations(data)
    pairs = list(annotators[0])
    labels = word_labels(nlp, pairs)
    parts = {"all": pairs, "first_50_dev": pairs[:50], "last_50": pairs[50:]}
    return {
        name: phrase_scores({pair: labels[pair] for pair in part}, annotators)
        for name, part in parts.items()
    } | {"annotators": agreement(annotators)}


def score_roles(nlp: Language, size: int) -> dict[str, Any]:
    """How often each kind of generated pair gets its own verdict, of the three."""
    encoder = cast(PhraseAligner, nlp.get_pipe("phrase_aligner")).encoder
    assert isinstance(encoder, CrossEncoder)
    generated = list(role_pairs(TEST_WORDS, size))
    pairs = [(pair.premise, pair.hypothesis) for pair in generated]
    verdicts = {
        "pipeline": [each.label for each in explain(nlp, pairs, "roles")],
        "cross_encoder": [LABELS[row.argmax()] for row in encoder.classify(pairs)],
    }
    return {
        kind: {
            system: share(
                label in pair.label.verdicts
                for pair, label in zip(generated, labels, strict=True)
                if pair.kind == kind
            )
            for system, labels in verdicts.items()
        }
        for kind in dict.fromkeys(pair.kind for pair in generated)
    }


def score_unrelated(nlp: Language, data: Path, size: int) -> dict[str, Any]:
    """The share called contradictions."""
    return {
        name: share(each.label is Label.CONTRADICTION for each in explain(nlp, pairs, name))
        for name, pairs in unrelated_pairs(data, size).items()
    }


def share(outcomes: Iterable[bool]) -> float | None:
    values = list(outcomes)
    return fmean(values) if values else None


if __name__ == "__main__":
    run_script(main)
