"""Marks each token of any parsed Doc as upward, downward or non-monotone."""

from collections.abc import Sequence
from itertools import groupby

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ...doc.extensions import register_polarity
from ...doc.pair import require_parse
from ...english.operators.polarity import token_contexts
from ...logic.natlog.relations import Polarity, polarity
from ..batching import InPlacePipe


@Language.factory(
    "polarity_marker",
    requires=["token.dep", "token.tag", "token.pos", "token.lemma"],
    assigns=["doc.spans", "token._.polarity"],
)
def make_polarity_marker(nlp: Language, name: str) -> "PolarityMarker":
    register_polarity()
    return PolarityMarker(name)


class PolarityMarker(InPlacePipe):
    """doc.spans["polarity"] gets the runs of tokens that are "down" or "flat". The rest are up."""

    def __init__(self, name: str = "polarity_marker") -> None:
        self.name = name

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            self._mark(doc)

    def _mark(self, doc: Doc) -> None:
        if len(doc):
            require_parse(doc, self.name)
        marks = (
            polarity(contexts) if contexts else Polarity.UP for contexts in token_contexts(doc)
        )
        spans, start = [], 0
        for mark, run in groupby(marks):
            stop = start + len(list(run))
            if mark is not Polarity.UP:
                spans.append(Span(doc, start, stop, mark.value))
            start = stop
        doc.spans["polarity"] = SpanGroup(doc, name="polarity", spans=spans)
