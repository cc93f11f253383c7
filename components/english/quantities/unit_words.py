"""Units of measure, and their names in pint."""

from collections import Counter

from .quantity_words import spellings

TIME_UNITS = spellings(
    """nanosecond: nanosecond(s), ns; microsecond: microsecond(s), µs, μs;
    millisecond: millisecond(s), ms, msec; second: second(s), sec(s); minute: minute(s), min(s);
    hour: hour(s), hr(s); day: day(s), calendar day(s); week: week(s), wk(s);
    fortnight: fortnight(s); month: month(s), calendar month(s);
    year: year(s), yr(s), calendar year(s), annum; decade: decade(s); century: century, centuries;
    business_day: business day(s), working day(s)"""
)
# Maps a spelling, in any case, to pint's name. pint alone would read "cats" or "a" as units.
_NAMED = TIME_UNITS | spellings(
    """millimeter: millimetre(s), millimeter(s); centimeter: centimetre(s), centimeter(s), cm;
    meter: metre(s), meter(s); kilometer: kilometre(s), kilometer(s); inch: inch, inches;
    foot: foot, feet, ft; yard: yard(s); mile: mile(s); hectare: hectare(s); acre: acre(s);
    meter**2: square metre(s), square meter(s), m², sq m; foot**2: square feet, square foot, sq ft;
    kilometer**2: square kilometre(s), square kilometer(s), km²; mile**2: square mile(s);
    meter**3: cubic metre(s), cubic meter(s), m³;
    microgram: microgram(s), mcg; milligram: milligram(s); gram: gram(s);
    kilogram: kilogram(s), kilo(s); tonne: tonne(s); ounce: ounce(s), oz;
    pound: pound(s), lb(s); milliliter: millilitre(s), milliliter(s);
    liter: litre(s), liter(s); gallon: gallon(s); kilometer/hour: km/h, kph; mile/hour: mph;
    meter/second: m/s; millimole/liter: mmol/l; micromole/liter: µmol/l, μmol/l, umol/l;
    milligram/deciliter: mg/dl; gram/deciliter: g/dl; gram/liter: g/l; milligram/liter: mg/l;
    milligram/kilogram: mg/kg; mmHg: mmhg; psi: psi; kelvin: kelvin(s);
    degC: °c, ° c, ºc, ℃, celsius, ° celsius, degree(s) celsius, degree(s) c, degree(s) centigrade;
    degF: °f, ° f, ºf, ℉, fahrenheit, ° fahrenheit, degree(s) fahrenheit, degree(s) f;
    degree: degree(s), °; bit: bit(s); byte: byte(s); kilobyte: kilobyte(s);
    megabyte: megabyte(s); gigabyte: gigabyte(s); terabyte: terabyte(s); petabyte: petabyte(s);
    kilobit: kilobit(s), kbit; megabit: megabit(s), mbit; gigabit: gigabit(s), gbit;
    bpm: bpm; hertz: hertz, hz; volt: volt(s); millivolt: millivolt(s); kilovolt: kilovolt(s);
    watt: watt(s); milliwatt: milliwatt(s); kilowatt: kilowatt(s); megawatt: megawatt(s);
    gigawatt: gigawatt(s); watt_hour: watt hour(s), watt-hour(s);
    milliwatt_hour: milliwatt hour(s), milliwatt-hour(s);
    kilowatt_hour: kilowatt hour(s), kilowatt-hour(s);
    megawatt_hour: megawatt hour(s), megawatt-hour(s);
    gigawatt_hour: gigawatt hour(s), gigawatt-hour(s); sound_level: decibel(s), db;
    percentage_point: percentage point(s)"""
)
_PREFIXES = spellings(
    """nano: n; micro: µ, μ; milli: m; kilo: k, K; mega: M; giga: G; tera: T; peta: P;
    kibi: Ki; mebi: Mi; gibi: Gi; tebi: Ti"""
) | {"": ""}
# A symbol, its unit, and the prefixes that it is used with. "_" is none.
_PREFIXED = """m meter _ n µ μ m k; g gram _ n µ μ m k; l liter _ µ μ m; L liter _ µ μ m;
    V volt _ µ μ m k M; W watt _ µ μ m k M G T; Wh watt_hour _ m k M G T; A ampere µ μ m k;
    Ah ampere_hour _ m; J joule m k M G; Pa pascal _ m k M G; Hz hertz m k M G T; Ω ohm _ m k M;
    Sv sievert _ µ μ m; B byte k K M G T P Ki Mi Gi Ti; b bit K M G T;
    bps bit/second _ k K M G T; Bps byte/second _ k K M G T"""
# Spellings whose case matters.
SYMBOLS = {"s": "second", "h": "hour"} | {
    prefix + symbol: _PREFIXES[prefix] + unit
    for symbol, unit, *prefixes in map(str.split, _PREFIXED.split(";"))
    for prefix in (each.strip("_") for each in prefixes)
}
_LOWERED = {(symbol.lower(), unit) for symbol, unit in SYMBOLS.items() if len(symbol) > 1}
_MEANINGS = Counter(symbol for symbol, _ in _LOWERED)
# Symbols that are ambiguous unless cased as in SYMBOLS: "mwh", "gb", "ML" (mega- or millilitres).
CASE_DEPENDENT = frozenset({s for s, count in _MEANINGS.items() if count > 1} | {"ml", "mm", "nm"})
UNITS = _NAMED | {
    symbol: unit
    for symbol, unit in _LOWERED
    if symbol not in CASE_DEPENDENT and symbol not in ("ah", "ma", "pa", "ka")  # also words
}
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
# "2 hours 30 minutes": the unit that may follow, and how many of it make the first.
SUBUNITS = {
    "year": ("month", 12),
    "week": ("day", 7),
    "day": ("hour", 24),
    "hour": ("minute", 60),
    "minute": ("second", 60),
    "foot": ("inch", 12),
    "pound": ("ounce", 16),
}
TEMPERATURES = frozenset({"degC", "degF", "kelvin"})
# Nouns before which "m" means metres: "50m lanes" are not 50 million lanes.
KNOWN_BY_LENGTH = frozenset(
    """beam board cable cliff cord drop event final heat hose hurdle increment interval ladder lane
    lap lead length line mast medley pipe plank pole pool race reel relay roll rope section segment
    span sprint step strip swell tower track tree turbine wall wave yacht""".split()
)
