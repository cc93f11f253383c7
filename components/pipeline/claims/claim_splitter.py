"""`claim_splitter`: writes `doc.spans["claims"]`, each with the words that it is read as."""

from collections.abc import Sequence
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from ... import InputError
from ...doc.answer import answer_data, answer_of, store_claims
from ...doc.claim import Claim, ClaimKind
from ...models.heads.act_head import bundled_acts
from ...models.parser import PARSER, shared_parser
from ...reading.languages import foreign_language
from ...reading.sources.source import Source
from .cases import AnswerPipe, judge_of, source_of
from .exact import in_source_terms
from .splitting.answer_reader import Answer, read_answers
from .splitting.clauses import ActReader
from .splitting.leads import LeadReader

MAX_CLAIM_PARTS = 60


@Language.factory(
    "claim_splitter",
    default_config={"parser": PARSER},
    assigns=["doc.spans", "doc._.statements", "span._.queries"],
)
def make_claim_splitter(nlp: Language, name: str, parser: str) -> "ClaimSplitter":
    return ClaimSplitter(nlp, name, parser)


class ClaimSplitter(AnswerPipe):
    def prepare(self) -> None:
        shared_parser(self.parses.parser)

    def annotate(self, docs: Sequence[Doc]) -> None:
        reader = judge_of(self.nlp).reader
        acts = ActReader(reader, bundled_acts(reader.published))
        answers = [
            Answer(answer_of(doc), answer_data(doc)["question"], LeadReader(source, self.parses))
            for doc in docs
            for source in [source_of(self.nlp, doc)]
        ]
        found = read_answers(answers, acts)
        for doc, (answer, _, leads), own in zip(docs, answers, found, strict=True):
            claims = [_readable(leads.source, in_source_terms(leads.source, each)) for each in own]
            if answer and not claims:
                raise InputError("the answer has no words, but for marks and links")
            if answer and all(claim.kind is ClaimKind.HEADING for claim in claims):
                raise InputError("the answer has only headings")
            store_claims(doc, claims)


def _readable(source: Source, claim: Claim) -> Claim:
    """Mark a claim that is too long or not in English, so that it fails alone."""
    if claim.kind is ClaimKind.SENTENCE and len(claim.parts) > MAX_CLAIM_PARTS:
        return replace(claim, kind=ClaimKind.TOO_LONG)
    is_prose = claim.kind in (ClaimKind.SENTENCE, ClaimKind.SKIPPED) and not claim.code
    if is_prose and foreign_language(claim.written) and not source.exact.has_code(claim.written):
        return replace(claim, kind=ClaimKind.FOREIGN)
    return claim
