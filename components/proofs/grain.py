"""Other ways to cut the same differences: finer for close pairs, coarser for rewordings."""

from collections.abc import Iterator
from itertools import groupby

from .differences import COORDINATORS, Difference, Nature
from .edit_words import WEAK_QUANTIFIERS
from .edits import Sides
from .modifiers import modifier_difference
from .units import Side, Unit, UnitKind, content

_OPENS_A_MODIFIER = frozenset({"ADP", "ADV", "CCONJ", "SCONJ"})


def finer(parts: list[Difference], sides: Sides) -> list[Difference]:
    """Split modifiers off substitutions, so that "dog" to "small animal" is two edits.

    Some phrases, such as "bird of prey", are better left whole.
    """
    return [piece for part in parts for piece in _peeled(part, sides)]


def _peeled(part: Difference, sides: Sides) -> Iterator[Difference]:
    if part.nature is not Nature.WORDS or part.exact or not all(map(content, part.halves)):
        yield part
        return
    premise, hypothesis = (_around_the_head(*each) for each in zip(part.halves, sides, strict=True))
    pieces = list(zip(premise, hypothesis, strict=True))
    one_sided = [sum(bool(content(half)) for half in piece) == 1 for piece in pieces]
    if not any(one_sided):
        yield part
        return
    core: tuple[list[Unit], list[Unit]] = ([], [])
    for piece, apart in zip(pieces, one_sided, strict=True):
        if not apart:
            core = core[0] + piece[0], core[1] + piece[1]
    if one_sided[0]:
        yield modifier_difference(*pieces[0], sides)
    yield Difference(*core)
    if one_sided[2]:
        yield modifier_difference(*pieces[2], sides)


def _around_the_head(units: list[Unit], side: Side) -> tuple[list[Unit], list[Unit], list[Unit]]:
    """The modifiers before the head word, the head, and the modifiers after it."""
    tokens = [side.doc[unit.tokens.start] for unit in units]
    start = 0
    for index, (unit, token) in enumerate(zip(units[:-1], tokens, strict=False)):
        if token.nbor().text == "-":
            continue  # a hyphenated word stays whole
        if token.dep_ in ("amod", "advmod") or (unit.text in COORDINATORS and index == 1):
            start = index + 1
        elif unit.role is not UnitKind.FILLER and units[index + 1].text not in COORDINATORS:
            break
    if not content(units[start:]):
        return [], units, []
    head = units.index(content(units[start:])[0])
    for stop in range(head + 1, len(units)):
        token = tokens[stop]
        opens = token.pos_ in _OPENS_A_MODIFIER or token.tag_ in ("WP", "WDT")
        if opens and token.dep_ != "prt" and (token.pos_ == "ADV" or stop + 1 < len(units)):
            return units[:start], units[start:stop], units[stop:]
    return units[:start], units[start:], []


def coarser(parts: list[Difference], sides: Sides) -> list[Difference]:
    """Merge edits into whole subjects and predicates, since a rewording's words match by chance.

    If both say something new, neither can be related without the other, and they are one edit.
    """
    known = {unit.key for unit in sides[0].units}
    new = [unit for unit in content(sides[1].units) if unit.key not in known]
    together = len({sides[1].in_subject(unit.tokens.start) for unit in new}) > 1
    merged: list[Difference] = []
    # The hypothesis's subject sets the boundary. A deletion follows the part before.
    in_subject, places = True, {}
    for part in parts:
        if part.hypothesis and not together:
            in_subject = sides[1].in_subject(part.hypothesis[0].tokens.start)
        depth = _depth(part, sides)
        places[part] = None if depth is None else (in_subject, depth)
    for place, group in groupby(parts, places.get):
        run = list(group)
        changed = [i for i, part in enumerate(run) if part.nature is not Nature.SAME]
        if place is None or not any(content(run[i].hypothesis) for i in changed):
            merged += run
            continue
        start, stop = changed[0], changed[-1] + 1
        # An edit that only adds words is read against what the premise has in that place.
        if len(changed) > 1 or not content(run[start].premise):
            start, stop = 0, len(run)
        premise, hypothesis = ([u for p in run[start:stop] for u in p.halves[h]] for h in (0, 1))
        merged += [*run[:start], Difference(premise, hypothesis, accounted=False), *run[stop:]]
    return merged


def _depth(part: Difference, sides: Sides) -> int | None:
    """The number of operators above a part. None if it must stay an edit of its own."""
    units = [*part.premise, *part.hypothesis]
    refutes = part.exact is not None and not part.accounted
    if part.nature in (Nature.OPERATOR, Nature.QUANTITY) or refutes:
        return None
    if any(unit.operator and unit.operator.sense.name not in WEAK_QUANTIFIERS for unit in units):
        return None
    half = 1 if part.hypothesis else 0
    side, index = sides[half], part.halves[half][0].tokens.start
    strong = (op for op in side.operators if op.sense.name not in WEAK_QUANTIFIERS)
    return sum(op.context_at(index) is not None for op in strong)
