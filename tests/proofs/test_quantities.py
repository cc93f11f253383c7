import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.english.quantities import unit_words as words
from spacy_epr.english.quantities.extraction import find_quantities
from spacy_epr.english.quantities.numbers import number_value
from spacy_epr.logic.natlog.relations import ALT, CONVERSE, COV, EQ, FWD, IND, NEG, REV
from spacy_epr.proofs.quantities.comparisons import settle_comparison
from spacy_epr.proofs.quantities.conversion import conversions
from spacy_epr.proofs.quantities.relating import relate_quantities


@pytest.mark.parametrize(
    "marked",
    [
        "Passwords need [at least 12] characters.",
        "Uploads must [not exceed 10MB].",
        "It costs [no more than £2.4 million], or [US$3bn].",
        "A [67-year-old] woman came [on 4 May 2021] [at 9:30 pm].",
        "Give [500 mg] [twice daily] for [thirty (30) days].",
        "It grew [from 5] [to 8 kg], and holds [between 4 and 6] people.",
        "It is open between [07:00] and [19:00] every day except one.",
        "Clients send [up to 600 requests per minute] to port [443].",
        "No one saw the one that May bought in the 1990s.",
        "[One] man may march with an A4 sheet, a second flag and COVID-19.",
        "[Two thirds] of those aged [18 or over] waited [half an hour].",
        "[Only 14] came, the only [two] left, and it was cut [by $2-3 million].",
        "It made [$3 million a day] and [over $1bn], or [$5m or less] [annually].",
        "Take [two] [500 mg] tablets [each day] for [2 weeks and 3 days].",
        "It was the [twenty]-fifth time that it rose [in 2019] [to 3000 tonnes].",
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
        ("725 000 tonnes", "less than 1,000 tonnes", ALT),
        ("only 14 cats", "only 15 cats", ALT),
        ("between 2 and 3 million people", "more than a million people", FWD),
        ("between two hundred and three hundred cats", "200-300 cats", EQ),
        ("$5 to $10", "less than $8", IND),
        ("5%-10%", "between 5 and 10 percent", EQ),
        ("10+ cats", "at least ten cats", EQ),
        ("2 hours and 30 minutes", "2.5 hours", EQ),
        ("5 feet 10 inches", "70 inches", EQ),
        ("an hour and a quarter", "75 minutes", EQ),
        ("5 dollars and 50 cents", "$5.50", EQ),
        ("20 degrees below zero", "-20 degrees", EQ),
        ("minus $40", "-$40", EQ),
        ("5.4m inhabitants", "5,400,000 inhabitants", EQ),
        ("5.4m", "540 cm", EQ),
        ("100 MBps", "800 Mbps", EQ),
        ("50 MB/s", "400 megabits per second", EQ),
        ("60 mph", "60 miles an hour", EQ),
        ("5 mWh", "5 MWh", ALT),
        ("5 KWH", "5000 Wh", EQ),
        ("each week", "each day", ALT),
        ("$5 for each week", "$5 for each day", ALT),
        ("every other week", "fortnightly", EQ),
        ("5 °C warmer", "9 °F warmer", EQ),
        ("a rise of 10 °C", "a rise of 50 °F", ALT),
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
        ("at 3 pm EST", "at 8 pm GMT"),
        ("1/2", "2/4"),
        ("5 mg/mL", "5 g/cc"),
        ("$5 per person", "$20 per room"),
        ("a third of it", "33% of it"),
        ("100 feet", "30 metres"),
        ("$1.4 million", "$1 million"),
        ("about 500 cats", "500 cats"),
        ("8 hours a day", "40 hours a week"),
        ("a loss of 4%", "-4%"),
        ("a gap of 10 °C", "a gap of 18 °F"),
    ],
)
def test_unlike_or_uncertain_quantities_have_no_relation(english, x, y):
    assert relation(english, x, y) is None


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ("It fell to 4%.", "It fell by 4%.", IND),
        ("It fell from 4%.", "It dropped to 4%.", IND),
        ("It rose 5%.", "It rose to 5%.", IND),
        ("It rose 5%.", "It rose by 5 percent.", EQ),
        ("It was scaled to 4 metres.", "It was scaled by 4 metres.", IND),
        ("It will fall to 40 to 55 percent.", "It will fall by 40 to 55 percent.", IND),
        ("It fell to 4%.", "It fell by 2%.", None),
        ("It fell to 4%.", "It is 4%.", EQ),
        ("It fell by 4%.", "It is 4%.", None),
        ("It fell from 8 kg to 4 kg.", "It fell by 4 kg.", None),
        ("It fell from 6 kg to 4 kg.", "It fell by 4 kg.", IND),
        ("It warmed by 10 °C.", "It warmed by 18 °F.", EQ),
        ("It warmed to 10 °C.", "It warmed to 50 °F.", EQ),
        ("It is repaid over 30 years.", "It is repaid over 5 years.", None),
        ("It stood for over 30 years.", "It stood for over 5 years.", FWD),
        ("It was built over 30 years ago.", "It was built over 5 years ago.", FWD),
        ("It took over 3 hours.", "It took over 2 hours.", FWD),
        ("It is spread over 8 weeks of work.", "It is spread over 2 weeks of work.", None),
        ("It is paid for delays over 3 hours.", "It is paid for delays over 2 hours.", None),
        ("It runs over 8 weeks.", "It runs over 2 weeks.", None),
        ("They took 61, 63 and 66 seconds.", "They took more than a minute.", FWD),
        ("They took 58, 63 and 66 seconds.", "They took more than a minute.", None),
    ],
)
def test_the_words_around_give_a_figure_its_role(english, x, y, expected):
    first, second = (find_quantities(english(text)[:])[-1] for text in (x, y))
    related = relate_quantities(first, second)
    assert (related and related[0]) == expected


