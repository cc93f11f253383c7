"""Which of the retrieved statements the encoder reads: the best that fit, with their headings."""

from typing import NamedTuple

from ...doc.claim import SHORT_ANSWER
from ...reading.sources.source import Source

_CLOSE_PIECES, WIDE_PIECES = 80, 240


class Windows(NamedTuple):
    """Numbers of statements: the best, the few beside it, and all that are read, in source order.

    A claim may rest on many sentences, but the encoder sees a small error best in few.
    """

    best: int
    close: list[int]
    wide: list[int]


def windows(
    source: Source, claim: str, order: list[int], room: int, widest: int = WIDE_PIECES
) -> Windows | None:
    """None if there is no statement, or the best does not fit in `room` word pieces."""
    if not order:
        return None
    least = int(source.pieces[[order[0], *source.statements[order[0]].needs]].sum())
    if least > room:
        return None
    close, wide = (min(room, max(least, pieces)) for pieces in (_CLOSE_PIECES, widest))
    nearest = order[: 2 if SHORT_ANSWER.search(claim) else 3]
    return Windows(order[0], _fill(source, nearest, close), _fill(source, order, wide))


def _fill(source: Source, order: list[int], pieces: int) -> list[int]:
    """The best statements that fit in so many word pieces, with their scopes and frames."""
    chosen: set[int] = set()
    for number in order:
        for each in (number, source.statements[number].context):
            new = [] if each is None else list({each, *source.statements[each].needs} - chosen)
            if source.pieces[new].sum() > pieces:
                break
            chosen.update(new)
            pieces -= source.pieces[new].sum()
    return sorted(chosen)
