"""Signs that a pattern matched only part of a figure, or something that is not a figure."""

import re
from itertools import takewhile

from spacy.tokens import Span, Token

from ..syntax.content import lemma
from . import quantity_words as words
from .quantity import AMOUNTS, QuantityKind
from .quantity_words import any_of
from .scanning import Found, just_before, tokens_at

_NUMBER_WORD = any_of([*words.SMALL_NUMBERS, *words.TENS])
_SCALE = any_of([*words.SCALES, "grand", "mil", "score"])
_ORDINAL = any_of([*words.FRACTIONS, "first", "second"])
_GOES_ON = re.compile(
    r"\s?[×^*]\s?[-\d]|\s?x\s?\d|[:/⁄]\d|['’′]\s?\d|[′″²³]|\s(?i:BCE?|B\.C\.)(?!\w)"
    r"|\s?(?:±|\+/?-|plus\sor\sminus)"
)
_NUMBER_GOES_ON = re.compile(
    rf"(?i:[\s-]{_SCALE}s?\b|\spoint\s(?:\d|{_NUMBER_WORD})|(?<=ty)[\s-]{_ORDINAL}\b"
    rf"|\s(?:and\s\w+[\s-])?(?!quarter|half){any_of(words.FRACTIONS)}s\b|\s(?:and\s)?\d+/\d)"
    r"|\s[kKMBCF](?![\w-]|\.\w)"
)
_LED_IN = re.compile(
    rf"(?:[^\W_]|\d[.,:/⁄'’′]|[\d)]\s?[×^*x]\s?-?|(?:±|\+/?-|\bplus\sor)\s?"
    rf"|\b(?:the|few|several)\s{_SCALE}\sand\s|\b(?:point|oh)\s)$"
)
_DIGIT_BEFORE, _DIGIT_AFTER = re.compile(r"\d\s$"), re.compile(r"\s-?\d")
_WORD_BEFORE = re.compile(rf"(?:\b(?:{_NUMBER_WORD}|{_SCALE})\s|[a-z]-)$", re.IGNORECASE)
_WORD_AFTER = re.compile(rf"[\s-]{_NUMBER_WORD}\b", re.IGNORECASE)
_A_DATE_BEFORE = re.compile(rf"(?:\b(?:19|20)\d\d|\b{any_of(words.MONTHS)}\s\d\d?)\s$")
_SPACED = re.compile(r"\d{1,3} [1-9]\d\d(?!\d| \d)")
_SUFFIXED = re.compile(r"[\d.,]+[kKMBT]")


def may_be_misread(side: Span, text: str, found: Found) -> bool:
    if _GOES_ON.match(text, found.end):
        return True
    if found.figure.kind not in AMOUNTS:
        return False
    span = tokens_at(side, found.start, found.end)
    if sum(map(str.isalnum, span.text)) > sum(map(str.isalnum, text[found.start : found.end])):
        return True  # a token holds more than the figure
    return (
        _is_cut_short(text, found)
        or _is_subtracted(side, span)
        or _may_be_two_numbers(side, span, text, found)
        or _may_be_a_name(side, span, text[found.start : found.end])
    )


def _is_cut_short(text: str, found: Found) -> bool:
    """Whether the match is only part of a number: "nineteen eighty", "555 0123", "3 × 10^8".

    "HK$5" is such a case too, but "two 500 mg tablets" is not.
    """
    start, end, figure, _ = found
    if just_before(_LED_IN, text, start):
        return True
    before = _WORD_BEFORE if text[start].isalpha() else _DIGIT_BEFORE
    if just_before(before, text, start) and not just_before(_A_DATE_BEFORE, text, start):
        return not text.startswith(("a ", "an "), start) and text[start] not in words.CURRENCY_SIGNS
    ends_in_digit = text[end - 1].isdigit()
    if figure.kind is not QuantityKind.COUNT and not ends_in_digit:
        return False
    after = _DIGIT_AFTER if ends_in_digit else _WORD_AFTER
    return bool(after.match(text, end) or _NUMBER_GOES_ON.match(text, end))


def _is_subtracted(side: Span, span: Span) -> bool:
    """Whether what looks like a minus sign may not be one.

    Examples are "the price minus 10%", "tested negative 4 times" and "Total –5 kg".
    """
    if span.start == side.start:
        return False
    before = span[0].nbor(-1)
    if span[0].lower_ == "negative":
        return lemma(before) == "test"
    if span[0].lower_ == "minus":
        return before.pos_ in ("NOUN", "PROPN", "NUM", "PRON") or before.text == "%"
    return span.text[0] == "–" and before.pos_ in ("NOUN", "PROPN")


def _may_be_two_numbers(side: Span, span: Span, text: str, found: Found) -> bool:
    """Whether digits with a space between them may be two numbers.

    Examples are "take 2 250 mg tablets", "3 200-page books" and "in ward 4 120 beds".
    """
    if not (spaced := _SPACED.match(text, found.start)):
        return False
    before = side.doc[max(side.start, span.start - 1) : span.start]
    after = side.doc[span.end : side.end][:1]
    is_label = any(
        t.lower_ in words.LABELS | words.NUMBERED_PERIODS or t.pos_ == "PROPN" for t in before
    )
    is_size = found.figure.kind is not QuantityKind.COUNT and any(t.tag_ == "NNS" for t in after)
    return is_label or is_size or text.startswith("-", spaced.end())


def _may_be_a_name(side: Span, span: Span, written: str) -> bool:
    """Whether a number with a suffix may be a name, and not an amount.

    Examples are "a 4K screen", "a 5k run", "seat 12B", "3M makes tape" and "filmed in 4K".
    """
    if not _SUFFIXED.fullmatch(written):
        return False
    before = side.doc[max(side.start, span.start - 1) : span.start]
    if any(token.lower_ in ("a", "an") or token.lower_ in words.LABELS for token in before):
        return True
    phrase = list(takewhile(_is_nominal, side.doc[span.end : side.end]))
    if any(t.tag_ in ("NNS", "NNPS") or t.lower_ in ("of", "staff") for t in phrase):
        return False
    is_modifier = any(token.pos_ in ("NOUN", "PROPN") for token in phrase[:1])
    return is_modifier or not before or before[0].lower_ in ("in", "with", "the")


def _is_nominal(token: Token) -> bool:
    is_noun = token.pos_ in ("NOUN", "PROPN")
    return is_noun or token.tag_ in ("JJ", "VBN", "HYPH") or token.lower_ == "of"
