"""Text as the models read it, with the way back to the user's own characters."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

_SPACE = re.compile(r"[\s\x00-\x1f]+")
_INVISIBLE = re.compile(r"\*\*|`|[\ufeff\u200b\u00ad]")


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Reading:
    """`origins` has, for each character, the original characters that it stands for."""

    text: str
    origins: Sequence[tuple[int, int]]

    @classmethod
    def of(cls, original: str, start: int = 0, end: int | None = None) -> Self:
        """Part of a text, with its white space collapsed and its markup left out."""
        end = len(original) if end is None else end
        reading = cls(original[start:end], [(index, index + 1) for index in range(start, end)])
        reading = reading.replace(
            Replacement(*found.span(), "") for found in _INVISIBLE.finditer(reading.text)
        )
        length = len(reading.text)
        return reading.replace(
            Replacement(*found.span(), " " * (found.start() > 0 and found.end() < length))
            for found in _SPACE.finditer(reading.text)
        )

    @classmethod
    def join(cls, readings: Iterable[Self]) -> Self:
        """One after another. A heading gets a full stop, so that it does not run on."""
        text, origins = "", list[tuple[int, int]]()
        for reading in readings:
            glue = "" if not text else ". " if text[-1].isalnum() else " "
            origins += [origins[-1] for _ in glue] + list(reading.origins)
            text += glue + reading.text
        return cls(text, origins)

    def replace(self, replacements: Iterable[Replacement]) -> Self:
        """Of two that overlap, the first is made."""
        pieces, origins, position = [], list[tuple[int, int]](), 0
        for start, end, text in sorted(replacements):
            if start >= position:
                pieces += [self.text[position:start], text]
                origins += [*self.origins[position:start], *[self.origin(start, end)] * len(text)]
                position = end
        text = "".join([*pieces, self.text[position:]])
        return type(self)(text, [*origins, *self.origins[position:]])

    def origin(self, start: int, end: int) -> tuple[int, int]:
        return self.origins[start][0], self.origins[end - 1][1]
