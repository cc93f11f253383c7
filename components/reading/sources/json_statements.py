"""A JSON passage's statements: each value under its keys and its record's name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...english.syntax.spacing import collapse
from ..text.sentences import Fits, sentence_ranges
from ..text.traced import Traced
from .json_values import JsonValue, json_values, said_by
from .statements import Statement

_KEY_CHARACTERS, _NAME_CHARACTERS = 120, 50
_LITERALS = {"true": "yes", "false": "no", "null": "unknown"}
_WORD_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
_NAMING_KEY = re.compile(r"\b(?:name|title|label)$", re.IGNORECASE)
_NUMBERING_KEY = re.compile(r"\b(?:id|number|sku)$|^(?:year|date)$", re.IGNORECASE)


def json_statements(text: str, passage: int, first: int, fits: Fits) -> Iterator[Statement]:
    """`first` is the number that the first of them will have."""
    values = [(value, _said(value, text)) for value in json_values(text)]
    names, is_alone = _record_names(values), not text.lstrip("\ufeff \t\r\n").startswith("[")
    scope: tuple[int, ...] = ()
    for value, said in values:
        named = [names[record] for record in value.records if record in names]
        # What names the whole text is read once, as a heading is.
        whole = names.get(value.records[0]) if is_alone else None
        name = ", ".join(each.text for each in named[-2:] if each not in (said, whole))
        keys = _words(" ".join(value.keys[-3:]))[-_KEY_CHARACTERS:]
        field = ", ".join(filter(None, (name, keys)))
        for start, end in sentence_ranges(said.text, fits):
            place = said.extent(start, end) or (value.start, value.end)
            yield Statement(passage, *place, said[start:end], field, name, scope)
            scope = (first,) if said is whole else scope
            first += 1


def _said(value: JsonValue, text: str) -> Traced:
    literal = None if value.is_string else _LITERALS.get(text[value.start : value.end])
    return (
        Traced.added(literal, (value.start, value.end))
        if literal
        else said_by(value, text).collapsed()
    )


def _record_names(values: Sequence[tuple[JsonValue, Traced]]) -> dict[int, Traced]:
    """A field called a name, or else the first word or id that no other record has."""
    uses = Counter((value.keys, said.text) for value, said in values)
    best: dict[int, tuple[int, Traced]] = {}
    for value, said in values:
        if not (value.keys and value.records and 0 < len(said) <= _NAME_CHARACTERS):
            continue
        key, is_telling = _words(value.keys[-1]), value.is_own and uses[value.keys, said.text] == 1
        is_name = value.is_string and _NAMING_KEY.search(key)
        signs = (
            is_name and value.is_own,
            is_telling and value.is_string and said.text[0].isalpha(),
            is_telling and _NUMBERING_KEY.search(key),
            is_name,
        )
        rank = next((n for n, sign in enumerate(signs) if sign), len(signs))
        if rank < best.get(value.records[-1], (len(signs),))[0]:
            best[value.records[-1]] = rank, said
    return {record: said for record, (_, said) in best.items()}


def _words(keys: str) -> str:
    return collapse(_WORD_BREAK.sub(" ", keys))
