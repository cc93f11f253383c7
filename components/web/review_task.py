"""Label review: a queue over the result of `epr audit`, and the corrected file."""

import csv
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, TextIO

from pydantic import BaseModel

from ..display.markup import fill
from ..errors import InputError
from ..files.columns import find_column, matching_columns, plain_name
from ..files.rows import Row
from ..files.spreadsheet import as_text
from ..records import Explanation
from ..scoring.gold import Gold
from .store import Work
from .tasks import ExportFormat, Task


class Decision(StrEnum):
    KEEP = "keep"
    RELABEL = "relabel"
    AMBIGUOUS = "ambiguous"


class _Answer(BaseModel):
    decision: Decision
    label: Gold | None = None


class ReviewTask(Task):
    """`records` is the audit's, most suspect first. `original` is the file that was audited."""

    page = "review.html"
    formats: ClassVar[Mapping[ExportFormat, tuple[str, str]]] = {
        ExportFormat.CSV: ("The corrected file as CSV", "csv"),
        ExportFormat.JSONL: ("The corrected file as JSON Lines", "jsonl"),
    }

    def __init__(
        self,
        records: Sequence[Mapping[str, Any]],
        original: Sequence[Row] | None = None,
        label_column: str | None = None,
        notice: str = "",
    ) -> None:
        super().__init__([_audited_row(record) for record in records], notice)
        self._records = {record["row"]: record for record in records}
        if len(self._records) < len(records):
            raise InputError("the audit has a row number twice: review one audit at a time")
        if original is None:
            original = sorted(self.rows, key=lambda row: row.number)
        _check_same_pairs(self.rows, original)
        self._original = original
        self._columns = list({column: None for row in original for column in row.meta})
        self._label_column = "label"
        if label_column or matching_columns(self._columns, "label", None):
            self._label_column = find_column(self._columns, "label", label_column, "the audit")
        two_way = any(row.label is Gold.NOT_ENTAILMENT for row in self.rows)
        self._labels = [
            gold for gold in Gold if (gold is gold.two_way if two_way else len(gold.verdicts) == 1)
        ]

    def show(self, row: Row) -> dict[str, Any]:
        record = self._records[row.number]
        return {
            "premise": row.premise,
            "hypothesis": row.hypothesis,
            "given": row.label,
            "others": [label for label in self._labels if label is not row.label],
            "finding": record.get("finding", ""),
            "suspicion": record["suspicion"],
            "view": fill("audited.html", record=record, explanation=Explanation.from_dict(record)),
        }

    def checked_answer(self, row: Row, answer: Any) -> Any:
        checked = _Answer.model_validate(answer)
        if checked.decision is not Decision.RELABEL:
            return {"decision": checked.decision.value}
        others = [label for label in self._labels if label is not row.label]
        if checked.label not in others:
            raise InputError(f"this row can be relabelled as {' or '.join(others)}")
        return checked.model_dump(mode="json")

    def _write(self, form: ExportFormat, answered: Sequence[Work], out: TextIO) -> None:
        table = self._corrected(answered)
        if form is ExportFormat.JSONL:
            out.writelines(json.dumps(row) + "\n" for row in table)
            return
        columns = list({column: None for row in table for column in row})
        lines = [columns, *([_cell(row.get(column)) for column in columns] for row in table)]
        if not all(cell.isascii() for line in lines for cell in line):
            out.write("\ufeff")  # Without it, Excel takes UTF-8 for a local code page.
        csv.writer(out).writerows(map(as_text, line) for line in lines)

    def _corrected(self, answered: Sequence[Work]) -> list[dict[str, Any]]:
        """A label changes only where everyone who reviewed its row agrees."""
        answers = defaultdict(set)
        for work in answered:
            answers[work.row].add((work.answer["decision"], work.answer.get("label")))
        spellings = self._spellings()
        review, previous = self._unused_name("review"), self._unused_name("previous_label")
        table = []
        for row in self._original:
            given = row.meta.get(self._label_column)
            if self._label_column not in self._columns and row.number in self._records:
                given = self._records[row.number]["given"]
            distinct = answers.get(row.number, {("", None)})
            decision, label = next(iter(distinct)) if len(distinct) == 1 else ("disputed", None)
            table.append(
                {
                    "premise": row.premise,
                    "hypothesis": row.hypothesis,
                    **{self._own_name(name): value for name, value in row.meta.items()},
                    self._label_column: spellings.get(label, label) if label else given,
                    review: decision,
                    previous: given if label else None,
                }
            )
        return table

    def _spellings(self) -> dict[Any, Any]:
        """How the user's file writes each label, where it has one way: 2, say, or "NEUTRAL"."""
        seen: dict[Any, dict[str, Any]] = defaultdict(dict)
        for row in self.rows:
            if (value := row.meta.get(self._label_column)) is not None:
                seen[row.label].setdefault(plain_name(str(value)), value)
        return {label: next(iter(ways.values())) for label, ways in seen.items() if len(ways) == 1}

    def _own_name(self, column: str) -> str:
        return self._unused_name(column) if column in ("premise", "hypothesis") else column

    def _unused_name(self, name: str) -> str:
        while name in self._columns:
            name += "_"
        return name


def _audited_row(record: Mapping[str, Any]) -> Row:
    try:
        explanation = Explanation.from_dict(record)
        number, given, meta = int(record["row"]), Gold(record["given"]), record.get("meta", {})
        return Row(number, explanation.premise, explanation.hypothesis, given, dict(meta))
    except (KeyError, TypeError, ValueError):
        raise InputError(
            "to review an audit, open its result as JSON Lines, as written by "
            "`epr audit FILE -o audit.jsonl`"
        ) from None


def _check_same_pairs(audited: Sequence[Row], original: Sequence[Row]) -> None:
    # A pipeline turns U+2029 into a space, so white space is not compared.
    words = {row.number: (row.premise.split(), row.hypothesis.split()) for row in original}
    for row in audited:
        if words.get(row.number) != (row.premise.split(), row.hypothesis.split()):
            raise InputError(
                f"--original is not the file that was audited: row {row.number} differs"
            )


def _cell(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
