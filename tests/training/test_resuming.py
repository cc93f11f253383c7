import io

import numpy
import pytest
import spacy
import torch
from filelock import FileLock
from spacy.training import Example
from thinc.api import Config, PyTorchWrapper, Softmax, chain, list2ragged, reduce_mean

from spacy_epr import InputError
from spacy_epr.training.resuming import train_pipeline

CONFIG = """
[nlp]
lang = "en"
pipeline = ["textcat"]
[components]
[components.textcat]
factory = "textcat"
[components.textcat.model]
@architectures = "loop_test.model"
[corpora]
[corpora.train]
@readers = "loop_test.corpus"
size = 12
[corpora.dev]
@readers = "loop_test.corpus"
size = 4
[training]
seed = 3
gpu_allocator = null
dropout = 0.2
max_epochs = -1
max_steps = 7
eval_frequency = 2
[training.before_update]
@callbacks = "loop_test.watch"
[training.batcher]
@batchers = "spacy.batch_by_sequence.v1"
size = 5
get_length = null
[training.optimizer]
@optimizers = "Adam.v1"
use_averages = false
[training.optimizer.learn_rate]
@schedules = "warmup_linear.v1"
initial_rate = 0.05
warmup_steps = 2
total_steps = 7
"""


class Watcher:
    def __init__(self):
        self.steps, self.stop_at = [], None

    def __call__(self, nlp, position):
        if position["step"] == self.stop_at:
            self.stop_at = None
            raise KeyboardInterrupt
        self.steps.append(position["step"])


@spacy.registry.architectures("loop_test.model")
def thinc_and_torch_layers():
    embed = spacy.registry.architectures.get("spacy.MultiHashEmbed.v2")(8, ["ORTH"], [20], False)
    hidden = PyTorchWrapper(torch.nn.Sequential(torch.nn.Linear(8, 8), torch.nn.Dropout(0.3)))
    return chain(embed, list2ragged(), reduce_mean(), hidden, Softmax(2, 8))


@spacy.registry.readers("loop_test.corpus")
def numbers(size: int):
    def read(nlp):
        for n in range(size):
            cats = {"odd": n % 2, "even": 1 - n % 2}
            yield Example.from_dict(nlp.make_doc(f"number {n}"), {"cats": cats})

    return read


@pytest.fixture
def watcher():
    watcher = Watcher()
    spacy.registry.callbacks.register("loop_test.watch", func=lambda: watcher)
    return watcher


def train(folder, overrides=None, **options):
    config = Config().from_str(CONFIG, interpolate=False, overrides=overrides or {})
    return train_pipeline(config, folder, stdout=io.StringIO(), **options)


def prediction(model):
    return spacy.load(model)("number 5").cats["odd"]


@pytest.mark.parametrize("max_epochs", [-1, 3])
def test_a_resumed_run_equals_an_unbroken_one(tmp_path, watcher, max_epochs):
    overrides = {"training.max_epochs": max_epochs}
    train(tmp_path / "unbroken", overrides)
    watcher.steps, watcher.stop_at = [], 5
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", overrides)
    assert not (tmp_path / "broken/model-best").exists()
    train(tmp_path / "broken", overrides)
    assert watcher.steps == [0, 1, 2, 3, 4, 4, 5, 6]
    numpy.testing.assert_equal(
        prediction(tmp_path / "broken/model-last"), prediction(tmp_path / "unbroken/model-last")
    )
    assert not (tmp_path / "broken/checkpoints").exists()


def test_a_finished_model_is_replaced_only_when_asked_and_only_by_a_finished_one(tmp_path, watcher):
    best = train(tmp_path)
    before = prediction(best)
    assert train(tmp_path) == best
    assert len(watcher.steps) == 7
    for change in ({"overrides": {"training.seed": 4}}, {"data_id": "other"}):
        with pytest.raises(InputError, match="holds a finished model"):
            train(tmp_path, **change)
    watcher.stop_at = 3
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, {"training.seed": 4}, overwrite=True)
    assert prediction(best) == before
    train(tmp_path, {"training.seed": 4}, overwrite=True)
    assert prediction(best) != before


def test_a_model_from_spacy_train_is_kept(tmp_path, watcher):
    (tmp_path / "model-best").mkdir()
    with pytest.raises(InputError, match="holds a finished model"):
        train(tmp_path)


def test_patience_stops_a_run_that_does_not_improve(tmp_path, watcher):
    train(tmp_path, {"training.patience": 2, "training.optimizer.learn_rate.initial_rate": 0.0})
    assert watcher.steps == [0, 1, 2, 3]


def test_two_processes_cannot_share_a_folder(tmp_path, watcher):
    with FileLock(tmp_path / ".lock"), pytest.raises(InputError, match="another process"):
        train(tmp_path)


def test_an_absent_gpu_is_named(tmp_path):
    with pytest.raises(InputError, match=r"GPU 99 is not available: .* set the GPU id to -1"):
        train(tmp_path, gpu_id=99)
