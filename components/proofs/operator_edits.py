"""The exact relation between two operators or quantities, one of which may be absent."""

from dataclasses import replace

from spacy.tokens import Doc, Token

from ..english.lexicon.operator_words import OperatorKind
from ..english.quantities.quantity import QuantityKind
from ..logic.natlog import scales
from ..logic.natlog.relations import ALT, CONVERSE, EQ, FWD, IND, NEG, REV, Relation
from ..logic.natlog.scales import Amount, relate_amounts
from .differences import Difference, Nature
from .edit_words import COMPLEMENTARY, CONVERSES, WEAK_QUANTIFIERS
from .quantities.relating import relate_quantities
from .units import Unit, UnitKind, content, pronoun_sort

# Relations between operators by name, with "" for no operator. "Unless" is read as people use it:
# as the one exception.
_PAIRS: dict[tuple[str, str], Relation] = {
    ("only", ""): FWD,
    ("only", "all"): FWD,
    ("without", "with"): NEG,
    ("except", "including"): ALT,
    ("if", ""): IND,
    ("if", "only if"): IND,
    ("even if", "if"): FWD,
    ("if and only if", "if"): FWD,
    ("if and only if", "only if"): FWD,
    ("unless", ""): IND,
    ("unless", "if"): NEG,
    ("unless", "only if"): NEG,
    ("unless", "even if"): ALT,
    ("and", "or"): FWD,
    ("will", "may"): FWD,
    ("will", "might"): FWD,
}
_WORDING = {
    EQ: "{} means the same as {}",
    FWD: "{} implies {}",
    REV: "{} follows from {}",
    NEG: "{} is the denial of {}",
    ALT: "{} excludes {}",
}


def describe(first: str, relation: Relation, second: str) -> str:
    names = (f"“{name}”" if name else "the plain statement" for name in (first, second))
    return _WORDING.get(relation, "{} neither implies nor excludes {}").format(*names)


def leader(units: list[Unit]) -> Unit | None:
    return next(iter(content(units)), None)


def name_of(unit: Unit | None) -> str:
    return "" if unit is None else unit.sense.name if unit.sense else unit.text


def are_paired(first: Unit | None, second: Unit | None) -> bool:
    names = name_of(first), name_of(second)
    return names in _PAIRS or names[::-1] in _PAIRS


def kind_of(unit: Unit) -> OperatorKind | None:
    """The unit's kind of operator. Quantities and "only" count as quantifiers."""
    if unit.role is UnitKind.QUANTITY or (unit.sense and unit.sense.kind is OperatorKind.FOCUS):
        return OperatorKind.QUANTIFIER
    return unit.sense.kind if unit.sense else None


def amount_of(unit: Unit | None) -> Amount | None:
    """The amount that a unit expresses. No unit means "some", as in "a dog runs" and "dogs run"."""
    if unit is None:
        return scales.SOME
    if unit.sense and unit.sense.amount:
        return unit.sense.amount
    quantity = unit.quantity
    counts = quantity and quantity.kind is QuantityKind.COUNT and quantity.figure.value >= 1
    return scales.COUNTED if counts and quantity and quantity.bound is None else None


def operator_difference(premise: list[Unit], hypothesis: list[Unit]) -> Difference:
    """The edit between two runs, each with only fillers and at most one operator or quantity."""
    first, second = leader(premise), leader(hypothesis)
    if first and second and first.quantity and second.quantity:
        relation, working = _relate_figures(first, second) or (None, None)
        known = relation is not None
        return Difference(premise, hypothesis, Nature.QUANTITY, relation, working, accounted=known)
    relation = _relate(first, second)
    if relation is None:
        return Difference(premise, hypothesis, accounted=False)
    present = [unit for unit in (first, second) if unit is not None]
    # Articles, "some" and bare numbers come and go in any paraphrase. They call for no proof.
    weak = all(name_of(unit) in WEAK_QUANTIFIERS or not unit.operator for unit in present)
    weak = weak and {name_of(first), name_of(second)} != {"and", "or"}
    unspoken = not any(unit.text for unit in present)
    if unspoken or (relation is EQ and len(present) == 1):
        return Difference(premise, hypothesis, Nature.SAME, EQ)
    texts = [(unit.text or name_of(unit)) if unit else "" for unit in (first, second)]
    nature = Nature.MODIFIER if weak else Nature.OPERATOR
    return Difference(premise, hypothesis, nature, relation, describe(texts[0], relation, texts[1]))


