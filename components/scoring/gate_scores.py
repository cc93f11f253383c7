"""Whether the proofs that decide deserve to, and deserve their scores."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

SURE = 0.95


class Ruling(NamedTuple):
    """One pair that has a proof. `score` is that of the proof's verdict."""

    decides: bool
    score: float
    proof_is_right: bool
    phrases_are_right: bool


def gate_scores(rulings: Sequence[Ruling]) -> dict[str, float | None]:
    deciding = [ruling for ruling in rulings if ruling.decides]
    sure = [ruling for ruling in deciding if ruling.score >= SURE]
    return {
        "proofs": len(rulings),
        "proofs_right": _mean([ruling.proof_is_right for ruling in rulings]),
        "phrases_right": _mean([ruling.phrases_are_right for ruling in rulings]),
        "deciding": len(deciding),
        "deciding_right": _mean([ruling.proof_is_right for ruling in deciding]),
        "phrases_right_there": _mean([ruling.phrases_are_right for ruling in deciding]),
        "mean_score": _mean([ruling.score for ruling in deciding]),
        "sure": len(sure),
        "sure_right": _mean([ruling.proof_is_right for ruling in sure]),
    }


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
