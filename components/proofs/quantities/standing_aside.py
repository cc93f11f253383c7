"""Cases where the prover does not relate two amounts, because it would have to guess."""

from math import isclose

from ...english.quantities.comparison_words import DIFFERENCES, NEGATIVES
from ...english.quantities.quantity import Bound, ChangeRole, Quantity, QuantityKind
from ...english.quantities.unit_words import TEMPERATURES, TIME_UNITS
from ...english.syntax.content import lemma
from ...logic.natlog.relations import ALT, EQ, Relation
from .conversion import Conversion

NEARNESS = 0.05  # the share of a value that a rounded or converted figure may miss it by
_DROPPED_IN_RETELLING = (Bound.ABOUT, Bound.NEARLY, Bound.MORE_THAN)
_WORKING_PERIODS = ("hour", "day")


def is_uncertain(x: Quantity, y: Quantity, relation: Relation, convert: Conversion) -> bool:
    """Whether `relation`, given by the values, rests on a guess. `convert` takes x to y's unit."""
    if _has_a_role_alone(x, y) or _has_a_role_alone(y, x) or _may_be_a_difference(x, y):
        return True
    first, second = x.figure, y.figure
    if first.basis and second.basis and first.basis != second.basis:
        return (first.value, first.unit) != (second.value, second.unit) or relation is not EQ
    is_dropped = x.bound in _DROPPED_IN_RETELLING and y.bound is None
    if is_dropped and _is_round(first.value) and isclose(convert(first.value), second.value):
        return True
    return relation is ALT and (
        _may_be_rounded(x, y, convert) or _may_share_a_sign(x, y) or _may_be_working_time(x, y)
    )


def _has_a_role_alone(marked: Quantity, plain: Quantity) -> bool:
    """Whether only `marked` has a role in a change, and it follows "by" or "from".

    What fell to 4% is 4%. Of what fell by 4%, or from 4%, that is not known.
    """
    change = marked.change
    return bool(
        change and change.is_marked and not plain.role and change.role is not ChangeRole.END
    )


def _may_be_a_difference(x: Quantity, y: Quantity) -> bool:
    """Whether temperatures on two scales may be differences: 10 °C is 50 °F, or a gap of 18 °F."""
    if x.figure.unit == y.figure.unit or x.figure.unit not in TEMPERATURES or (x.role and y.role):
        return False
    return any(
        each.role is ChangeRole.SIZE or (not each.role and _is_beside(each, DIFFERENCES))
        for each in (x, y)
    ) or any(each.span[0].lower_ == "within" for each in (x, y))


def _is_round(value: float) -> bool:
    """Whether a value is round enough to be retold without its bound: "over 120" as "120"."""
    return value % 5 == 0 and value >= 10


def _may_be_rounded(x: Quantity, y: Quantity, convert: Conversion) -> bool:
    if not (convert.crosses_systems or x.figure.is_rough or y.figure.is_rough):
        return False
    if any(each.bound not in (None, Bound.EXACTLY) for each in (x, y)):
        return False
    gap = abs(convert(x.figure.value) - y.figure.value)
    return gap <= (1 if x.figure.unit in TEMPERATURES else abs(y.figure.value) * NEARNESS)


def _may_share_a_sign(x: Quantity, y: Quantity) -> bool:
    """Whether a word may stand for the other figure's minus sign: "lost 4%" and "returned -4%"."""
    positive, negative = sorted((x, y), key=lambda each: -each.figure.value)
    if not positive.figure.value > 0 > negative.figure.value:
        return False
    return _is_beside(positive, NEGATIVES) and (
        positive.role is not ChangeRole.END or negative.role is not ChangeRole.END
    )


def _may_be_working_time(x: Quantity, y: Quantity) -> bool:
    """Whether two rates may count working time only.

    8 hours a day may well be 40 a week, and $10 an hour $80 a day.
    """
    first, second = x.figure, y.figure
    if not (first.per and second.per) or first.per == second.per or first.value == second.value:
        return False
    is_work = x.kind is QuantityKind.MONEY or first.unit in TIME_UNITS.values()
    return is_work and (first.per.unit in _WORKING_PERIODS or second.per.unit in _WORKING_PERIODS)


def _is_beside(quantity: Quantity, lemmas: frozenset[str]) -> bool:
    others = (token for token in quantity.span[0].sent if token.i not in quantity.tokens)
    return any(lemma(token) in lemmas for token in others)
