"""Phrases that single out a group: "only X", "all N except X", "all N, including X".

Set against another phrase about X, the two are related as wholes. "Only admins may delete"
excludes "users who are not admins may delete", though no change of one word shows it.
"""

from enum import Enum, auto
from typing import NamedTuple

from ..logic.natlog.relations import ALT, CONVERSE, EQ, FWD, Relation
from .differences import Difference, Nature
from .edit_words import INCLUDING, WIDEST_NOUNS
from .operator_edits import describe, name_of
from .units import Side, Unit, UnitKind, content, extent


class Says(Enum):
    """Of whom the phrase makes the predicate true, given a group X."""

    ONLY_X = auto()
    ALL_BUT_X = auto()
    NON_X = auto()
    X = auto()
    ALL = auto()


_RELATIONS: dict[tuple[Says, Says], Relation] = {
    (Says.ONLY_X, Says.ONLY_X): EQ,
    (Says.ONLY_X, Says.X): FWD,
    (Says.ONLY_X, Says.NON_X): ALT,
    (Says.ONLY_X, Says.ALL_BUT_X): ALT,
    (Says.ONLY_X, Says.ALL): ALT,
    (Says.ALL_BUT_X, Says.X): ALT,
    (Says.ALL_BUT_X, Says.NON_X): FWD,
    (Says.ALL_BUT_X, Says.ALL): ALT,
    (Says.ALL, Says.X): FWD,
}


class _Mention(NamedTuple):
    says: Says
    units: list[Unit]
    opening: str  # the phrase's first word, or the operator's name


def exception_difference(sides: tuple[Side, Side]) -> Difference | None:
    for half, side in enumerate(sides):
        for group in _singled_out(side):
            own = _mention(side, group)
            other = _mention(sides[1 - half], group) or (own and _everyone(sides[1 - half], own))
            if not own or not other or (own.says, own.opening) == (other.says, other.opening):
                continue
            relation = _RELATIONS.get((own.says, other.says))
            if relation is None or (own.opening, other.says) == ("only", Says.X):
                continue  # a plain "only" is an ordinary operator edit
            first, second = (other, own) if half else (own, other)
            relation = CONVERSE[relation] if half else relation
            texts = [" ".join(u.text for u in each.units if u.text) for each in (first, second)]
            working = describe(texts[0], relation, texts[1])
            return Difference(first.units, second.units, Nature.OPERATOR, relation, working)
    return None


def _singled_out(side: Side) -> list[list[str]]:
    """The keys of each group that follows "only", "except" or "including"."""
    groups = []
    for unit in side.units:
        tokens = range(0)
        if unit.operator and name_of(unit) == "only" and unit.operator.reach.scope:
            tokens = unit.operator.reach.restrictor
        elif unit.operator and name_of(unit) == "except":
            tokens = unit.operator.reach.scope[0]
        elif unit.text == "including":
            tokens = range(unit.tokens.stop, side.doc[unit.tokens.start].right_edge.i + 1)
        if keys := [
            _last_word(each) for each in content(side.units) if each.tokens.start in tokens
        ]:
            groups.append(keys)
    return groups


def _last_word(unit: Unit) -> str:
    """A unit's key, without the preposition that a date can hold, as in "on Sunday"."""
    return unit.key.split()[-1] if unit.quantity else unit.key


def _mention(side: Side, group: list[str]) -> _Mention | None:
    units = content(side.units)
    keys = [_last_word(unit) for unit in units]
    at = next((i for i in range(len(keys)) if keys[i : i + len(group)] == group), None)
    if at is None:
        return None
    last, marker = units[at + len(group) - 1], units[at - 1] if at else None
    name = name_of(marker)
    if marker and name == "only":
        return _Mention(Says.ONLY_X, _from_to(side, marker, last), name)
    if marker and (name in ("except", "not", "non") or name in INCLUDING):
        start = _phrase_start(side, units[:at])
        opening = "bare" if not start.text or start.role is UnitKind.WORD else name_of(start)
        if name == "not" and not side.in_subject(marker.tokens.start):
            return None
        if name in INCLUDING:
            says = Says.ALL if opening != "no" else None
        else:
            everyone = Says.ALL_BUT_X if name == "except" or opening != "bare" else Says.NON_X
            says = Says.ONLY_X if opening == "no" else everyone
        fits = says and (opening in ("all", "no", "bare") or start.role is UnitKind.QUANTITY)
        return _Mention(says, _from_to(side, start, last), opening) if says and fits else None
    if marker and marker.operator and name not in ("all", "may", "must"):
        return None
    # The preposition of "open on Sunday" has no partner in "open every day except Sunday".
    takes_marker = marker and (name == "all" or marker.text in ("on", "in", "at"))
    start = marker if marker and takes_marker else units[at]
    return _Mention(Says.X, _from_to(side, start, last), "bare")


def _everyone(side: Side, own: _Mention) -> _Mention | None:
    """A universal phrase that does not name the group: "anyone", "all staff"."""
    if own.says is Says.ALL:
        return None
    for unit in side.units:
        if not (unit.operator and unit.text and name_of(unit) == "all"):
            continue
        rest = [u for u in side.units if u.tokens.start in unit.operator.reach.restrictor]
        keys = [each.key for each in content(rest)]
        if own.opening == "only":
            # "Only doctors" does not exclude "all surgeons".
            fits = side.in_subject(unit.tokens.start) and set(keys) <= WIDEST_NOUNS
        else:
            fits = keys == [each.key for each in content(own.units)][1 : len(keys) + 1]
        if fits and not any(name_of(each) == "except" for each in side.units):
            return _Mention(Says.ALL, [unit, *rest], "all")
    return None


def _phrase_start(side: Side, before: list[Unit]) -> Unit:
    """The first unit of the noun phrase that a marker such as "except" continues."""
    if side.in_subject(before[-1].tokens.start):
        sentence = side.sentence_at(before[-1].tokens.start)
        return next(unit for unit in before if unit.tokens.start >= sentence.start)
    quantifiers = (u for u in reversed(before) if name_of(u) in ("all", "no") or u.quantity)
    return next(quantifiers, before[-1])


def _from_to(side: Side, first: Unit, last: Unit) -> list[Unit]:
    tokens = extent([first, last])
    return [unit for unit in side.units if unit.tokens.start in tokens]
