"""What `spacy train` and `spacy evaluate` report for the verdict."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.scorer import PRFScore
from spacy.training import Example
from spacy.util import registry

from ..logic.labels import Label


def score_verdicts(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """A gold `cats` with two labels above zero, "not entailment", accepts either."""
    per_label = {label: PRFScore() for label in Label}
    for example in examples:
        gold = [label for label in Label if example.reference.cats.get(label, 0) > 0]
        if not gold:
            continue
        predicted = max(Label, key=lambda label: example.predicted.cats.get(label, 0))
        if predicted in gold:
            per_label[predicted].tp += 1
        else:
            per_label[predicted].fp += 1
            per_label[gold[-1]].fn += 1
    right = sum(score.tp for score in per_label.values())
    total = right + sum(score.fp for score in per_label.values())
    accuracy = right / total if total else None
    return {
        "nli_accuracy": accuracy,
        # `spacy evaluate` prints only the names that it knows.
        "cats_score": accuracy,
        "cats_score_desc": "accuracy",
        "cats_macro_f": sum(score.fscore for score in per_label.values()) / len(Label),
        "cats_f_per_type": {label.value: score.to_dict() for label, score in per_label.items()},
    }


@registry.scorers("spacy_epr.verdict_scorer.v1")
def create_verdict_scorer() -> Callable[..., dict[str, Any]]:
    return score_verdicts
