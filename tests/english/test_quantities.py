import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.english.quantities import find_quantities, relate_quantities, settle_comparison
from spacy_epr.english.quantities import quantity_words as words
from spacy_epr.english.quantities.conversion import conversions
from spacy_epr.english.quantities.numbers import number_value
from spacy_epr.logic.natlog.relations import ALT, CONVERSE, COV, EQ, FWD, IND, NEG, REV


@pytest.mark.parametrize(
    "marked",
    [
        "Passwords need [at least 12] characters.",
        "Uploads must [not exceed 10MB].",
        "It costs [no more than £2.4 million], or [US$3bn].",
        "A [67-year-old] woman came [on 4 May 2021] [at 9:30 pm].",
        "Give [500 mg] [twice daily] for [thirty (30) days].",
        "It grew from [5] to [8 kg], and holds [between 4 and 6] people.",
        "It is open between [07:00] and [19:00] every day.",
        "Clients send [up to 600 requests per minute] to port [443].",
        "No one saw the one that May bought in the 1990s.",
        "[One] man may march with an A4 sheet, a second flag and COVID-19.",
        "[Two thirds] of those aged [18 or over] waited [half an hour].",
    ],
)
def test_spans(english, marked):
    text = marked.replace("[", "").replace("]", "")
    for quantity in reversed(find_quantities(english(text)[:])):
        start, end = quantity.span.start_char, quantity.span.end_char
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert text == marked


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("thirty-six", 36),
        ("two hundred and five", 205),
        ("one million two hundred thousand", 1_200_000),
        ("a dozen", 12),
        ("1,240.5", 1240.5),
        ("2.5 billion", 2_500_000_000),
        ("two and a half", 2.5),
    ],
)
def test_numbers(text, value):
    assert number_value(text) == value


def relation(english, x, y, frame="The value is {}."):
    (first,), (second,) = (find_quantities(english(frame.format(text))[:]) for text in (x, y))
    return relate_quantities(first, second)


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ("120 seconds", "2 minutes", EQ),
        ("90 seconds", "2 minutes", ALT),
        ("3601 seconds", "one hour", ALT),
        ("10 MB", "10 GB", ALT),
        ("1 GB", "1024 MB", EQ),
        ("1 GB", "1000 MB", EQ),
        ("8 Mb", "1 MB", EQ),
        ("5 km", "3.1 miles", EQ),
        ("100 °C", "212 °F", EQ),
        ("-5 °C", "below 0 °C", FWD),
        ("thirty-six months", "three years", EQ),
        ("90 days", "three months", EQ),
        ("two decades", "20 years", EQ),
        ("at least 12 characters", "at least 8 characters", FWD),
        ("more than 3 cats", "at least four cats", EQ),
        ("more than 3 kg", "at least 4 kg", REV),
        ("more than 3 cats", "at most 3 cats", NEG),
        ("at least 90 days", "at most 30 days", ALT),
        ("at least 30 days", "at most 90 days", COV),
        ("5-10 kg", "8 to 12 kg", IND),
        ("two men", "three men", ALT),
        ("£1.5m", "£1,500,000", EQ),
        ("$2.43 million", "$2.4 million", FWD),
        ("$2.4 million", "$2.5 million", ALT),
        ("$1,000 a month", "$12,000 per year", EQ),
        ("98 people", "about 100 people", FWD),
        ("62% of it", "more than half of it", FWD),
        ("every 12 hours", "twice daily", EQ),
        ("at least once a month", "at least annually", FWD),
        ("at 6 pm", "at 18:00", EQ),
        ("on 3 March", "on 13 March", ALT),
        ("on March 3, 2020", "on 2020-03-03", EQ),
        ("on 3 March 2020", "in March", FWD),
        ("in 1871", "before 1900", FWD),
        ("by 3 March", "after 3 March", NEG),
        ("version 3.10", "version 3.1", ALT),
    ],
)
def test_relations(english, x, y, expected):
    assert relation(english, x, y)[0] == expected
    assert relation(english, y, x)[0] == CONVERSE[expected]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("5 kg", "5 km"),
        ("$5", "£5"),
        ("two men", "three dogs"),
        ("ten business days", "ten days"),
        ("in March", "in 2020"),
        ("at 6:30", "at 6:30 pm"),
    ],
)
def test_unlike_quantities_have_no_relation(english, x, y):
    assert relation(english, x, y) is None


