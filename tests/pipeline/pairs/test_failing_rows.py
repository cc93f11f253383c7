import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_epr
from spacy_epr import InputError, TooLongError
from spacy_epr.pipeline.judging import judge
from spacy_epr.scoring.faithfulness import links_imply_verdict

PAIRS = [(f"A {word} dog runs.", "A dog runs.") for word in ("big", "cursed", "red", "old")]
SENTENCES = [
    "The trip takes 5 minutes.",
    "At least six kids paid $2.5 million in April 2021, twice a week.",
    "No dog weighs more than fifteen kilograms, except on Friday at 6:30 pm.",
    "Prices rose from 3% to a third of the total, if nobody lies.",
]
# Letters that change case oddly, digits of other scripts, marks, joiners and rare spaces.
TWINS = {
    "i": "İı",
    "s": "ſß",
    "k": "K",
    "f": "ﬁ",
    "5": "٥５⁵½",
    "2": "²२Ⅱ",
    " ": "\xa0\u2003\n\x1c",
}
ODD = "\u0301\u200d\u202e\ufeff\x00\x85ǅΣŉ😀𝟗\U000e0041"


@st.composite
def odd_sentences(draw):
    characters = list(draw(st.sampled_from(SENTENCES)))
    for _ in range(draw(st.integers(1, 6))):
        place = draw(st.integers(0, len(characters) - 1))
        twins = TWINS.get(characters[place])
        anything = st.sampled_from(ODD) | st.characters(codec="utf-8")
        characters[place] = draw(st.sampled_from(twins) if twins else anything)
    return draw(st.sampled_from([str, str.upper, str.title]))("".join(characters))


@settings(max_examples=200)
@given(odd_sentences(), odd_sentences() | st.sampled_from(SENTENCES))
def test_odd_unicode_gets_a_whole_record(proving, nlp, premise, hypothesis):
    for pipeline in (nlp, proving):
        explanation = pipeline((premise, hypothesis))._.explanation
        assert links_imply_verdict(explanation)
        for link in explanation.links:
            for phrase, text in ((link.premise, premise), (link.hypothesis, hypothesis)):
                assert (
                    not phrase
                    or text.replace("\u2029", " ")[phrase.start : phrase.end] == phrase.text
                )


@given(odd_sentences(), odd_sentences())
def test_odd_unicode_can_be_checked(nlp, source, claim):
    (result,) = spacy_epr.check(source, [claim], nlp=nlp)
    assert all(source[each.start : each.end] == each.text for each in result.evidence)


@pytest.fixture(scope="module")
def proving():
    return spacy_epr.load(reasoner="natlog")


@pytest.mark.parametrize("unit", ["MİNUTES", "mınutes", "minuteſ"])
def test_a_unit_in_odd_case_is_still_read(nlp, unit):
    explanation = nlp((f"The trip takes 5 {unit}.", "The trip takes 6 minutes."))._.explanation
    assert (explanation.label, explanation.reasoner) == ("contradiction", "natlog")


def cursed(name, monkeypatch):
    """A pipeline whose component of this name raises on one of PAIRS."""
    nlp = spacy_epr.load()
    annotate = nlp.get_pipe(name).annotate

    def annotate_or_raise(docs):
        if any("cursed" in doc.text for doc in docs):
            raise ZeroDivisionError("cursed")
        annotate(docs)

    monkeypatch.setattr(nlp.get_pipe(name), "annotate", annotate_or_raise)
    return nlp


@pytest.mark.parametrize("name", ["pair_parser", "epr_reasoner", "natlog_reasoner", "verdict"])
def test_the_error_handler_gets_the_failing_pair_alone(name, monkeypatch):
    nlp, seen = cursed(name, monkeypatch), []
    with pytest.raises(ZeroDivisionError):
        list(nlp.pipe(PAIRS))
    assert [isinstance(each, InputError) for each in judge(nlp, PAIRS)] == [0, 1, 0, 0]
    nlp.set_error_handler(
        lambda name, _, docs, error: seen.append((name, [d[1].text for d in docs]))
    )
    piped = nlp.pipe(zip(PAIRS, range(4), strict=True), as_tuples=True)
    assert [(doc._.label, number) for doc, number in piped] == [
        ("entailment", n) for n in (0, 2, 3)
    ]
    assert seen == [(name, ["cursed"])]
    assert [isinstance(each, InputError) for each in judge(nlp, PAIRS)] == [0, 1, 0, 0]


def test_the_error_handler_gets_a_refused_pair():
    nlp, seen = spacy_epr.load(), []
    nlp.set_error_handler(
        lambda _, __, docs, error: seen.append((docs[0].user_data["pair"], str(error)))
    )
    assert len(list(nlp.pipe([PAIRS[0], ("", "A dog."), PAIRS[2]]))) == 2
    assert seen == [(("", "A dog."), "premise is empty")]


def test_a_pair_that_is_too_long_is_never_tokenized(nlp, monkeypatch):
    monkeypatch.setattr(nlp.tokenizer, "side_tokenizer", None)
    with pytest.raises(TooLongError):
        nlp(("A dog runs" + "!" * 9000, "A dog runs."))


def test_a_long_run_is_tokenized_in_parts_and_loses_nothing(nlp):
    text = "It isn't " + "ab!" * 700 + " so, is it?\u2029It is."
    doc = nlp.make_doc(text)
    assert (doc.text, doc[2].norm_) == (text, "not")
    assert max(map(len, doc)) <= 500
