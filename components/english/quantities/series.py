"""Lists of figures: "61, 63 and 66 seconds"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .quantity import AMOUNTS, Quantity, QuantityKind
from .ranges import sharing

_LAST_GAPS = ("and", ", and", "or", ", or")


def with_series(quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    run: list[Quantity] = []
    for quantity in quantities:
        gap = _gap(run[-1], quantity) if run else ""
        if gap in _LAST_GAPS:
            yield from _closed([*run, quantity])
            run = []
        elif gap == ",":
            run.append(quantity)
        else:
            yield from run
            run = [quantity]
    yield from run


def _gap(first: Quantity, second: Quantity) -> str:
    if first.kind not in AMOUNTS or second.kind not in AMOUNTS:
        return ""
    return " ".join(token.lower_ for token in first.span.doc[first.span.end : second.span.start])


def _closed(run: list[Quantity]) -> list[Quantity]:
    """The last figure gives the others its unit, and the first gives them its role."""
    last = run[-1].figure
    # No noun stands between them, whatever the parser attached a number to.
    bare = (
        replace(q.figure, unit="") if q.kind is QuantityKind.COUNT else q.figure for q in run[:-1]
    )
    figures = (*(sharing(figure, last) for figure in bare), last)
    if any(figure.kind is not last.kind for figure in figures):
        return run
    change = run[0].unmarked.change
    return [
        replace(each, figure=figure, series=figures, change=each.change or change)
        for each, figure in zip(run, figures, strict=True)
    ]
