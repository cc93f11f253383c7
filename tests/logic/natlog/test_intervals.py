from math import inf

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_epr.logic.natlog.intervals import Interval, relate
from spacy_epr.logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV

HALVES = {n / 2 for n in range(-4, 13)}
INTEGERS = set(range(-2, 7))


def members(x, universe):
    return {
        value
        for value in universe
        if (x.low < value or (x.low == value and not x.low_open))
        and (value < x.high or (value == x.high and not x.high_open))
    }


def by_enumeration(x, y, universe):
    x, y = members(x, universe), members(y, universe)
    if x <= y or y <= x:
        return EQ if x == y else FWD if x < y else REV
    if x | y == universe:
        return COV if x & y else NEG
    return IND if x & y else ALT


intervals = st.builds(
    Interval,
    st.sampled_from([-inf, 0, 1, 2, 3]),
    st.sampled_from([0, 1, 2, 3, inf]),
    st.booleans(),
    st.booleans(),
).filter(lambda x: members(x, INTEGERS))


@settings(max_examples=300)
@given(intervals, intervals)
def test_relation_agrees_with_enumeration(x, y):
    assert relate(x, y) == by_enumeration(x, y, HALVES)
    assert relate(x.whole(), y.whole()) == by_enumeration(x, y, INTEGERS)


def test_float_error_does_not_part_equal_values():
    assert relate(Interval.point(0.1).scaled(3), Interval.point(0.3)) == EQ
