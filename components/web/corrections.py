"""What a review's answers come to, and the files that say so."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from enum import StrEnum
from typing import Any

from ..display.console import counted
from ..files.label_names import label_key
from ..files.spreadsheet import spreadsheet_cell
from ..logic.labels import Gold
from .audited_file import AuditedFile
from .store import Work

DISPUTED, EDITED = "disputed", "edited"
_ROWS_NAMED = 5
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
    """A label changes only where everyone who reviewed its row agrees, and nobody has edited it.

    With an `annotator`, only that person's rows count, but anyone can dispute them. `exported` has
    the labels that earlier exports wrote, which the file may hold by now.
    """

    def __init__(
        self,
        file: AuditedFile,
        answered: Sequence[Work],
        annotator: str | None,
        exported: Set[tuple[int, str]],
    ) -> None:
        self._file, self._rows = file, file.read()
        self._now = file.locate(self._rows)
        self._answers: dict[int, list[Work]] = defaultdict(list)
        for work in answered:
            self._answers[work.row].append(work)
        own = {work.row for work in answered if annotator in (None, work.annotator)}
        self._reviews = {row: self._review(row) for row in own}
        # Rows have their numbers in the audit. The labels are those to write.
        self.relabels: dict[int, str] = {}
        self._cells: dict[int, Any] = {}
        written = defaultdict(set)
        for row, label in exported:
            written[row].add(label_key(file.spellings[Gold(label)]))
        for row in sorted(own | written.keys()):
            self._settle(row, written[row])

    @property
    def notice(self) -> str:
        rows = [str(row) for row, review in sorted(self._reviews.items()) if review == EDITED]
        named = ", ".join([*rows[:_ROWS_NAMED], *["…"] * (len(rows) > _ROWS_NAMED)])
        left = f"Not relabelled, since edited in the file: {counted(len(rows), 'row')} ({named})."
        return left * bool(rows)

    def original(self) -> bytes:
        return self._file.relabelled({self._now[row].number: x for row, x in self._cells.items()})

    def decisions(self) -> bytes:
        """A line for each row that was reviewed."""
        lines = [
            (
                *(self._now.get(number, row).number, *row.inputs, review, self._previous(number)),
                self._cells.get(number, self._cell_now(number)),
                describe_answers(self._answers[number]),
            )
            for number, review in sorted(self._reviews.items())
            for row in [self._file.audited[number]]
        ]
        return _as_csv(_DECISION_COLUMNS, lines)

    def as_csv(self) -> bytes:
        table = self._table()
        columns = list({column: None for row in table for column in row})
        return _as_csv(columns, [[row.get(column) for column in columns] for row in table])

    def as_json_lines(self) -> bytes:
        return "".join(json.dumps(row) + "\n" for row in self._table()).encode()

    def _review(self, row: int) -> str | None:
        answers = self._answers[row]
        return (
            DISPUTED if is_disputed(answers) else answers[0].answer["decision"] if answers else None
        )

    def _settle(self, row: int, written: Set[str]) -> None:
        given, now = self._file.given_cell(row), label_key(self._cell_now(row))
        is_ours = row in self._now and now in (label_key(given), *written)
        if self._review(row) != Decision.RELABEL:
            wanted = given  # This takes back an earlier export's relabel.
        elif row in self._reviews:
            label = self._answers[row][0].answer["label"]
            wanted = self._file.spellings[Gold(label)]
            if is_ours:
                self.relabels[row] = label
            elif row not in self._now or now != label_key(wanted):
                self._reviews[row] = EDITED
        else:
            return
        if is_ours and now != label_key(wanted):
            self._cells[row] = wanted

    def _cell_now(self, row: int) -> Any:
        return self._now[row].meta.get(self._file.label_column) if row in self._now else None

    def _previous(self, row: int) -> Any:
        return self._file.given_cell(row) if self._reviews.get(row) == Decision.RELABEL else None

    def _table(self) -> list[dict[str, Any]]:
        rows = [row for row in self._rows if not row.error]
        taken = {column for row in rows for column in row.meta}
        audited = {row.number: number for number, row in self._now.items()}

        def unused(name: str) -> str:
            return unused(f"{name}_") if name in taken else name

        label = self._file.label_column
        renamed = {name: unused(name) for name in ("premise", "hypothesis")}
        return [
            {
                **row.shown,
                **{renamed.get(name, name): value for name, value in row.meta.items()},
                label: self._cells.get(number, row.meta.get(label)),
                unused("review"): self._reviews.get(number, ""),
                unused("previous_label"): self._previous(number),
            }
            for row in rows
            for number in [audited.get(row.number, 0)]
        ]


def _as_csv(columns: Sequence[str], lines: Sequence[Sequence[Any]]) -> bytes:
    out = io.StringIO(newline="")
    csv.writer(out).writerows(map(spreadsheet_cell, line) for line in (columns, *lines))
    text = out.getvalue()
    # Without a byte-order mark, Excel takes UTF-8 for a local code page.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "backslashreplace")
