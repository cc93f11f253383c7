"""From rows to a result file: what `predict`, `evaluate` and `audit` have in common."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ..display.console import counted, note, progress
from ..display.wording import reason
from ..errors import InputError
from ..files.journal import Journal
from ..files.output import check_output, replacing
from ..files.rows import Row
from ..files.spreadsheet import write_spreadsheet
from ..records import Explanation

Record = Mapping[str, Any]
Outcome = Explanation | InputError
Judge = Callable[[Iterable[tuple[str, str]]], Iterator[Outcome]]
# Each call starts again from the first row, so that no file has to fit in memory.
Rows = Callable[[], Iterable[Row]]

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_ENDINGS = (".jsonl", ".ndjson", *_SEPARATORS, ".html", ".htm")


def judge_rows(judge: Judge, rows: Rows) -> Iterator[tuple[Row, Outcome]]:
    outcomes = judge((row.premise, row.hypothesis) for row in rows() if row.error is None)
    for row in rows():
        yield row, next(outcomes) if row.error is None else InputError(row.error)
    next(outcomes, None)  # Lets a judge finish in good order.


def fill_journal(
    journal: Journal, rows: Rows, total: int, make_judge: Callable[[], Judge], *, resume: bool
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
            journal.append(row, _record(row, outcome))
    except BaseException:
        if len(journal):
            note(f"Stopped after {counted(len(journal), 'row')}. Add --resume to go on from there.")
        raise


def _record(row: Row, outcome: Outcome) -> Record:
    if isinstance(outcome, Explanation):
        return {"row": row.number, **outcome.to_dict(), "meta": row.meta}
    # A spreadsheet shows a failed row's cells too.
    cells = {"premise": row.premise, "hypothesis": row.hypothesis, "meta": row.meta}
    return {"row": row.number, "error": str(outcome), **cells}


def check_result_path(output: Path, source: Path) -> None:
    check_output(output, source)
    if output.suffix.lower() not in _ENDINGS:
        raise InputError(
            f"cannot tell which format to write from the name {output}: "
            "end it with .jsonl, .csv, .tsv or .html"
        )


def write_results(records: Callable[[], Iterable[Record]], output: Path, title: str) -> None:
    ending = output.suffix.lower()
    with replacing(output) as file:
        if ending in _SEPARATORS:
            write_spreadsheet(
                records,
                file,
                separator=_SEPARATORS[ending],
                reason=lambda record: reason(Explanation.from_dict(record)),
            )
        elif ending.startswith(".htm"):
            from ..display.results_page import write_report

            write_report(records(), file, title=title)
        else:
            for record in records():
                keys = ("row", "error") if "error" in record else record
                file.write(json.dumps({key: record[key] for key in keys}) + "\n")
