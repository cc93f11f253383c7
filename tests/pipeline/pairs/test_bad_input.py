import pytest
import spacy

import spacy_epr
from spacy_epr import InputError, MissingComponentError, MissingModelError
from spacy_epr.pipeline.pairs.pair_language import blank_pair_pipeline


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        (("", "A dog."), "premise is empty"),
        (("A dog.", " \n\u2029"), "hypothesis is blank"),
        (("A dog.", "\u200b"), "hypothesis is blank"),
        ((None, "A dog."), "premise is not a string: got NoneType"),
        (("A dog.", b"A cat."), "hypothesis is not a string: got bytes"),
        (("A \ud800 dog.", "A dog."), "premise is not encodable"),
        ("A dog.", "lone string"),
        ("ab", "lone string"),
        (b"ab", "got bytes"),
        (("a", "b", "c"), "3 item"),
        ({"premise": "a", "hypothesis": "b"}, "got dict"),
        (("A dog.", "dog " * 600), "hypothesis is too long.*512.*epr check"),
        (("x" * 5_000_000, "A dog."), "premise is too long.*10,000.*epr check"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_pair_names_its_side_and_cause(nlp, pair, message):
    with pytest.raises(InputError, match=message):
        nlp(pair)
    with pytest.raises(InputError, match=message):
        list(nlp.pipe([pair]))
    with pytest.raises(InputError, match=message):
        list(nlp.pipe([(pair, 1)], as_tuples=True))


def test_workers_do_not_disguise_the_error(nlp):
    with pytest.raises(InputError, match="hypothesis is empty"):
        list(nlp.pipe([("A dog.", "")], n_process=2))


@pytest.mark.parametrize(
    ("present", "missing"),
    [
        (["phrase_chunker"], "pair_parser"),
        (["phrase_aligner"], "phrase_chunker"),
        (["pair_parser", "phrase_chunker", "epr_reasoner"], "phrase_aligner"),
        (["verdict"], "epr_reasoner"),
    ],
)
def test_a_component_names_the_one_that_is_missing(nlp, present, missing):
    with pytest.raises(MissingComponentError, match=missing):
        nlp(("A dog runs.", "A cat runs."), disable=set(nlp.pipe_names) - set(present))


def test_a_missing_parser_names_the_command():
    nlp = blank_pair_pipeline()
    nlp.add_pipe("pair_parser", config={"parser": "en_core_web_absent"})
    with pytest.raises(MissingModelError, match="python -m spacy download en_core_web_absent"):
        nlp(("A dog.", "A cat."))


def test_load_refuses_what_is_not_our_pipeline(tmp_path):
    with pytest.raises(MissingModelError, match="no trained pipeline"):
        spacy_epr.load(tmp_path)
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="not a spacy-epr pipeline"):
        spacy_epr.load(tmp_path)
    with pytest.raises(InputError, match="auto, epr or natlog"):
        spacy_epr.load(reasoner="both")
