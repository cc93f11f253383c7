"""A stronger encoder's verdict on the claims that the judge's own is unsure of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from spacy.util import registry

from ...doc.answer import noted
from ...doc.records import Scores
from ...logic.labels import FAULTS, LABELS, Label
from ...models.encoders.cross_encoder import CrossEncoder
from ...models.encoders.feature_store import Floats
from .cases import Case
from .readers import EncoderReader
from .weighing import Weighed
from .windows import windows

_EVIDENCE_PIECES = 160
# A bound on the log-odds, so that one very sure verdict cannot outweigh the judge.
_SUREST = 6.0


@dataclass(frozen=True)
class SecondOpinion:
    """It is asked where the probability of support lies between `low` and `high`.

    The log-odds of support are then `own` times the judge's, plus `other` times the encoder's, plus
    `bias`.
    """

    encoder: CrossEncoder
    low: float
    high: float
    own: float
    other: float
    bias: float

    def revised(self, cases: Sequence[Case], weighed: Sequence[Weighed]) -> list[Weighed]:
        doubted = [
            number
            for number, each in enumerate(weighed)
            if each.stated and not each.is_exact and self.low < each.support < self.high
        ]
        opinions = dict(zip(doubted, self.fault_odds([cases[n] for n in doubted]), strict=True))
        return [
            each if (odds := opinions.get(number)) is None else self._moved(each, odds)
            for number, each in enumerate(weighed)
        ]

    def fault_odds(self, cases: Sequence[Case]) -> list[Floats | None]:
        """The log-odds of each of FAULTS against support. None for a claim that does not fit."""
        reader = EncoderReader(self.encoder)
        plans = [_readings(reader, case) for case in cases]
        verdicts = iter(reader.verdicts([pair for plan in plans for pair in plan]))
        rows = (np.array(list(islice(verdicts, len(plan)))) for plan in plans)
        return [
            np.logaddexp.reduce(each[:, 1:] - each[:, :1]).astype(np.float32) if len(each) else None
            for each in rows
        ]

    def combined(self, scores: Scores, odds: Floats) -> Scores:
        """The scores after both opinions. They count alike between contradiction and neutral."""
        from scipy.special import expit, logit, softmax

        own = logit(scores[Label.ENTAILMENT])
        support = expit(self.own * own + self.other * support_odds(odds) + self.bias)
        faults = (1 - support) * softmax((_fault_odds(scores) + odds) / 2)
        return dict(zip(LABELS, map(float, (support, *faults)), strict=True))

    def _moved(self, weighed: Weighed, odds: Floats) -> Weighed:
        """Shift every word's odds by one amount, so that they pool to the combined scores."""
        shift = _fault_odds(self.combined(weighed.scores, odds)) - _fault_odds(weighed.scores)
        return replace(weighed, log_odds=weighed.log_odds + shift)


def _fault_odds(scores: Scores) -> Floats:
    return np.log([scores[fault] / scores[Label.ENTAILMENT] for fault in FAULTS], dtype=np.float32)


def support_odds(fault_odds: Floats) -> float:
    return float(np.clip(-np.logaddexp.reduce(fault_odds), -_SUREST, _SUREST))


def _readings(reader: EncoderReader, case: Case) -> list[tuple[str, str]]:
    """An (evidence, part) pair for each part of the claim. Empty if one does not fit the model."""
    pairs = []
    parts = zip(case.claim.parts, noted(case.notes, "retrieved"), strict=True)
    for part, order in (each for n, each in enumerate(parts) if n not in case.claim.absences):
        room = reader.room_beside(part.text)
        if not (found := windows(case.source, part.text, order, room, _EVIDENCE_PIECES)):
            return []
        pairs.append((case.source.read(found.wide), part.text))
    return pairs


@registry.misc("spacy_epr.SecondOpinion.v1")
def create_second_opinion(
    encoder: Any, low: float, high: float, own: float, other: float, bias: float
) -> SecondOpinion:
    return SecondOpinion(encoder, low, high, own, other, bias)
