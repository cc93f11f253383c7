"""Random values are written in each spelling, and read back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_epr.english.quantities.extraction import find_quantities
from spacy_epr.english.quantities.quantity import QuantityKind
from spacy_epr.logic.natlog.relations import ALT, EQ
from spacy_epr.proofs.quantities.relating import relate_quantities

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
SCALES = {"billion": 10**9, "million": 10**6, "thousand": 10**3}


def in_words(n, last=" "):
    for name, scale in {**SCALES, "hundred": 100}.items():
        if n >= scale:
            rest = n % scale
            tail = f"{last if rest < 100 else ' '}{in_words(rest, last)}" if rest else ""
            return f"{in_words(n // scale, last)} {name}{tail}"
    return ONES[n] if n < 20 else TENS[n // 10 - 2] + (f"-{ONES[n % 10]}" if n % 10 else "")


def spelled(write, *parts):
    return st.builds(write, *parts)


LARGE, SMALL, DIGIT = st.integers(2200, 10**12 - 1), st.integers(2, 999), st.integers(1, 9)
SCALE = st.sampled_from(list(SCALES))
FRACTION = st.sampled_from(
    [
        *[(" and a half", 1 / 2), (" and one-half", 1 / 2), (" and three-quarters", 3 / 4)],
        *[(" and two thirds", 2 / 3), (" and a quarter", 1 / 4), (" and five-eighths", 5 / 8)],
    ]
)
TYPED = st.sampled_from([(" 1/2", 0.5), ("-3/4", 0.75), ("½", 0.5), (" ⅜", 0.375), (" 1⁄4", 0.25)])
SUFFIX = st.sampled_from([("k", 1e3), ("K", 1e3), ("M", 1e6), ("B", 1e9), ("bn", 1e9)])
SHARE = st.sampled_from([("half a", 0.5), ("a quarter of a", 0.25), ("three-quarters of a", 0.75)])
SPELLINGS = {
    "digits": spelled(lambda n: (str(n), n), LARGE),
    "grouped": spelled(
        lambda n, mark: (f"{n:,}".replace(",", mark), n),
        LARGE,
        st.sampled_from(", \xa0\u2009\u202f'"),
    ),
    "decimal": spelled(lambda n, d: (f"{n:,}.{d}".replace(",", " "), n + d / 10), LARGE, DIGIT),
    "words": spelled(
        lambda n, last: (in_words(n, last), n), LARGE, st.sampled_from([" ", " and "])
    ),
    "point": spelled(lambda n, d: (f"{in_words(n)} point {ONES[d]}", n + d / 10), SMALL, DIGIT),
    "mixed words": spelled(lambda n, f: (in_words(n) + f[0], n + f[1]), SMALL, FRACTION),
    "mixed digits": spelled(lambda n, f: (f"{n}{f[0]}", n + f[1]), SMALL, FRACTION | TYPED),
    "scale": spelled(
        lambda n, d, s: (f"{n}.{d} {s}", (n + d / 10) * SCALES[s]), SMALL, DIGIT, SCALE
    ),
    "suffix": spelled(
        lambda n, d, s: (f"{n}.{d}{s[0]}", (n + d / 10) * s[1]), SMALL, DIGIT, SUFFIX
    ),
    "fraction, then scale": spelled(
        lambda n, f, s: (f"{in_words(n)}{f[0]} {s}", (n + f[1]) * SCALES[s]), SMALL, FRACTION, SCALE
    ),
    "scale, then fraction": spelled(
        lambda n, s: (f"{in_words(n)} {s} and a half", (n + 0.5) * SCALES[s]), SMALL, SCALE
    ),
    "share of a scale": spelled(lambda f, s: (f"{f[0]} {s}", f[1] * SCALES[s]), SHARE, SCALE),
    "two scales": spelled(lambda n: (f"{in_words(n)} thousand million", n * 10**9), SMALL),
}
UNITS = {
    "visitors": QuantityKind.COUNT,
    "tonnes": QuantityKind.MEASURE,
    "dollars": QuantityKind.MONEY,
    "percent": QuantityKind.PERCENT,
}
quick = settings(max_examples=25)


@pytest.mark.parametrize("spelling", SPELLINGS)
@quick
@given(st.data(), st.sampled_from(list(UNITS)), st.sampled_from(["", "", "minus ", "negative "]))
def test_a_value_is_read_back(english, spelling, data, unit, sign):
    text, value = data.draw(SPELLINGS[spelling])
    (quantity,) = find_quantities(english(f"The total was {sign}{text} {unit} in all.")[:])
    assert quantity.kind is UNITS[unit]
    assert quantity.figure.value == pytest.approx(-value if sign else value, rel=1e-12)


@quick
@given(SMALL, st.sampled_from(["-{} °C", "−{}°C", "minus {} Celsius", "{} degrees C below zero"]))
def test_a_frost_is_read_back(english, degrees, spelling):
    (quantity,) = find_quantities(english(f"It was {spelling.format(degrees)} outside.")[:])
    assert (quantity.figure.value, quantity.figure.unit) == (-degrees, "degC")


@quick
@given(st.lists(SMALL, min_size=2, max_size=5), st.sampled_from([" and ", ", and ", " or "]))
def test_a_list_shares_its_unit(english, values, last):
    text = f"They took {', '.join(map(str, values[:-1]))}{last}{values[-1]} seconds."
    figures = [quantity.figure for quantity in find_quantities(english(text)[:])]
    assert [(each.value, each.unit) for each in figures] == [(n, "second") for n in values]


@quick
@given(SMALL, st.sampled_from(["W", "Wh", "J", "Pa", "Hz", "V"]))
def test_a_prefix_keeps_its_case(english, n, symbol):
    mega, milli, kilo = (
        find_quantities(english(f"It is {text}{symbol} now.")[:])[0]
        for text in (f"{n} M", f"{n} m", f"{n},000 k")
    )
    assert (relate_quantities(mega, kilo)[0], relate_quantities(mega, milli)[0]) == (EQ, ALT)


@pytest.mark.parametrize(
    "text",
    [
        "It weighs 3,5 kg.",
        "It costs 12 500,50 euros.",
        "Take 2 250 mg tablets.",
        "She read 3 200-page books.",
        "Call 555 123 4567.",
        "It was nineteen eighty four.",
        "It is 3 × 10^8 metres.",
        "It is 5 ± 2 kg.",
        "It is the price minus 10%.",
        "It has a 4K screen.",
        "It was filmed in 4K.",
        "3M makes tape.",
        "It is 300 K.",
        "It costs HK$5.",
        "It holds 5 mwh.",
        "It was built in 300 BC.",
        "They won 3-2.",
        "It holds 500 MB to 2 GB.",
        "It is faster than 50 mph.",
        "It is more than 20 degrees below zero.",
        "He handed over $500.",
        "It fell three-quarters of a point.",
    ],
)
def test_an_uncertain_figure_is_left_unread(english, text):
    assert {each.kind for each in find_quantities(english(text)[:])} == {QuantityKind.UNREAD}
