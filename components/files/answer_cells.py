"""Converts the cells of a file of answers into what `check` takes."""

import json
import re
from itertools import pairwise
from typing import Any

from ..reading.passages import TEXT_FIELDS
from .printed_values import printed_value

_BOOKKEEPING = ("id", "metadata", "meta", "score", "rank", "source", "url", "page", "type")
_ROLES = ("system", "developer", "user", "human", "assistant", "ai", "tool", "function")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*--)[ |:-]+")
_JOINT = re.compile(r"(?<! )\||\|(?! )")
_DEEPEVAL_SOURCE = re.compile(r"^deepeval_source=.*?,deepeval_context=")


def source_of(cell: Any, *, is_joined: bool) -> Any:
    """Read a cell as a source: a list is passages or a conversation, other structures are records.

    `is_joined` says that a text has "|" between its passages.
    """
    value = printed_value(cell)
    if is_conversation(value):
        return value
    if isinstance(value, list):
        passages = list(map(_unwrapped, value))
        if all(map(_is_passage, passages)):
            return [_DEEPEVAL_SOURCE.sub("", x) if isinstance(x, str) else x for x in passages]
    if isinstance(cell, dict) and all(map(_is_passage, cell.values())):
        return cell
    if isinstance(value, dict | list):
        return cell if _is_json(cell) else json.dumps(value, ensure_ascii=False, default=str)
    return source_of(_parted(cell), is_joined=False) if is_joined and _is_text(cell) else cell


def answer_of(cell: Any) -> Any:
    """Read a cell as an answer. A list of texts is a list of claims."""
    if type(cell) in (int, float):
        return str(cell)
    value = printed_value(cell) if _is_text(cell) and cell.startswith(("['", '["')) else cell
    return value if isinstance(value, list) and all(map(_is_text, value)) else cell


def question_of(cell: Any) -> Any:
    value = printed_value(cell)
    return value if is_conversation(value) else cell


def is_conversation(value: Any) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(each, dict) for each in value)
        and any(map(_is_message, value))
    )


def _is_message(item: dict[str, Any]) -> bool:
    """Whether this is a chat message. LangChain says "type" for "role", and may nest the fields."""
    inner = item.get("data") or item.get("kwargs")
    fields = item | inner if isinstance(inner, dict) else item
    return "content" in fields and (fields.get("role") or fields.get("type")) in _ROLES


def _is_text(cell: Any) -> bool:
    return isinstance(cell, str) and bool(cell.strip())


def _is_json(cell: Any) -> bool:
    try:
        json.loads(cell)
    except (TypeError, ValueError, RecursionError):
        return False
    return True


def _unwrapped(item: Any) -> Any:
    """A retriever's document, out of what LangChain and LlamaIndex put around it."""
    match item:
        case [dict(document), float() | int()]:
            return document
        case {"lc": _, "kwargs": dict(document)}:
            return document
        case {"node": {"text": str(text)}} | {"id_": _, "text": str(text)}:
            return text
    return item


def _is_passage(item: Any) -> bool:
    """Whether the item is a text or a retriever's document. One with further fields is a record."""
    if not isinstance(item, dict):
        return isinstance(item, str)
    said = [value for name, value in item.items() if name not in _BOOKKEEPING]
    return len(said) == 1 and any(isinstance(item.get(name), str) for name in TEXT_FIELDS)


def _parted(text: str) -> list[str]:
    """Split a text at the "|" that joins passages, but not at " | " or at the bars of a table."""
    written, bars = text.split("\n"), 0
    lines = list(written)
    for number, line in enumerate(written):
        if number and _TABLE_RULE.fullmatch(line.rstrip()):
            bars = line.count("|")
            lines[number - 1] = "\0".join(written[number - 1].rsplit("|", bars))
        bars *= line.count("|") >= bars
        lines[number] = line.replace("|", "\0", bars)
    edges = [-1, *(joint.start() for joint in _JOINT.finditer("\n".join(lines))), len(text)]
    return [text[start + 1 : end] for start, end in pairwise(edges)]
