"""Chat answers against passages, through `check` and its default pipeline."""

import json
from types import SimpleNamespace

import pytest

import spacy_epr
from spacy_epr import check

PASSAGES = [
    "## Bus pass\nIt costs £20 a month. Dogs are not allowed.",
    "## Tram pass\nIt costs £35 a month. Top it up with `tram topup --card`.",
    "| Line | Night service |\n|---|---|\n| Red | ❌ |\n| Blue | ✅ |",
]
ANSWER = """Great question!

## Prices
- The **bus pass** costs £20 a month [1].
- The tram pass costs £35 a month [1].
- The bus pass costs £35
  a month [2].

The Red line has a night service.
"""


@pytest.fixture(scope="module")
def report():
    return check(PASSAGES, ANSWER)


def test_verdicts_and_offsets(report):
    assert [(r.skipped, r.supported) for r in report] == [
        *((True, True), (False, True), (False, True), (False, False), (False, False))
    ]
    assert (report[0].label, report.supported, report.headings[0].text) == (
        "neutral",
        False,
        "Prices",
    )
    for result in report:
        assert ANSWER[result.start : result.end] == result.claim
        for evidence in result.evidence:
            assert report.source[evidence.passage][evidence.start : evidence.end] == evidence.text
    assert "source" not in json.loads(json.dumps(report.to_dict()))


def test_evidence_names_its_place(report):
    assert (report[1].evidence[-1].passage, report[1].evidence[-1].heading) == (1, "Bus pass")
    assert "Red, Night service" in [each.field for each in report[4].evidence]


def test_a_wrong_citation_is_reported(report):
    assert [result.miscited for result in report[:3]] == [(), (), (1,)]
    (result,) = check(PASSAGES, "Dogs are not allowed [9].")
    assert result.notes == ("It cites passage 9, which does not exist.",)
    (result,) = check(["Dogs are banned.", "Dogs are not allowed."], "Dogs are not allowed [1].")
    assert result.miscited == ()
    (result,) = check(PASSAGES, "The bus pass costs £90 a month [1].")
    assert (result.supported, result.miscited) == (False, ())


@pytest.mark.parametrize(
    ("claim", "correction"),
    [
        ("Refunds arrive within **30 days**.", "Refunds arrive **within 14 days**."),
        ("Refunds arrive **within 30** days.", "Refunds arrive **within 14 days**."),
        ("Refunds arrive within about 30 days.", "Refunds arrive within 14 days."),
        ("**Refunds** arrive within *30* days.", "**Refunds** arrive *within 14 days*."),
    ],
)
def test_a_correction_keeps_its_markup_whole_and_doubles_no_word(claim, correction):
    (result,) = check("Refunds arrive within 14 days.", claim)
    assert result.correction == correction


def test_a_failed_assertion_names_the_faults(report):
    lines = str(report).splitlines()
    assert repr(report) == str(report)
    assert "The Red line has a night service." in str(report)
    assert "Miscited: The tram pass costs £35 a month [1]." in lines
    assert lines[-1].endswith("2 of 4 claims passed, 1 skipped.")
    with pytest.raises(AssertionError, match=lines[0][:30]):
        assert report.supported, report


def test_a_report_draws_itself(report):
    html = spacy_epr.render(report)
    assert html == report._repr_html_() and "<html" not in html
    assert all(
        text in html for text in ("Passage 3", "Great question!", "Prices", "Wrong citation")
    )
    other = spacy_epr.render(check(PASSAGES, "Dogs are not allowed."))
    assert other.split(' id="')[1][:9] != html.split(' id="')[1][:9]
    assert "<html" in spacy_epr.render(json.loads(json.dumps(report.to_dict())), page=True)


@pytest.mark.parametrize(
    ("answer", "missing"),
    [
        ("```sh\n$ tram topup --card\n```", None),
        ("```\ntram topup --card\ntram refund\n```", "tram refund"),
        ("Top it up with `tram topup --cash`.", "tram topup --cash"),
        ("Top it up with `tram top`.", "tram top"),
    ],
)
def test_code_must_occur_in_the_source(answer, missing):
    (result,) = check(PASSAGES, answer)
    assert result.supported == (missing is None)
    assert result.notes == (f"The source does not have this code: {missing}",) * bool(missing)


def test_a_fraction_of_a_cup_is_a_figure():
    source = "Add 1½ cups of flour."
    assert [check(source, f"Add {n} cups of flour.").supported for n in ("1/2", "1 1/2")] == [
        False,
        True,
    ]


def test_a_short_answer_is_judged_by_its_question():
    questions = ["How much is the bus pass?", "How much is the tram pass?"]
    assert [check(PASSAGES, "£20 a month.", each).supported for each in questions] == [True, False]


def test_a_pronoun_is_read_after_its_sentence_and_does_not_share_its_fault():
    source = "Ida Moe built the mill in 1990. She lives in Oslo. Eva Ek won a medal."
    assert not check(source, "Ida Moe built the mill. She won a medal.")[1].supported
    first, second = check(source, "Ida Moe built the mill in 1975. She lives in Oslo.")
    assert (first.supported, second.supported) == (False, True)
    assert first.correction == "Ida Moe built the mill in 1990."


def test_a_copied_line_is_no_copy_under_another_lead_in():
    source = "These are allowed:\n- small dogs on a lead\n\nCats are banned."
    assert check(source, source).supported
    assert not check(source, "These are not allowed:\n- small dogs on a lead").supported
    assert check("It is false that:\n- Cats are banned.", "Cats are banned.")[0].score < 0.5


def test_when_nothing_was_retrieved_only_a_refusal_passes(nlp):
    assert check([], "I could not find that.", nlp=nlp).supported
    assert check([], "Dogs are allowed.", nlp=nlp)[0].notes == (
        "Nothing in the source is about this.",
    )


def test_a_long_claim_loses_no_other(nlp):
    long = ", and ".join(["the bus pass costs £20 a month"] * 150)
    *parts, last = check(PASSAGES, f"{long}. Dogs are not allowed.", nlp=nlp)
    assert len(parts) > 5 and last.supported
    alone, last = check(PASSAGES, [long, "Dogs are not allowed."], nlp=nlp)
    assert not alone.supported and "too long" in alone.notes[0] and last.supported


def test_passages_as_retrievers_give_them(nlp, tmp_path):
    (tmp_path / "a.html").write_text("<h1>Pets</h1><p>Dogs are not allowed.</p>")
    given = [{"text": "Cats sleep."}, SimpleNamespace(page_content=""), tmp_path / "a.html"]
    report = check(given, answer="Dogs are not allowed.", nlp=nlp)
    evidence = report[0].evidence[-1]
    assert (evidence.passage, evidence.heading) == (3, "Pets")
    assert report.to_dict()["source"][3][evidence.start : evidence.end] == evidence.text
