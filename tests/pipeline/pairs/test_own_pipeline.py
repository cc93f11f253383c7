import subprocess
import sys

import pytest
import spacy
from spacy.training import Example

import spacy_epr
from spacy_epr.logic.labels import Label
from spacy_epr.pipeline.loading import DEFAULT
from spacy_epr.pipeline.pairs.pair_language import blank_pair_pipeline

PAIR = ("Several men  don't pull in a net. ", "One man holds\u2029the net.")


def parse(span):
    return [(t.text, t.tag_, t.dep_, t.lemma_, str(t.morph), t.head.i - t.i) for t in span]


def test_each_side_gets_the_parse_that_it_would_get_alone(nlp, english):
    pair = ("The men don't pull in nets. They can't.", "Holding it")
    doc = nlp(pair)
    for side, text in zip(doc.spans["sides"], pair, strict=True):
        assert parse(side) == parse(english(text))


@pytest.mark.parametrize("sourced", [True, False])
def test_components_join_a_users_pipeline(nlp, english, sourced):
    own = spacy.blank("en", vocab=english.vocab)
    for name in ("phrase_chunker", "phrase_aligner"):
        own.add_pipe(name, source=nlp if sourced else None)
    own.add_pipe("epr_reasoner", source=nlp)
    own.add_pipe("verdict")
    doc = own(spacy_epr.make_pair(english("A dog runs."), english("A cat sleeps.")))
    assert doc._.label == "contradiction"
    if sourced:
        assert doc.cats == pytest.approx(nlp(("A dog runs.", "A cat sleeps.")).cats, abs=1e-4)


def test_make_pair_keeps_text_and_parses(english):
    first, second = map(english, PAIR)
    doc = spacy_epr.make_pair(first, second)
    premise, hypothesis = doc.spans["sides"]
    assert (premise.text_with_ws, hypothesis.text) == (PAIR[0], "One man holds the net.")
    assert parse(premise) == parse(first)
    assert [t.dep_ for t in hypothesis] == [t.dep_ for t in second]
    with pytest.raises(spacy_epr.InputError, match="hypothesis is empty"):
        spacy_epr.make_pair(first, english(""))


def test_the_reasoner_overfits_saves_and_reloads(tmp_path):
    spacy.util.fix_random_seed(0)
    nlp = blank_pair_pipeline()
    front = ["pair_parser", "phrase_chunker", "phrase_aligner"]
    for name in (*front, "epr_reasoner", "verdict"):
        nlp.add_pipe(name)
    # All three labels are wrong, so only training can produce them.
    labels = {
        ("A dog runs.", "An animal moves."): "contradiction",
        ("A man sleeps.", "A woman dances."): "neutral",
        ("A child plays.", "A child plays at school."): "entailment",
    }
    examples = []
    for pair, label in labels.items():
        predicted = nlp(pair, disable=["epr_reasoner", "verdict"])
        reference = predicted.copy()
        reference.cats = {each.value: float(each == label) for each in Label}
        examples.append(Example(predicted, reference))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.001  # At 0.003 it overshoots.
    for _ in range(200):
        nlp.update(examples, sgd=optimizer)
    scores = nlp.evaluate(examples)
    assert scores["nli_accuracy"] == scores["cats_score"] == 1
    nlp.to_disk(tmp_path)
    assert [doc._.label for doc in spacy.load(tmp_path).pipe(labels)] == list(labels.values())


def test_entry_points_suffice_and_burden_nobody():
    """spacy-transformers imports transformers through its own entry point, so that is set aside."""
    script = f"""
import importlib.metadata, sys, spacy
before = set(sys.modules)
for entry in importlib.metadata.entry_points(group="spacy_factories"):
    if entry.module.startswith("spacy_epr"):
        entry.load()
added = {{name.partition(".")[0] for name in set(sys.modules) - before}}
heavy = {{"transformers", "sentence_transformers", "onnx", "onnxruntime", "pint", "nltk", "scipy"}}
assert not added & heavy, added & heavy
assert not spacy.tokens.Doc.has_extension("label")
print(spacy.load({str(DEFAULT)!r})(("A dog runs.", "An animal moves."))._.label)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.strip() == "entailment", result.stderr
