import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest

from spacy_epr import InputError
from spacy_epr.models.encoders import exports
from spacy_epr.models.encoders.classifier import Classifier
from spacy_epr.models.encoders.hub import CROSS_ENCODER
from spacy_epr.models.encoders.runtimes import OnnxRuntime


@pytest.fixture(scope="module")
def model():
    return Classifier(CROSS_ENCODER, None)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Counts the exports into an empty cache."""
    monkeypatch.setenv("EPR_CACHE", str(tmp_path / "cache"))
    build, built = exports._graph_bytes, []
    monkeypatch.setattr(exports, "_graph_bytes", lambda model: built.append(1) or build(model))
    return built


def logits(model):
    return OnnxRuntime(model).run(np.array([[1, 50, 2]]), ())[0].tolist()


def test_an_interrupted_or_doubled_export_leaves_a_whole_file(model, builds, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(exports, "_graph_bytes", interrupt)
        exports.open_export(model)
    assert not list(exports.cache_folder().glob("*.onnx"))
    racers = [threading.Thread(target=exports.open_export, args=[model]) for _ in range(2)]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert len(logits(model)[0]) == 3
    assert len(builds) == 1


def test_a_truncated_export_is_made_again(model, builds):
    expected = logits(model)
    (export,) = exports.cache_folder().glob("*.onnx")
    for size in (export.stat().st_size // 2, 0):
        os.truncate(export, size)
        assert logits(model) == expected
    assert len(builds) == 3


def test_an_export_serves_a_copy_of_its_weights_and_no_others(model, builds, tmp_path):
    expected = logits(model)
    copy = shutil.copytree(model.folder, tmp_path / "copy", copy_function=shutil.copyfile)
    assert logits(Classifier(str(copy), None)) == expected
    assert len(builds) == 1
    with (copy / "model.safetensors").open("r+b") as weights:
        weights.seek(-4, os.SEEK_END)
        weights.write(np.float32(0.5).tobytes())
    logits(Classifier(str(copy), None))
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_names_the_setting(model, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EPR_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(InputError, match="EPR_CACHE"):
        exports.open_export(model)


def test_the_runtime_leaves_no_telemetry(nlp, tmp_path):
    from huggingface_hub.constants import HF_HOME

    # ONNX Runtime also holds back where it finds the variables of a CI service.
    environment = {"HOME": tmp_path, "HF_HOME": HF_HOME, "EPR_CACHE": exports.cache_folder()}
    environment |= {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    program = "import spacy_epr; spacy_epr.load()(('A dog runs.', 'A dog moves.'))"
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