def test_leave_to_take_more_is_leave_to_take_less(english):
    assert relation(english, "10", "5", "Users may add up to {} files.")[0] == FWD
    assert relation(english, "5", "10", "Users may add up to {} files.")[0] == REV


def test_working_shows_the_conversion(english):
    assert relation(english, "120 seconds", "at most 3 minutes")[1] == (
        "“120 seconds” (2 minutes) lies within “at most 3 minutes”"
    )


PIECES = "0 1 05 2020 1.5 1,000 - / : . $ % a an one half every per to and between from than "
PIECES += "May Monday kg s m days times once million up over or more pm İ ſ ٣ \n"


@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " "]), min_size=1), st.booleans())
def test_any_text_is_read_without_overlap_or_error(english, pieces, spaced):
    found = find_quantities(english((" " if spaced else "").join(pieces))[:])
    tokens = [index for quantity in found for index in quantity.tokens]
    assert tokens == sorted(set(tokens))
    for x in found:
        for y in found:
            relate_quantities(x, y)


SATURATION = "Oxygen saturation was 89% at admission and 96% at discharge."
DEPOTS = "The northern depot handled 3,100 repairs and the southern depot handled 1,900."
RESULTS = "Revenue rose from $4m to $5m, while costs went from $3m to $2m."


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        (SATURATION, "Oxygen saturation improved between admission and discharge.", FWD),
        (SATURATION, "Oxygen saturation fell.", ALT),
        (SATURATION, "Oxygen saturation rose by 7 percentage points.", FWD),
        (SATURATION, "Oxygen saturation rose by 9 percentage points.", None),
        (SATURATION, "Oxygen saturation did not fall.", None),
        (SATURATION, "Oxygen saturation rose because of treatment.", None),
        (SATURATION, "Blood pressure rose.", None),
        (DEPOTS, "The southern depot handled fewer repairs than the northern depot.", FWD),
        (DEPOTS, "The southern depot handled more repairs than the northern depot.", ALT),
        (DEPOTS, "Repairs fell.", None),
        (RESULTS, "Costs increased.", ALT),
        (RESULTS, "Revenue increased.", FWD),
        ("Sales were $5m in 2021, against $6m in 2020.", "Sales fell in 2021.", FWD),
        ("Sales were $5m in 2021, against $6m in 2020.", "Sales fell in 2020.", None),
        ("Sales were $5m in 2020 and costs were $6m in 2021.", "Sales rose.", None),
        ("Sales may go from $5m to $6m.", "Sales rose.", None),
        ("Sales went from $5m to $10m.", "Sales doubled.", FWD),
        ("Sales went from $5m to $6m.", "Sales doubled.", ALT),
        ("Pain was 6.8 at baseline and 3.1 at week twelve.", "Pain decreased.", FWD),
        ("Flow was 9 litres in spring and 4 litres in autumn.", "Flow fell.", None),
        (
            "Flow was 9 litres in spring and 4 litres in autumn.",
            "Flow fell from spring to autumn.",
            FWD,
        ),
        ("Latency went from 2 s to 900 ms.", "Latency improved.", FWD),
    ],
)
def test_two_figures_settle_a_comparison(english, premise, hypothesis, expected):
    settled = settle_comparison(english(premise)[:], english(hypothesis)[:])
    assert (settled and settled[0]) == expected


def test_pint_knows_every_unit():
    for unit in {*words.UNITS.values(), *words.SYMBOLS.values()} - {"second"}:
        is_time = unit in words.TIME_UNITS.values() and unit not in words.OWN_UNITS
        assert bool(conversions(unit, "second")) == is_time
