"""The work of `epr evaluate` on a file of labelled answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from .. import InputError
from ..display.account import UNCHECKED, outcome_of
from ..display.console import RowErrors, progress
from ..files.answer_file import AnswerFile, AnswerRow
from ..files.columns import breakdown_column
from ..scoring.accuracy import THRESHOLDS, support_scores
from .layouts import Record
from .result_files import Judge, as_record, judge_rows

REPORT_FORMAT = 1


class Judged(NamedTuple):
    supported: bool
    passed: bool
    score: float


def evaluate_answers(
    file: AnswerFile, make_judge: Callable[[], Judge], by: Sequence[str], misjudged: list[Record]
) -> tuple[dict[str, Any], RowErrors]:
    """Score a file of labelled answers. The misjudged rows' records are added to `misjudged`."""
    groups = {
        breakdown_column(file.other_columns, name, file.name): defaultdict[str, list[Judged]](list)
        for name in by
    }
    kept = [row.error is not None or row.supported is not None for row in file]
    if not any(kept):
        raise InputError(f"{file.name} has no labelled row")

    def rows() -> Iterable[AnswerRow]:
        return (row for row, is_kept in zip(file, kept, strict=True) if is_kept)

    judged, errors, unchecked = [], RowErrors(), 0
    for row, outcome in progress(judge_rows(make_judge(), rows), sum(kept)):
        if isinstance(outcome, InputError):
            errors.add(row.number, str(outcome))
            continue
        judged.append(as_judged(row, outcome))
        record = as_record(outcome)
        unchecked += outcome_of(record) == UNCHECKED
        if judged[-1].passed is not judged[-1].supported:
            misjudged.append({"row": row.number, **row.shown, **record, "meta": row.meta})
        for column, by_value in groups.items():
            value = row.meta.get(column)
            by_value["" if value is None else str(value).strip()].append(judged[-1])
    if not judged:
        raise InputError(errors.describe())
    return {
        "format": REPORT_FORMAT,
        **answer_scores(judged),
        "thresholds": [{"threshold": t, **answer_scores(judged, t)} for t in THRESHOLDS],
        "recommended": recommended(judged),
        "unchecked": unchecked,
        "by": {
            column: {value: answer_scores(by_value[value]) for value in sorted(by_value)}
            for column, by_value in groups.items()
        },
        "unlabelled": len(kept) - sum(kept),
        "errors": errors.count,
    }, errors


def as_judged(row: AnswerRow, record: Any) -> Judged:
    return Judged(bool(row.supported), record["supported"], record["score"])


def recommended(judged: Sequence[Judged]) -> dict[str, Any] | None:
    """The threshold with the best balanced accuracy, or the middle one of equals.

    None unless both labels are there.
    """
    options = [{"threshold": t / 20, **answer_scores(judged, t / 20)} for t in range(1, 20)]
    if options[0]["balanced_accuracy"] is None:
        return None
    most = max(each["balanced_accuracy"] for each in options)
    best = [each for each in options if each["balanced_accuracy"] == most]
    return best[len(best) // 2]


def answer_scores(judged: Sequence[Judged], threshold: float | None = None) -> dict[str, Any]:
    passed = [each.passed if threshold is None else each.score >= threshold for each in judged]
    return support_scores([j.supported for j in judged], passed, [j.score for j in judged])