def test_leave_to_take_more_is_leave_to_take_less(english):
    assert relation(english, "10", "5", "Users may add up to {} files.")[0] == FWD
    assert relation(english, "5", "10", "Users may add up to {} files.")[0] == REV


def test_working_shows_the_conversion(english):
    assert relation(english, "120 seconds", "at most 3 minutes")[1] == (
        "“120 seconds” (2 minutes) lies within “at most 3 minutes”"
    )


PIECES = "0 1 05 2020 1.5 1,000 - / : . $ % a an one half every per to and between from than "
PIECES += "May Monday kg s m days times once million up over or more pm İ ſ ٣ \n "
PIECES += "000 ½ 3/4 K M minus below zero point third hundred by fell only °C + , ( ' – each of"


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
        ("Fees were $6 in 2028 and $5 in 2029.", "Fees were lower in 2029 than in 2028.", FWD),
        ("Latency went from 2 s to 900 ms.", "Latency improved.", FWD),
    ],
)
def test_two_figures_settle_a_comparison(english, premise, hypothesis, expected):
    settled = settle_comparison(english(premise)[:], english(hypothesis)[:])
    assert (settled and settled[0]) == expected


ROOMS = "The rooms cost $80, $95 and $110."
SCORES = "Ines, Tom and Ravi scored 71%, 64% and 93%, respectively."


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        (ROOMS, "All the rooms cost less than $120.", FWD),
        (ROOMS, "Each room costs less than $100.", ALT),
        (ROOMS, "No room costs more than $110.", FWD),
        (ROOMS, "None of the rooms costs more than $100.", ALT),
        (ROOMS, "Some rooms cost more than $100.", FWD),
        (ROOMS, "Some rooms cost more than $200.", ALT),
        (ROOMS, "Not all the rooms cost less than $120.", None),
        (ROOMS, "All four rooms cost less than $120.", None),
        (ROOMS, "All the suites cost less than $120.", None),
        (ROOMS, "All the rooms together cost less than $120.", None),
        ("The cheap rooms cost $80, $95 and $110.", "All the rooms cost less than $120.", None),
        ("Two of the rooms cost $80 and $95.", "All the rooms cost less than $120.", None),
        ("Some rooms cost $80 and $95.", "All the rooms cost less than $120.", None),
        ("The rooms may cost $80 and $95.", "All the rooms cost less than $120.", None),
        ("The rooms cost $80 and $95 extra.", "All the rooms cost less than $120.", None),
        ("The rooms rose by $80 and $95.", "All the rooms are under $120.", None),
        ("The tests took 12, 15 and 19 minutes.", "Every test took under half an hour.", FWD),
        (SCORES, "All three scored above 60%.", FWD),
        (SCORES, "Everyone scored above 70%.", ALT),
    ],
)
def test_a_list_settles_a_claim_about_all_of_it(english, premise, hypothesis, expected):
    settled = settle_comparison(english(premise)[:], english(hypothesis)[:])
    assert (settled and settled[0]) == expected


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        ("Unemployment fell to 4% in March.", "Unemployment dropped by 4%.", IND),
        ("The rate went from 9% to 7%.", "The rate fell by 7%.", IND),
        ("The rate fell by 4% to 4%.", "The rate fell by 4%.", None),
        ("The rate rose to 4%.", "The rate fell by 4%.", None),
        ("The rate fell to 4%.", "The rate fell by 4% in Spain.", None),
    ],
)
def test_a_figure_in_another_role_proves_nothing(english, premise, hypothesis, expected):
    settled = settle_comparison(english(premise)[:], english(hypothesis)[:])
    assert (settled and settled[0]) == expected


def test_pint_knows_every_unit():
    for unit in {*words.UNITS.values(), *words.SYMBOLS.values()} - {"second"}:
        is_time = unit in words.TIME_UNITS.values() and unit not in words.OWN_UNITS
        assert bool(conversions(unit, "second")) == is_time
