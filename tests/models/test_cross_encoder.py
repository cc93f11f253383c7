import json
import threading

import numpy as np
import onnxruntime
import pytest
import torch
from safetensors.numpy import load_file

from spacy_epr import InputError, MissingModelError, TooLongError
from spacy_epr.models.encoders import runtimes
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.deberta_graph import build_graph
from spacy_epr.models.encoders.hub import CROSS_ENCODER, model_folder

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
    graph = build_graph(config, load_file(folder / "model.safetensors"), int8=False)
    runtime = runtimes.OnnxRuntime(folder)
    runtime.session = onnxruntime.InferenceSession(graph.SerializeToString())
    for shape in ((2, 9), (1, 300)):
        ids = np.random.default_rng(0).integers(10, 20000, shape)
        logits, states = runtime.run(ids, plain.layers)
        expected_logits, expected_states = plain.runtime.run(ids, plain.layers)
        np.testing.assert_allclose(logits, expected_logits, atol=1e-3)
        np.testing.assert_allclose(states, expected_states, atol=5e-3)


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


def test_an_interrupted_or_doubled_export_leaves_a_whole_file(tmp_path, monkeypatch):
    monkeypatch.setenv("EPR_CACHE", str(tmp_path))
    folder, build, builds = model_folder(CROSS_ENCODER), runtimes._graph_bytes, []

    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(runtimes, "_graph_bytes", interrupt)
    with pytest.raises(KeyboardInterrupt):
        runtimes.exported_graph(folder)
    assert not list(tmp_path.glob("*.onnx"))

    monkeypatch.setattr(runtimes, "_graph_bytes", lambda f: builds.append(f) or build(f))
    racers = [threading.Thread(target=runtimes.exported_graph, args=[folder]) for _ in range(2)]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert len(builds) == 1
    logits, _ = runtimes.OnnxRuntime(folder).run(np.array([[1, 50, 2]]), ())
    assert logits.shape == (1, 3)


def test_a_cache_that_cannot_be_written_names_the_setting(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EPR_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(InputError, match="EPR_CACHE"):
        runtimes.exported_graph(model_folder(CROSS_ENCODER))


def test_offline_a_downloaded_model_opens_and_another_names_its_command(monkeypatch):
    folder = model_folder(CROSS_ENCODER)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert model_folder(CROSS_ENCODER) == folder
    with pytest.raises(MissingModelError, match="hf download example/absent --revision abc"):
        model_folder("example/absent", "abc")


def test_position_rows_are_those_of_transformers():
    from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

    expected = (make_log_bucket_position(torch.arange(-511, 512), 256, 512) + 256).clamp(0, 511)
    assert runtimes.position_rows(256, 512)[1:-1].tolist() == expected.long().tolist()
