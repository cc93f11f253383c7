"""The words that quantities are made of."""

import re
from collections.abc import Iterable

from .quantity import Bound, Period


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases, trying the longest first."""
    ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(re.escape(p).replace(r"\ ", r"\s+") for p in ordered) + ")"


def _spellings(table: str) -> dict[str, str]:
    """Rows are `name: spelling, spelling`, parted by semicolons. `(s)` is an optional plural."""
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
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
MONEY_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
TIMES = {"once": 1, "twice": 2}

_MONTHS = _numbered(
    "January February March April May June July August September October November December", 1
)
MONTHS = _MONTHS | {name[:3]: number for name, number in _MONTHS.items()} | {"Sept": 9}
WEEKDAYS = _numbered("Monday Tuesday Wednesday Thursday Friday Saturday Sunday", 0)

CURRENCY_SIGNS = {"$": "USD", "US$": "USD", "£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR"} | {
    code: code for code in ("USD", "GBP", "EUR", "JPY", "INR", "CHF", "CAD", "AUD", "CNY")
}
CURRENCY_WORDS = _spellings(
    "USD: dollar(s), usd; GBP: pounds sterling, gbp; EUR: euro(s), eur; JPY: yen, jpy;"
    "INR: rupee(s), inr; CHF: franc(s), chf; CNY: yuan, cny"
)
PERCENT = ("%", "percent", "per cent", "pct")

TIME_UNITS = _spellings(
    """nanosecond: nanosecond(s), ns; microsecond: microsecond(s), µs, μs;
    millisecond: millisecond(s), ms, msec; second: second(s), sec(s); minute: minute(s), min(s);
    hour: hour(s), hr(s); day: day(s), calendar day(s); week: week(s), wk(s);
    fortnight: fortnight(s); month: month(s), calendar month(s);
    year: year(s), yr(s), calendar year(s), annum; decade: decade(s); century: century, centuries;
    business_day: business day(s), working day(s)"""
)
# Spelling in any case -> pint's name. pint alone would read "cats" or "a" as units.
UNITS = TIME_UNITS | _spellings(
    """millimeter: millimetre(s), millimeter(s), mm; centimeter: centimetre(s), centimeter(s), cm;
    meter: metre(s), meter(s); kilometer: kilometre(s), kilometer(s), km; inch: inch, inches;
    foot: foot, feet, ft; yard: yard(s); mile: mile(s); hectare: hectare(s); acre: acre(s);
    meter**2: square metre(s), square meter(s), m², sq m; foot**2: square feet, square foot, sq ft;
    kilometer**2: square kilometre(s), square kilometer(s), km²; mile**2: square mile(s);
    microgram: microgram(s), mcg, µg, μg; milligram: milligram(s), mg; gram: gram(s);
    kilogram: kilogram(s), kilo(s), kg; tonne: tonne(s); ounce: ounce(s), oz;
    pound: pound(s), lb(s); milliliter: millilitre(s), milliliter(s), ml;
    liter: litre(s), liter(s); gallon: gallon(s); kilometer/hour: km/h, kph; mile/hour: mph;
    meter/second: m/s; millimole/liter: mmol/l; micromole/liter: µmol/l, μmol/l, umol/l;
    milligram/deciliter: mg/dl; gram/deciliter: g/dl; gram/liter: g/l; milligram/liter: mg/l;
    milligram/kilogram: mg/kg; mmHg: mmhg; psi: psi; kilopascal: kpa;
    degC: °c, ° c, ºc, degree(s) celsius, degree(s) c, degree(s) centigrade;
    degF: °f, ° f, ºf, degree(s) fahrenheit, degree(s) f; degree: degree(s);
    bit: bit(s); byte: byte(s); kilobyte: kilobyte(s), kb; megabyte: megabyte(s), mb;
    gigabyte: gigabyte(s), gb; terabyte: terabyte(s), tb; petabyte: petabyte(s), pb;
    kibibyte: kib; mebibyte: mib; gibibyte: gib; tebibyte: tib;
    kilobit/second: kbps, kbit/s; megabit/second: mbps, mbit/s; gigabit/second: gbps, gbit/s;
    bpm: bpm; hertz: hertz, hz; kilohertz: khz; megahertz: mhz; gigahertz: ghz; volt: volt(s);
    watt: watt(s); kilowatt: kilowatt(s), kw; megawatt: megawatt(s); gigawatt: gigawatt(s), gw;
    kilowatt_hour: kwh; megawatt_hour: mwh; gigawatt_hour: gwh; sound_level: decibel(s), db;
    percentage_point: percentage point(s)"""
)
# Spellings whose case matters.
SYMBOLS = _spellings(
    """second: s; hour: h; meter: m; gram: g; liter: l, L; volt: V; millivolt: mV; kilovolt: kV;
    watt: W; milliwatt: mW; megawatt: MW; milliampere: mA; megabit: Mb; gigabit: Gb"""
)
# Units that convert to no other.
OWN_UNITS = frozenset({"business_day", "bpm", "sound_level", "percentage_point", "degree"})
# Conversions that people use beside pint's own.
CUSTOMARY = {
    ("month", "day"): 30,
    ("month", "week"): 4,
    ("year", "day"): 365,
    ("year", "week"): 52,
    ("kilobyte", "byte"): 1024,
    ("megabyte", "kilobyte"): 1024,
    ("gigabyte", "megabyte"): 1024,
    ("terabyte", "gigabyte"): 1024,
}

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

_MORE = "more greater higher larger bigger longer older heavier later"
_LESS = "less fewer lower smaller shorter younger lighter earlier"


def _than(comparatives: str, *prefixes: str) -> str:
    return ", ".join(f"{pre} {word} than" for word in comparatives.split() for pre in prefixes)


def _bounds(table: str) -> dict[str, Bound]:
    return {phrase: Bound[name] for phrase, name in _spellings(table).items()}


_NOT = ("no", "not", "not be")
BOUNDS_BEFORE = _bounds(
    f"""EXACTLY: exactly, precisely;
    AT_LEAST: at least, a minimum of, ≥, >=, greater than or equal to, not fall below,
        not drop below, {_than(_LESS, *_NOT)};
    MORE_THAN: over, above, exceed(s), exceeded, exceeding, in excess of, upwards of, >,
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
        and over, and above;
    AT_MOST: or less, or fewer, or under, or below, or younger, or lower, or shorter, or earlier,
        and under, or sooner"""
)
# Before a date or a time of day.
TIME_BOUNDS = _bounds(
    """EXACTLY: on, in, at, during; LESS_THAN: before, prior to, earlier than;
    MORE_THAN: after, later than; AT_MOST: by, on or before, no later than, not later than;
    AT_LEAST: on or after, no earlier than, not earlier than"""
)
# Words that name a thing by the number after them.
LABELS = frozenset(
    """version release port section clause schedule article chapter page figure table room unit
    level type stage grade phase step route platform gate floor code status error tier class
    number no. appendix annex ward flight line item model tls ssl python java""".split()
)
NUMBERED_PERIODS = frozenset({"day", "week", "month"})
# "one" counts nothing after or before these.
NOT_BEFORE_ONE = frozenset("no the this that which each any every some a another".split())
NOT_AFTER_ONE = frozenset("of another who that".split())
