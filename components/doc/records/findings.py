"""The results of `conflicts` and `compare`."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Generic, TypeVar

from .parts import Link


class FindingKind(StrEnum):
    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    OVERLAP = "overlap"


class ChangeKind(StrEnum):
    REVERSED = "reversed"
    STRICTER = "stricter"
    LOOSER = "looser"
    CHANGED = "changed"
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A rule or a sentence as it was written. Offsets count in its document, if it has one.

    `context` has the heading, lead-in or table field that it stands under.
    """

    text: str
    id: str | int | None = None
    start: int | None = None
    end: int | None = None
    document: str | None = None
    page: int | None = None
    context: str | None = None

    def to_dict(self) -> dict[str, Any]:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in values if value is not None}


class _Judged:
    """A finding or a change: two sides, then a kind, a score, a reason and links."""

    __slots__ = ()
    __match_args__: tuple[str, ...]
    kind: StrEnum
    score: float
    reason: str
    links: tuple[Link, ...]

    @property
    def sides(self) -> dict[str, Excerpt | None]:
        return {name: getattr(self, name) for name in self.__match_args__[:2]}

    def to_dict(self) -> dict[str, Any]:
        return {
            **{name: side and side.to_dict() for name, side in self.sides.items()},
            "kind": self.kind.value,
            "score": self.score,
            "reason": self.reason,
            "links": [link.to_dict() for link in self.links],
        }

    def to_row(self) -> dict[str, Any]:
        return {"kind": self.kind.value, "score": self.score, "reason": self.reason} | {
            name if field.name == "text" else f"{name}_{field.name}": getattr(
                side, field.name, None
            )
            for name, side in self.sides.items()
            for field in fields(Excerpt)
        }


@dataclass(frozen=True, slots=True)
class Finding(_Judged):
    """A link's `premise` has offsets in the first's text, and its `hypothesis` in the other's."""

    first: Excerpt
    second: Excerpt
    kind: FindingKind
    score: float
    reason: str
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True)
class Change(_Judged):
    """`links` pair the words that differ, and those that change the meaning are `decisive`."""

    before: Excerpt | None
    after: Excerpt | None
    kind: ChangeKind
    score: float
    reason: str
    links: tuple[Link, ...] = ()


Item = TypeVar("Item", bound=_Judged)


class _Results(list[Item], Generic[Item]):
    def __init__(self, items: Iterable[Item] = (), unread: Iterable[dict[str, Any]] = ()) -> None:
        """`unread` has the places in the documents that could not be read."""
        super().__init__(items)
        self.unread = list(unread)

    def to_dict(self) -> dict[str, Any]:
        records = {type(self).__name__.lower(): [each.to_dict() for each in self]}
        return records | ({"unread": self.unread} if self.unread else {})

    def to_rows(self) -> list[dict[str, Any]]:
        """One flat dict for each, as `pandas.DataFrame` takes them."""
        return [each.to_row() for each in self]

    def __repr__(self) -> str:
        from ...display.findings import findings_text

        return findings_text(self.to_dict())

    def _repr_html_(self) -> str:
        from ...display.findings import render_findings

        return render_findings(self.to_dict(), page=False)


class Findings(_Results[Finding]):
    """What `conflicts` found, the surest first."""

    @property
    def has_conflict(self) -> bool:
        return any(each.kind is FindingKind.CONFLICT for each in self)


class Changes(_Results[Change]):
    """What `compare` found, in reading order."""

    @property
    def changes_meaning(self) -> bool:
        return any(each.kind is not ChangeKind.REWORDED for each in self)
