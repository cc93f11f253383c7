import pytest

from spacy_epr.logic.labels import implied_label
from spacy_epr.pipeline.pairs.topics import only_swap_parties, share_topic
from spacy_epr.pipeline.pairs.verdict import Verdict


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        ("Passwords must be changed every 90 days.", "The cafeteria closes at 3 pm.", False),
        ("Logs must be kept for 90 days.", "Invoices must be paid within 30 days.", False),
        ("The session timeout is 30 minutes.", "The login timeout is 45 minutes.", False),
        ("Employees must wear a helmet.", "Visitors must wear a badge.", False),
        ("Managers must approve travel.", "Managers must not accept gifts.", False),
        ("A man is sleeping on a couch.", "A man is running in a park.", True),
        ("Several men pull in a fishing net.", "One man holds the net.", True),
        ("Tokens must expire within one hour.", "Tokens must be valid for two days.", True),
        ("The auditor must inspect the accounts.", "The accounts must not be inspected.", True),
        ("The maximum upload size is 10 MB.", "The maximum upload size is 10 GB.", True),
        ("The maximum upload size is 10 MB.", "The maximum speed is 20 km/h.", False),
        ("She is asleep.", "She is awake.", True),
    ],
)
def test_topics(english, premise, hypothesis, expected):
    assert share_topic(english(premise)[:], english(hypothesis)[:]) is expected


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        ("The tenant must notify the landlord.", "The landlord must notify the tenant.", True),
        ("The tenant must notify the landlord.", "The landlord must not notify the tenant.", False),
        ("The tenant must pay the landlord.", "The landlord must be paid by the tenant.", False),
        ("The tenant sued the landlord.", "The landlord sued the tenant.", False),
    ],
)
def test_swapped_rules(english, premise, hypothesis, expected):
    assert only_swap_parties(english(premise)[:], english(hypothesis)[:]) is expected


def test_strict_withdraws_only_the_unrelated_contradiction(nlp):
    unrelated = nlp(("A man is riding a horse.", "Two cats sleep on a sofa."))
    related = nlp(("A man is riding a horse.", "The man is sleeping."))
    assert unrelated._.label == related._.label == "contradiction"

    Verdict("verdict", None, True, lambda examples: {}).annotate([unrelated, related])

    assert related._.label == "contradiction"
    assert unrelated._.label == max(unrelated.cats, key=unrelated.cats.get) == "neutral"
    assert sum(unrelated.cats.values()) == pytest.approx(1, abs=1e-3)
    links = unrelated._.explanation.links
    assert implied_label(link.label for link in links) == "neutral"
    assert [link.decisive for link in links] == [link.label == "neutral" for link in links]
    assert "contradiction" not in {span._.label for span in unrelated.spans["phrases"]}
