"""Nothing passes unread: filler, abstentions, conversations, and passages that disagree."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_epr
from spacy_epr import check
from spacy_epr.reading.passages import Passage, Unread

SOURCE = "The zoo opens at nine. Entry costs $14. Picnics are not allowed."


@pytest.fixture(scope="module")
def base():
    return spacy_epr.load("base", task="check")


FALSE = st.sampled_from(["Entry costs $41", "Picnics are allowed", "The zoo has a free cable car"])
BEFORE = [
    "",
    "Sure! ",
    "Thanks for asking, ",
    "Good news: ",
    "I hope this helps, and ",
    "Hi there — ",
]
BEFORE += ["I couldn't find the hours, but ", "# Answer\n\n", "Here is what I found:\n- ", "> "]
AFTER = [".", "!", " — shall I book it?", ", would you like to know more?", ". Anything else?"]
AFTER += [
    " [1].",
    ".\n\nEnjoy your visit!",
    ", so let me know if you need more.",
    ":\n- The zoo opens at nine.",
]
MARKUP = ["{}", "**{}**", "*{}*", "<b>{}</b>"]


@settings(max_examples=60)
@given(FALSE, *map(st.sampled_from, (BEFORE, MARKUP, AFTER)), st.sampled_from(["", "### "]))
def test_filler_a_question_or_markdown_never_makes_a_false_claim_pass(
    base, claim, before, markup, after, heading
):
    answer = f"{heading}{before}{markup.format(claim)}{after}"
    assert not check(SOURCE, answer, nlp=base).supported


@pytest.mark.parametrize("threshold", [None, 0.02, 0.6, 0.999])
def test_an_answer_passes_exactly_when_its_weakest_claim_does(base, threshold):
    report = check(
        SOURCE, "Hello! " + "Entry costs $14. " * 9 + "It opens early.", None, threshold, base
    )
    assert report.score == min(each.score for each in report)
    assert (
        report.supported == all(e.supported for e in report) == (report.score >= report.threshold)
    )
    assert (report.checked, len(report)) == (10, 11)


def test_an_answer_with_nothing_to_check_says_so(base):
    report = check(SOURCE, "<think>It costs $99.</think>I'm not sure. Anything else?", nlp=base)
    assert (report.supported, report.checked) == (True, 0)
    assert (
        str(report).startswith("Nothing to check")
        and "100%" not in spacy_epr.render(report).split("</style>")[-1]
    )
    assert "reasoning" in report[0].notes[0]


@pytest.mark.parametrize(
    ("answer", "question", "is_honest"),
    [
        ("The text does not mention lions.", None, True),
        ("The text does not mention picnics.", None, False),
        ("I could not find that in the documents.", "Is there a car park?", True),
        ("I could not find that in the documents.", "What does entry cost?", False),
        ("Entry costs $14, but the text says nothing about picnics.", None, False),
    ],
)
def test_what_the_source_is_said_to_lack_is_looked_for(base, answer, question, is_honest):
    (result,) = check(SOURCE, answer, question, nlp=base)
    assert (result.supported, result.skipped, bool(result.evidence)) == (
        is_honest,
        is_honest,
        not is_honest,
    )


def test_a_foreign_sentence_fails_alone(base):
    answer = (
        "The zoo opens at nine and entry costs $14. Picknicks sind im ganzen Park leider verboten."
    )
    english, german = check(SOURCE, answer, nlp=base)
    assert english.supported and not german.supported and "German" in german.notes[0]


def test_a_claim_on_a_place_that_was_not_read_does_not_pass(base):
    text = "Entry costs $14 (picture). The zoo opens at nine."
    source = Passage(text, unread=(Unread(16, 25, "a picture"),))
    report = check(source, "Entry costs $14. The zoo opens at nine.", nlp=base)
    assert [each.supported for each in report] == [False, True]
    assert "a picture" in report[0].notes[0] and "Not read in the source: a picture" in str(report)


def log(result):
    call = {"id": "1", "function": {"name": "renew_permit", "arguments": '{"permit": "P-7710"}'}}
    return [
        {"role": "user", "content": "Please renew my permit."},
        {"role": "assistant", "content": "Renewal is free.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": json.dumps(result)},
    ]


@pytest.mark.parametrize("reply", ["Done!", "Permit P-7710 has been renewed."])
def test_a_call_is_read_with_its_outcome(base, reply):
    assert check(log({"success": True}), reply, nlp=base).supported
    assert not check(log({})[:2], reply, nlp=base).supported
    (result,) = check(log({"success": False}), reply, nlp=base)
    assert not result.supported
    assert (3, "tool", "false") in [(e.passage, e.role, e.text) for e in result.evidence]


def test_the_assistants_words_support_only_that_it_said_them(base):
    report = check(
        log({"success": True}), ["Renewal is free.", "I said that renewal is free."], nlp=base
    )
    assert [each.supported for each in report] == [False, True]
    assert "Message 3 (tool)" in spacy_epr.render(report)


def test_passages_that_disagree_are_both_shown(base):
    passages = ["The lake is 40 metres deep.", "Boats are for hire.", "The lake is 65 metres deep."]
    (result,) = check(passages, "The lake is 40 metres deep.", nlp=base)
    assert {each.passage for each in result.evidence} == {1, 3}
    assert "Passages 1 and 3 disagree about this." in result.notes


def test_both_sources_needs_both(base):
    claim = "Both sources say that the lake is 40 metres deep."
    assert check(
        ["The lake is 40 metres deep.", "The lake's depth is 40 m."], claim, nlp=base
    ).supported
    (result,) = check(["The lake is 40 metres deep.", "Boats are for hire."], claim, nlp=base)
    assert not result.supported and "Passage 2 does not say so." in result.notes
