"""Which of two figures in a sentence is the earlier."""

from spacy.tokens import Span

from ...english.quantities import comparison_words as words
from ...english.quantities.quantity import Quantity
from ...english.syntax.content import content_stems
from .dates import days
from .territories import Territory


def date_in(area: Territory, stated: list[Quantity]) -> Quantity | None:
    dates = [q for q in stated if q.figure.date and area.span.start <= q.span.start < area.span.end]
    return dates[0] if len(dates) == 1 else None


def order(first: Territory, second: Territory, stated: list[Quantity], claim: Span) -> int:
    """Positive if the second figure is the later one, and 0 if nothing says."""
    x, y = ((found := date_in(area, stated)) and found.figure.date for area in (first, second))
    if x and y and x.year and y.year:
        return int(days(y).low - days(x).low)
    if any(token.lower_ == "from" for token in first.lead[-2:]):
        return int(any(token.lower_ == "to" for token in second.lead))
    ranks = [{words.ORDINALS.get(t.lower_) for t in a.span} - {None} for a in (first, second)]
    if all(len(rank) == 1 for rank in ranks) and ranks[0] != ranks[1]:
        return (ranks[1].pop() or 0) - (ranks[0].pop() or 0)
    cues = [sum({words.TIMES.get(token.lower_, 0) for token in a.span}) for a in (first, second)]
    if cues[0] != cues[1]:
        return cues[1] - cues[0]
    if x and y and x.month and y.month:
        return int(days(y._replace(year=None)).low > days(x._replace(year=None)).low)
    lead = {token.lower_ for token in second.lead}
    if "from" in lead or (lead & words.BEFORE_EARLIER_FIGURE and x and not y):
        return -1
    return _as_claimed(first, second, claim)


def _as_claimed(first: Territory, second: Territory, claim: Span) -> int:
    """The claim may give the order itself: "from spring to autumn"."""
    start = next((t.i for t in claim if t.lower_ in ("from", "between")), claim.end)
    middle = next((t.i for t in claim if t.lower_ in ("to", "and") and t.i > start), start)
    early, late = (content_stems(claim.doc[i:j]) for i, j in ((start, middle), (middle, claim.end)))
    own = first.stems - second.stems, second.stems - first.stems
    return bool(early & own[0] and late & own[1]) - bool(early & own[1] and late & own[0])
