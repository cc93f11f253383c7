"""The pairs of rules that are worth reading: each rule with those most like it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...reading.provisions import Provision
from .likeness import Likeness

PARTNERS, _LEAST_LIKENESS = 6, 0.15
# Further partners are read while the pairs have no more characters than this, in all.
_BUDGET = 600_000
_CELL_WORDS = 3


class Candidate(NamedTuple):
    """`rank` is 0 if one rule is the other's nearest.

    `lead` is the share of the way from their next best partner to equality that the two have come.
    It is small in a family of rules from one template, which all differ in a detail by design.
    """

    rank: int
    likeness: float
    lead: float


def shortlist(
    rules: Sequence[Provision], likeness: Likeness, partners: int = PARTNERS
) -> dict[tuple[int, int], Candidate]:
    """By the two rules' numbers, the lower first. With partners for all, it has every pair."""
    is_whole = partners >= len(rules) - 1
    numbers, found = range(len(rules)), dict[tuple[int, int], Candidate]()
    runners_up: list[float] = []
    fields = np.array([rule.field for rule in rules])
    is_value = np.array([len(rule.said.text.split()) <= _CELL_WORDS for rule in rules])
    for own, row in enumerate(likeness.rows(numbers, numbers)):
        # Two cells such as "High" and "Low" speak of one thing only under the same names.
        is_apart = (fields != "") & (fields != fields[own]) & (is_value | is_value[own])
        row[own], row[is_apart & bool(fields[own])] = -1, -1
        nearest = np.argsort(-row.round(5), kind="stable")[: partners + 1].tolist()
        runners_up.append(float(np.clip(row[nearest[1]], 0, 0.999)))
        for rank, other in enumerate(nearest[:partners]):
            if row[other] > (-1 if is_whole else _LEAST_LIKENESS):
                pair = min(own, other), max(own, other)
                back = found[pair].rank if pair in found else partners
                found[pair] = Candidate(min(rank, back), float(row[other]), 0.0)
                if rank == back == 0:
                    lead = 1 - (1 - float(row[other])) / (1 - max(runners_up[n] for n in pair))
                    found[pair] = found[pair]._replace(lead=lead)
    kept, spent = {}, 0
    for pair in sorted(found, key=lambda each: (found[each].rank > 0, -found[each].likeness)):
        spent += sum(len(rules[number].reading) for number in pair)
        if is_whole or spent <= _BUDGET * partners / PARTNERS or found[pair].rank == 0:
            kept[pair] = found[pair]
    return kept
