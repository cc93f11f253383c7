"""What commands print. Results go to standard output, and everything else to standard error."""

import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

from .text import printable, visible

T = TypeVar("T")

EXIT_ROWS_FAILED = 1
EXIT_COULD_NOT_RUN = 2

_MAX_ERRORS_SHOWN = 5


def say(text: str = "") -> None:
    print(visible(text))


def note(text: str) -> None:
    print(visible(text), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is aligned left, and the others right."""
    cells = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        say("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())


def progress(items: Iterable[T], total: int, done: int = 0, unit: str = "rows") -> Iterable[T]:
    """Shows a bar only on a terminal."""
    from tqdm import tqdm

    bar: Iterable[T] = tqdm(
        items,
        total=total,
        initial=done,
        unit=f" {unit}",
        disable=None,
        leave=False,
        delay=1,
        smoothing=0.02,
    )
    return bar


class RowErrors:
    """Counts the rows that could not be judged, and keeps the first few to show."""

    def __init__(self) -> None:
        self.count = 0
        self._first: list[str] = []

    def add(self, row: int, error: str) -> None:
        self.count += 1
        if self.count <= _MAX_ERRORS_SHOWN:
            self._first.append(f"  row {row}: {error}")

    def describe(self) -> str:
        more = self.count - len(self._first)
        lines = [f"{counted(self.count, 'row')} could not be judged:", *self._first]
        return "\n".join(lines + [f"  and {more:,} more"] * (more > 0))

    def finish(self) -> None:
        """End the command with status 1 if there were any."""
        if self.count:
            note(self.describe())
            sys.exit(EXIT_ROWS_FAILED)
