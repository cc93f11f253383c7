"""The numbers in the margin of a manuscript, a bill or a pleading, which only count its lines."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .pdf_lines import MARGIN, PROSE_WORDS, PdfLine, in_runs

_STEPS = (1, 2, 3, 4, 5, 10)
_FULL_PAGE = 20  # numbers


class LineNumbers:
    """Removes line numbers page by page. It remembers them, as the last page may have too few."""

    def __init__(self) -> None:
        self._known: list[PdfLine] = []

    def removed(self, words: list[PdfLine], height: float) -> list[PdfLine]:
        for column in list(_columns(words)):
            own = set(column)
            others = [word for word in words if word not in own]
            if _stands_clear(column, others, height) and self._counts_lines(column, others):
                words, self._known = others, [*self._known[-3:], column[-1]]
        return words

    def _counts_lines(self, column: Sequence[PdfLine], others: Sequence[PdfLine]) -> bool:
        """Whether a column of numbers counts lines, and not a table's rows or a list's items."""
        steps = {int(b.text) - int(a.text) for a, b in pairwise(column)}
        if len(steps) > 1 or not steps <= set(_STEPS):
            return False
        if any(_overlaps(known, column[0]) for known in self._known):
            return True
        runs = list(in_runs(others))
        beside = [
            [run for run in runs if run.top < x.bottom and x.top < run.bottom] for x in column
        ]
        lines = [min(row, key=lambda run: abs(run.left - column[0].left)) for row in beside if row]
        prose = [line for line in lines if len(line.text.split()) >= PROSE_WORDS]
        if len(column) < 2 or not prose:
            return False
        is_running_on = 4 * sum(line.text[0].islower() for line in prose) >= len(lines)
        # Only lines are numbered where they are blank, or with others between them.
        has_gaps = len(column) >= _FULL_PAGE and len(lines) < len(column)
        is_whole = len(column) >= _FULL_PAGE and all(len(row) < 2 for row in beside)
        is_continued = 1 < int(column[0].text) < 1000 and all(len(row) == 1 for row in beside)
        is_prose = 2 * len(prose) > len(lines)
        return has_gaps or (
            is_prose and (is_running_on or is_whole or (is_continued and steps == {1}))
        )


def _overlaps(one: PdfLine, other: PdfLine, gap: float = 0) -> bool:
    return one.left - gap < other.right and other.left < one.right + gap


def _columns(words: Sequence[PdfLine]) -> Iterator[list[PdfLine]]:
    """Whole numbers that stand one above another. A page's own number may be among them."""
    columns: list[list[PdfLine]] = []
    for word in sorted(
        (x for x in words if x.text.isdecimal() and len(x.text) < 6), key=lambda x: x.left
    ):
        if not columns or not _overlaps(columns[-1][0], word):
            columns.append([])
        columns[-1].append(word)
    for column in columns:
        column.sort(key=lambda word: word.top)
        numbers = [int(word.text) for word in column]
        steps = [b - a for a, b in pairwise(numbers)]
        if len(steps) > 2:
            column = column[steps[0] != steps[1] : len(column) - (steps[-1] != steps[-2])]
        yield column


def _stands_clear(column: Sequence[PdfLine], others: Sequence[PdfLine], height: float) -> bool:
    """Whether no other text of the page's body shares the numbers' margin."""
    top = min(column[0].top - 3 * column[0].size, height * MARGIN)
    bottom = max(column[-1].bottom, height * (1 - MARGIN))
    widest = max(column, key=lambda word: word.right - word.left)
    return not any(
        top < word.top < bottom and _overlaps(word, widest, widest.size / 3) for word in others
    )
