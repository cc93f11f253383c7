"""Rewritten text that keeps each character's offsets in the original."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

_NOWHERE = -1
# Soft hyphens and characters of no width, ligatures, and the kinds of hyphen and minus.
_ODD_LETTER = re.compile(
    r"(?P<unseen>[\xad\u200b\u2060\u200e\u200f]+)|(?P<ligature>[\ufb00-\ufb06])"
    r"|[\u2010-\u2012\u2212\u2796\ufe63\uff0d]|(?<![^\s(\[=:])(?<!\d )[–—](?=[$€£]?\.?\d)"
)
_ODD_SPACE = re.compile(r"[\s\ufeff\0]{2,}|[^\S ]|[\ufeff\0]")


@dataclass(frozen=True, slots=True, eq=False)
class Traced:
    """A text with `places`: each character's (start, end) in the original, or -1 if added."""

    text: str
    places: NDArray[np.int32]

    @classmethod
    def of(cls, written: str, start: int = 0, end: int | None = None) -> Self:
        text = written[start:end]
        starts = np.arange(start, start + len(text), dtype=np.int32)
        return cls(text, starts[:, None] + np.array([0, 1], dtype=np.int32))

    @classmethod
    def added(cls, text: str, place: tuple[int, int] | None = None) -> Self:
        """Text that is not in the original. With a `place`, it stands for what is written there."""
        return cls(text, np.full((len(text), 2), place or _NOWHERE, dtype=np.int32))

    @classmethod
    def join(cls, parts: Iterable["Traced | str"], separator: str = "") -> Self:
        """Concatenate the parts. Plain strings count as added text, with no offsets."""
        every = [each for part in parts for each in (separator, part)][1:]
        traced = [cls.added(each) if isinstance(each, str) else each for each in every if each]
        places = np.concatenate([each.places for each in traced or [cls.added("")]])
        return cls("".join(each.text for each in traced), places)

    def to_list(self) -> list[Any]:
        """The constructor's arguments, for storing."""
        return [self.text, self.places]

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, characters: slice) -> "Traced":
        return Traced(self.text[characters], self.places[characters])

    def extent(self, start: int = 0, end: int | None = None) -> tuple[int, int] | None:
        """The range of the original that these characters came from. None if all were added."""
        places = self.places[start:end]
        places = places[places[:, 0] != _NOWHERE]
        return (int(places.min()), int(places.max())) if len(places) else None

    def is_added(self, start: int, end: int) -> bool:
        return bool((self.places[start:end, 0] == _NOWHERE).all())

    def replaced(self, changes: Iterable[tuple[int, int, "Traced | str"]]) -> "Traced":
        """Apply sorted (start, end, new) changes. A plain string takes the old text's offsets."""
        parts, done = [], 0
        for start, end, new in changes:
            new = Traced.added(new, self.extent(start, end)) if isinstance(new, str) else new
            parts += [self[done:start], new]
            done = end
        return Traced.join([*parts, self[done:]]) if parts else self

    def sub(
        self, pattern: re.Pattern[str], new: "str | Callable[[re.Match[str]], Traced | str]"
    ) -> "Traced":
        return self.replaced(
            (*match.span(), new if isinstance(new, str) else new(match))
            for match in pattern.finditer(self.text)
        )

    def stripped(self, characters: str | None = None) -> "Traced":
        start = len(self.text) - len(self.text.lstrip(characters))
        return self[start : len(self.text.rstrip(characters))]

    def collapsed(self) -> "Traced":
        """The text with white space collapsed, and odd letters and minus signs made plain."""
        return self.sub(_ODD_LETTER, _plain_letter).sub(_ODD_SPACE, " ").stripped()

    def shifted(self, by: int) -> "Traced":
        places = np.where(self.places == _NOWHERE, _NOWHERE, self.places + by)
        return Traced(self.text, places.astype(np.int32)) if by else self


def _plain_letter(match: re.Match[str]) -> str:
    return "" if match["unseen"] else normalize("NFKC", match[0]) if match["ligature"] else "-"
