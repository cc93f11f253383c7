"""Introspective revision (the paper's section 4.3): mend a sampled program before rewarding it."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from .relations import Relation
from .rewards import Executor, Program

# For each step, the probability of each relation that it may take.
Policy = Sequence[Mapping[Relation, float]]


class Change(NamedTuple):
    step: int
    relation: Relation


def changed(program: Program, change: Change) -> list[Relation]:
    return [*program[: change.step], change.relation, *program[change.step + 1 :]]


def revise_by_knowledge(
    program: Program,
    proposals: Sequence[Change],
    policy: Policy,
    executor: Executor,
    *,
    rounds: int,
    exploration: float,
    rng: Random,
) -> tuple[Program, list[Change]]:
    """Algorithm 1, lines 2 to 15: the new program, and the proposals that altered it.

    `rounds` is M and `exploration` is ε. A proposal is verified if it alone reaches the target.
    """

    def probability(change: Change) -> float:
        return policy[change.step][change.relation]

    pool = sorted(proposals, key=probability, reverse=True)
    accepted = []
    for _ in range(rounds):
        if not pool:
            break
        choice = None
        if rng.random() >= exploration:
            verified = (one for one in pool if executor.reaches_target(changed(program, one)))
            choice = next(verified, None)
        if choice is None:
            [choice] = rng.choices(pool, [probability(one) for one in pool])
            if rng.random() * policy[choice.step][program[choice.step]] > probability(choice):
                continue
        pool.remove(choice)
        if program[choice.step] is not choice.relation:
            program = changed(program, choice)
            accepted.append(choice)
    return program, accepted


def revise_by_answer(
    program: Program,
    proposals: Collection[Change],
    policy: Policy,
    executor: Executor,
    candidates: int | None = None,
) -> Change | None:
    """Algorithm 2: the likeliest single change that reaches the target, a proposed one first.

    With `candidates`, only that many of each step's likeliest relations are tried.
    """
    changes = [
        Change(step, relation)
        for step, row in enumerate(policy)
        for relation in sorted(row, key=row.__getitem__, reverse=True)[:candidates]
    ]
    changes.sort(key=lambda one: (one in proposals, policy[one.step][one.relation]), reverse=True)
    return next((one for one in changes if executor.reaches_target(changed(program, one))), None)
