"""The checks on users' input that need no model."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from io import IOBase
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from .. import InputError, TooLongError
from ..english.syntax.spacing import collapse
from .conversations import is_message, messages_in, read_messages, words_of
from .documents.document_files import MAX_SOURCE_CHARACTERS as MAX_SOURCE_CHARACTERS
from .documents.document_files import read_document
from .languages import foreign_language
from .passages import TEXT_FIELDS, Passage, PassageId, Passages, Role
from .questions import last_asked, question_in
from .sources.json_values import is_json, strings_of

MAX_PASSAGES = 10_000
MAX_CLAIMS, MAX_ANSWER_LINES = 5_000, 20_000
MAX_QUESTION_CHARACTERS = 10_000
# It holds the place of a claim that an array lacks, and is skipped.
MISSING_CLAIM = "—"
_IN_PARTS = "Check it in parts."
_FILE_NAME = re.compile(r"\S*\.(?:pdf|docx|html?|md|txt|json)", re.IGNORECASE)


class AnswerTask(NamedTuple):
    passages: Passages
    answer: str | list[str]
    question: str | None


def check_task(source: object, answer: object = None, question: object = None) -> AnswerTask:
    """A conversation may hold its own answer, in its last message, and its own question."""
    passages = check_source(source)
    if any(each.parts for each in passages):
        if _is_missing(answer):
            passages, answer = passages[:-1], _reply_in(passages[-1])
        question = last_asked(passages) if _is_missing(question) else question
    return AnswerTask(passages, check_answer(answer), check_question(question))


def check_source(source: object) -> Passages:
    """A text, a file, a conversation, or passages, of which a retriever may have found none."""
    if is_file_name(source):
        raise InputError(f"the source is only a file's name: to read it, give Path({source!r})")
    if isinstance(source, str | os.PathLike | Passage) or _text_of(source) is not None:
        passages = [_passage(source, None)]
        if len(passages[0].text) <= MAX_SOURCE_CHARACTERS:
            _check_words(passages[0].text, "the source")
            passages = _conversation(passages[0].text) or passages
    elif _is_collection(source, "the source"):
        passages = _conversation(source) if isinstance(source, Mapping) else []
        passages = passages or _listed(source)
    else:
        raise InputError(
            f"the source is not a string, a Path, or a list or dict of them: got {_kind(source)}"
        )
    if len(passages) > MAX_PASSAGES:
        raise TooLongError(f"too many passages: the limit is {MAX_PASSAGES:,}")
    if sum(len(each.text) for each in passages) > MAX_SOURCE_CHARACTERS:
        raise _too_long("the source", MAX_SOURCE_CHARACTERS, _IN_PARTS)
    check_english([each.text for each in passages], "the source")
    return tuple(passages)


def check_answer(answer: object) -> str | list[str]:
    """A text, an assistant's message, or a list of claims."""
    if not isinstance(answer, tuple) and is_message(answer):
        answer = _reply_in(read_messages([answer])[0])
    if isinstance(answer, str | Doc | Span):
        text = _check_text(answer, "the answer")
        if len(text.splitlines()) > MAX_ANSWER_LINES:
            raise TooLongError(f"the answer has too many lines: the limit is {MAX_ANSWER_LINES:,}")
        check_english([text], "the answer")
        return text
    if isinstance(answer, Mapping) or not _is_collection(answer, "the answer"):
        advice = ". Give a record as JSON text, with json.dumps." * isinstance(answer, Mapping)
        raise InputError(
            f"the answer must be a text or a list of strings: got {_kind(answer)}{advice}"
        )
    items = _items(answer, MAX_CLAIMS)
    check_claim_count(len(items))
    if isinstance(answer, Iterator) and not all(isinstance(each, Span) for each in items):
        raise InputError(
            f'the answer is a {_kind(answer)}: give "".join(chunks) for the chunks of one answer, '
            "or list(claims) for separate claims"
        )
    claims = [
        MISSING_CLAIM if claim is _MISSING else _check_text(claim, f"claim {number}")
        for number, claim in enumerate(items, 1)
    ]
    if sum(map(len, claims)) > MAX_SOURCE_CHARACTERS:
        raise _too_long("the answer", MAX_SOURCE_CHARACTERS, _IN_PARTS)
    check_english(claims, "the answer")
    return claims


def check_claim_count(count: int) -> None:
    if count > MAX_CLAIMS:
        raise TooLongError(f"too many claims: the limit is {MAX_CLAIMS:,}")


def check_question(question: object) -> str | None:
    """A text, or the history that led to it."""
    if _is_missing(question):
        return None
    text = _encodable(question_in(question), "the question")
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


def is_file_name(given: object) -> bool:
    return isinstance(given, str) and bool(_FILE_NAME.fullmatch(given))


def checked_text(given: object, name: str) -> str:
    """A text within the limit. It may be empty."""
    text = _encodable(given, name)
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise _too_long(name, MAX_SOURCE_CHARACTERS, _IN_PARTS)
    return text


