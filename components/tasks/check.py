"""`spacy_epr.check`."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Any

from spacy.language import Language

from .. import InputError
from ..doc.records.parts import Reasoner
from ..doc.records.report import Report
from ..models.heads.claim_head import ClaimHead, bundled_head
from ..pipeline.claims.answer_checker import AnswerChecker
from ..pipeline.claims.claim_checker import ClaimChecker
from ..pipeline.claims.claim_judge import ClaimJudge
from ..pipeline.claims.readers import reader_of
from ..pipeline.claims.weighing import Weigher
from ..pipeline.loading import BUNDLED, load
from ..pipeline.pairs.pair_parser import parser_of
from ..pipeline.pairs.verdict import Verdict
from ..reading.limits import ONLY_HEADINGS, check_task, check_threshold
from ..reading.passages import Passage

DEFAULT_FOR_CLAIMS = BUNDLED / "base"
_loaded = cache(load)


def check(
    source: str | os.PathLike[str] | Passage | Iterable[Any],
    answer: str | Iterable[str] | None = None,
    question: str | None = None,
    threshold: float | None = None,
    nlp: Language | None = None,
    *,
    claims: str | Iterable[str] | None = None,
) -> Report:
    """Judge each claim of an answer against the evidence for it in a source.

    `source` is a text, the Path of a document, or a list or dict of passages. `answer`, or
    `claims`, is a text in Markdown, or a list of claims. A claim is supported if its probability
    reaches `threshold`, or without one, if that is its likeliest label. `nlp` is a pipeline from
    `spacy_epr.load()`, by default "base".
    """
    if answer is not None and claims is not None:
        raise InputError("give `answer` or `claims`, not both")
    task = check_task(source, claims if answer is None else answer, question)
    threshold = check_threshold(threshold)
    if not task.answer:
        return Report([], 1.0, threshold, task.passages)
    (report,) = checker_of(nlp or _loaded(DEFAULT_FOR_CLAIMS)).check([task], threshold)
    if not report:
        raise InputError(ONLY_HEADINGS)
    return report


def checker_of(nlp: Language, head: ClaimHead | None = None) -> AnswerChecker:
    """With the pipeline's encoder and parser, and by default its own head or a bundled one."""
    components = [component for _, component in nlp.pipeline]
    parser, reader = parser_of(nlp), reader_of(nlp)
    judges = (each.head_for(reader.digest) for each in components if isinstance(each, ClaimJudge))
    head = head or next(judges, None) or bundled_head(reader.digest)
    as_proof = not any(isinstance(c, Verdict) and c.forced is Reasoner.EPR for c in components)
    return AnswerChecker(ClaimChecker(Weigher(reader, head), parser, as_proof))
