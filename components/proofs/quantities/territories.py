"""Which words of a sentence go with which of its figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Span

from ...english.quantities.comparison_words import SEPARATORS
from ...english.quantities.quantity import Quantity
from ...english.syntax.content import content_stems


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


def _cut(gap: Span) -> int:
    for separators in SEPARATORS:
        found = [token.i for token in gap if token.lower_ in separators]
        if found:
            return found[-1]
    return gap.end
