"""The join and projection tables, against every choice of sets in a small universe."""

from collections import defaultdict
from itertools import combinations, product

import pytest

from spacy_epr.logic.natlog.relations import (
    ALT,
    CONVERSE,
    COV,
    EQ,
    FWD,
    IND,
    NEG,
    ONE_SCENE_JOIN,
    PROJECTION,
    RELATIONS,
    REV,
    SOUND_JOIN,
    Context,
    Polarity,
    polarity,
    project,
)

UNIVERSE = frozenset(range(5))
SETS = [frozenset(c) for size in range(1, 5) for c in combinations(UNIVERSE, size)]


def relate(x, y, universe=UNIVERSE):
    if x <= y or x >= y:
        return EQ if x == y else FWD if x < y else REV
    if x.isdisjoint(y):
        return NEG if x | y == universe else ALT
    return COV if x | y == universe else IND


def test_join_is_the_one_possible_outcome_or_independence():
    outcomes = defaultdict(set)
    for x, y, z in product(SETS, repeat=3):
        outcomes[relate(x, y), relate(y, z)].add(relate(x, z))
    assert len(outcomes) == 49
    for (state, relation), possible in outcomes.items():
        assert SOUND_JOIN[state][relation] is (possible.pop() if len(possible) == 1 else IND)


def test_the_one_scene_table_differs_in_three_cells():
    cells = product(RELATIONS, repeat=2)
    changed = {(a, b) for a, b in cells if ONE_SCENE_JOIN[a][b] is not SOUND_JOIN[a][b]}
    assert changed == {(REV, ALT), (ALT, FWD), (ALT, ALT)}


def test_converse():
    assert all(relate(y, x) is CONVERSE[relate(x, y)] for x, y in product(SETS, repeat=2))


# Each is true or false of the argument that changes, x, and the one that does not.
OPERATORS = [
    (Context.SOME, lambda x, other: bool(x & other)),
    (Context.SOME, lambda x, scope: not x <= scope),
    (Context.NO, lambda x, other: not x & other),
    (Context.NO, lambda x, scope: x <= scope),
    (Context.ALL_SCOPE, lambda x, restrictor: restrictor <= x),
    (Context.ALL_SCOPE, lambda x, restrictor: 2 * len(restrictor & x) > len(restrictor)),
    (Context.NOT_ALL_SCOPE, lambda x, restrictor: not restrictor <= x),
    (Context.UPWARD, lambda x, other: len(x & other) >= 2),
    (Context.DOWNWARD, lambda x, other: len(x & other) <= 1),
    (Context.NON_MONOTONE, lambda x, other: len(x & other) == 2),
    (Context.NON_MONOTONE, lambda x, scope: 2 * len(x & scope) > len(x)),
    (Context.NOT, lambda x, individual: min(individual) not in x),
]


@pytest.mark.parametrize(("context", "holds"), OPERATORS)
def test_projection_is_the_strongest_relation_that_always_holds(context, holds):
    truths = defaultdict(set)
    for x, y, other in product(SETS, repeat=3):
        truths[relate(x, y)].add((holds(x, other), holds(y, other)))
    for relation, cases in truths.items():
        first, second = ({case for case in cases if case[side]} for side in (0, 1))
        assert PROJECTION[context][relation] is relate(first, second, cases), relation


def test_the_innermost_context_applies_first():
    assert project(ALT, [Context.NOT, Context.SOME]) is COV
    assert project(ALT, [Context.SOME, Context.NOT]) is IND


def test_polarity():
    assert polarity([]) is polarity([Context.NOT, Context.NO]) is Polarity.UP
    assert polarity([Context.SOME, Context.NO]) is Polarity.DOWN
    assert polarity([Context.NOT, Context.NON_MONOTONE]) is Polarity.FLAT
