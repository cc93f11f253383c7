"""`spacy_epr.check`, and its records for a stream of answers."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from spacy.language import Language

from .. import InputError
from ..doc.answer import report_of
from ..doc.records.report import Report
from ..pipeline.claims.answer_language import for_answers
from ..pipeline.judging import results_of
from ..pipeline.loading import load
from ..reading.limits import check_task, check_threshold
from ..reading.passages import Passage

_default = cache(lambda: load(task="check"))


def check(
    source: str | os.PathLike[str] | Passage | Iterable[Any],
    answer: Any = None,
    question: Any = None,
    threshold: float | None = None,
    nlp: Language | None = None,
) -> Report:
    """Judge each claim of an answer against the evidence for it in a source.

    `source` is a text, the Path of a document, a list or dict of passages, or a list of messages.
    `answer` is a text in Markdown, an assistant's message, or a list of claims. Without it, the
    last of the messages is the answer. `question` is a text, or the history that led to it.

    The answer is supported if every claim's score reaches `threshold`. `nlp` is a pipeline from
    `spacy_epr.load()`, for either task, and by default that of `load(task="check")`.

    Returns a `Report`: a list with a result for each claim, and the answer's verdict.
    Raises `InputError` for input of another kind or language, and `TooLongError` past a limit.
    """
    # Bad input is refused before a model loads.
    task, threshold = check_task(source, answer, question), check_threshold(threshold)
    (report,) = reports(nlp or _default(), [task], threshold)
    if isinstance(report, InputError):
        raise report
    return report


def reports(
    nlp: Language, rows: Iterable[object], threshold: float | None = None
) -> Iterator[Report | InputError]:
    """A report, or the error that refused it, for each (source, answer, question) in order."""
    nlp = for_answers(nlp)
    verdicts = (n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory == "answer_verdict")
    settings = {name: {"threshold": threshold} for name in verdicts}
    return results_of(nlp, rows, report_of, component_cfg=settings)


def judge_answers(
    nlp: Language, threshold: float | None, rows: Iterable[object]
) -> Iterator[dict[str, Any] | InputError]:
    """`reports` as records. A row with an empty list of claims must not count as passed."""
    for report in reports(nlp, rows, threshold):
        if isinstance(report, InputError):
            yield report
        else:
            yield report.to_dict() if report else InputError("no claims")
