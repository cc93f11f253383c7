"""A source as the user gives it: one text or file, or several with ids."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

PassageId = str | int
# What retrievers call a passage's text.
TEXT_FIELDS = ("text", "content", "page_content")


class Unread(NamedTuple):
    """A place in a passage's text where its file has content that could not be read."""

    start: int
    end: int
    what: str


@dataclass(frozen=True, slots=True)
class Passage:
    """`id` is None for a source that is one text. `pages` has the offset at which each begins."""

    text: str
    id: PassageId | None = None
    pages: tuple[int, ...] = ()
    is_extracted: bool = False
    unread: tuple[Unread, ...] = ()

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None


Passages = tuple[Passage, ...]
