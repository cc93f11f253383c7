"""Phrase alignment: by the thesis's equations 3.1 and 3.2, or from links between words."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Matches = list[tuple[int, int]]
Matcher = Callable[[Floats], Matches]

_ROLE_BONUS, _TAKEN_PENALTY, _UNLIKELY = 1.0, 1.5, 1e-3


def cosines(vectors: Floats, premise_count: int) -> Floats:
    """Cosines (premise phrases, hypothesis phrases), from one row a phrase, the premise's first."""
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    result: Floats = unit[:premise_count] @ unit[premise_count:].T
    return result


def similarities(local: Floats, contextual: Floats, premise_count: int, gamma: float) -> Floats:
    """Mix the cosines of the contextual and the local vectors (equation 3.1)."""
    return gamma * cosines(contextual, premise_count) + (1 - gamma) * cosines(local, premise_count)


def mutual_best(similarity: Floats) -> Matches:
    """Equation 3.2: two phrases are partners if each is the other's closest."""
    best_premise = similarity.argmax(axis=0)
    return [(p, int(h)) for p, h in enumerate(similarity.argmax(axis=1)) if best_premise[h] == p]


@dataclass(frozen=True)
class FromWords:
    """Links between phrases, from the strongest link between their words.

    A phrase's closest partner needs `threshold`, and a further one `second_threshold`. A phrase
    with neither gets the one that stands in its place, and that link is not sure.
    """

    threshold: float
    second_threshold: float

    def match(
        self, strength: Floats, places: Floats, alike: NDArray[np.bool_]
    ) -> list[tuple[int, int, bool]]:
        """(premise phrase, hypothesis phrase, sure), in the hypothesis's order, closest first."""
        closest = (strength == strength.max(axis=0)) & (strength >= self.threshold)
        sure = closest | (strength >= self.second_threshold)
        matches = [(int(p), int(h), True) for p, h in zip(*sure.nonzero(), strict=True)]
        taken, single = sure.any(axis=1), ~sure.any(axis=0)
        fit = np.log(places / places.sum(axis=0) + _UNLIKELY) + _ROLE_BONUS * alike
        while single.any():
            free = np.where(single, fit - _TAKEN_PENALTY * taken[:, None], -np.inf)
            p, h = divmod(int(free.argmax()), free.shape[1])
            matches.append((p, h, False))
            taken[p], single[h] = True, False
        return sorted(matches, key=lambda match: (match[1], -strength[match[:2]]))


def same_role(premise: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> NDArray[np.bool_]:
    return np.array([[first == second for second in hypothesis] for first in premise])


def pair_leftovers(matches: Matches, similarity: Floats, allowed: NDArray[np.bool_]) -> Matches:
    """Add the allowed pairs of phrases that are still single, the most similar first."""
    matches = list(matches)
    remaining = np.where(allowed, similarity, -np.inf)
    for p, h in matches:
        remaining[p, :] = remaining[:, h] = -np.inf
    while np.isfinite(remaining.max()):
        p, h = divmod(int(remaining.argmax()), remaining.shape[1])
        matches.append((p, h))
        remaining[p, :] = remaining[:, h] = -np.inf
    return matches


@dataclass(frozen=True)
class RoleAware:
    """Prefers partners in the same role and place, then pairs what is left in the same role."""

    role_bonus: float
    order_penalty: float
    leftover_floor: float

    def match(
        self,
        matcher: Matcher,
        similarity: Floats,
        premise_roles: Sequence[Hashable],
        hypothesis_roles: Sequence[Hashable],
    ) -> Matches:
        alike = same_role(premise_roles, hypothesis_roles)
        rows, columns = (np.arange(count) / count for count in similarity.shape)
        distance = np.abs(rows[:, None] - columns)
        score = similarity + self.role_bonus * alike - self.order_penalty * distance
        return pair_leftovers(matcher(score), score, alike & (similarity > self.leftover_floor))
