"""Which words of a sentence go with which of its figures, and which figure is the earlier."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Span

from ...english.quantities import comparison_words as words
from ...english.quantities.comparison_words import SEPARATORS
from ...english.quantities.quantity import Quantity
from ...english.syntax.content import content_stems
from .relating import days


@dataclass(frozen=True, slots=True)
class Territory:
    """A quantity with the words of the sentence that go with it.

    In "89% at admission and 96% at discharge", the second has "and 96% at discharge".
    """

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


def date_in(area: Territory, stated: list[Quantity]) -> Quantity | None:
    dates = [q for q in stated if q.figure.date and area.span.start <= q.span.start < area.span.end]
    return dates[0] if len(dates) == 1 else None


def order(first: Territory, second: Territory, stated: list[Quantity]) -> int:
    """Positive if the second figure is the later one, and 0 if nothing says."""
    x, y = ((found := date_in(area, stated)) and found.figure.date for area in (first, second))
    if x and y and x.year and y.year:
        return int(days(y).low - days(x).low)
    if any(token.lower_ == "from" for token in first.lead[-2:]):
        return int(any(token.lower_ == "to" for token in second.lead))
    cues = [sum({words.TIMES.get(token.lower_, 0) for token in a.span}) for a in (first, second)]
    if cues[0] != cues[1]:
        return cues[1] - cues[0]
    if x and y and x.month and y.month:
        return int(days(y._replace(year=None)).low > days(x._replace(year=None)).low)
    lead = {token.lower_ for token in second.lead}
    return -bool("from" in lead or (lead & words.BEFORE_EARLIER_FIGURE and x and not y))
