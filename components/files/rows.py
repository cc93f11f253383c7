"""What the reader takes and gives, and its limits."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..scoring.gold import Gold

MAX_ROW_CHARACTERS = 5_000_000
ROW_TOO_LONG = f"the row is too long: the limit is {MAX_ROW_CHARACTERS:,} characters"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Each field is the command-line option of the same name."""

    premise_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    labels: str | None = None
    encoding: str = "utf-8"
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """One data row, numbered from 1. `meta` has every column but the two sentences.

    `label` is None in an unlabelled row. `error` says why the row could not be read.
    Whether a sentence is empty or too long is for the pipeline to say.
    """

    number: int
    premise: str = ""
    hypothesis: str = ""
    label: Gold | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Stands in for a row that its format's parser could not read."""

    reason: str


@dataclass(frozen=True, slots=True)
class Table:
    """What every format is turned into. `class_names` names a column's integer values."""

    columns: Sequence[str]
    records: Callable[[], Iterator[Mapping[str, Any] | Unreadable]]
    class_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
