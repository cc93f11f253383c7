"""Which words of a sentence go with which of its figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Span

from ..syntax.content import content_stems
from .comparison_words import SEPARATORS
from .quantity import Quantity


@dataclass(frozen=True, slots=True)
class Territory:
    """In "89% at admission and 96% at discharge", "and 96% at discharge" is the second's."""

    quantity: Quantity
    span: Span

    @property
    def lead(self) -> Span:
        return self.span.doc[self.span.start : self.quantity.span.start]

    @property
    def stems(self) -> set[str]:
        return content_stems(token for token in self.span if token.i not in self.quantity.tokens)


def territories(side: Span, quantities: Sequence[Quantity]) -> list[Territory]:
    """Divide the side among the quantities, which are in order."""
    cuts = [_cut(side.doc[x.span.end : y.span.start]) for x, y in pairwise(quantities)]
    edges = pairwise([side.start, *cuts, side.end])
    return [
        Territory(quantity, side.doc[start:end])
        for quantity, (start, end) in zip(quantities, edges, strict=False)
    ]


def described_by(areas: Sequence[Territory]) -> list[set[str]]:
    """Each figure's words. One with no noun before it shares those that introduce the last one."""
    described, shared = [], set[str]()
    for area in areas:
        if any(token.pos_ in ("NOUN", "PROPN") or token.text == "." for token in area.lead):
            sentence = area.quantity.span.sent
            shared = content_stems(t for t in area.lead if t.i >= sentence.start and not t.like_num)
        described.append(area.stems | shared)
    for index, (first, second) in enumerate(pairwise(areas)):
        # The ends of "between 9:01 and 9:02" have all their words in common.
        if second.quantity.span.start == first.quantity.span.end + 1:
            described[index] = described[index + 1] = described[index] | described[index + 1]
    return described


def _cut(gap: Span) -> int:
    for separators in SEPARATORS:
        found = [token.i for token in gap if token.lower_ in separators]
        if found:
            return found[-1]
    return gap.end
