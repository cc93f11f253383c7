"""Exact relations between operators.

Quantifiers, frequency adverbs and modals all say what share of some cases (things, times,
permitted courses of action) must qualify. An operator is the set of shares that make it true,
so two operators are related as those sets are.
"""

from dataclasses import dataclass

from .relations import ALT, CONVERSE, COV, EQ, FWD, IND, NEG, REV, Relation, join

# None, one, a few, under half, half, over half, all but a few, all but one, all.
_SHARES = frozenset(range(9))


@dataclass(frozen=True, slots=True)
class Amount:
    """The shares that make an operator true.

    `slack` is the operator's relation to those shares: "three" is strictly inside "some".
    """

    shares: frozenset[int]
    slack: Relation = EQ

    def denied(self) -> "Amount":
        """The amount with the operator negated: "all" becomes "not all"."""
        return Amount(_SHARES - self.shares, CONVERSE[self.slack])

    def of_the_opposite(self) -> "Amount":
        """The amount with the predicate negated: "all" becomes "all ... not", which is "no"."""
        return Amount(frozenset(max(_SHARES) - share for share in self.shares), self.slack)


def _between(low: int, high: int) -> Amount:
    return Amount(frozenset(range(low, high + 1)))


NO = _between(0, 0)
FEW = _between(0, 2)
UNDER_HALF = _between(0, 3)
SOME = _between(1, 8)
SEVERAL = _between(2, 8)
MANY = _between(3, 8)
HALF = _between(4, 4)
MOST = _between(5, 8)
NEARLY_ALL = _between(6, 8)
ALL = _between(8, 8)
COUNTED = Amount(SOME.shares, FWD)  # three, at least three, exactly three
CAPPED = Amount(NO.shares, REV)  # at most three


def relate_amounts(first: Amount, second: Amount) -> Relation:
    between = _relate_sets(first.shares, second.shares)
    return join(join(first.slack, between), CONVERSE[second.slack])


def _relate_sets(first: frozenset[int], second: frozenset[int]) -> Relation:
    if first <= second or first >= second:
        return EQ if first == second else FWD if first < second else REV
    exhaustive = first | second == _SHARES
    if first.isdisjoint(second):
        return NEG if exhaustive else ALT
    return COV if exhaustive else IND
