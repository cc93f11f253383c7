"""From the file that `epr annotate` is given to its task."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..files.pair_file import ReadOptions, Row, read_pairs
from ..pair import check_pair
from .phrase_task import PhraseTask
from .review_task import ReviewTask
from .tasks import Task

_ROWS_NAMED = 3


def open_task(path: Path, options: ReadOptions, original: Path | None = None) -> Task:
    """With `original`, the options describe that file, since an audit's own columns are known."""
    rows = list(read_pairs(path, None if original else options, labelled=False))
    usable, problems = [], []
    for row in rows:
        if problem := _problem(row):
            problems.append(problem)
        else:
            usable.append(row)
    notice = _left_out(problems)
    if not usable:
        raise InputError(f"{path} has no pairs to work on. {notice}".strip())
    if not {"given", "suspicion"} <= usable[0].meta.keys():
        if original:
            raise InputError(
                f"--original goes with the result of `epr audit`, and {path} is not one"
            )
        return PhraseTask(usable, notice)

    records = [{"premise": row.premise, "hypothesis": row.hypothesis, **row.meta} for row in usable]
    if original is None:
        notice += (
            " The corrected file will hold the audited rows only. To keep unlabelled and unjudged "
            "rows too, name the file that was audited with --original."
        )
        return ReviewTask(records, None, options.label_column, notice.strip())
    all_rows = list(read_pairs(original, options, labelled=False))
    if unreadable := next((row for row in all_rows if row.error), None):
        raise InputError(
            f"{original}, row {unreadable.number}, could not be copied to a corrected file: "
            f"{unreadable.error}"
        )
    return ReviewTask(records, all_rows, options.label_column, notice)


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
    named = "; ".join([*problems[:_ROWS_NAMED], *["…"] * (len(problems) > _ROWS_NAMED)])
    count = "1 row is" if len(problems) == 1 else f"{len(problems):,} rows are"
    return f"{count} not shown ({named})."
