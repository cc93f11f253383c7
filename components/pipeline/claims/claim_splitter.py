"""`claim_splitter`: writes `doc.spans["claims"]`, each with the words that it is read as."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ... import InputError
from ...doc.answer import answer_data, answer_of, store_claims
from ...doc.claim import ClaimKind
from ...models.parser import PARSER, shared_parser
from .cases import AnswerPipe, source_of
from .splitting.answer_reader import read_answer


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
        for doc in docs:
            answer, question = answer_of(doc), answer_data(doc)["question"]
            claims = read_answer(answer, question, source_of(self.nlp, doc), self.parses)
            if answer and not claims:
                raise InputError("the answer has no words, but for marks and links")
            if answer and all(claim.kind is ClaimKind.HEADING for claim in claims):
                raise InputError("the answer has only headings")
            store_claims(doc, claims)
