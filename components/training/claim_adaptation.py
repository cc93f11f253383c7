"""Adapting a claim head to a user's answers, which are labelled only as wholes."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import NamedTuple

import torch
from spacy.language import Language
from torch import Tensor, nn

from ..logic.labels import FAULTS
from ..models.heads.claim_head import ClaimHead
from ..pipeline.claims.cases import judge_of, retrieved_cases
from ..pipeline.claims.weighing import describe
from .claim_training import claim_outputs, is_for_head
from .fitting import fit

_STEPS_AN_EPOCH, _BATCH_ANSWERS, _LEARNING_RATE = 25, 64, 0.003
# How much the old weights count, beside one answer's label.
_PULL = 10.0
# An answer scores as its weakest claim. The minimum is soft, so that the next weakest learn too.
_SHARPNESS = 4.0


class AnswerExample(NamedTuple):
    """The facts and projected states of each claim that the head judges."""

    facts: list[Tensor]
    words: list[Tensor]
    supported: bool


def answer_examples(
    nlp: Language, answers: Iterable[tuple[object, bool]]
) -> Iterator[AnswerExample]:
    """A training example for each answer that has a claim for the head to judge."""
    judge = judge_of(nlp)
    for given, supported in answers:
        own = [case for case in retrieved_cases(nlp, given) if is_for_head(case.claim)]
        if described := list(filter(None, describe(judge.reader, own))):
            facts = [torch.tensor(each.facts) for each in described]
            words = [judge.head.project(torch.tensor(each.states)) for each in described]
            yield AnswerExample(facts, words, supported)


def adapted_head(
    old: ClaimHead, examples: Sequence[AnswerExample], epochs: int, seed: int
) -> ClaimHead:
    """Fine-tune a copy of the head on labelled answers, staying near the old weights.

    Supported and unsupported answers weigh alike. The fewer there are, the less the head moves.
    """
    head, generator = deepcopy(old), torch.Generator().manual_seed(seed)
    supported = torch.tensor([each.supported for each in examples])
    chances = 1 / torch.where(supported, supported.sum(), (~supported).sum())
    steps = epochs * _STEPS_AN_EPOCH if examples else 0
    batches = [
        torch.multinomial(chances, _BATCH_ANSWERS, True, generator=generator) for _ in range(steps)
    ]

    def loss(batch: Tensor) -> Tensor:
        logits = answer_logits(head, [examples[n] for n in batch.tolist()])
        error = nn.functional.binary_cross_entropy_with_logits(logits, supported[batch].float())
        pairs = zip(head.parameters(), old.parameters(), strict=True)
        drift = sum((new - was.detach()).square().sum() for new, was in pairs)
        return error + _PULL / len(examples) * drift

    fit(torch.optim.Adam(head.parameters(), _LEARNING_RATE), batches, loss)
    return head


def answer_logits(head: ClaimHead, batch: Sequence[AnswerExample]) -> Tensor:
    facts = [claim for each in batch for claim in each.facts]
    log_probs, _ = claim_outputs(head, facts, [claim for each in batch for claim in each.words])
    support, faults = log_probs.split([1, len(FAULTS)], dim=1)
    logits = (support[:, 0] - faults.logsumexp(dim=1)).split([len(each.facts) for each in batch])
    return torch.stack([-(-_SHARPNESS * own).logsumexp(dim=0) / _SHARPNESS for own in logits])
