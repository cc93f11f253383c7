"""`spacy_epr.check`."""

from collections.abc import Iterable
from functools import cache

from spacy.language import Language

from ..errors import MissingComponentError, TooLongError
from ..models.heads.claim_head import ClaimHead, bundled_head
from ..pipeline.loading import BUNDLED, load
from ..pipeline.pair_parser import PairParser
from ..pipeline.verdict import Verdict
from ..records import Reasoner
from ..turns import TURN
from .answers.claim_checker import ClaimChecker
from .answers.readers import reader_of
from .answers.weighing import Weigher
from .limits import MAX_CLAIM_PIECES, check_claims, check_source, check_threshold
from .report import Report

DEFAULT_FOR_CLAIMS = BUNDLED / "base"
_loaded = cache(load)


def check(
    source: str,
    claims: str | Iterable[str],
    *,
    threshold: float | None = None,
    nlp: Language | None = None,
) -> Report:
    """Judge each claim against the evidence for it in a long text, or in JSON records.

    `claims` is a list, or a text that is split into sentences and lines. A claim is supported if
    its probability reaches `threshold`, or without one, if that is its likeliest label. `nlp` is a
    pipeline from `spacy_epr.load()`, by default "base".
    """
    source, claims = check_source(source), check_claims(claims)
    threshold = check_threshold(threshold)
    if not claims:
        return Report([], 1.0, threshold)
    with TURN:
        checker = checker_of(nlp or _loaded(DEFAULT_FOR_CLAIMS))
        for number, claim in enumerate(claims, 1):
            if checker.weigher.reader.count_pieces(claim) > MAX_CLAIM_PIECES:
                raise TooLongError(
                    f"claim {number} is too long: the limit is {MAX_CLAIM_PIECES} word pieces. "
                    "Split it into shorter claims."
                )
        return checker.check(source, claims, threshold)


def checker_of(nlp: Language, head: ClaimHead | None = None) -> ClaimChecker:
    """With the pipeline's encoder and parser, and by default the bundled head that suits them."""
    components = [component for _, component in nlp.pipeline]
    parser = next((each.parser for each in components if isinstance(each, PairParser)), None)
    if parser is None:
        raise MissingComponentError("check needs a pipeline with the 'pair_parser' component")
    reader = reader_of(nlp)
    as_proof = not any(isinstance(c, Verdict) and c.forced is Reasoner.EPR for c in components)
    return ClaimChecker(Weigher(reader, head or bundled_head(reader.digest)), parser, as_proof)
