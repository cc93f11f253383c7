"""The loss of every relation model: policy gradient with introspective revision."""

from collections.abc import Iterator, Sequence
from math import log
from random import Random

import numpy as np
from numpy.typing import NDArray

from ... import InputError
from .relations import RELATIONS, Relation
from .revision import Change, Policy, changed, revise_by_answer, revise_by_knowledge
from .revision_statistics import Outcome, RevisionStatistics
from .rewards import Executor, Program, Rule, step_rewards

_COLUMN = {relation: column for column, relation in enumerate(RELATIONS)}
_SMOOTHING = 0.001  # keeps the penalty finite when the policy is sure of a wrong relation


class PolicyGradient:
    """The policy-gradient loss, with introspective revision.

    In the paper, `discount` is γ, `exploration` ε, `rounds` M and `sampled_weight` λ.
    """

    def __init__(
        self,
        *,
        rules: Sequence[str],
        answer_driven: bool,
        discount: float,
        exploration: float,
        rounds: int,
        sampled_weight: float,
        seed: int,
        answer_candidates: int | None = None,
        samples: int = 1,
    ) -> None:
        if unknown := [rule for rule in rules if rule not in tuple(Rule)]:
            raise InputError(f"unknown knowledge rules {unknown}: choose from {', '.join(Rule)}")
        shares = {
            "discount": discount,
            "exploration": exploration,
            "sampled_weight": sampled_weight,
        }
        for name, value in shares.items():
            if not 0 <= value <= 1:
                raise InputError(f"{name} must be between 0 and 1, got {value}")
        if rounds < 0:
            raise InputError(f"rounds must be 0 or more, got {rounds}")
        for name, count in {"answer_candidates": answer_candidates, "samples": samples}.items():
            if count is not None and count < 1:
                raise InputError(f"{name} must be 1 or more, got {count}")
        self._proposed = {rule: Relation(rule) for rule in Rule if rule in rules}
        self._answer_driven = answer_driven
        self._answer_candidates = answer_candidates
        self._samples = samples
        self._discount = discount
        self._exploration = exploration
        self._rounds = rounds
        self._sampled_weight = sampled_weight if self._proposed or answer_driven else 1.0
        self._rng = Random(seed)
        self.statistics = RevisionStatistics()

    @property
    def uses_knowledge(self) -> bool:
        """Whether any knowledge rule is on. If not, WordNet need not be loaded."""
        return bool(self._proposed)

    def __call__(
        self,
        probabilities: NDArray[np.float32],
        executor: Executor,
        knowledge: Sequence[frozenset[Rule]] = (),
    ) -> tuple[float, NDArray[np.float32]]:
        """One pair's loss, and its gradient at the logits.

        `probabilities` is (steps, 7), in RELATIONS order. A relation with probability 0 is never
        taken, so a one-hot step stays as it is. `knowledge` has the rules that fire at each step.
        """
        policy = [
            {relation: p for relation, p in zip(RELATIONS, row, strict=True) if p > 0}
            for row in probabilities.tolist()
        ]
        proposals = [
            Change(step, relation)
            for step, fired in enumerate(knowledge)
            for rule, relation in self._proposed.items()
            if rule in fired and relation in policy[step]
        ]
        loss, slopes = 0.0, np.zeros_like(probabilities)
        for _ in range(self._samples):
            sampled = [self._rng.choices(list(row), list(row.values()))[0] for row in policy]
            revised, outcome = self._revise(sampled, proposals, policy, executor)
            for step, relation, reward in self._rewards(sampled, revised, policy, executor):
                step_loss, slope = _step_loss(reward / self._samples, policy[step][relation])
                loss += step_loss
                slopes[step, _COLUMN[relation]] += slope
        self.statistics.add(outcome)  # once per pair, as the paper counts them
        return loss, slopes - probabilities * slopes.sum(axis=1, keepdims=True)

    def _rewards(
        self, sampled: Program, revised: Program, policy: Policy, executor: Executor
    ) -> Iterator[tuple[int, Relation, float]]:
        """The weighted rewards along a sampled program and along its revision."""
        for program, weight, discount in (
            (sampled, self._sampled_weight, self._discount),
            (revised, 1 - self._sampled_weight, 1.0),
        ):
            rewards = step_rewards(executor.states(program), executor.target, discount)
            for step, (relation, reward) in enumerate(zip(program, rewards, strict=True)):
                if weight * reward and len(policy[step]) > 1:
                    yield step, relation, weight * reward

    def _revise(
        self, sampled: Program, proposals: Sequence[Change], policy: Policy, executor: Executor
    ) -> tuple[Program, Outcome]:
        program, by_knowledge = revise_by_knowledge(
            sampled,
            proposals,
            policy,
            executor,
            rounds=self._rounds,
            exploration=self._exploration,
            rng=self._rng,
        )
        reached, by_answer = executor.reaches_target(program), []
        if self._answer_driven and not reached:
            change = revise_by_answer(program, proposals, policy, executor, self._answer_candidates)
            if change is not None:
                program, reached, by_answer = changed(program, change), True, [change]
        return program, Outcome(proposals, by_knowledge, by_answer, reached)


def _step_loss(reward: float, q: float) -> tuple[float, float]:
    """The loss of a relation taken with probability q, and its derivative by log q."""
    if reward > 0:
        return -reward * log(q), -reward
    rest = 1 - q + _SMOOTHING
    return reward * log(rest), -reward * q / rest
