"""A source as passages: its sentences, or the values of its JSON records."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...links import collapse
from .json_values import character_starts, is_json, json_values, unescaped
from .sentences import BlockKind, split_source

_LEAD_CHARACTERS = 120
_LITERALS = {"true": "yes", "false": "no", "null": "unknown"}
_WORD_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
_REFERS_BACK = re.compile(r"\W*(?:he|she|it|they|his|her|its|their|this|these|those|such)\b", re.I)


@dataclass(frozen=True, slots=True)
class Passage:
    """`written` is the source from `start`, and `text` what it says, with white space collapsed.

    `lead` names a value's field. `context` is the number of a passage that must be read with it.
    """

    start: int
    written: str
    text: str
    lead: str = ""
    context: int | None = None
    is_escaped: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @property
    def reading(self) -> str:
        """What the models read. A stop keeps a heading or a field apart from what follows."""
        return f"{self.lead}{self.text}{'.' if self.text[-1].isalnum() else ''}"

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        """Offsets in `text` -> offsets in the source."""
        said = unescaped(self.written) if self.is_escaped else self.written
        if collapse(said) != self.text:  # true, false or null
            return self.start, self.end
        kept = [match.start() for match in re.finditer(r"\S|(?<=\S)\s", said)]
        first, last = kept[start], kept[end - 1] + 1
        if self.is_escaped:
            starts = character_starts(self.written)
            first, last = starts[first], starts[last]
        return self.start + first, self.start + last


def read_passages(source: str, fits: Callable[[str], bool]) -> list[Passage]:
    """In source order. A sentence that does not fit is cut into parts that do."""
    values = list(_values(source, fits)) if is_json(source) else []
    return values or list(_sentences(source, fits))


def _sentences(source: str, fits: Callable[[str], bool]) -> Iterator[Passage]:
    list_opener = None
    for number, sentence in enumerate(split_source(source, fits)):
        written = source[sentence.start : sentence.end]
        context = None
        if sentence.layout is BlockKind.ITEM and list_opener is not None:
            context = list_opener
        elif number and _REFERS_BACK.match(written):
            context = number - 1
        if sentence.layout is not BlockKind.ITEM:
            list_opener = number if written.endswith(":") else None
        yield Passage(sentence.start, written, collapse(written), context=context)


def _values(source: str, fits: Callable[[str], bool]) -> Iterator[Passage]:
    for value in json_values(source):
        written = source[value.start : value.end]
        field = collapse(_WORD_BREAK.sub(" ", " ".join(value.keys[-2:])))[-_LEAD_CHARACTERS:]
        lead = f"{field}: " if field else ""
        if not value.is_string and fits(written):
            yield Passage(value.start, written, _LITERALS.get(written, written), lead)
            continue
        said, starts = unescaped(written), character_starts(written)
        for sentence in split_source(said, fits):
            start, end = starts[sentence.start], starts[sentence.end]
            text = collapse(said[sentence.start : sentence.end])
            yield Passage(value.start + start, written[start:end], text, lead, is_escaped=True)
