import pytest
import spacy
from spacy.tokens import DocBin

from spacy_epr import MissingComponentError


@pytest.fixture(scope="module")
def marker():
    return spacy.blank("en").add_pipe("polarity_marker")


def test_it_marks_any_parsed_doc(english, marker):
    doc = marker(english("Every dog barks. Exactly two cats sleep."))
    assert [token._.polarity for token in doc if token.is_alpha] == [
        *("up", "down", "up"),
        *("up", "up", "flat", "flat"),
    ]


def test_marks_survive_a_docbin(english, marker):
    packed = DocBin(docs=[marker(english("He owns no dog."))]).to_bytes()
    (doc,) = DocBin().from_bytes(packed).get_docs(english.vocab)
    assert doc[3]._.polarity == "down"


def test_scope_stays_on_its_own_side(nlp):
    doc = nlp(("He owns no dog", "cats sleep"))
    assert [token._.polarity for token in doc.spans["sides"][1]] == ["up", "up"]
    assert doc[3]._.polarity == "down"


def test_an_empty_doc_passes(english, marker):
    assert len(marker(english("")).spans["polarity"]) == 0


def test_it_names_what_is_missing(english, marker):
    with pytest.raises(MissingComponentError, match="dependency parse"):
        marker(english.make_doc("No dog barks."))
    with pytest.raises(MissingComponentError, match="polarity_marker"):
        _ = english("No dog barks.")[0]._.polarity
