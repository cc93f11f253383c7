"""Text and tables, written as Markdown."""

import re
from collections.abc import Iterator, Sequence

from ..text.table_shapes import Cell, table_shape

_LOOKS_LIKE_MARKDOWN = re.compile(
    r"[\\*`]|(?<![^\W_])_|_(?![^\W_])|<(?![\s\d=])|&(?=#?\w+;)|(?<=\])\(|~(?=~)"
    r"|^(?:[#>]|[-=](?=[-=]+$)|[-+](?= \d))|(?<= )#(?=#*$)"
)


def escaped(text: str) -> str:
    """Escape whatever Markdown would read as markup."""
    return _LOOKS_LIKE_MARKDOWN.sub(r"\\\g<0>", text)


def table_lines(grid: Sequence[Sequence[Cell]]) -> Iterator[tuple[str, Cell]]:
    """The lines of a pipe table, each with its last cell. Merged cells repeat in every place."""
    titles, names, rows = table_shape(grid)
    yield from ((title_line(title.text), title) for title in titles)
    header = [_piped([" ".join(cell.text for cell in column) for column in names])]
    opening = header = [*header, _piped(["---"] * len(names))]
    for row in rows:
        if len(row) == 1:
            yield title_line(row[0].text), row[0]
        else:
            yield "\n".join([*opening, _piped([cell.text for cell in row])]), row[-1]
        opening = header if len(row) == 1 else []


def title_line(text: str) -> str:
    """Write a cell that spans its table as a line of its own: a note, or a title for later rows."""
    return f"\n{text}{':' * (text[-1:].isalnum() or text.endswith(')'))}\n"


def _piped(cells: Sequence[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"
