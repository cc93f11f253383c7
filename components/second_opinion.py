"""Records that also carry the cross-encoder's own verdict on the whole pair.

A verdict induced from links is less sharp than the encoder's, which matters in ranking labels.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from spacy.language import Language

from .errors import InputError
from .judging import judge
from .logic.labels import LABELS
from .models.encoders.cross_encoder import CrossEncoder
from .pipeline.batching import batches
from .records import Explanation, Scores
from .turns import TURN


@dataclass(frozen=True, kw_only=True)
class TwoOpinions(Explanation):
    """In a pipeline without a cross-encoder, `encoder_scores` repeats `scores`."""

    encoder_scores: Scores

    def to_dict(self) -> dict[str, Any]:
        scores = {label.value: score for label, score in self.encoder_scores.items()}
        return super().to_dict() | {"encoder_scores": scores}


def cross_encoder_of(nlp: Language) -> CrossEncoder | None:
    encoders = (getattr(component, "encoder", None) for _, component in nlp.pipeline)
    return next((each for each in encoders if isinstance(each, CrossEncoder)), None)


def judge_with_encoder(
    nlp: Language, pairs: Iterable[object]
) -> Iterator[TwoOpinions | InputError]:
    encoder = cross_encoder_of(nlp)
    for outcomes in batches(judge(nlp, pairs), nlp.batch_size):
        judged = [outcome for outcome in outcomes if isinstance(outcome, Explanation)]
        opinions = iter(_encoder_scores(encoder, judged))
        for outcome in outcomes:
            if isinstance(outcome, InputError):
                yield outcome
            else:
                parts = {f.name: getattr(outcome, f.name) for f in fields(Explanation) if f.init}
                yield TwoOpinions(**parts, encoder_scores=next(opinions)).with_reason(
                    outcome.reason
                )


def _encoder_scores(encoder: CrossEncoder | None, judged: list[Explanation]) -> list[Scores]:
    if encoder is None:
        return [explanation.scores for explanation in judged]
    with TURN:
        log_probs = encoder.classify([(each.premise, each.hypothesis) for each in judged])
    return [dict(zip(LABELS, row, strict=True)) for row in np.exp(log_probs).tolist()]
