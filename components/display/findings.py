"""The records of `conflicts` and `compare`, as text and as a page."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ..doc.records.findings import ChangeKind, FindingKind
from .account import Record, unread_places
from .console import counted
from .markup import fill
from .text import cut, printable

# The colour and the sign of each kind. Every change of meaning has its own sign.
LOOKS = {
    FindingKind.CONFLICT: ("contradiction", "✗"),
    FindingKind.DUPLICATE: ("entailment", "="),
    FindingKind.OVERLAP: ("neutral", "≈"),
    ChangeKind.REVERSED: ("contradiction", "⇄"),
    ChangeKind.STRICTER: ("neutral", "↑"),
    ChangeKind.LOOSER: ("neutral", "↓"),
    ChangeKind.CHANGED: ("neutral", "≠"),
    ChangeKind.ADDED: ("entailment", "+"),
    ChangeKind.REMOVED: ("contradiction", "−"),
    ChangeKind.REWORDED: ("unaligned", "="),
}
_TOKEN = re.compile(r"\w+(?:[.,'’]\w+)*\s*|\S\s*")


class Stretch(NamedTuple):
    """A run of words in a redline. `tag` is "del", "ins" or empty."""

    tag: str
    text: str
    is_decisive: bool = False


def render_findings(record: Record, *, page: bool) -> str:
    return str(
        fill(
            "changes.html" if "changes" in record else "conflicts.html",
            items=_items(record),
            counts=_counts(record),
            tally=tally(record),
            unread=unread_places(record, "the documents"),
            looks=LOOKS,
            place=place_of,
            marked=marked,
            redline=redline,
            page=page,
        )
    )


def findings_text(record: Record) -> str:
    lines = [line for item in _items(record) for line in _lines(item)]
    return "\n".join(
        map(printable, [*lines, *unread_places(record, "the documents"), tally(record)])
    )


def tally(record: Record) -> str:
    counts = _counts(record)
    if "findings" in record:
        named = ", ".join(counted(count, kind) for kind, count in counts.items())
        return f"Found {named or 'no conflicts, duplicates or overlaps'}."
    reworded = counts.pop(ChangeKind.REWORDED, 0)
    if not counts:
        rest = f", and {counted(reworded, 'rewording')}" * bool(reworded)
        return f"No change of meaning{rest}."
    named = ", ".join(f"{count:,} {kind}" for kind, count in counts.items())
    rest = f" {counted(reworded, 'rewording')}." * bool(reworded)
    return f"{counted(sum(counts.values()), 'change')} of meaning: {named}.{rest}"


def place_of(excerpt: Record) -> str:
    """Such as "terms.pdf, page 3, Refunds"."""
    page = f"page {excerpt['page']}" if "page" in excerpt else None
    return ", ".join(filter(None, [excerpt.get("document"), page, excerpt.get("context")]))


def marked(finding: Record, side: str) -> list[tuple[str, bool]]:
    """A rule in pieces, each with whether it carries the finding."""
    ranges = _decisive(finding, "premise" if side == "first" else "hypothesis")
    pieces = cut(finding[side]["text"], dict(enumerate(ranges)))
    return [(piece.text, bool(piece.keys)) for piece in pieces]


def redline(change: Record) -> Iterator[Stretch]:
    texts = [change[side]["text"] if change[side] else "" for side in ("before", "after")]
    tokens = [list(_TOKEN.finditer(text)) for text in texts]
    decisive = _decisive(change, "premise"), _decisive(change, "hypothesis")

    def stretch(tag: str, side: int, first: int, stop: int) -> Stretch:
        start, end = tokens[side][first].start(), tokens[side][stop - 1].end()
        is_decisive = any(a < end and start < b for a, b in decisive[side])
        return Stretch(tag, texts[side][start:end], is_decisive and bool(tag))

    old, new = ([token[0].strip() for token in side] for side in tokens)
    for action, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action == "equal":
            # The space before a deletion is the old version's.
            is_spaced = tokens[0][j - 1][0][-1].isspace() and not tokens[1][m - 1][0][-1].isspace()
            yield Stretch("", stretch("", 1, k, m).text + " " * is_spaced)
        if action in ("delete", "replace"):
            yield stretch("del", 0, i, j)
        if action in ("insert", "replace"):
            yield stretch("ins", 1, k, m)


def _decisive(item: Record, side: str) -> list[tuple[int, int]]:
    links = [link for link in item["links"] if link["decisive"] and link[side]]
    return [(link[side]["start"], link[side]["end"]) for link in links]


def _items(record: Record) -> list[Record]:
    return list(record["changes" if "changes" in record else "findings"])


def _counts(record: Record) -> dict[str, int]:
    counts = Counter(item["kind"] for item in _items(record))
    return {kind: counts[kind] for kind in LOOKS if counts[kind]}


def _lines(item: Record) -> Iterator[str]:
    yield f"{LOOKS[item['kind']][1]} {item['kind'].capitalize()}. {item['reason']}"
    for side in ("first", "second", "before", "after"):
        if excerpt := item.get(side):
            text, name = " ".join(excerpt["text"].split()), excerpt.get("id", side.capitalize())
            lead = "" if text.startswith(f"{name}:") else f"{name}: "
            yield f"  {lead}{text}{f' ({place})' if (place := place_of(excerpt)) else ''}"
    yield ""
