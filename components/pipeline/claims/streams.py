"""Records from a stream of answers, for callers that must go on past a bad one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from ... import InputError
from ...reading.limits import ONLY_HEADINGS, check_task
from ..batching import batches
from ..judging import failing_alone
from .answer_checker import AnswerChecker

BATCH_ANSWERS = 16


def judge_answers(
    checker: AnswerChecker, threshold: float | None, rows: Iterable[Sequence[Any]]
) -> Iterator[dict[str, Any] | InputError]:
    """One result for each (source, answer, question), in order."""
    for batch in batches(rows, BATCH_ANSWERS):
        yield from failing_alone(partial(_records, checker, threshold), batch)


def _records(
    checker: AnswerChecker, threshold: float | None, rows: Sequence[Sequence[Any]]
) -> list[dict[str, Any] | InputError]:
    tasks = [check_task(*row) for row in rows]
    return [
        report.to_dict() if report else InputError(ONLY_HEADINGS if task.answer else "no claims")
        for task, report in zip(tasks, checker.check(tasks, threshold), strict=True)
    ]
