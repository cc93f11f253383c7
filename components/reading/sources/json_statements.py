"""A JSON passage's statements: each value under its keys and its record's name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...english.syntax.spacing import collapse
from ..text.dates import clock_words
from ..text.sentences import Fits, sentence_ranges
from ..text.traced import Traced
from .json_values import JsonValue, json_values, said_by
from .statements import Statement

_KEY_CHARACTERS, _NAME_CHARACTERS = 120, 50
_LITERALS = {"true": "yes", "false": "no", "null": "unknown"}
_WORD_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
_NAMING_KEY = re.compile(r"\b(?:name|title|label)$", re.IGNORECASE)
_OUTCOME_KEY = re.compile(
    r"(?:is |http )?(?:status(?: code)?|success(?:ful)?|succeeded|ok|error|outcome|verdict)\b", re.I
)
_ENVELOPES = ("results", "result", "data")
_RECORD_CHARACTERS = 250
_MOST_OUTCOMES, _OUTCOME_CHARACTERS = 2, 100
_AFTERNOON = re.compile(r"(1[2-9]|2[0-3]):([0-5]\d)(?::00)?")
_NUMBERING_KEY = re.compile(r"\b(?:id|number|sku)$|^(?:year|date)$", re.IGNORECASE)
_FIGURE = re.compile(r"[\d.,$€£%-]+")
_ID = re.compile(r"[A-Z#-]{0,6}\d{3,}")


class _Name(NamedTuple):
    """The value that names a record, and the name as text. A figure has its key before it."""

    said: Traced
    text: str


def json_statements(text: str, passage: int, first: int, fits: Fits) -> Iterator[Statement]:
    """Read each JSON value as statements, numbered from `first`."""
    values = [(value, _said(value, text)) for value in json_values(text)]
    names, is_alone = _record_names(values), not text.lstrip("\ufeff \t\r\n").startswith("[")
    statements: list[Statement] = []
    scope: tuple[int, ...] = ()
    outcomes: list[int] = []
    firsts: dict[tuple[int, ...], int] = {}
    sizes = Counter[tuple[int, ...]]()
    for value, said in values:
        sizes[value.records] += len(said)
    for value, said in values:
        named = [names[record] for record in value.records if record in names]
        # What names the whole text is read once, as a heading is.
        whole = names[value.records[0]].said if is_alone and value.records[0] in names else None
        name = ", ".join(each.text for each in named[-2:] if each.said not in (said, whole))
        path = value.keys[len(value.keys) > 1 and value.keys[0] in _ENVELOPES :]
        keys = key_words(" ".join(path[-3:]))[-_KEY_CHARACTERS:]
        is_listed = len(value.records) > is_alone and sizes[value.records] <= _RECORD_CHARACTERS
        record = firsts.setdefault(value.records, first + len(statements)) if is_listed else None
        field = ", ".join(filter(None, (name, keys)))
        is_outcome = is_alone and len(value.records) == 1 and _OUTCOME_KEY.match(keys)
        for start, end in sentence_ranges(said.text, fits):
            number, place = first + len(statements), said.extent(start, end)
            place = place or (value.start, value.end)
            own = Statement(passage, *place, said[start:end], field, name, scope, record=record)
            statements.append(own)
            scope = (number,) if said is whole else scope
            outcomes += [number] * bool(is_outcome and not start and end <= _OUTCOME_CHARACTERS)
    for number, each in enumerate(statements, first):
        yield replace(each, frame=tuple(n for n in outcomes[:_MOST_OUTCOMES] if n != number))


def _said(value: JsonValue, text: str) -> Traced:
    literal = None if value.is_string else _LITERALS.get(text[value.start : value.end])
    if literal:
        is_no_error = literal == "unknown" and value.keys[-1:] in (("error",), ("errors",))
        literal = "none" if is_no_error else literal
        return Traced.added(literal, (value.start, value.end))
    said = said_by(value, text).collapsed()
    if clock := _AFTERNOON.fullmatch(said.text):
        words = f" ({clock_words(int(clock[1]), int(clock[2]))})"
        return Traced.join([said, Traced.added(words, (value.start, value.end))])
    return said


def _record_names(values: Sequence[tuple[JsonValue, Traced]]) -> dict[int, _Name]:
    """Choose a name for each record, by the record's offset.

    That is a field called a name, or else the first id, word or value that no other record has.
    """
    uses = Counter((value.keys, said.text) for value, said in values)
    records = {value.records for value, _ in values}
    widest = next(iter(Counter(keys for keys, _ in uses).most_common(1)), [None])[0]
    best: dict[int, tuple[int, _Name]] = {}
    seen: set[int] = set()
    for value, said in values:
        if not (value.keys and value.records and 0 < len(said) <= _NAME_CHARACTERS):
            continue
        key = key_words(value.keys[-1])
        is_telling = value.is_own and uses[value.keys, said.text] == 1
        is_word = value.is_string and said.text[0].isalpha()
        is_name = value.is_string and _NAMING_KEY.search(key)
        signs = (
            is_name and value.is_own,
            is_telling and value.records[-1] not in seen and _ID.fullmatch(said.text),
            is_telling and is_word and not _OUTCOME_KEY.match(key),
            is_telling and _NUMBERING_KEY.search(key),
            is_name,
            is_telling
            and len(records) > 1
            and value.keys == widest
            and not _OUTCOME_KEY.match(key),
        )
        seen.add(value.records[-1])
        rank = next((n for n, sign in enumerate(signs) if sign), len(signs))
        if rank < best.get(value.records[-1], (len(signs),))[0]:
            bare = said.text.partition(" (")[0]
            words = f"{key[:_NAME_CHARACTERS]} {bare}" if _FIGURE.fullmatch(bare) else bare
            best[value.records[-1]] = rank, _Name(said, words)
    return {record: name for record, (_, name) in best.items()}


def key_words(keys: str) -> str:
    return collapse(_WORD_BREAK.sub(" ", keys))
