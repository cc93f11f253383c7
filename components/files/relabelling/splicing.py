"""Replacing stretches of a file, and copying the bytes between them."""

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from ... import InputError
from ...reading.input_file import InputFile

# These codecs would drop a byte-order mark or add one. Their plain forms treat it as text.
_PLAIN_CODECS = {
    "utf-8-sig": lambda _: "utf-8",
    "utf-16": lambda data: "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le",
    "utf-32": lambda data: "utf-32-be" if data.startswith(codecs.BOM_UTF32_BE) else "utf-32-le",
}


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(data: bytes, splices: Iterable[Splice], codec: str) -> bytes:
    """Apply splices, whose offsets count bytes, to the data."""
    pieces, copied = [], 0
    for start, end, text in sorted(splices):
        pieces += [data[copied:start], text.encode(codec)]
        copied = end
    return b"".join([*pieces, data[copied:]])


class ExactText:
    """A file's text with its own line ends and byte-order marks."""

    def __init__(self, source: InputFile) -> None:
        with source.binary() as stream:
            self._data = stream.read()
        codec = codecs.lookup(source.encoding).name
        self._codec = _PLAIN_CODECS[codec](self._data) if codec in _PLAIN_CODECS else codec
        self.text = self._data.decode(self._codec)

    def line_starts(self) -> dict[int, int]:
        """Where each line's text starts, by the number that the reader gives the line."""
        starts = re.finditer(r"(?:\A|\r\n?|\n)\ufeff?", self.text)
        return {number: start.end() for number, start in enumerate(starts, 1)}

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        """The file's bytes with these splices applied. Their offsets count characters.

        The rest is not encoded again: cp932, for one, has two ways to write some characters.
        """
        in_bytes, character, byte = [], 0, 0
        try:
            for start, end, text in sorted(splices):
                first = byte + len(self.text[character:start].encode(self._codec))
                character, byte = end, first + len(self.text[start:end].encode(self._codec))
                in_bytes.append(Splice(first, byte, text))
            return spliced(self._data, in_bytes, self._codec)
        except UnicodeEncodeError as error:
            raise InputError(f"a new label cannot be written in {self._codec}: {error}") from None
