import json

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_epr
from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.models.parser import PARSER, shared_parser
from spacy_epr.pipeline.judging import judge
from spacy_epr.scoring.faithfulness import links_imply_verdict

NET = ("Several men pull in a fishing net.", "One man holds the net.")
PAIRS = [
    NET,
    ("A girl in a red coat is feeding ducks at a pond.", "A child is feeding birds."),
    ("Two cyclists rest under a tree.", "Two cyclists rest under a tree after a long race."),
    ("Mara doesn't own a mammal.", "Mara doesn't own a dog."),
    ("It is.", "?!"),
]


def records(docs):
    return [doc._.explanation.to_dict() for doc in docs]


def outline(record):
    """What must not change when scores may differ in their last digits."""
    return record["label"], [(link["label"], link["hypothesis"]) for link in record["links"]]


def test_the_documented_interface(nlp):
    doc = nlp(NET)
    assert doc._.label == max(doc.cats, key=doc.cats.get) == "contradiction"
    assert sum(doc.cats.values()) == pytest.approx(1)
    assert [side.text for side in doc.spans["sides"]] == list(NET)
    men = doc.spans["phrases"][0]
    assert (men.text, men._.partner.text) == ("Several men", "One man")
    assert men._.label == "contradiction"
    assert men._.partner._.partner.text == men.text
    assert doc[1]._.polarity == "up"
    record = json.loads(json.dumps(doc._.explanation.to_dict()))
    assert Explanation.from_dict(record) == doc._.explanation
    assert record["links"][0] | {"scores": None} == {
        "premise": {"start": 0, "end": 11, "text": "Several men"},
        "hypothesis": {"start": 0, "end": 7, "text": "One man"},
        "label": "contradiction",
        "scores": None,
        "decisive": True,
    }


def test_verdicts(nlp):
    labels = [doc._.label for doc in nlp.pipe(PAIRS[:4])]
    assert labels == ["contradiction", "entailment", "neutral", "entailment"]


WORDS = ["A", "dog", "no", "runs", "isn't", "3", "if", ",", "<b>", "é", "犬", "🙂", "[SEP]", "\x1b"]
GAPS = [" ", " ", " ", "  ", "\n", "\t", "\u2029", "\xa0", ""]
texts = st.builds(
    lambda lead, rest: lead + "x " + "".join(word + gap for word, gap in rest),
    st.sampled_from(GAPS),
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), max_size=7),
)


@settings(max_examples=40)
@given(texts, texts)
def test_every_record_keeps_the_contract(nlp, premise, hypothesis):
    explanation = nlp((premise, hypothesis))._.explanation
    assert explanation.premise == premise.replace("\u2029", " ")
    assert explanation.hypothesis == hypothesis.replace("\u2029", " ")
    assert explanation.label == max(explanation.scores, key=explanation.scores.get)
    assert links_imply_verdict(explanation)
    for link in explanation.links:
        for side in ("premise", "hypothesis"):
            if phrase := getattr(link, side):
                assert getattr(explanation, side)[phrase.start : phrase.end] == phrase.text
            elif explanation.reasoner == "epr":
                assert link.label != "contradiction"


@pytest.mark.parametrize("text", ["No dog saw no dog.", "?!", "Never.", "It is not what it is."])
def test_identical_sentences_are_entailment(nlp, text):
    assert nlp((text, text))._.label == "entailment"


def test_white_space_changes_no_score(nlp):
    padded = nlp(("  Several  men pull\nin a fishing\xa0net. ", "\tOne man holds the net.\r\n"))
    assert padded.cats == pytest.approx(nlp(NET).cats, abs=1e-6)


def test_a_result_does_not_depend_on_its_batch(nlp):
    encoder = nlp.get_pipe("phrase_aligner").encoder
    encoder.attach(None)  # forgets what it has read
    together = [doc.cats for doc in nlp.pipe(PAIRS)]
    encoder.attach(None)
    for pair, cats in zip(PAIRS, together, strict=True):
        assert nlp(pair).cats == pytest.approx(cats, abs=1e-4)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "entailed"),
    [
        ("The nurse called the driver.", "The nurse was called by the driver.", False),
        ("The nurse called the driver.", "The driver was called by the nurse.", True),
        ("The lawyer stopped the athlete.", "The athlete stopped the lawyer.", False),
    ],
)
def test_roles_count(nlp, premise, hypothesis, entailed):
    assert (nlp((premise, hypothesis))._.label == "entailment") is entailed


@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_keeps_order_and_contexts(nlp, n_process):
    expected = records(nlp.pipe(PAIRS))
    nlp.get_pipe("phrase_aligner").encoder.attach(None)  # so that the workers run the model
    numbered = [(pair, number) for number, pair in enumerate(PAIRS)]
    docs, numbers = zip(
        *nlp.pipe(numbered, as_tuples=True, n_process=n_process, batch_size=2), strict=True
    )
    assert numbers == tuple(range(len(PAIRS)))
    assert list(map(outline, records(docs))) == list(map(outline, expected))


def test_a_default_docbin_keeps_everything(nlp):
    docs = list(nlp.pipe(PAIRS))
    stored = DocBin().from_bytes(DocBin(docs=docs).to_bytes())
    restored = list(stored.get_docs(spacy.blank("en").vocab))
    assert records(restored) == records(docs)
    assert restored[0].spans["phrases"][0]._.partner.text == "One man"
    assert [t._.polarity for t in restored[3]] == [t._.polarity for t in docs[3]]


def test_to_disk_and_spacy_load(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert records(spacy.load(tmp_path).pipe(PAIRS)) == records(nlp.pipe(PAIRS))


def test_load_settings():
    plain = spacy_epr.load(reasoner="epr", tuned=False)
    assert not plain.get_pipe("phrase_aligner").encoder.tuned
    assert plain(PAIRS[3])._.explanation.reasoner == "epr"
    assert plain(NET)._.label == "contradiction"


def test_judging_keeps_no_strings_and_goes_on_past_a_bad_pair(nlp):
    pairs = [("A zorblat quuxed.", "A zorblat slept."), ("", "x"), NET]
    first, error, last = judge(nlp, pairs)
    assert (first.premise, str(error), last.label) == (
        pairs[0][0],
        "premise is empty",
        "contradiction",
    )
    assert "zorblat" not in nlp.vocab.strings
    assert "zorblat" not in shared_parser(PARSER).vocab.strings
    assert nlp(pairs[0])._.explanation.label == first.label


def test_a_withdrawn_proof_relabels_its_spans():
    doc = spacy_epr.load(reasoner="natlog", strict=True)(("No", "Yes"))
    relations = [link.step.relation for link in doc._.explanation.links]
    assert doc._.label == "neutral"
    assert [span.label_ for span in doc.spans["steps"]] == relations == ["independence"]
