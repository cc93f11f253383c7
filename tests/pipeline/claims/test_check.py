import json
from itertools import compress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import spacy_epr
from spacy_epr import InputError, TooLongError
from spacy_epr.doc.claim import Claim, ClaimKind
from spacy_epr.logic.epr.decoding import decide
from spacy_epr.logic.labels import implied_label
from spacy_epr.logic.natlog.relations import VERDICT, compose
from spacy_epr.pipeline.claims.answer_verdict import THRESHOLD
from spacy_epr.pipeline.claims.weighing import Weighed
from spacy_epr.reading import limits as inputs
from spacy_epr.reading.terms import find_words
from spacy_epr.reading.text.traced import Traced
from spacy_epr.tasks.check import check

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
UNSUPPORTED = "neutral or contradiction"
CLAIMS = {
    "Orlanth must return all data within two weeks.": E,
    "The Supplier must return all data within sixty days.": C,
    "Levofloxacin was switched to doxycycline.": E,
    "Metformin was switched to doxycycline because of a rash.": UNSUPPORTED,
    "Metformin was restarted at 0.85 g.": C,
    "Oxygen saturation improved.": E,
    "Oxygen saturation was 89% at discharge.": C,
    "Imelda Varrow accused Tobin Askell of waste.": C,
    "Businesses will receive compensation.": UNSUPPORTED,
    "All classrooms are unusable.": UNSUPPORTED,
    "The X-ray showed a pleural effusion.": C,
    "The XML exporter was removed.": E,
    "Levofloxacin was started in Lisbon.": N,
    "The patient had chest pain.": C,
    "The patient should see a doctor within a week.": E,
    "Penguins swim quickly.": N,
}


@pytest.fixture(scope="module")
def results():
    return {result.claim: result for result in check(SOURCE, list(CLAIMS))}


def test_verdicts(results):
    assert [claim for claim, result in results.items() if result.label not in CLAIMS[claim]] == []


def assert_whole(source, result):
    """Offsets point into the user's own texts, and the links and scores give the verdict."""
    record, claim = json.loads(json.dumps(result.to_dict(), allow_nan=False)), result.claim
    evidence = record["evidence"]
    assert record["claim"] == record["hypothesis"] == claim
    assert record["premise"] == " ".join(source[e["start"] : e["end"]] for e in evidence)
    assert evidence == sorted(evidence, key=lambda passage: passage["start"])
    for link in record["links"]:
        for side in ("premise", "hypothesis"):
            if phrase := link[side]:
                assert record[side][phrase["start"] : phrase["end"]] == phrase["text"] != ""
        if phrase := link["premise"]:
            assert source[phrase["source_start"] : phrase["source_end"]] == phrase["text"]
    assert bool(result.unsupported) != result.supported
    assert all(claim[words.start : words.end] == words.text for words in result.unsupported)
    if result.skipped:
        return
    explanation = result.explanation
    assert decide(explanation.scores, THRESHOLD) == explanation.label
    assert sum(explanation.scores.values()) == pytest.approx(1, abs=1e-3)
    if explanation.reasoner == "epr":
        assert implied_label(link.label for link in explanation.links) == explanation.label
    else:
        states = compose([link.step.projected for link in explanation.links])
        assert states == [link.step.state for link in explanation.links]
        assert VERDICT[states[-1]] == explanation.label


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_result_is_whole(results, claim):
    assert_whole(SOURCE, results[claim])
    assert len(results[claim].evidence) <= 3


WORDS = """The founder and chairman , John Smith resigned on Monday . he 5 kg 3 May 2020 $4 million
not no if - ( ) " : than more twice Acme's rose 7% by between 1,200 within two days""".split()
TEXTS = st.lists(st.sampled_from([*WORDS, "\n", "\n\n"]), min_size=1, max_size=25).map(" ".join)