def _relate_figures(before: Unit, after: Unit) -> tuple[Relation, str] | None:
    """The relation between two units' quantities, with its working.

    If both counts are bounded, what they count is ignored: a change there is an edit of its own,
    projected by the bound.
    """
    first, second = before.quantity, after.quantity
    if first is None or second is None:
        return None
    bounded = (first.bound or before.operator) and (second.bound or after.operator)
    if first.kind is second.kind is QuantityKind.COUNT and bounded:
        second = replace(second, figure=replace(second.figure, unit=first.figure.unit))
    found = relate_quantities(first, second)
    limiting = [unit.text.startswith(("only ", "just ")) for unit in (before, after)]
    if found and found[0] is EQ and any(limiting) and not bounded:
        relation = FWD if limiting[0] else REV  # "three came" allows that others did too
        return relation, describe(before.text, relation, after.text)
    return found


def _relate(first: Unit | None, second: Unit | None) -> Relation | None:
    names = name_of(first), name_of(second)
    if set(names) == {"only", "all"} and first and second and first.text and second.text:
        return IND  # the table's "all" is the unspoken one of "Managers may approve"
    if names in _PAIRS:
        return _PAIRS[names]
    if names[::-1] in _PAIRS:
        return CONVERSE[_PAIRS[names[::-1]]]
    units = [unit for unit in (first, second) if unit is not None]
    if len(units) == 1 and kind_of(units[0]) is OperatorKind.MODAL:
        if units[0].text in ("may", "might"):  # whatever is true may be true
            return REV if first else FWD
        return None  # other modals imply nothing exact about what actually happens
    if any(unit.quantity and unit.quantity.kind is QuantityKind.FREQUENCY for unit in units):
        return None  # the unit "each week" includes its noun, unlike the "each" of "each night"
    if len({pronoun_sort(unit.text) for unit in units} - {""}) > 1:
        return None
    before, after = amount_of(first), amount_of(second)
    if before is None or after is None:
        return None
    relation = relate_amounts(before, after)
    has_figure = any(unit.quantity for unit in units) or EQ not in (before.slack, after.slack)
    return None if relation is IND and has_figure else relation


_ATTRIBUTES = frozenset({"amod", "compound"})


def opposite_difference(premise: list[Unit], hypothesis: list[Unit], doc: Doc) -> Difference | None:
    units = [*content(premise), *content(hypothesis)]
    if len(units) != 2:
        return None
    first, second = units
    pairs = {frozenset({a, b}) for a in (first.key, first.text) for b in (second.key, second.text)}
    if pairs & COMPLEMENTARY:
        bare = all(_is_whole_predicate(doc[unit.tokens.start]) for unit in units)
        relation = NEG if bare else ALT
    elif pairs & CONVERSES:
        relation = IND
    else:
        return None
    working = describe(first.text, relation, second.text)
    return Difference(premise, hypothesis, exact=relation, working=working)


def _is_whole_predicate(word: Token) -> bool:
    """Whether the word is a predicate with no modifier to narrow it.

    Whoever did not pass failed, but whoever did not pass easily need not have.
    """
    dependents = {child.dep_ for child in word.children}
    is_state = word.pos_ != "VERB" or "auxpass" in dependents
    narrowing = {"advmod"} if is_state else {"advmod", "npadvmod", "prep"}
    return word.dep_ not in _ATTRIBUTES and dependents.isdisjoint(narrowing)
