import json

import pytest

from spacy_epr import InputError, TooLongError
from spacy_epr.evidence import limits as inputs
from spacy_epr.evidence.check import check
from spacy_epr.logic.labels import implied_label
from spacy_epr.logic.natlog.relations import VERDICT, compose

SOURCE = """Orlanth Ltd (the "Supplier") hosts a platform for Pellam Freight.  The Supplier shall
return all data within fourteen days.

Levofloxacin was started on Monday. It was switched to doxycycline because of a rash.
Metformin was restarted at 500 mg. Oxygen saturation was 89% at admission and 96% at discharge.

Tobin Askell accused Imelda Varrow of waste. The council has not decided whether businesses will
receive compensation. Critics say that the closure will increase traffic. Some classrooms are
unusable. The X-ray showed pneumonia, with no pleural effusion.

The patient denied chest pain. A scan is planned, and she should see a doctor within seven days.

The following features were removed:

- the XML exporter
- plain-text passwords
"""
E, C, N = "entailment", "contradiction", "neutral"
CLAIMS = {
    "Orlanth must return all data within two weeks.": E,
    "The Supplier must return all data within sixty days.": C,
    "Levofloxacin was switched to doxycycline.": E,
    "Metformin was switched to doxycycline because of a rash.": N,
    "Metformin was restarted at 0.85 g.": C,
    "Oxygen saturation improved.": E,
    "Oxygen saturation was 89% at discharge.": C,
    "Imelda Varrow accused Tobin Askell of waste.": C,
    "Businesses will receive compensation.": N,
    "The closure will increase traffic.": N,
    "All classrooms are unusable.": N,
    "The X-ray showed a pleural effusion.": C,
    "The XML exporter was removed.": E,
    "Levofloxacin was started in Lisbon.": N,
    "The patient had chest pain.": C,
    "The patient should see a doctor within a week.": E,
    "Penguins swim quickly.": N,
}


@pytest.fixture(scope="module")
def results(nlp):
    return {result.claim: result for result in check(SOURCE, list(CLAIMS), nlp=nlp)}


def test_verdicts(results):
    assert {claim: result.label for claim, result in results.items()} == CLAIMS


@pytest.mark.parametrize("claim", CLAIMS)
def test_offsets_point_into_the_users_own_texts(results, claim):
    record = json.loads(json.dumps(results[claim].to_dict()))
    evidence = record["evidence"]
    assert record["claim"] == record["hypothesis"] == claim
    assert record["premise"] == " ".join(SOURCE[e["start"] : e["end"]] for e in evidence)
    assert evidence == sorted(evidence, key=lambda passage: passage["start"])
    for link in record["links"]:
        for side in ("premise", "hypothesis"):
            if phrase := link[side]:
                assert record[side][phrase["start"] : phrase["end"]] == phrase["text"] != ""
        if phrase := link["premise"]:
            assert SOURCE[phrase["source_start"] : phrase["source_end"]] == phrase["text"]


@pytest.mark.parametrize("claim", CLAIMS)
def test_links_and_scores_give_the_verdict(results, claim):
    explanation = results[claim].explanation
    assert max(explanation.scores, key=explanation.scores.get) == explanation.label
    assert sum(explanation.scores.values()) == pytest.approx(1, abs=1e-3)
    if explanation.reasoner == "epr":
        assert implied_label(link.label for link in explanation.links) == explanation.label
    else:
        states = compose([link.step.projected for link in explanation.links])
        assert states == [link.step.state for link in explanation.links]
        assert VERDICT[states[-1]] == explanation.label


def test_a_pronoun_comes_with_its_antecedent(results):
    result = results["Levofloxacin was switched to doxycycline."]
    assert [passage.text[:12] for passage in result.evidence] == ["Levofloxacin", "It was switc"]
    assert "“It” is read as “Levofloxacin”." in result.notes


def test_the_working_is_a_step(results):
    step = results["Metformin was restarted at 0.85 g."].explanation.links[-1].step
    assert step.working == "“500 mg” (0.5 grams) excludes “0.85 g”"


def test_unsupported_words_are_named(results):
    assert [p.text for p in results["Levofloxacin was started in Lisbon."].unsupported] == [
        "Lisbon"
    ]
    assert results["Oxygen saturation improved."].unsupported == ()


def test_no_evidence(results):
    record = results["Penguins swim quickly."].to_dict()
    assert (record["premise"], record["evidence"]) == ("", [])
    assert {link["premise"] for link in record["links"]} == {None}
    assert record["unsupported"]


def test_a_source_supports_its_own_sentences(nlp):
    source = " ".join(SOURCE.split("The following")[0].split())
    assert [r.claim for r in check(source, source, nlp=nlp) if not r.supported] == []


def test_the_end_of_one_very_long_sentence_is_read(nlp):
    clauses = [f"shelf {number} holds some boxes of screws" for number in range(150)]
    source = ", and ".join([*clauses, "the night porter is called Ambrose Quill."])
    (result,) = check(source, "The night porter is called Ambrose Quill.", nlp=nlp)
    assert result.supported
    assert result.evidence[-1].end == len(source)


@pytest.mark.parametrize(
    ("source", "claims", "error", "message"),
    [
        (" \n", ["It rains."], InputError, "the source is empty"),
        (b"It rains.", ["It rains."], InputError, "the source is not a string"),
        ("It rains.", ["It rains.", ""], InputError, "claim 2 is empty"),
        ("It rains.", None, InputError, "a text or a list"),
        ("It \ud800 rains.", ["It rains."], InputError, "lone surrogate at character 4"),
        ("a" * (inputs.MAX_SOURCE_CHARACTERS + 1), ["It rains."], TooLongError, "1,000,000"),
        ("It rains.", ["very " * 200], TooLongError, "claim 1 is too long"),
        ("It rains.", ["雨" * 300], TooLongError, "180 word pieces"),
        ("It rains.", ["It rains."] * (inputs.MAX_CLAIMS + 1), TooLongError, "too many claims"),
    ],
    ids=range(9),
)
def test_bad_input_is_refused(nlp, source, claims, error, message):
    with pytest.raises(error, match=message):
        check(source, claims, nlp=nlp)


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("Maria Lopez signed the contract. John Smith read it.", "John Smith did not sign it."),
        ("Acme employs 40 people and owns 3 ships.", "Acme does not employ 50 people."),
        ("The drug did not reduce pain in children.", "The drug reduced pain."),
        ("The shop does not open on Sundays.", "The shop opens."),
    ],
)
def test_a_negation_about_something_else_is_no_contradiction(nlp, source, claim):
    (result,) = check(source, [claim], nlp=nlp)
    assert result.label != C


def test_evidence_that_the_model_cannot_read_costs_no_other_claim(nlp):
    source = f"The sign on the door reads {'กขคงจฉชซฌญ' * 260}.\n\nThe shop sells bread."
    sign, bread = check(source, ["The sign is on the door.", "The shop sells bread."], nlp=nlp)
    assert (sign.label, bread.label) == (N, E)
    assert "Not judged" in sign.notes[-1]
