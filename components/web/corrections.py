"""What a review's answers come to, and the files that say so."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from ..files.spreadsheet import spreadsheet_cell
from ..logic.labels import Gold
from .audited_file import AuditedFile
from .store import Work

DISPUTED = "disputed"
_DECISION_COLUMNS = ("row", "premise", "hypothesis", "review", "previous_label", "label", "reviews")


class Decision(StrEnum):
    KEEP = "keep"
    RELABEL = "relabel"
    AMBIGUOUS = "ambiguous"


def is_disputed(answered: Sequence[Work]) -> bool:
    return any(work.answer != answered[0].answer for work in answered)


def describe_answers(answered: Sequence[Work]) -> str:
    def words(answer: Mapping[str, str]) -> str:
        return " as ".join(answer[key] for key in ("decision", "label") if key in answer)

    return "; ".join(f"{x.annotator}: {words(x.answer).replace('_', ' ')}" for x in answered)


class Corrections:
    """A label changes only where everyone who reviewed its row agrees."""

    def __init__(self, file: AuditedFile, answered: Sequence[Work]) -> None:
        self._file = file
        self._answers: dict[int, list[Work]] = defaultdict(list)
        for work in answered:
            self._answers[work.row].append(work)
        self._reviews = {
            row: DISPUTED if is_disputed(answers) else answers[0].answer["decision"]
            for row, answers in self._answers.items()
        }
        # Every reviewed row has one, so that a relabel which is withdrawn is also taken out of a
        # file that an earlier export has replaced.
        self._cells = {row: self._cell(row) for row in self._reviews}

    def original(self) -> bytes:
        return self._file.relabelled(self._cells)

    def decisions(self) -> bytes:
        """A line for each row that was reviewed."""
        lines = [
            (
                *(row.number, *row.inputs, self._reviews[row.number]),
                *(self._previous(row.number), self._cells[row.number]),
                describe_answers(self._answers[row.number]),
            )
            for row in self._file.rows
            if row.number in self._reviews
        ]
        return _as_csv(_DECISION_COLUMNS, lines)

    def as_csv(self) -> bytes:
        table = self._table()
        columns = list({column: None for row in table for column in row})
        return _as_csv(columns, [[row.get(column) for column in columns] for row in table])

    def as_json_lines(self) -> bytes:
        return "".join(json.dumps(row) + "\n" for row in self._table()).encode()

    def _cell(self, row: int) -> Any:
        if self._reviews[row] != Decision.RELABEL:
            return self._file.given_cell(row)
        return self._file.spellings[Gold(self._answers[row][0].answer["label"])]

    def _previous(self, row: int) -> Any:
        return self._file.given_cell(row) if self._reviews.get(row) == Decision.RELABEL else None

    def _table(self) -> list[dict[str, Any]]:
        rows = [row for row in self._file.rows if not row.error]
        taken = {column for row in rows for column in row.meta}

        def unused(name: str) -> str:
            return unused(f"{name}_") if name in taken else name

        label = self._file.label_column
        renamed = {name: unused(name) for name in ("premise", "hypothesis")}
        return [
            {
                **row.shown,
                **{renamed.get(name, name): value for name, value in row.meta.items()},
                label: self._cells.get(row.number, row.meta.get(label)),
                unused("review"): self._reviews.get(row.number, ""),
                unused("previous_label"): self._previous(row.number),
            }
            for row in rows
        ]


def _as_csv(columns: Sequence[str], lines: Sequence[Sequence[Any]]) -> bytes:
    out = io.StringIO(newline="")
    csv.writer(out).writerows(map(spreadsheet_cell, line) for line in (columns, *lines))
    text = out.getvalue()
    # Without a byte-order mark, Excel takes UTF-8 for a local code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "backslashreplace")
