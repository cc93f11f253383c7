"""The checks at the door of `check`, which need no model."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from .. import InputError, TooLongError
from ..english.syntax.spacing import collapse
from .documents.document_files import MAX_SOURCE_CHARACTERS as MAX_SOURCE_CHARACTERS
from .documents.document_files import read_document
from .passages import TEXT_FIELDS, Passage, PassageId, Passages

MAX_PASSAGES = 10_000
MAX_CLAIMS, MAX_ANSWER_LINES = 5_000, 20_000
MAX_QUESTION_CHARACTERS = 10_000
_IN_PARTS = "Check it in parts."


class AnswerTask(NamedTuple):
    passages: Passages
    answer: str | list[str]
    question: str | None


def check_task(source: object, answer: object, question: object = None) -> AnswerTask:
    return AnswerTask(check_source(source), check_answer(answer), check_question(question))


def check_source(source: object) -> Passages:
    """A text, a file, or a list or dict of those, which is empty if nothing was retrieved."""
    if isinstance(source, str | os.PathLike | Passage):
        passages = [_passage(source, None)]
        if len(passages[0].text) <= MAX_SOURCE_CHARACTERS:
            _check_words(passages[0].text, "the source")
    elif isinstance(source, Iterable) and not isinstance(source, bytes | set):
        given = source.items() if isinstance(source, Mapping) else _with_ids(source)
        passages = [_passage(text, name) for name, text in islice(given, MAX_PASSAGES + 1)]
    else:
        raise InputError(
            f"the source is not a string, a Path, or a list or dict of them: got {_kind(source)}"
        )
    if len(passages) > MAX_PASSAGES:
        raise TooLongError(f"too many passages: the limit is {MAX_PASSAGES:,}")
    if sum(len(each.text) for each in passages) > MAX_SOURCE_CHARACTERS:
        raise _too_long("the source", MAX_SOURCE_CHARACTERS, _IN_PARTS)
    return tuple(passages)


def check_answer(answer: object) -> str | list[str]:
    """A text, or a list of claims."""
    if isinstance(answer, str):
        _check_text(answer, "the answer")
        if len(answer.splitlines()) > MAX_ANSWER_LINES:
            raise TooLongError(f"the answer has too many lines: the limit is {MAX_ANSWER_LINES:,}")
        return answer
    if not isinstance(answer, Iterable) or isinstance(answer, bytes | Mapping):
        raise InputError(f"the answer must be a text or a list of strings: got {_kind(answer)}")
    numbered = enumerate(islice(answer, MAX_CLAIMS + 1), 1)
    claims = [_check_text(claim, f"claim {number}") for number, claim in numbered]
    check_claim_count(len(claims))
    if sum(map(len, claims)) > MAX_SOURCE_CHARACTERS:
        raise _too_long("the answer", MAX_SOURCE_CHARACTERS, _IN_PARTS)
    return claims


def check_claim_count(count: int) -> None:
    if count > MAX_CLAIMS:
        raise TooLongError(f"too many claims: the limit is {MAX_CLAIMS:,}")


def check_question(question: object) -> str | None:
    if question is None:
        return None
    text = _encodable(question, "the question")
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise _too_long("the question", MAX_QUESTION_CHARACTERS, "Give it without the passages.")
    return collapse(text) or None


def check_threshold(threshold: object) -> float | None:
    if threshold is None:
        return None
    if (
        isinstance(threshold, bool)
        or not isinstance(threshold, Real)
        or not 0 <= float(threshold) <= 1
    ):
        raise InputError(f"threshold must be a number from 0 to 1: got {threshold!r}")
    return float(threshold)


def _with_ids(passages: Iterable[object]) -> Iterable[tuple[Any, object]]:
    """Their own `id` fields if all differ, and otherwise 1, 2, ..."""
    items = list(islice(passages, MAX_PASSAGES + 1))
    ids = [each.get("id") if isinstance(each, Mapping) else None for each in items]
    are_named = len({each for each in ids if isinstance(each, PassageId)}) == len(items)
    return zip(ids, items, strict=True) if are_named else enumerate(items, 1)


def _passage(given: object, name: PassageId | None) -> Passage:
    if not isinstance(name, PassageId | None):
        raise InputError(f"a passage's id must be a string or an integer: got {_kind(name)}")
    if isinstance(given, os.PathLike):
        given = read_document(Path(given))
    if isinstance(given, Passage):
        return replace(given, id=name)
    fields = (
        given.get(field) if isinstance(given, Mapping) else getattr(given, field, None)
        for field in TEXT_FIELDS
    )
    text = (
        given if isinstance(given, str) else next((f for f in fields if isinstance(f, str)), None)
    )
    if text is None:
        raise InputError(
            f"passage {name!r} is not a string: got {_kind(given)}. "
            "Give records as one JSON text, with json.dumps."
        )
    return Passage(_encodable(text, "the source" if name is None else f"passage {name!r}"), name)


def _check_text(given: object, name: str) -> str:
    text = _encodable(given, name)
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise _too_long(name, MAX_SOURCE_CHARACTERS, _IN_PARTS)
    _check_words(text, name)
    return text


def _check_words(text: str, name: str) -> None:
    if not any(map(str.isalnum, text)):
        is_blank = not text.removeprefix("\ufeff").strip()
        raise InputError(f"{name} is empty" if is_blank else f"{name} has no words")


def _encodable(text: object, name: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"{name} is not a string: got {_kind(text)}")
    try:
        text.encode("utf-8")
    except UnicodeEncodeError as error:
        raise InputError(f"{name} has a lone surrogate at character {error.start + 1:,}") from None
    return text


def _too_long(name: str, limit: int, advice: str) -> TooLongError:
    return TooLongError(f"{name} is too long: the limit is {limit:,} characters. {advice}")


def _kind(value: object) -> str:
    return type(value).__name__
