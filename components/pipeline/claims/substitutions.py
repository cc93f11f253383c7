"""The source's figures and names that could stand in a claim, and what arithmetic says of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ...english.operators.polarity import token_contexts
from ...english.quantities.extraction import find_quantities
from ...english.quantities.quantity import MOMENTS, Bound, ChangeRole, Quantity, QuantityKind
from ...english.syntax.content import is_content, is_name, stem
from ...logic.epr.decoding import decide
from ...logic.epr.repair import Options
from ...logic.labels import Label
from ...logic.natlog.relations import EQ, FWD, VERDICT, Polarity, Relation, polarity
from ...models.parser import Parses
from ...proofs.quantities.relating import conversion_between, mistakes_role, relate_quantities
from .weighing import Weighed

_MOST_TRIED = 2  # of the source's versions of a figure or a name
_DEADLINES = (Bound.AT_MOST, Bound.LESS_THAN)


class Substitution(NamedTuple):
    """A Replacement in the claim's text, by the words between two offsets of a statement's."""

    start: int
    end: int
    text: str
    statement: int
    stated_start: int
    stated_end: int
    likeness: float
    relation: Relation | None = None  # None where arithmetic stands aside
    working: str = ""
    overrules: bool = False  # it is tried even if the head passes the claim

    @property
    def agrees(self) -> bool:
        return self.relation is not None and VERDICT[self.relation] is Label.ENTAILMENT

    @property
    def conflicts(self) -> bool:
        return self.relation is not None and VERDICT[self.relation] is Label.CONTRADICTION


def find_substitutions(
    weighed: Weighed, statements: Sequence[int], parses: Parses
) -> Options[Substitution]:
    """Every figure that the source only spells otherwise is given. The others may mend a fault."""
    claim, reading = parses.of(weighed.claim.text), weighed.claim.reading
    is_doubted = decide(weighed.scores) is not Label.ENTAILMENT
    stated = [(n, parses.of(weighed.source.statements[n].text)) for n in statements]
    figures = [(number, each) for number, doc in stated for each in find_quantities(doc[:])]
    # A figure that was not read may be the very one that is claimed.
    is_all_read = all(each.kind is not QuantityKind.UNREAD for _, each in figures)
    agreeing, others = [], []
    claims = find_quantities(claim[:])
    polarities = [polarity(contexts) for contexts in token_contexts(claim)] if claims else []
    for claimed in claims:
        if reading.is_added(claimed.span.start_char, claimed.span.start_char + 1):
            continue
        # A bound's own scope begins after it, so the first word has only the contexts above.
        is_plain = polarities[claimed.span.start] is Polarity.UP
        # In "4 out of 5", the source's 4 is spoken for.
        taken = {each.figure.value for each in claims if each is not claimed} - {0}
        free = [(number, each) for number, each in figures if each.figure.value not in taken]
        options = _likest(_figure_options(weighed, claimed, free, is_plain))
        is_copied = any(_is_copy(each, claimed) for _, each in figures)
        agreed = None if is_copied else next((each for each in options if each.agrees), None)
        if agreed:
            agreeing.append(agreed)
        elif is_doubted and (not is_copied or weighed.is_marked(_extent(claimed))):
            others += [each for each in options if not each.agrees][:_MOST_TRIED]
        elif is_all_read and not is_copied:
            others += [each for each in options if each.overrules][:_MOST_TRIED]
    if is_doubted:
        in_figures = {token.i for figure in claims for token in figure.span}
        for name in _names(claim):
            if weighed.is_marked(_characters(name)) and in_figures.isdisjoint(
                range(name.start, name.end)
            ):
                others += _likest(_name_options(weighed, name, stated))[:_MOST_TRIED]
    # Those that the head doubts most come first.
    others.sort(key=lambda each: -weighed.doubt(range(each.start, each.end)))
    return Options(others[: 2 * _MOST_TRIED], tuple(agreeing))


def _figure_options(
    weighed: Weighed, claimed: Quantity, figures: Sequence[tuple[int, Quantity]], is_plain: bool
) -> Iterator[Substitution]:
    for number, stated in figures:
        if _is_copy(stated, claimed) or not _are_comparable(stated, claimed):
            continue
        is_misplaced = mistakes_role(stated, claimed)
        if _differ_in_role(stated, claimed) and not is_misplaced:
            continue
        # The claim keeps its own "to" or "by", unless that is what is wrong.
        old, new = (claimed, stated) if is_misplaced else (claimed.unmarked, stated.unmarked)
        text = new.text
        if is_misplaced and new.role is ChangeRole.SIZE and new.unmarked is new:
            text = f"by {text}"
        option = _substitution(weighed, _extent(old), number, _extent(new), text)
        related = _relate(stated, claimed)
        # Equal figures can stand for each other under a negation too.
        if related and (is_plain or related[0] is EQ):
            option = option._replace(relation=related[0], working=related[1])
            is_clear = option.conflicts and _is_one_measure(stated, claimed)
            option = option._replace(overrules=is_misplaced or is_clear)
        yield option


def _is_copy(stated: Quantity, claimed: Quantity) -> bool:
    first, second = (
        (each.unmarked.text.lower().removeprefix("only "), each.unit_of_measure)
        for each in (stated, claimed)
    )
    return first == second and not _differ_in_role(stated, claimed)


def _differ_in_role(stated: Quantity, claimed: Quantity) -> bool:
    return bool(stated.role and claimed.role) and stated.role is not claimed.role


def _are_comparable(stated: Quantity, claimed: Quantity) -> bool:
    """Whether one could correct the other, also where arithmetic stands aside."""
    if stated.kind is claimed.kind and stated.kind in (
        QuantityKind.IDENTIFIER,
        QuantityKind.UNREAD,
    ):
        return stated.figure.unit == claimed.figure.unit
    return bool(
        conversion_between(stated.figure, claimed.figure) or relate_quantities(stated, claimed)
    )


def _is_one_measure(stated: Quantity, claimed: Quantity) -> bool:
    """A head that passes both versions may only be indifferent to the figure, as in "passage 3".

    A unit makes that unlikely, and so does a count between the same words.
    """
    if claimed.kind is not QuantityKind.COUNT:
        return claimed.kind is not QuantityKind.IDENTIFIER
    return _neighbours(stated) == _neighbours(claimed)


def _neighbours(quantity: Quantity) -> list[str]:
    span = quantity.span
    before, after = (
        [stem(token) for token in part if is_content(token)]
        for part in (span.doc[: span.start], span.doc[span.end :])
    )
    return [*before[-1:], *after[:1]]


def _relate(stated: Quantity, claimed: Quantity) -> tuple[Relation, str] | None:
    if _sets_limit(claimed) and (_sets_limit(stated) or stated.bound is Bound.AT_MOST):
        # A looser deadline follows from a tighter one, but it misstates the source all the same.
        stated, claimed = replace(stated, bound=None), replace(claimed, bound=None)
    related = relate_quantities(stated, claimed)
    if related is None and not _differ_in_role(stated, claimed):
        # The head judges the role of a figure that is only spelled otherwise.
        respelled = relate_quantities(stated.unmarked, claimed.unmarked)
        return respelled if respelled and respelled[0] is EQ else None
    # A later deadline or a wider range may be a fair summary, or may misstate the terms.
    is_deadline = stated.kind in MOMENTS and stated.bound is claimed.bound in _DEADLINES
    is_range = stated.figure.upper is not None and claimed.figure.upper is not None
    return None if (is_deadline or is_range) and related and related[0] is FWD else related


def _sets_limit(quantity: Quantity) -> bool:
    return quantity.bound is Bound.UP_TO or quantity.span[0].lower_ == "within"


def _name_options(
    weighed: Weighed, name: Span, stated: Sequence[tuple[int, Doc]]
) -> Iterator[Substitution]:
    for number, doc in stated:
        for other in _names(doc):
            if other.text not in weighed.claim.text:
                yield _substitution(
                    weighed, _characters(name), number, _characters(other), other.text
                )


def _substitution(
    weighed: Weighed, claimed: range, statement: int, stated: range, text: str
) -> Substitution:
    likeness = weighed.likeness(
        weighed.rows(claimed), weighed.columns(statement, stated.start, stated.stop)
    )
    text = _unrepeated(
        weighed.claim.text[: claimed.start], text, weighed.claim.text[claimed.stop :]
    )
    return Substitution(
        claimed.start, claimed.stop, text, statement, stated.start, stated.stop, likeness
    )


def _unrepeated(before: str, text: str, after: str) -> str:
    """Without the words at its ends that stand beside it already, as "within" may."""
    words = text.split()
    earlier, later = (re.findall(r"\w+|\S", side.lower()) for side in (before, after))
    for size in reversed(range(1, len(words))):
        if size < len(words) and earlier[-size:] == [word.lower() for word in words[:size]]:
            words = words[size:]
        if size < len(words) and later[:size] == [word.lower() for word in words[-size:]]:
            words = words[:-size]
    return " ".join(words)


def _likest(options: Iterator[Substitution]) -> list[Substitution]:
    by_text: dict[str, Substitution] = {}
    for option in sorted(options, key=lambda each: -each.likeness):
        by_text.setdefault(option.text, option)
    return list(by_text.values())


def _names(doc: Doc) -> list[Span]:
    runs = (list(run) for named, run in groupby(doc, key=is_name) if named)
    return [doc[run[0].i : run[-1].i + 1] for run in runs]


def _characters(span: Span) -> range:
    return range(span.start_char, span.end_char)


def _extent(quantity: Quantity) -> range:
    """A quantity's characters, without the full stop that the tokenizer joins to "5 g"."""
    span = quantity.span
    return range(span.start_char, span.end_char - (span.text[-1] == "." != quantity.text[-1]))
