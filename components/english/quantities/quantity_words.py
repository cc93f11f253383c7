"""The words that quantities are made of."""

import re
from collections.abc import Iterable

from .quantity import Bound, Period


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, trying the longest first."""
    ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(re.escape(p).replace(r"\ ", r"\s+") for p in ordered) + ")"


def spellings(table: str) -> dict[str, str]:
    """Map each spelling in a table to its name.

    Rows are `name: spelling, spelling`, separated by semicolons. `(s)` is an optional plural.
    """
    names = {}
    for row in table.split(";"):
        name, spellings = row.split(":")
        for spelling in map(str.strip, spellings.split(",")):
            names[spelling.replace("(s)", "")] = names[spelling.replace("(s)", "s")] = name.strip()
    return names


def _numbered(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + place * step for place, word in enumerate(words.split())}


SMALL_NUMBERS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    0,
)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "trillion": 10**12,
}
SUFFIXES = {
    suffix: SCALES[scale]
    for suffix, scale in spellings(
        "thousand: k; million: m, mm, mn, mln; billion: b, bn, bln; trillion: t, tn, trn"
    ).items()
}
FRACTIONS = _numbered("half third fourth fifth sixth seventh eighth ninth tenth", 2)
FRACTIONS |= {"quarter": 4, "sixteenth": 16}
FRACTION_SIGNS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
TIMES = {"once": 1, "twice": 2}

_MONTHS = _numbered(
    "January February March April May June July August September October November December", 1
)
MONTHS = _MONTHS | {name[:3]: number for name, number in _MONTHS.items()} | {"Sept": 9}
WEEKDAYS = _numbered("Monday Tuesday Wednesday Thursday Friday Saturday Sunday", 0)

CURRENCY_SIGNS = {"$": "USD", "US$": "USD", "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR"} | {
    code: code for code in ("USD", "GBP", "EUR", "JPY", "INR", "CHF", "CAD", "AUD", "CNY")
}
CURRENCY_WORDS = spellings(
    "USD: dollar(s), usd; GBP: pounds sterling, gbp; EUR: euro(s), eur, €; JPY: yen, jpy;"
    "INR: rupee(s), inr; CHF: franc(s), chf; CNY: yuan, cny"
)
PERCENT = ("%", "percent", "per cent", "pct")

PERIODIC = {
    "hourly": Period(1, "hour"),
    "daily": Period(1, "day"),
    "weekly": Period(1, "week"),
    "fortnightly": Period(2, "week"),
    "monthly": Period(1, "month"),
    "quarterly": Period(3, "month"),
    "yearly": Period(1, "year"),
    "annual": Period(1, "year"),
    "annually": Period(1, "year"),
}

_MORE = """more greater higher larger bigger longer older heavier later taller wider deeper warmer
    hotter further farther"""
_LESS = "less fewer lower smaller shorter younger lighter earlier narrower colder cooler cheaper"


def _than(comparatives: str, *prefixes: str) -> str:
    return ", ".join(f"{pre} {word} than" for word in comparatives.split() for pre in prefixes)


def _bounds(table: str) -> dict[str, Bound]:
    return {phrase: Bound[name] for phrase, name in spellings(table).items()}


_NOT = ("no", "not", "not be")
BOUNDS_BEFORE = _bounds(
    f"""EXACTLY: exactly, precisely, only, just;
    AT_LEAST: at least, a minimum of, ≥, >=, greater than or equal to, not fall below,
        not drop below, {_than(_LESS, *_NOT)};
    MORE_THAN: over, above, exceed(s), exceeded, exceeding, in excess of, upwards of, >, just over,
        {_than(_MORE, "")};
    AT_MOST: at most, a maximum of, within, ≤, <=, less than or equal to, not exceed,
        not exceeding, not to exceed, never exceed, cannot exceed, {_than(_MORE, *_NOT)};
    LESS_THAN: under, below, <, {_than(_LESS, "")};
    UP_TO: up to, as many as, as much as, as large as, as high as;
    ABOUT: about, around, approximately, roughly, an estimated, close to, approx., ~;
    NEARLY: nearly, almost, just under"""
)
BOUNDS_AFTER = _bounds(
    """AT_LEAST: or more, or over, or above, or older, or higher, or longer, or greater, or later,
        and over, and above, +, -plus;
    AT_MOST: or less, or fewer, or under, or below, or younger, or lower, or shorter, or earlier,
        and under, or sooner;
    ABOUT: or so, or thereabouts, -odd, -ish"""
)
# Bounds that stand before a date or a time of day.
TIME_BOUNDS = _bounds(
    """EXACTLY: on, in, at, during; LESS_THAN: before, prior to, earlier than;
    MORE_THAN: after, later than; AT_MOST: by, on or before, no later than, not later than;
    AT_LEAST: on or after, no earlier than, not earlier than"""
)
# Words that name a thing by the number after them.
LABELS = frozenset(
    """version release port section clause schedule article chapter page figure table room unit
    level type stage grade phase step route platform gate floor code status error tier class
    number no. appendix annex ward flight line item model tls ssl python java passage form fy seat
    apartment row""".split()
)
NUMBERED_PERIODS = frozenset({"day", "week", "month"})
# "one" counts nothing after or before these.
NOT_BEFORE_ONE = frozenset("no the this that which each any every some a another".split())
NOT_AFTER_ONE = frozenset("of another who that".split())
