"""The values of a JSON text, each with the keys above it and its place in the text."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\],:]|[^\s{}\[\],:"\ufeff]++')
_CHARACTER = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\?.", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


class JsonValue(NamedTuple):
    """A string's offsets lie inside its quotes."""

    keys: tuple[str, ...]
    start: int
    end: int
    is_string: bool


def is_json(text: str) -> bool:
    """Whether all of it is an object or an array."""
    try:
        return isinstance(json.loads(text.removeprefix("\ufeff"), strict=False), dict | list)
    except (RecursionError, ValueError):
        return False


def json_values(text: str) -> Iterator[JsonValue]:
    """`json` gives no offsets, so this walks a text that it has accepted."""
    keys: list[str | None] = []  # None in an array
    previous = ""
    for token in _TOKEN.finditer(text):
        mark, is_string = token[0], token[0].startswith('"')
        if mark in ("{", "["):
            keys.append("" if mark == "{" else None)
        elif mark in ("}", "]"):
            keys.pop()
        elif is_string and keys[-1] is not None and previous != ":":
            keys[-1] = unescaped(mark[1:-1])
        elif mark not in (",", ":"):
            start, end = token.start() + is_string, token.end() - is_string
            yield JsonValue(tuple(filter(None, keys)), start, end, is_string)
        previous = mark


def unescaped(written: str) -> str:
    """A string as it stands between its quotes -> what it says."""
    return _SURROGATE.sub("\ufffd", json.loads(f'"{written}"', strict=False))


def character_starts(written: str) -> list[int]:
    """Where each character of `unescaped(written)` begins, and then the end."""
    return [*(match.start() for match in _CHARACTER.finditer(written)), len(written)]
