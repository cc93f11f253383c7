"""From rows to a result file: what `predict`, `check`, `evaluate` and `audit` have in common."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from .. import InputError
from ..display.console import RowErrors, counted, note, progress
from ..doc.records.explanation import Explanation
from ..files.journal import Journal
from ..files.output import check_output, replacing
from ..files.rows import InputRow
from ..files.spreadsheet import write_spreadsheet
from .layouts import Record, ResultLayout

R = TypeVar("R", bound=InputRow)
Outcome = Explanation | Record | InputError
# A function from rows' inputs to their outcomes.
Judge = Callable[[Iterable[Any]], Iterator[Outcome]]
# Each call starts again from the first row, so that no file has to fit in memory.
Rows = Callable[[], Iterable[R]]

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_ENDINGS = (".jsonl", ".ndjson", *_SEPARATORS, ".html", ".htm")


def count_rows(rows: Iterable[InputRow], name: str) -> int:
    """Count the rows. Reading to the end finds a damaged file before any time is spent on it."""
    total = sum(1 for _ in rows)
    if not total:
        raise InputError(f"{name} has no rows below its header")
    return total


def judge_rows(judge: Judge, rows: Rows[R]) -> Iterator[tuple[R, Outcome]]:
    outcomes = judge(row.inputs for row in rows() if row.error is None)
    for row in rows():
        yield row, next(outcomes) if row.error is None else InputError(row.error)
    next(outcomes, None)  # Runs the judge to its end, so that it can clean up.


def as_record(outcome: Outcome) -> Record:
    if isinstance(outcome, InputError):
        return {"error": str(outcome)}
    return outcome.to_dict() if isinstance(outcome, Explanation) else outcome


def fill_journal(
    journal: Journal, rows: Rows[R], total: int, make_judge: Callable[[], Judge], *, resume: bool
) -> None:
    """Judge the rows that the journal does not have yet."""
    if resume:
        journal.resume(rows())
        done = counted(len(journal), "row")
        note(f"Resuming after {done}." if len(journal) else "Nothing to resume: starting at row 1.")
    start = len(journal)
    if start == total:
        return
    judged = judge_rows(make_judge(), lambda: islice(rows(), start, None))
    try:
        for row, outcome in progress(judged, total, start):
            journal.append(
                row, {"row": row.number, **row.shown, **as_record(outcome), "meta": row.meta}
            )
    except BaseException:
        if len(journal):
            note(f"Stopped after {counted(len(journal), 'row')}. Add --resume to go on from there.")
        raise


def tally(
    records: Iterable[Record], key: Callable[[Record], Any]
) -> tuple[Counter[Any], RowErrors]:
    """How often `key` gives each value, and the rows that could not be judged."""
    values, errors = Counter[Any](), RowErrors()
    for record in records:
        if "error" in record:
            errors.add(record["row"], record["error"])
        else:
            values[key(record)] += 1
    return values, errors


def check_result_path(output: Path, source: Path) -> None:
    check_output(output, source)
    if output.suffix.lower() not in _ENDINGS:
        raise InputError(
            f"cannot tell which format to write from the name {output}: "
            "end it with .jsonl, .csv, .tsv or .html"
        )


def write_results(
    records: Callable[[], Iterable[Record]], output: Path, title: str, layout: ResultLayout
) -> None:
    ending = output.suffix.lower()
    with replacing(output) as file:
        if separator := _SEPARATORS.get(ending):
            write_spreadsheet(
                records, file, separator=separator, columns=layout.columns, cells=layout.cells
            )
        elif ending.startswith(".htm"):
            layout.write_page(records(), file, title=title)
        else:
            for record in records():
                keys = ("row", "error") if "error" in record else record
                file.write(json.dumps({key: record[key] for key in keys}) + "\n")
