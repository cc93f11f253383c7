"""The likeliest proof of each verdict, given a distribution over every edit's relation."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from ..labels import LABELS, Label
from .plans import Plan, Route
from .relations import ALT, EQ, FWD, RELATIONS, VERDICT, JoinTable, Relation, compose, project

# One row per edit, one column per member of RELATIONS.
Distributions = Sequence[Sequence[float]]


@dataclass(frozen=True, slots=True)
class Proof:
    """A route with its scores. `relations`, `projected` and `states` have an item per move."""

    route: Route
    relations: tuple[Relation, ...]
    projected: tuple[Relation, ...]
    states: tuple[Relation, ...]
    scores: Mapping[Label, float]

    @property
    def label(self) -> Label:
        return VERDICT[self.states[-1] if self.states else EQ]


def best_proof(plan: Plan, probabilities: Distributions, table: JoinTable) -> Proof:
    """The likeliest proof on the first route that proves something, or else on the first."""
    first = _best_on_route(plan.routes[0], probabilities, table)
    others = (_best_on_route(route, probabilities, table) for route in plan.routes[1:])
    return next((p for p in chain([first], others) if p.label is not Label.NEUTRAL), first)


def _best_on_route(route: Route, probabilities: Distributions, table: JoinTable) -> Proof:
    """Viterbi's algorithm over the seven states."""
    paths: dict[Relation, tuple[float, tuple[Relation, ...]]] = {EQ: (0.0, ())}
    for move in route:
        extended: dict[Relation, tuple[float, tuple[Relation, ...]]] = {}
        for relation, probability in zip(RELATIONS, probabilities[move.edit], strict=True):
            if probability <= 0:
                continue
            projected, weight = project(relation, move.contexts), math.log(probability)
            for state, (score, path) in paths.items():
                reached = table[state][projected]
                if reached not in extended or score + weight > extended[reached][0]:
                    extended[reached] = (score + weight, (*path, relation))
        paths = extended

    top = max(score for score, _ in paths.values())
    weights = dict.fromkeys(LABELS, 0.0)
    for state, (score, _) in paths.items():
        weights[VERDICT[state]] = max(weights[VERDICT[state]], math.exp(score - top))
    label = max(LABELS, key=weights.__getitem__)
    _, relations = max(found for state, found in paths.items() if VERDICT[state] is label)
    steps = tuple(project(r, move.contexts) for r, move in zip(relations, route, strict=True))
    scores = {verdict: weight / sum(weights.values()) for verdict, weight in weights.items()}
    return Proof(route, relations, steps, tuple(compose(steps, table)), scores)


def is_conclusive(plan: Plan, proof: Proof) -> bool:
    """Whether a proof's verdict can stand.

    It cannot if it is neutral only because a change of operator lost an exclusion: "all doors are
    open" does contradict "some doors are shut", but no chain of edits shows it.
    """
    steps = zip(proof.route, proof.relations, strict=True)
    exclusions = {m.edit for m, r in steps if r is ALT and plan.edits[m.edit].exact is None}
    moves = [move for route in plan.routes for move in route]
    fates = ({project(ALT, m.contexts) for m in moves if m.edit == edit} for edit in exclusions)
    return proof.label is not Label.NEUTRAL or not any(
        ALT in fate and len(fate) > 1 for fate in fates
    )


def rationale(states: Sequence[Relation]) -> list[bool]:
    """Which steps are decisive (the paper's section 5.4).

    They are those that change the verdict, and in an entailment the step from eq to fwd.
    """
    entailed = bool(states) and VERDICT[states[-1]] is Label.ENTAILMENT
    return [
        VERDICT[before] is not VERDICT[after] or (entailed and (before, after) == (EQ, FWD))
        for before, after in zip((EQ, *states), states, strict=False)
    ]
