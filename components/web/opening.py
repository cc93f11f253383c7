"""From the file that `epr annotate` is given to its task."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .. import InputError
from ..display.console import counted
from ..doc.pair import LONG_TEXT_ADVICE, check_pair
from ..files.audit_reading import AuditReading
from ..files.label_names import label_key
from ..files.pair_file import PairFile, Row
from ..files.rows import ReadOptions
from ..logic.labels import Gold
from ..reading.input_file import InputFile, open_input
from .audited_file import AuditedFile
from .phrase_task import PhraseTask
from .review_task import ReviewTask, audited_row
from .tasks import Task

_ROWS_NAMED = 3
_AUDIT_FIELDS = {"given", "suspicion"}


def open_task(path: Path, options: ReadOptions, original: Path | None = None) -> Task:
    """For an audit, whose own columns are known, the options describe the file that was audited."""
    usable, problems = [], []
    with open_input(path, options.encoding) as source:
        for row in _pairs(source, options, is_audit=original is not None):
            if problem := _problem(row):
                problems.append(problem.removesuffix(f". {LONG_TEXT_ADVICE}"))
            else:
                usable.append(row)
    notice = _left_out(problems)
    if not usable:
        raise InputError(f"{path} has no pairs to work on. {notice}".strip())
    if usable[0].meta.keys() >= _AUDIT_FIELDS:
        return _open_review(usable, path, options, original, notice)
    if original:
        raise InputError(f"--original goes with the result of `epr audit`, and {path} is not one")
    return PhraseTask(usable, path.name, notice)


def _pairs(source: InputFile, options: ReadOptions, *, is_audit: bool) -> PairFile:
    try:
        plain = PairFile(replace(source, encoding="utf-8"), ReadOptions(), labelled=False)
        if is_audit or set(plain.other_columns) >= _AUDIT_FIELDS:
            return plain
    except InputError:
        if is_audit:
            raise
    return PairFile(source, options, labelled=False)


def _open_review(
    rows: Sequence[Row], path: Path, options: ReadOptions, original: Path | None, notice: str
) -> ReviewTask:
    records = [row.shown | row.meta for row in rows]
    audited = [audited_row(record) for record in records]
    reading = AuditReading.from_dict(records[0].get("reading"), path, options)
    notices = [notice]
    if original:
        file = AuditedFile(audited, replace(reading, file=original))
    else:
        file = AuditedFile(audited, replace(reading, file=None))
        if reading.file and reading.file.is_file():
            try:
                file = AuditedFile(audited, reading)
            except InputError as error:
                notices.append(f"The audited file has changed ({error}).")
    two_way = reading.two_way or any(row.label is Gold.NOT_ENTAILMENT for row in audited)
    labels = [x for x in Gold if (x is x.two_way if two_way else len(x.verdicts) == 1)]
    notices += _export_limits(file, labels)
    task = ReviewTask(records, file, labels, path.name, " ".join(filter(None, notices)))
    # A file that has changed is not read, but is still the user's.
    task.inputs = [each for each in (original, reading.file) if each]
    return task


def _export_limits(file: AuditedFile, labels: Sequence[Gold]) -> list[str]:
    limits = []
    if file.path is None:
        limits.append(
            "Exports will hold the audited rows only. To correct the whole file in its own format, "
            "name it with --original."
        )
    if unread := [f"row {row.number}" for row in file.rows if row.error]:
        limits.append(
            f"The CSV and JSON Lines exports leave out {counted(len(unread), 'unreadable row')} "
            f"({_first(unread)}). The file’s own format keeps every row."
        )
    named = [label for label in labels if label_key(file.spellings[label]) == label_key(label)]
    if named and any(label_key(file.spellings[label]).isdigit() for label in labels):
        limits.append(
            f"The file has no number for {' or '.join(named)}, so that will be written by name. "
            "Give its number with --labels."
        )
    return limits


def _problem(row: Row) -> str | None:
    if row.error and {"row", "error"} <= row.meta.keys():  # A result file's own error record.
        return f"row {row.meta['row']}: {row.meta['error']}"
    try:
        if not row.error:
            check_pair((row.premise, row.hypothesis))
    except InputError as error:
        return f"row {row.number}: {error}"
    return row.error and f"row {row.number}: {row.error}"


def _left_out(problems: Sequence[str]) -> str:
    if not problems:
        return ""
    count = "1 row is" if len(problems) == 1 else f"{len(problems):,} rows are"
    return f"{count} not shown ({_first(problems)})."


def _first(problems: Sequence[str]) -> str:
    return "; ".join([*problems[:_ROWS_NAMED], *["…"] * (len(problems) > _ROWS_NAMED)])
