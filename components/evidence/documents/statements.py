"""The unit of evidence: a sentence, a table's cell or a JSON value."""

from dataclasses import dataclass

from ..text.traced import Traced


@dataclass(frozen=True, slots=True)
class Statement:
    """`start` and `end` are in its passage, and other numbers count that source's statements.

    `field` names a value: its row and column, or its record and keys. `name` is the part of that
    which tells it from its like. The `scope` is always read with it: its headings, the line that
    opens its list, the question that it answers. The `context` is read with it if there is room.
    """

    passage: int
    start: int
    end: int
    said: Traced
    field: str = ""
    name: str = ""
    scope: tuple[int, ...] = ()
    context: int | None = None
    is_heading: bool = False

    @property
    def text(self) -> str:
        return self.said.text

    @property
    def lead(self) -> str:
        return f"{self.field}: " if self.field else ""

    @property
    def reading(self) -> str:
        """What the models read. A stop keeps it apart from what follows."""
        stop = ":" if self.is_heading else "."
        return f"{self.lead}{self.text}{stop if self.text[-1].isalnum() else ''}"

    def in_passage(self, start: int, end: int) -> tuple[int, int]:
        """From offsets in `text`."""
        return self.said.extent(start, end) or (self.start, self.end)