@given(TEXTS, TEXTS, st.booleans())
def test_any_text_gets_a_whole_result(nlp, source, claim, as_json):
    assume(any(map(str.isalnum, source)) and any(map(str.isalnum, claim)))
    source = json.dumps({"some_field": source, "isSet": False}) if as_json else source
    (result,) = check(source, [claim], nlp=nlp)
    assert_whole(source, result)


def test_a_name_in_apposition():
    source = "The founder and chairman, John Smith, resigned on Monday."
    assert check(source, ["John Smith resigned."])[0].supported


@pytest.mark.parametrize(
    ("claim", "correction"),
    [
        ("Vera Holm bought the mill for $6 million.", "Vera Holm bought the mill for $4 million."),
        ("Vera Holm bought the mill in 2011.", "Vera Holm bought the mill in 2016."),
        ("The mill was bought by Jonas Berg.", "The mill was bought by Vera Holm."),
        ("Vera Holm sold her yacht in 2011.", None),
        ("Vera Holm bought the mill.", None),
    ],
)
def test_a_correction_is_given_where_the_sources_version_is_supported(claim, correction):
    source = "Vera Holm bought the mill for $4 million in 2016. Jonas Berg is its manager."
    assert check(source, [claim])[0].correction == correction


def test_a_figure_that_the_claim_already_has_is_no_other_figures_partner():
    source = "The café has a rating of 4.0 stars. Its soup is popular with customers."
    (result,) = check(source, ["The café has a rating of 4.0 out of 5 stars."])
    assert (result.explanation.reasoner, result.correction) == ("epr", None)


def test_a_lone_function_word_is_not_marked_beside_a_worse_fault():
    text = "It is in Broken Arrow, not Nevada"
    claim, words = Claim(0, text, ClaimKind.SENTENCE, Traced.of(text)), find_words(text)
    doubts = np.array([-3, -3, 0.5, -3, -3, 0.5, 3], dtype=np.float32)
    weighed = Weighed(None, claim, np.zeros((7, 2)), doubts, [], np.zeros((7, 0)))
    assert [word.text for word in compress(words, weighed.at_fault)] == ["not", "Nevada"]


def test_json_is_checked_field_by_field():
    source = json.dumps(
        {"name": "Café Nord", "city": "Bergen", "outdoorSeating": False, "takeout": True}
    )
    claims = ["Café Nord is in Bergen.", "Café Nord has outdoor seating."]
    place, seating = check(source, claims)
    assert (place.supported, seating.supported) == (True, False)
    assert "false" in [each.text for each in seating.evidence]


def test_a_threshold_moves_the_verdicts_and_not_the_scores(nlp):
    claims = list(CLAIMS)
    lenient, severe = (check(SOURCE, claims, threshold=level, nlp=nlp) for level in (0.05, 0.95))
    assert [r.score for r in lenient] == pytest.approx([r.score for r in severe], abs=1e-4)
    assert [r.supported for r in lenient] == [r.score >= 0.05 for r in lenient]
    assert [r.supported for r in severe] == [r.score >= 0.95 for r in severe]
    assert sum(r.supported for r in lenient) > sum(r.supported for r in severe)
    for bad in (2, -0.1, "high", float("nan"), True):
        with pytest.raises(InputError, match="threshold"):
            check(SOURCE, claims, threshold=bad, nlp=nlp)


def test_an_answer_has_a_score_and_a_verdict_of_its_own():
    true = [claim for claim, label in CLAIMS.items() if label == E]
    sound, faulty = check(SOURCE, true), check(SOURCE, [*true, "Penguins swim quickly."])
    assert (sound.supported, faulty.supported) == (True, False)
    assert sound.score > 0.5 > faulty.score
    claims = [result.to_dict() for result in faulty]
    assert faulty.to_dict() == {
        **{"supported": False, "score": faulty.score, "threshold": THRESHOLD},
        **{"checked": len(claims), "claims": claims},
    }
    assert check(SOURCE, []) == []


def test_with_the_phrase_reasoner_arithmetic_shows_as_links():
    claim = "Metformin was restarted at 0.85 g."
    (result,) = check(SOURCE, [claim], nlp=spacy_epr.load("base", reasoner="epr"))
    assert (result.label, result.explanation.reasoner) == (C, "epr")
    assert_whole(SOURCE, result)


