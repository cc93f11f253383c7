"""The values of a JSON text, each with its keys, its record and its place in the text."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..text.traced import Traced

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],:]|[^\s{}\[\],:"\ufeff]++')
_CHARACTER = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\?.", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


class JsonValue(NamedTuple):
    """A value in a JSON text. A string's offsets lie inside its quotes.

    `records` has the offsets of the objects around it that are the whole text or lie in an array.
    `is_own` says that it is a field of the innermost of those.
    """

    keys: tuple[str, ...]
    records: tuple[int, ...]
    is_own: bool
    start: int
    end: int
    is_string: bool


def is_json(text: str) -> bool:
    """Whether the whole text is a JSON object or array."""
    try:
        return isinstance(json.loads(text.removeprefix("\ufeff"), strict=False), dict | list)
    except (RecursionError, ValueError):
        return False


def json_values(text: str) -> Iterator[JsonValue]:
    """The values of a valid JSON text, with the offsets that the `json` module does not give."""
    keys: list[str | None] = []  # None in an array
    records: list[int | None] = []
    previous = ""
    for token in _TOKEN.finditer(text):
        mark, is_string = token[0], token[0].startswith('"')
        if mark in ("{", "["):
            is_record = mark == "{" and (not keys or keys[-1] is None)
            records.append(token.start() if is_record else None)
            keys.append("" if mark == "{" else None)
        elif mark in ("}", "]"):
            del keys[-1], records[-1]
        elif is_string and keys[-1] is not None and previous != ":":
            keys[-1] = _unescaped(mark[1:-1])
        elif mark not in (",", ":"):
            yield JsonValue(
                tuple(filter(None, keys)),
                tuple(start for start in records if start is not None),
                records[-1] is not None,
                token.start() + is_string,
                token.end() - is_string,
                is_string,
            )
        previous = mark


def strings_of(text: str) -> str:
    """The keys and string values of a JSON text, joined by spaces."""
    tokens = (token[0] for token in _TOKEN.finditer(text))
    return " ".join(_unescaped(each[1:-1]).replace("_", " ") for each in tokens if each[0] == '"')


def count_results(text: str) -> int | None:
    """The length of an array, or of the one array that an object has."""
    value = json.loads(text.removeprefix("\ufeff"), strict=False) if is_json(text) else None
    arrays = [value] if not isinstance(value, dict) else value.values()
    records = [a for a in arrays if isinstance(a, list) and (a or len(arrays) == 1)]
    is_one = len(records) == 1 and all(isinstance(each, dict) for each in records[0])
    return len(records[0]) if is_one else None


def said_by(value: JsonValue, text: str) -> Traced:
    """The value without its escapes."""
    written = text[value.start : value.end]
    places = [match.span() for match in _CHARACTER.finditer(written)]
    return Traced(_unescaped(written), value.start + np.array(places, np.int32).reshape(-1, 2))


def _unescaped(written: str) -> str:
    return _SURROGATE.sub("\ufffd", json.loads(f'"{written}"', strict=False))
