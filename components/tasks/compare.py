"""`spacy_epr.compare`."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from spacy.language import Language

from ..doc.records.findings import Change, ChangeKind, Changes, Excerpt
from ..doc.records.reasons import quoted
from ..reading.passages import Passage, unread_records
from ..reading.provisions import Provision, provisions_of, read_version
from ..reading.text.traced import Traced
from .provisions.judging import (
    OPPOSED,
    BothWays,
    as_written,
    both_ways,
    default_pipeline,
    excerpt_of,
    judge_changes,
)
from .provisions.pairing import Match, Pairing
from .provisions.reasons import change_reason
from .provisions.renaming import Renaming, renamings, renumbered, term_pattern, with_references

Version = str | os.PathLike[str] | Passage
# A change, after its place in the new version.
Placed = tuple[float, Change]


def compare(before: Version, after: Version, nlp: Language | None = None) -> Changes:
    """Find what changed in meaning between two versions of a text.

    Each is a text, or the Path of a document in any format that `check` reads. `nlp` is a
    pipeline for pairs, by default `load("base")`. Equal versions need none.

    Returns a list of changes in reading order. Raises `InputError` for input of another kind or
    language, and `TooLongError` past 1,000,000 characters or 20,000 sentences in a version.
    """
    names = {"before": before, "after": after}
    versions = [read_version(given, f"the version {name}") for name, given in names.items()]
    old, new = map(provisions_of, versions)

    def pipeline() -> Language:
        return nlp or default_pipeline()

    pairing = Pairing(pipeline, old, new)
    renamed = list(renamings(pipeline(), pairing)) if pairing.edited else []
    placed = list(_renamed(pipeline, pairing, renamed))
    if renamed:
        pairing = Pairing(pipeline, [_with_new_names(each, renamed) for each in old], new)
    placed += [*_edited(pipeline, pairing), *_moved(pipeline, pairing), *_unpaired(pairing)]
    unread = unread_records(
        replace(each, id=name) for name, each in zip(names, versions, strict=True)
    )
    return Changes((change for _, change in sorted(placed, key=lambda each: each[0])), unread)


def _with_new_names(provision: Provision, renamed: Sequence[Renaming]) -> Provision:
    for each in renamed:
        *scope, field = (
            each.applied(Traced.of(t)).text for t in (*provision.scope, provision.field)
        )
        provision = replace(
            provision, said=each.applied(provision.said), scope=tuple(scope), field=field
        )
    return provision


def _renamed(
    pipeline: Callable[[], Language], pairing: Pairing, renamed: Sequence[Renaming]
) -> Iterator[Placed]:
    """A change for each renamed term, judged in its first sentence with nothing else changed."""
    sentences = [pairing.old[each.sentence].said for each in renamed]
    pairs = [(s.text, each.applied(s).text) for each, s in zip(renamed, sentences, strict=True)]
    for each, found in zip(renamed, judge_changes(pipeline(), pairs) if pairs else (), strict=True):
        sides = pairing.old[each.sentence], pairing.new[each.counterpart]
        count = sum(len(term_pattern(each.old).findall(old.said.text)) for old in pairing.old)
        kind = found.kind if found.kind is ChangeKind.REWORDED else ChangeKind.CHANGED
        reason = f"{quoted(each.old)} became {quoted(each.new)} throughout, in {count} places."
        before, after = (_term_in(side, term) for side, term in zip(sides, each[:2], strict=True))
        yield each.counterpart, Change(before, after, kind, found.score, reason)


def _term_in(provision: Provision, term: str) -> Excerpt:
    match = term_pattern(term).search(provision.said.text)
    start, end = (match and provision.said.extent(*match.span())) or (
        provision.start,
        provision.end,
    )
    return excerpt_of(replace(provision, start=start, end=end))


def _edited(pipeline: Callable[[], Language], pairing: Pairing) -> Iterator[Placed]:
    numbers = renumbered(pairing)
    readings = [_readings(pairing, match) for match in pairing.edited]
    readings = [(with_references(old, numbers), new) for old, new in readings]
    pairs = [(old.text, new.text) for old, new in readings]
    judged = judge_changes(pipeline(), pairs) if pairs else ()
    for match, own, found in zip(pairing.edited, readings, judged, strict=True):
        before, after = _excerpts(pairing, match)
        links = as_written(found.links, own, (before, after))
        reason = change_reason(found.kind, found.links)
        yield match.new.start, Change(before, after, found.kind, found.score, reason, links)


def _readings(pairing: Pairing, match: Match) -> tuple[Traced, Traced]:
    """Both after the new lead-in, which holds the modal of an item such as "smoke indoors"."""
    sides = (
        pairing.old[match.old.start : match.old.stop],
        pairing.new[match.new.start : match.new.stop],
    )
    is_moved = _is_moved(pairing, sides[0][0], sides[1][0])
    old, new = (
        Traced.join([f"{lead}: " * bool(lead), Traced.join((each.sentence for each in side), " ")])
        for side in sides
        for lead in [_lead(side[0] if is_moved else sides[1][0])]
    )
    return old, new


def _lead(provision: Provision) -> str:
    lines = [line[:-1] for line in provision.scope if line.endswith(":")][-1:]
    return ": ".join(filter(None, [*lines, provision.field]))


def _is_moved(pairing: Pairing, old: Provision, new: Provision) -> bool:
    """Whether it stands under other words now, and not only under words that were edited."""
    return old.context != new.context and (
        old.context in pairing.contexts[1] or new.context in pairing.contexts[0]
    )


def _moved(pipeline: Callable[[], Language], pairing: Pairing) -> Iterator[Placed]:
    """The same words mean something else under another lead-in, or a heading for another case."""
    moves = [
        (old, new, number)
        for first, number in pairing.same.items()
        for old, new in [(pairing.old[first], pairing.new[number])]
        if _is_moved(pairing, old, new) and not new.is_title
    ]
    if not moves:
        return
    # Headings that only sort rules leave two values for one thing in conflict.
    probes = [
        (f"{a.context}: The fee is $30.", f"{b.context}: The fee is $90.") for a, b, _ in moves
    ]
    judged = judge_changes(pipeline(), [(a.reading.text, b.reading.text) for a, b, _ in moves])
    for (old, new, number), probe, found in zip(
        moves, both_ways(pipeline(), probes), judged, strict=True
    ):
        only_sort = isinstance(probe, BothWays) and probe.opposition >= OPPOSED
        is_same = only_sort or not (old.context and new.context)
        if found.kind is not ChangeKind.REWORDED and not (is_same and _lead(old) == _lead(new)):
            places = (quoted(each.context) if each.context else "the top" for each in (old, new))
            reason = "It moved from {} to {}.".format(*places)
            kind = found.kind if _lead(old) != _lead(new) else ChangeKind.CHANGED
            yield number, Change(excerpt_of(old), excerpt_of(new), kind, found.score, reason)


def _unpaired(pairing: Pairing) -> Iterator[Placed]:
    places = pairing.places()
    for number in pairing.removed:
        gone = excerpt_of(pairing.old[number])
        reason = "The new version has no counterpart."
        yield places[number], Change(gone, None, ChangeKind.REMOVED, 1.0, reason)
    for number in pairing.added:
        come = excerpt_of(pairing.new[number])
        yield (
            number,
            Change(None, come, ChangeKind.ADDED, 1.0, "The old version has no counterpart."),
        )


def _excerpts(pairing: Pairing, match: Match) -> tuple[Excerpt, Excerpt]:
    old, new = pairing.old, pairing.new
    return (
        excerpt_of(old[match.old[0]], old[match.old[-1]]),
        excerpt_of(new[match.new[0]], new[match.new[-1]]),
    )
