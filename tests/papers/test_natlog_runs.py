from pathlib import Path

import pytest
import spacy
import srsly
import torch
from spacy.training import Example
from spacy.util import load_model_from_config
from thinc.api import Adam, fix_random_seed
from transformers import AutoTokenizer, GPT2Config, GPT2Model

from spacy_epr.doc.pair import make_pair
from spacy_epr.logic.labels import Label
from spacy_epr.models.encoders.hub import model_folder
from spacy_epr.papers.experiments import carry_out, prepare
from spacy_epr.papers.runs import Settings, read_runs

ROOT = Path(__file__).parents[2]
PAIRS = [
    ("Some dogs ran.", "Some animals ran.", "entailment"),
    ("A child sang.", "A girl sang.", "neutral"),
    ("No birds swam.", "No crows swam.", "entailment"),
    ("The man is asleep.", "The man is awake.", "contradiction"),
]


@pytest.fixture(scope="module")
def small_gpt2(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gpt2")
    torch.manual_seed(0)
    GPT2Model(GPT2Config(n_embd=16, n_layer=1, n_head=2)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(model_folder("distilbert/distilgpt2")).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    return lambda *only, **settings: read_runs(
        Path("configs/natlog-runs.yml"), Settings(seeds=[0], **settings), only
    )


def test_every_run_is_distinct_and_has_a_row(runs):
    tables = srsly.read_yaml("configs/natlog-tables.yml")["tables"]
    rows = [(row, table) for table in tables for row in table["rows"]]
    assert {row["run"] for row, _ in rows if "run" in row} == {run.name for run in runs()}
    assert all(len(r["published"]) == len(t["columns"]) for r, t in rows if "published" in r)
    assert len({run.setup(1) for run in runs()}) == len(runs())


@pytest.mark.parametrize(
    "name", ["no-knowledge", "classifier", "systematicity-classifier-polarity"]
)
def test_a_model_fits_a_few_pairs_and_is_the_same_once_reloaded(
    runs, english, small_gpt2, tmp_path, name
):
    fix_random_seed(0)
    [run] = runs(name, encoder=small_gpt2)
    nlp = load_model_from_config(run.config, auto_fill=True)
    docs = [make_pair(english(premise), english(hypothesis)) for premise, hypothesis, _ in PAIRS]
    examples = [Example(doc, doc.copy()) for doc in docs]
    for example, (*_, gold) in zip(examples, PAIRS, strict=True):
        example.reference.cats = {label.value: float(label == gold) for label in Label}
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.005, use_averages=False))
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)

    nlp.to_disk(tmp_path)
    before, after = ([one(doc.copy()).cats for doc in docs] for one in (nlp, spacy.load(tmp_path)))
    assert [max(cats, key=cats.get) for cats in before] == [gold for *_, gold in PAIRS]
    assert after == before


def test_a_run_goes_from_generated_pairs_to_its_record(runs, small_gpt2, tmp_path):
    folders = {name: tmp_path / name for name in ("data", "shards", "output", "metrics")}
    changes = {"vars.knowledge_driven": False}
    [run] = runs("systematicity", encoder=small_gpt2, limit=8, changes=changes, **folders)
    [(job, failure)] = carry_out([prepare(run)])
    assert failure is None
    scores = srsly.read_json(job.metrics)["scores"]
    assert scores["systematicity_test_adverb"]["pairs"] == 8
    assert scores["revision_end"]["answer_only"] == 100
    assert scores["by_answer_end"]["sum"] > scores["by_knowledge_end"]["sum"] == 0
