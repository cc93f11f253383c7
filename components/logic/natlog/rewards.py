"""Programs of local relations, and the rewards that they earn (the paper's section 4.2)."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from ... import InputError
from ..labels import Label
from .plans import Contexts
from .relations import (
    ALT,
    EQ,
    FWD,
    RELATIONS,
    REV,
    VERDICT,
    JoinTable,
    Relation,
    Row,
    compose,
    project,
)

Program = Sequence[Relation]  # one local relation for each step


class Rule(StrEnum):
    """The paper's knowledge rules ① to ④, each named after the relation that it proposes."""

    EQUIVALENCE = EQ.value
    FORWARD = FWD.value
    REVERSE = REV.value
    ALTERNATION = ALT.value


class Executor:
    """Runs programs over one pair's steps, each under its contexts. They aim at `target`."""

    def __init__(
        self, contexts: Sequence[Contexts], target: frozenset[Relation], table: JoinTable
    ) -> None:
        self.target = target
        self._table = table
        self._projections = [_projection(step) for step in contexts]

    def states(self, program: Program) -> list[Relation]:
        steps = zip(self._projections, program, strict=True)
        return compose([row[relation] for row, relation in steps], self._table)

    def reaches_target(self, program: Program) -> bool:
        return self.states(program)[-1] in self.target


@lru_cache(maxsize=1024)
def _projection(contexts: Contexts) -> Row:
    return {relation: project(relation, contexts) for relation in RELATIONS}


def target_of(cats: Mapping[str, float], relation: str | None = None) -> frozenset[Relation]:
    """The final states that earn a reward: the gold label's, or the gold relation if known."""
    if relation is not None:
        return frozenset({Relation(relation)})
    target = frozenset(state for state in RELATIONS if cats.get(VERDICT[state].value, 0) > 0)
    if not target:
        raise InputError(f"a training pair needs a gold label in doc.cats, got {dict(cats)}")
    return target


def step_rewards(
    states: Sequence[Relation], target: frozenset[Relation], discount: float
) -> list[float]:
    """Each step's reward. `discount` is γ: it spares the steps far from a wrong ending."""
    if states[-1] in target:
        # A program of nothing but equivalences is too easy a way to earn entailment's reward.
        too_easy = states[-1] is EQ and len(target) > 1
        return [0.0 if too_easy else 1.0] * len(states)
    rewards = [0.0] * len(states)
    for step, state in enumerate(states):
        if VERDICT[state] is Label.NEUTRAL:
            rewards[step] = -1.0
            break
        if state not in target:
            rewards[step] = -(discount ** (len(states) - 1 - step))
    return rewards
