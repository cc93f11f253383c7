"""`spacy_epr.check`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from spacy.language import Language

from ..errors import InputError, MissingComponentError, TooLongError
from ..pipeline.loading import load
from ..pipeline.pair_parser import PairParser
from ..pipeline.verdict import Verdict
from ..records import Reasoner
from ..second_opinion import judge_with_encoder
from ..turns import TURN
from .answers.cases import prepare
from .answers.conclusions import conclude
from .documents.meaning import Meaning
from .documents.source import Source
from .limits import MAX_CLAIM_PIECES, check_claims, check_source
from .report import ClaimResult

_bundled = cache(load)
_NOT_JUDGED = "Not judged: this claim and its evidence are too long for the model."


def check(
    source: str, claims: str | Iterable[str], *, nlp: Language | None = None
) -> list[ClaimResult]:
    """Judge each claim against the evidence for it in a long text.

    `claims` is a list, or a text that is split into sentences and lines. `nlp` is a pipeline from
    `spacy_epr.load()`, by default the bundled one.
    """
    source, claims = check_source(source), check_claims(claims)
    if not claims:
        return []
    with TURN:
        return _check(source, claims, nlp or _bundled())


def _check(source: str, claims: list[str], nlp: Language) -> list[ClaimResult]:
    components = [component for _, component in nlp.pipeline]
    parser = next((c.parser for c in components if isinstance(c, PairParser)), None)
    if parser is None:
        raise MissingComponentError("check needs a pipeline with the 'pair_parser' component")
    meaning = Meaning()
    for number, claim in enumerate(claims, 1):
        if not meaning.fits(claim, MAX_CLAIM_PIECES):
            raise TooLongError(
                f"claim {number} is too long: the limit is {MAX_CLAIM_PIECES} word pieces. "
                "Split it into shorter claims."
            )
    with parser.memory_zone():
        indexed = Source(source, parser, meaning)
        cases = [prepare(indexed, claim) for claim in claims]
        del indexed
    pairs = [
        (c.evidence.reading.text, c.hypothesis.text) for c in cases if c.evidence and c.needs_model
    ]
    verdicts = judge_with_encoder(nlp, pairs)
    as_proof = not any(isinstance(c, Verdict) and c.forced is Reasoner.EPR for c in components)
    results = []
    for case in cases:
        judged = next(verdicts) if case.needs_model else None
        if isinstance(judged, InputError):
            unjudged = conclude(source, replace(case, exact=[]), None)
            results.append(replace(unjudged, notes=(*unjudged.notes, _NOT_JUDGED)))
        else:
            results.append(conclude(source, case, judged, as_proof=as_proof))
    return results
