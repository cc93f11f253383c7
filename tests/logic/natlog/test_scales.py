"""The operator table's relations, against what the quantifiers say of real counts."""

from itertools import product

import pytest

from spacy_epr.logic.natlog import scales
from spacy_epr.logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV
from spacy_epr.logic.natlog.scales import relate_amounts

WORLDS = [(count, total) for total in range(1, 20) for count in range(total + 1)]
MEANINGS = {
    scales.NO: lambda count, total: count == 0,
    scales.SOME: lambda count, total: count > 0,
    scales.ALL: lambda count, total: count == total,
    scales.ALL.denied(): lambda count, total: count < total,
    scales.MOST: lambda count, total: 2 * count > total,
    scales.MOST.denied(): lambda count, total: 2 * count <= total,
    scales.HALF: lambda count, total: 2 * count == total,
    scales.UNDER_HALF: lambda count, total: 2 * count < total,
    scales.COUNTED: lambda count, total: count >= 3,
    scales.CAPPED: lambda count, total: count <= 3,
}
# The pairs of truth values that each relation rules out.
RULED_OUT = {
    EQ: {(True, False), (False, True)},
    FWD: {(True, False)},
    REV: {(False, True)},
    NEG: {(True, True), (False, False)},
    ALT: {(True, True)},
    COV: {(False, False)},
    IND: set(),
}


@pytest.mark.parametrize("first", MEANINGS)
def test_relations_rule_out_just_what_never_happens(first):
    for second in MEANINGS:
        if EQ not in (first.slack, second.slack):
            continue  # two counts are related by their numbers
        met = {(MEANINGS[first](*world), MEANINGS[second](*world)) for world in WORLDS}
        never = set(product((True, False), repeat=2)) - met
        assert RULED_OUT[relate_amounts(first, second)] == never


def test_the_square_of_opposition():
    assert scales.ALL.of_the_opposite() == scales.NO == scales.SOME.denied()
    assert scales.SOME.of_the_opposite() == scales.ALL.denied()
