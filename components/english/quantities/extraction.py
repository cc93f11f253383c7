"""Finding the quantities in a parsed sentence, and the lists that they form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy.tokens import Span, Token

from ..syntax.content import subject_of
from . import quantity_words as words
from .bounds import with_bound
from .changes import with_changes
from .misreadings import may_be_misread
from .quantity import AMOUNTS, UNREAD, Figure, Period, Quantity, QuantityKind
from .ranges import join_figures, sharing
from .scanning import readable_text, scan_figures, tokens_at

_BASIS = re.compile(
    r"(?:\s?/\s?|\s(?:[a-z]+\s)?(?:per|out\sof|in(?:\severy)?(?=\s\d))\s)(?P<basis>\w[\w,²³]*\w|\w)"
    r"|\s(?P<zone>UTC|[A-Z]{1,3}T)\b"
)


def find_quantities(side: Span) -> list[Quantity]:
    """The side's quantities in order. Their spans do not overlap."""
    text = readable_text(side)
    figures = join_figures(side, text, scan_figures(text))
    quantities: list[Quantity] = []
    taken = 0
    for found, following in zip(figures, [*figures[1:], None], strict=False):
        if may_be_misread(side, text, found):
            found = found._replace(figure=UNREAD)
        elif basis := _BASIS.match(text, found.end):
            figure = replace(found.figure, basis=(basis["basis"] or basis["zone"]).lower())
            found = found._replace(figure=figure)
        if found.bound is None:
            room = range(taken, following.start if following else len(text))
            found = with_bound(side, text, found, room)
        span = tokens_at(side, found.start, found.end)
        if quantities and span.start < quantities[-1].span.end:
            # Two figures share one token, so merge them and leave them unread.
            span = side.doc[quantities.pop().span.start : span.end]
            found = found._replace(figure=UNREAD)
        if quantity := _in_context(Quantity(span, found.figure, found.bound), side):
            quantities.append(quantity)
            taken = found.end
    return list(with_series(with_changes(side, quantities)))


def _in_context(quantity: Quantity, side: Span) -> Quantity | None:
    """Settle what the words around decide: "one" as a pronoun, "May" as a name, what is counted."""
    span, figure = quantity.span, quantity.figure
    before = span.doc[span.start - 1] if span.start > side.start else None
    after = span.doc[span.end] if span.end < side.end else None
    if figure.date and span.text in words.MONTHS:
        return quantity if before is not None and before.pos_ == "ADP" else None
    if figure.kind is QuantityKind.MONEY and not figure.per:
        return replace(quantity, figure=replace(figure, per=_period_of(span.root)))
    if figure.kind is not QuantityKind.COUNT or figure.unit:
        return quantity
    if quantity.bound is None and before is not None and _names(before, span):
        return replace(
            quantity, figure=Figure(QuantityKind.IDENTIFIER, unit=before.lower_, name=span.text)
        )
    noun = _counted_noun(span[-1])
    if span.text.lower() == "one" and (
        not noun
        or (before is not None and before.lower_ in words.NOT_BEFORE_ONE)
        or (after is not None and after.lower_ in words.NOT_AFTER_ONE)
    ):
        return None
    return replace(quantity, figure=replace(figure, unit=noun))


def _period_of(sum_: Token) -> Period | None:
    """The period in "a monthly fee of £5" and "the annual fee is £60"."""
    noun = sum_.head.head if sum_.head.lower_ == "of" else subject_of(sum_.head)
    periods = (words.PERIODIC.get(token.lower_) for token in (noun.lefts if noun else ()))
    return next(filter(None, periods), None)


def _names(before: Token, number: Span) -> bool:
    """Whether the number is part of a name, as in "port 443" and "Tern 3.2"."""
    head = number[-1].head
    if before.lower_ in words.NUMBERED_PERIODS:
        return not _counted_noun(number[-1])
    if not number.text[0].isdigit() or (head.i >= number.end and head.tag_ == "NNS"):
        return False
    is_label = before.lower_ in words.LABELS or (
        before.tag_ == "NNS" and before.lemma_.lower() in words.LABELS
    )
    return is_label or (before.pos_ == "PROPN" and head == before)


def _counted_noun(number: Token) -> str:
    noun = number.head
    while noun.like_num and noun.head.i > noun.i:
        noun = noun.head
    return noun.lemma_.lower() if noun.i > number.i and noun.pos_ in ("NOUN", "PROPN") else ""


_LAST_GAPS = ("and", ", and", "or", ", or")


def with_series(quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    run: list[Quantity] = []
    for quantity in quantities:
        gap = _gap(run[-1], quantity) if run else ""
        if gap in _LAST_GAPS:
            yield from _closed([*run, quantity])
            run = []
        elif gap == ",":
            run.append(quantity)
        else:
            yield from run
            run = [quantity]
    yield from run


def _gap(first: Quantity, second: Quantity) -> str:
    if first.kind not in AMOUNTS or second.kind not in AMOUNTS:
        return ""
    return " ".join(token.lower_ for token in first.span.doc[first.span.end : second.span.start])


def _closed(run: list[Quantity]) -> list[Quantity]:
    """Mark quantities as one list. They take the last one's unit and the first one's role."""
    last = run[-1].figure
    # No noun stands between them, whatever the parser attached a number to.
    bare = (
        replace(q.figure, unit="") if q.kind is QuantityKind.COUNT else q.figure for q in run[:-1]
    )
    figures = (*(sharing(figure, last) for figure in bare), last)
    if any(figure.kind is not last.kind for figure in figures):
        return run
    change = run[0].unmarked.change
    return [
        replace(each, figure=figure, series=figures, change=each.change or change)
        for each, figure in zip(run, figures, strict=True)
    ]
