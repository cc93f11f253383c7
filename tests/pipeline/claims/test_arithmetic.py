"""Figures from end to end: as a pair, and as a claim against its source."""

import pytest

from spacy_epr import check

E, C, N = "entailment", "contradiction", "neutral"
ROOMS = "The rooms cost $80, $95 and $110."
CASES = [
    ("The port shipped 725 000 tonnes.", "The port shipped less than 1,000 tonnes.", C),
    ("The hall seats 3 200 people.", "The hall seats 3200 people.", E),
    ("The trail is two and one-half miles long.", "The trail is two miles long.", C),
    ("The vaccine is kept at 20 degrees below zero.", "The vaccine is kept at 20 degrees.", C),
    ("The city has a million and a half residents.", "The city has 1.5M residents.", E),
    ("Unemployment fell to 4 percent.", "Unemployment fell by 4 percent.", N),
    ("A fine is due for each week of delay.", "A fine is due for each day of delay.", C),
    ("The oven cooled by 5 °C.", "The oven cooled by 9 °F.", E),
    ("The link carries 100 MBps.", "The link carries 800 Mbps.", E),
    ("Only 14 students passed.", "Only 15 students passed.", C),
    ("The battery stores 500 mWh.", "The battery stores 500 MWh.", C),
    ("The water warmed by 10 °C.", "The water warmed by 18 °F.", E),
    ("Unemployment fell to 4% in March.", "Unemployment dropped by 4%.", N),
    (ROOMS, "All the rooms cost less than $120.", E),
    (ROOMS, "All the rooms cost less than $100.", C),
]


@pytest.mark.parametrize(("premise", "hypothesis", "label"), CASES)
def test_a_pair(nlp, premise, hypothesis, label):
    assert nlp((premise, hypothesis))._.label == label


@pytest.mark.parametrize(("source", "claim", "label"), CASES)
def test_a_claim(source, claim, label):
    (result,) = check(source, [claim])
    assert (result.label, result.explanation.reasoner) == (label, "natlog")


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The rent rose by $200.", "The rent rose to $200."),
        ("The battery stores 500 mWh.", "The battery stores 500 MWh."),
    ],
)
def test_a_copied_figure_with_another_meaning_is_corrected(source, claim):
    (result,) = check(source, [claim])
    assert (result.supported, result.correction) == (False, source)


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The course runs over 8 weeks.", "The course runs over 2 weeks."),
        ("The parcel weighs 3,5 kg.", "The parcel weighs more than 4 kg."),
    ],
)
def test_the_model_decides_where_a_figure_is_uncertain(nlp, source, claim):
    assert nlp((source, claim))._.explanation.reasoner == "epr"
    assert check(source, [claim])[0].explanation.reasoner == "epr"


def test_a_time_taken_is_no_lower_bound(nlp):
    pair = "The loan will be repaid over 30 years.", "The loan will be repaid over 5 years."
    assert nlp(pair)._.label == check(*pair)[0].label == C
