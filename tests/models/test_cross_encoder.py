import json

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file

from spacy_epr import TooLongError
from spacy_epr.models.encoders import exports, runtimes
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.deberta_graph import build_graph
from spacy_epr.models.encoders.hub import BASE_CROSS_ENCODER, CROSS_ENCODER, model_folder
from spacy_epr.training.corpora.public_corpora import Split, read_split

PAIRS = [
    ("A dog runs in a field.", "An animal is outside."),
    ("A dog runs in a field.", "A cat sleeps on a sofa."),
    ("A dog runs in a field.", "A dog chases a red ball."),
]


def test_labels_are_in_our_order_and_tuning_keeps_them():
    tuned, plain = (shared_cross_encoder(tuned=flag).classify(PAIRS) for flag in (True, False))
    assert plain.argmax(axis=1).tolist() == [0, 1, 2]
    assert np.exp(tuned) == pytest.approx(np.exp(plain), abs=0.05)


def test_the_graph_in_float32_is_the_published_model():
    """300 tokens reach the logarithmic positions."""
    plain, folder = shared_cross_encoder(tuned=False), model_folder(CROSS_ENCODER)
    config = json.loads((folder / "config.json").read_text())
    graph = build_graph(config, load_file(folder / "model.safetensors").get, int8=False)
    runtime = runtimes.OnnxRuntime(plain.model)
    runtime.session = exports.Session(graph.SerializeToString())
    for shape in ((2, 9), (1, 300)):
        ids = np.random.default_rng(0).integers(10, 20000, shape)
        logits, states = runtime.run(ids, plain.layers)
        expected_logits, expected_states = plain.runtime.run(ids, plain.layers)
        np.testing.assert_allclose(logits, expected_logits, atol=1e-3)
        np.testing.assert_allclose(states, expected_states, atol=5e-3)


def test_the_wide_model_in_int8_stays_near_float32_on_real_pairs(data_dir):
    pairs = [row.pair for row in read_split(data_dir, Split.MNLI_TRAIN, 60)]
    # Another pair's hypothesis makes the model less sure, and so easier to move.
    pairs = [(premise, pairs[n - 1][1]) for n, (premise, _) in enumerate(pairs)] + pairs
    tuned, plain = (
        np.exp(shared_cross_encoder(BASE_CROSS_ENCODER, tuned=flag).classify(pairs))
        for flag in (True, False)
    )
    assert np.abs(tuned - plain).sum(axis=1).mean() / 2 < 0.008


def test_a_sequence_gets_the_same_numbers_alone_as_in_a_batch():
    runtime = shared_cross_encoder().runtime
    ids = np.random.default_rng(0).integers(10, 20000, (7, 23))
    together, _ = runtime.run(ids, ())
    alone = np.vstack([runtime.run(row[None], ())[0] for row in ids])
    np.testing.assert_allclose(together, alone, atol=1e-5)


def test_the_limit_is_exact_and_nothing_is_truncated():
    encoder = shared_cross_encoder()
    encoder.check_length("dog " * 508, "cat")
    with pytest.raises(TooLongError, match=r"premise is too long.* 513 word pieces"):
        encoder.classify([("dog " * 509, "cat")])


def test_a_special_token_in_a_sentence_is_text():
    encoder = shared_cross_encoder()
    assert encoder.count_pieces("a [SEP] b", "c") == encoder.count_pieces("a [sep] b", "c") > 8


def test_position_rows_are_those_of_transformers():
    from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

    expected = (make_log_bucket_position(torch.arange(-511, 512), 256, 512) + 256).clamp(0, 511)
    assert runtimes.position_rows(256, 512)[1:-1].tolist() == expected.long().tolist()


def test_a_pass_that_runs_beside_the_parser_gives_the_same_scores(nlp):
    pairs = [("A ferry crosses the bay.", "A boat is moving."), ("It snows.", "It is hot.")]
    threads, scores = torch.get_num_threads(), []
    for count in (1, 2):
        nlp.get_pipe("phrase_aligner").encoder.attach(None)
        torch.set_num_threads(count)
        scores.append([doc.cats for doc in nlp.pipe(pairs)])
    torch.set_num_threads(threads)
    assert scores[0] == [pytest.approx(each, abs=1e-6) for each in scores[1]]
