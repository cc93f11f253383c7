"""`phrase_chunker`: writes `doc.spans["phrases"]`, with each phrase's role."""

from collections.abc import Callable, Sequence

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import registry

from ...doc.pair import require_parse, sides
from ...english.syntax.phrases import find_phrases
from ...english.syntax.roles import role_of
from ...english.syntax.whole_phrases import find_whole_phrases
from ..batching import BatchPipe

PhraseRule = Callable[[Span], list[Span]]


@registry.misc("spacy_epr.thesis_phrases.v1")
def create_thesis_phrases() -> PhraseRule:
    return find_phrases


@registry.misc("spacy_epr.whole_phrases.v1")
def create_whole_phrases() -> PhraseRule:
    return find_whole_phrases


@Language.factory(
    "phrase_chunker",
    default_config={"rule": {"@misc": "spacy_epr.thesis_phrases.v1"}},
    requires=["token.dep", "token.tag", "token.pos"],
    assigns=["doc.spans"],
)
def make_phrase_chunker(nlp: Language, name: str, rule: PhraseRule) -> "PhraseChunker":
    return PhraseChunker(name, rule)


class PhraseChunker(BatchPipe):
    def __init__(self, name: str, rule: PhraseRule) -> None:
        super().__init__(name)
        self.rule = rule

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            pair = sides(doc)
            require_parse(doc, self.name)
            phrases = [phrase for side in pair for phrase in self.rule(side)]
            roles = [role_of(phrase).value for phrase in phrases]
            doc.spans["phrases"] = SpanGroup(
                doc, name="phrases", attrs={"roles": roles}, spans=phrases
            )
