"""Reads the words that bound a figure, and tells when "over" or "about" is no bound."""

import re

from spacy.tokens import Span, Token

from ..syntax.content import lemma
from . import quantity_words as words
from .comparison_words import COMPARATIVES, LASTING, SPREADING
from .quantity import MOMENTS, UNREAD, Bound, QuantityKind
from .quantity_words import any_of
from .scanning import Found, just_before, tokens_at
from .unit_words import TIME_UNITS

_BEFORE = re.compile(
    rf"(?<!\w)(?:only\s+)?(?P<bound>{any_of(words.BOUNDS_BEFORE)})\s*$", re.IGNORECASE
)
_BEFORE_MOMENT = re.compile(rf"(?<!\w)(?P<bound>{any_of(words.TIME_BOUNDS)})\s+$", re.IGNORECASE)
_AFTER = re.compile(
    rf"(?:\s+(?=\w)|(?=[-+]))({any_of(words.BOUNDS_AFTER)})(?!\w|\s+(?:than|the)\b)", re.IGNORECASE
)
# "The only two" and "not just two" set no bound.
_OTHER_ONLY = re.compile(r"(?:\b(?:the|not|his|her|its|my|our|their|your)|['’]s)\s+$", re.I)
_OTHER_COMPARISON = re.compile(r"\b(?:than|beyond|(?:north|short|shy)\s+of)\s+$", re.IGNORECASE)
_MOVING_UP = frozenset({"go", "move", "shoot", "creep", "push", "round"})
_AFTER_AN_AGE = frozenset({*COMPARATIVES, *"ago old long late later early earlier away".split()})


def with_bound(side: Span, text: str, found: Found, room: range) -> Found:
    """Extend a figure with the bound before or after it, such as "at least" or "or more".

    `room` has the characters between the figures on either side.
    """
    is_moment = found.figure.kind in MOMENTS
    pattern, table = (
        (_BEFORE_MOMENT, words.TIME_BOUNDS) if is_moment else (_BEFORE, words.BOUNDS_BEFORE)
    )
    figure = tokens_at(side, found.start, found.end)
    if before := just_before(pattern, text, found.start, room.start):
        phrase = _plain(before["bound"])
        if phrase not in ("only", "just") or not just_before(_OTHER_ONLY, text, before.start()):
            found = found._replace(start=before.start(), bound=table[phrase])
            word = tokens_at(side, *before.span("bound"))[0]
            bound = _in_use(phrase, word, figure, found)
            found = found._replace(bound=bound) if bound else found._replace(figure=UNREAD)
    if not is_moment and just_before(_OTHER_COMPARISON, text, found.start, room.start):
        found = found._replace(figure=UNREAD)
    after = _AFTER.match(text, found.end)
    # In "$3 million and over $1 billion", "over" is the next figure's.
    if after and not (room.stop < len(text) and _opens(text, after, room.stop)):
        found = found._replace(end=after.end(), bound=words.BOUNDS_AFTER[_plain(after[1])])
    return found


def _opens(text: str, after: re.Match[str], next_start: int) -> bool:
    before = just_before(_BEFORE, text, next_start, after.start())
    return before is not None and before.start() < after.end()


def _plain(phrase: str) -> str:
    return " ".join(phrase.casefold().split())


def _in_use(phrase: str, word: Token, figure: Span, found: Found) -> Bound | None:
    """The bound that the phrase sets here. None if that is not certain."""
    before = word.nbor(-1) if word.i > word.sent.start else None
    if phrase == "over":
        is_time = found.figure.kind is QuantityKind.MEASURE and (
            found.figure.unit in TIME_UNITS.values() and not found.figure.per
        )
        return _over_time(before, figure) if is_time else _over(word, before, found)
    if phrase == "up to" and before is not None and lemma(before) in _MOVING_UP:
        return None
    if phrase in ("about", "around", "under") and found.figure.kind is QuantityKind.COUNT:
        # "A book about three men", "served under two kings"
        noun = figure[-1].head
        if word.dep_ == "prep" and noun.i >= figure.end and noun.head == word:
            return None
    is_reversed = any(token.lower_ == "below" for token in figure)  # "over 20 degrees below zero"
    return None if is_reversed and found.bound not in (Bound.EXACTLY, Bound.ABOUT) else found.bound


def _over(word: Token, before: Token | None, found: Found) -> Bound | None:
    if found.figure.value < 0 or word.dep_ == "prt":  # "handed over $500"
        return None
    if before is not None and found.figure.kind is not QuantityKind.MONEY:
        verb = word.head if word.dep_ == "prep" else before
        if lemma(verb) == "spread" or (lemma(verb) in SPREADING and _is_passive(verb)):
            return Bound.EXACTLY if word.dep_ == "prep" else None
    return Bound.MORE_THAN


def _over_time(before: Token | None, figure: Span) -> Bound | None:
    """The bound that "over" sets on a duration, or None if that is unclear.

    "For over 30 years" is more than 30, but "repaid over 30 years" may be 30.
    """
    edge = {token.lower_ for token in figure.doc[figure.end - 1 : figure.end + 1]}
    if edge & _AFTER_AN_AGE:
        return Bound.MORE_THAN
    if (
        before is None
        or before.dep_ == "prt"
        or before.lower_ in ("out", "off", "up", "down", "in")
    ):
        return None
    is_object = before.pos_ in ("ADP", "SCONJ") or lemma(before) in LASTING
    is_graded = before.lower_ in ("well", "little", "slightly", "only")
    return Bound.MORE_THAN if is_object or is_graded else None


def _is_passive(verb: Token) -> bool:
    return any(child.dep_ == "auxpass" for child in verb.children)
