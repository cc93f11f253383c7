import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr.evidence.documents.sentences import split_claims, split_source


def passages(text, most=600):
    return [text[p.start : p.end] for p in split_source(text, lambda part: len(part) <= most)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Ames met J. R. Holt at 5 p.m. on Monday.", "They left."],
        ["It went to Acme Ltd.", "The fee is £2.4 million, i.e. too much."],
        ["He left.", '"Who came?" she asked.', "Nobody did."],
        ["Latency is 9 ms.", "iOS is slower."],
        ["The bridge, which was built long ago and often mended,\r\nWill close\r\nin May."],
    ],
)
def test_sentences(sentences):
    assert passages(" ".join(sentences)) == sentences


def test_layout_parts_lines_that_have_no_full_stop():
    text = "\ufeff# Plan\nReview\nDose: 5 mg\n\n- stop aspirin\n2. walk daily\n4.1 The fee is due."
    assert passages(text) == [
        *("Plan", "Review", "Dose: 5 mg", "stop aspirin", "walk daily", "The fee is due."),
    ]


def test_claims_are_sentences_and_lines():
    text = "# Summary\r\n1. It rose. It fell\r\n- 3 men left\n\n2.5 million came\n---\n"
    assert split_claims(text) == ["It rose.", "It fell", "3 men left", "2.5 million came"]


@given(st.lists(st.sampled_from(["cat", "Dog", "x" * 30, ". ", ", ", " ", "\n", "\r\n", '"', "é"])))
def test_no_word_is_lost_and_every_passage_fits(pieces):
    text = "".join(pieces)
    found = passages(text, most=20)
    assert all(0 < len(part) <= 20 for part in found)
    assert list(filter(str.isalnum, "".join(found))) == list(filter(str.isalnum, text))