def collected(given: Any, name: str, limit: int) -> list[tuple[PassageId, Any]]:
    """Items with their keys, or numbered from 1, and one more than the limit at most.

    A missing value becomes None.
    """
    if not _is_collection(given, name):
        raise InputError(f"{name} is not a list, a dict, a text or a Path: got {_kind(given)}")
    items = given.items() if hasattr(given, "items") else enumerate(given, 1)
    return [
        (key if isinstance(key, PassageId) else str(key), None if _is_missing(each) else each)
        for key, each in islice(items, limit + 1)
    ]


_MISSING = object()


def _is_missing(value: object) -> bool:
    """Whether it is None, or one of the missing values of NumPy and pandas."""
    is_nan = isinstance(value, Real) and value != value
    return value is None or is_nan or _kind(value) in ("NAType", "NaTType")


def _is_collection(given: object, name: str) -> bool:
    """Some iterables yield other things than they seem to hold, and are refused."""
    if hasattr(given, "columns"):
        raise InputError(
            f"{name} is a {_kind(given)}: give one column, as frame['text'], or "
            "frame.to_json(orient='records'). For a table of answers, check each row."
        )
    if isinstance(given, IOBase):
        raise InputError(f"{name} is an open file: give file.read()")
    return isinstance(given, Iterable) and not isinstance(given, bytes | set | frozenset)


def _items(given: Any, limit: int) -> list[Any]:
    """One more than the limit at most. None in a plain list is a mistake, not a missing value."""
    is_array = hasattr(given, "dtype")
    return [
        _MISSING if _is_missing(each) and (is_array or each is not None) else each
        for each in islice(given, limit + 1)
    ]


def _conversation(given: object) -> list[Passage]:
    messages = read_messages((messages_in(given) or [])[: MAX_PASSAGES + 1])
    return [replace(each, text=_encodable(each.text, f"message {each.id}")) for each in messages]


def _reply_in(message: Passage) -> str:
    if reply := words_of(message, Role.ASSISTANT):
        return reply
    raise InputError(
        f"there is no answer: message {message.id}, the last, has no words of the assistant"
    )


def _listed(source: Any) -> list[Passage]:
    """A list's ids are its items' own if all differ, and otherwise 1, 2, ..."""
    if isinstance(source, Mapping):
        return [_passage(text, name) for name, text in islice(source.items(), MAX_PASSAGES + 1)]
    items = _items(source, MAX_PASSAGES)
    ids = [each.get("id") if isinstance(each, Mapping) else None for each in items]
    are_named = len({each for each in ids if isinstance(each, PassageId)}) == len(items)
    named = zip(ids, items, strict=True) if are_named else enumerate(items, 1)
    # A page's form sends a pasted log as its only passage.
    given = items[0] if len(items) == 1 and isinstance(items[0], str) else items
    return _conversation(given) or [_passage(each, name) for name, each in named]


def _text_of(given: object) -> str | None:
    """The text of a spaCy Doc or of a retriever's object, or None."""
    fields = (getattr(given, field, None) for field in TEXT_FIELDS)
    return next((each for each in fields if isinstance(each, str)), None)


def _passage(given: object, name: PassageId | None) -> Passage:
    if not isinstance(name, PassageId | None):
        raise InputError(f"a passage's id must be a string or an integer: got {_kind(name)}")
    if isinstance(given, os.PathLike):
        given = read_document(Path(given))
    if isinstance(given, Passage):
        return replace(given, id=name)
    if isinstance(given, Mapping):
        text = next((given[f] for f in TEXT_FIELDS if isinstance(given.get(f), str)), None)
    else:
        text = "" if given is _MISSING else given if isinstance(given, str) else _text_of(given)
    if text is None:
        raise InputError(
            f"passage {name!r} is not a string: got {_kind(given)}. "
            "Give records as one JSON text, with json.dumps."
        )
    return Passage(_encodable(text, "the source" if name is None else f"passage {name!r}"), name)


def _check_text(given: object, name: str) -> str:
    text = checked_text(given, name)
    _check_words(text, name)
    return text


def _check_words(text: str, name: str) -> None:
    if not any(map(str.isalnum, text)):
        is_blank = not text.removeprefix("\ufeff").strip()
        raise InputError(f"{name} is empty" if is_blank else f"{name} has no words")


def check_english(texts: Iterable[str], name: str) -> None:
    prose = (strings_of(text) if is_json(text) else text for text in texts)
    if language := foreign_language("\n".join(prose)):
        raise InputError(f"{name} seems to be in {language}, and only English can be checked")


def _encodable(given: object, name: str) -> str:
    text = given.text if isinstance(given, Doc | Span) else given
    if not isinstance(text, str):
        raise InputError(f"{name} is not a string: got {_kind(text)}")
    try:
        text.encode("utf-8")
    except UnicodeEncodeError as error:
        raise InputError(f"{name} has a lone surrogate at character {error.start + 1:,}") from None
    return str(text)


def _too_long(name: str, limit: int, advice: str) -> TooLongError:
    return TooLongError(f"{name} is too long: the limit is {limit:,} characters. {advice}")


def _kind(value: object) -> str:
    return type(value).__name__