@pytest.mark.parametrize("kind", ["released", "with only proofs"])
def test_every_pipeline_can_check(kind):
    nlp = spacy_epr.load(Path(__file__).parents[2] / "release" / "1" / "pipeline")
    if kind != "released":
        for name in ("phrase_chunker", "phrase_aligner", "epr_reasoner"):
            nlp.remove_pipe(name)
    source = "The town is small. The shop sells fresh bread."
    claims = ["The shop sells bread.", "The shop repairs old bicycles."]
    results = check(source, claims, nlp=nlp)
    assert [result.supported for result in results] == [True, False]
    assert_whole(source, results[1])


def test_a_pronoun_comes_with_its_antecedent(results):
    result = results["Levofloxacin was switched to doxycycline."]
    assert [passage.text[:12] for passage in result.evidence] == ["Levofloxacin", "It was switc"]


def test_the_working_is_a_step(results):
    step = results["Metformin was restarted at 0.85 g."].explanation.links[-1].step
    assert step.working == "“500 mg” (0.5 grams) excludes “0.85 g”"


def test_unsupported_words_are_named(results):
    (words,) = results["Levofloxacin was started in Lisbon."].unsupported
    assert words.text in ("Lisbon", "in Lisbon")
    assert [words.text for words in results["Metformin was restarted at 0.85 g."].unsupported] == [
        "0.85 g"
    ]
    assert results["Oxygen saturation improved."].unsupported == ()


def test_no_evidence(results):
    record = results["Penguins swim quickly."].to_dict()
    assert (record["premise"], record["evidence"]) == ("", [])
    assert {link["premise"] for link in record["links"]} == {None}
    assert record["unsupported"]


def test_a_source_supports_its_own_sentences(nlp):
    for claims in (SOURCE, " ".join(SOURCE.split("The following")[0].split())):
        results = check(SOURCE, claims, nlp=nlp)
        assert [result.claim for result in results if not result.supported] == []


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
        ({"price": 5}, ["It rains."], InputError, "passage 'price' is not a string.*json.dumps"),
        (["a" * 600_000] * 2, ["It rains."], TooLongError, "1,000,000"),
        ("It rains.", "# Summary", InputError, "only headings"),
        ("It rains.", "[^1]", InputError, "no words, but for marks"),
        ("It rains.", "It is. " * (inputs.MAX_CLAIMS + 1), TooLongError, "too many claims"),
        ("It rains.", ["a" * 600_000] * 2, TooLongError, "the answer is too long"),
        ("It rains.", ["It rains."] * (inputs.MAX_CLAIMS + 1), TooLongError, "too many claims"),
    ],
    ids=range(13),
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
@pytest.mark.xfail(strict=True, reason="the head, like its encoder, takes these for contradictions")
def test_a_negation_about_something_else_is_no_contradiction(nlp, source, claim):
    (result,) = check(source, [claim], nlp=nlp)
    assert result.label != C


def test_a_source_in_another_script_costs_no_claim(nlp):
    source = f"The sign on the door reads “{'กขคงจฉชซฌญ' * 260}”.\n\nThe shop sells bread."
    sign, bread = check(source, ["There is a sign on the door.", "The shop sells bread."], nlp=nlp)
    assert sign.evidence and bread.supported


PLANS = """# Standard plan

It costs $5 a month. Refunds take 30 days.

# Enterprise plan

It costs $50 a month. Phone support is included. Refunds take 90 days."""


@pytest.mark.parametrize(
    ("answer", "question"),
    [
        ("Phone support is included in the price.", "What do I get on the Standard plan?"),
        ("Standard plan: $5 a month. Refunds take 90 days.", None),
    ],
)
def test_a_claim_is_about_the_section_that_its_question_or_label_names(answer, question):
    assert check(PLANS, answer, question=question)[-1].label != E
