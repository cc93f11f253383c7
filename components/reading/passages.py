"""A source as the user gives it: one text or file, several with ids, or a conversation."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

PassageId = str | int
# What retrievers call a passage's text.
TEXT_FIELDS = ("text", "content", "page_content")


class Unread(NamedTuple):
    """A place in a passage's text where its file has content that could not be read."""

    start: int
    end: int
    what: str


class Role(StrEnum):
    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"
    DOCUMENT = "document"


class Part(NamedTuple):
    """A stretch of a message's text, with the `Role` that gave it.

    A call's arguments and its result have the same `call` number, and the `tool`'s name.
    """

    start: int
    end: int
    role: str
    call: int | None = None
    tool: str = ""
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Passage:
    """`id` is None for a source that is one text. `pages` has the offset at which each begins.

    A conversation has a passage for each message, and only those have `parts`.
    """

    text: str
    id: PassageId | None = None
    pages: tuple[int, ...] = ()
    is_extracted: bool = False
    unread: tuple[Unread, ...] = ()
    parts: tuple[Part, ...] = ()

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None

    def role_at(self, offset: int) -> str | None:
        return next((part.role for part in self.parts if offset <= part.end), None)


Passages = tuple[Passage, ...]


def unread_records(passages: Iterable[Passage]) -> list[dict[str, Any]]:
    """The places that could not be read, as plain data with their passage and page."""
    return [
        place._asdict() | {name: at for name, at in where.items() if at is not None}
        for passage in passages
        for place in passage.unread
        for where in [{"passage": passage.id, "page": passage.page_at(place.start)}]
    ]
