"""The options, rows and tables that the file readers share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..logic.labels import Gold
from ..reading.input_file import Unreadable

# Where rows name their own fields, as in JSON, this many are read to find the columns.
COLUMN_SEARCH_ROWS = 1000


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Each field is the command-line option of the same name."""

    premise_column: str | None = None
    hypothesis_column: str | None = None
    label_column: str | None = None
    labels: str | None = None
    encoding: str = "utf-8"
    sheet: str | None = None
    source_column: str | None = None
    answer_column: str | None = None
    question_column: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    # These are not command-line options: the readers of answers and of rules set them.
    holds_answers: bool = False
    holds_rules: bool = False


class InputRow(Protocol):
    """A row of any kind. `inputs` are judged, and those that are `shown` go into its record."""

    @property
    def number(self) -> int: ...
    @property
    def inputs(self) -> tuple[Any, ...]: ...
    @property
    def shown(self) -> dict[str, Any]: ...
    @property
    def meta(self) -> dict[str, Any]: ...
    @property
    def error(self) -> str | None: ...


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

    @property
    def inputs(self) -> tuple[str, str]:
        return self.premise, self.hypothesis

    @property
    def shown(self) -> dict[str, Any]:
        return {"premise": self.premise, "hypothesis": self.hypothesis}


@dataclass(frozen=True, slots=True)
class Table:
    """The columns and records of a file in any format. `class_names` names a column's integers."""

    columns: Sequence[str]
    records: Callable[[], Iterator[Mapping[str, Any] | Unreadable]]
    class_names: Mapping[str, Sequence[str]] = field(default_factory=dict)
