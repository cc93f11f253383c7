import gc
import gzip
import json
import runpy
from pathlib import Path

import pytest
import spacy
import srsly
import typer
from typer.testing import CliRunner

from spacy_epr import InputError
from spacy_epr.models.encoders.hub import MINILM
from spacy_epr.models.encoders.sentence_encoder import shared_sentence_encoder
from spacy_epr.papers.runs import Settings, read_runs
from spacy_epr.papers.thesis.thesis_scores import measure_annotations
from spacy_epr.pipeline.pairs.epr_reasoner import EprReasoner
from spacy_epr.scoring.phrase_scores import Category

ROOT = Path(__file__).parents[2]
THESIS = Path("configs/thesis-runs.yml")
ROWS = [
    ("A dog runs in the park.", "An animal is running.", "entailment"),
    ("A dog runs in the park.", "A cat sleeps.", "contradiction"),
    ("A man cooks.", "A man cooks for his friends.", "neutral"),
    ("A man cooks.", "Nobody agreed on this one.", "-"),
    ("word " * 300, "This premise is too long.", "neutral"),
    ("A man cooks.", " ", "neutral"),
]


@pytest.fixture(autouse=True)
def in_the_project(monkeypatch):
    monkeypatch.chdir(ROOT)
    yield
    shared_sentence_encoder(MINILM).attach(None)


@pytest.fixture
def experiments(tmp_path):
    (tmp_path / "data/snli").mkdir(parents=True)
    keys = ("sentence1", "sentence2", "gold_label")
    text = "".join(json.dumps(dict(zip(keys, row, strict=True))) + "\n" for row in ROWS)
    for split in ("train", "dev", "test"):
        (tmp_path / f"data/snli/snli_1.0_{split}.jsonl.gz").write_bytes(
            gzip.compress(text.encode())
        )
    (tmp_path / "data/phrases").mkdir()
    blank = {category.value: "" for category in Category}
    annotated = [blank | {"snli_id": 0, "UP": "in the park"}, blank | {"snli_id": 2}]
    srsly.write_jsonl(tmp_path / "data/phrases/annotator1_snli.jsonl", annotated)
    app = typer.Typer()
    app.command()(runpy.run_path(str(ROOT / "scripts/workflow/experiments.py"))["main"])
    folders = [f"--{name}={tmp_path / name}" for name in ("data", "shards", "output", "metrics")]
    common = [str(THESIS), *folders, f"--encoder={MINILM}", "--seeds=0"]
    return lambda *options: CliRunner().invoke(app, [*common, *options], catch_exceptions=False)


def test_runs_are_trained_once_and_a_changed_run_keeps_the_old_model(experiments, tmp_path):
    first = experiments("--only=concat", "--set=vars.learn_rate=0.003")
    assert first.exit_code == 0, first.output
    assert "left out 2 unusable pairs" in first.output
    (path,) = (tmp_path / "metrics/thesis").iterdir()
    record = srsly.read_json(path)
    assert (record["model"], record["train_pairs"]) == (MINILM, 3)
    assert record["changes"] == {"vars.learn_rate": 0.003}
    test = record["scores"]["snli_test"]
    assert (test["pairs"], test["refused"]) == (5, 2)
    assert record["scores"]["snli_phrases"]["pairs"] == 2
    assert record["scores"]["snli_phrases_first"]["UP"] == 100
    assert (
        "0 to run, 1 already" in experiments("--only=concat", "--set=vars.learn_rate=0.003").output
    )
    assert "1 to run" in experiments("--only=concat").output
    assert len(list(tmp_path.glob("output/thesis/concat-*/model-best"))) == 2


def test_a_test_limit_cuts_what_is_scored_and_not_what_is_trained_on(experiments, tmp_path):
    assert experiments("--only=concat", "--test-limit=2").exit_code == 0
    record = srsly.read_json(next(tmp_path.glob("metrics/thesis/*")))
    scored = record["scores"]["snli_test"]["pairs"]
    assert (record["train_pairs"], record["limit"], scored) == (3, 2, 2)


def test_a_fine_tuned_pipeline_reloads_with_its_own_weights(experiments, tmp_path):
    result = experiments("--only=local-finetuned")
    assert result.exit_code == 0, result.output
    nlp = spacy.load(next(tmp_path.glob("output/thesis/*/model-last")))
    doc = nlp(("A dog runs.", "A cat sleeps."))
    tuned = nlp.get_pipe("epr_reasoner").model.layers[0].predict([doc])
    frozen = shared_sentence_encoder(MINILM).embed_texts([p.text for p in doc.spans["phrases"]])
    assert 0.01 < abs(tuned - frozen).max() < 1


def test_no_pipeline_outlives_its_run(experiments):
    def reasoners():
        return sum(type(each) is EprReasoner for each in gc.get_objects())

    gc.collect()
    before = reasoners()
    gc.disable()
    try:
        assert experiments("--only=local,local-finetuned").exit_code == 0
        assert reasoners() == before
    finally:
        gc.enable()


def test_one_failed_run_does_not_stop_the_next(experiments):
    result = experiments("--only=global,annotations", "--set=vars.features=both")
    assert result.exit_code == 1
    assert "features must be local, global or concat" in result.output
    assert "[2/2] wrote" in result.output


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--only=concatt", "has no run 'concatt'"),
        ("--seeds=one", "whole numbers"),
        ("--gpu-id=99", "GPU 99 is not available"),
        ("--data=nowhere", "spacy project run fetch"),
        ("--set=vars.gama=0.4", "vars.gama"),
        ("--set=vars.gamma", "name=value"),
    ],
)
def test_bad_options_are_named(experiments, option, message):
    with pytest.raises(InputError, match=message):
        experiments("--only=concat", option)


def test_every_thesis_run_is_a_distinct_setup_with_its_seeds():
    runs = read_runs(THESIS, Settings(seeds=[7, 8]))
    assert [run.seed for run in runs if run.name == "concat"] == [7, 8]
    assert [run.seed for run in runs if run.name == "stp"] == [7]
    trained = [run for run in runs if run.seed == 7 and "measure" not in run.entry]
    assert len({run.setup(10) for run in trained}) == len(trained)


def test_the_released_annotations_give_the_thesiss_existence_row(data_dir):
    (run,) = read_runs(THESIS, Settings(data=data_dir), ["annotations"])
    existence = measure_annotations(run)["snli_existence"]
    assert list(existence.values()) == [92.33, 29.67, 29.67, 70.00, 32.67]


def test_mnli_annotations_are_counted_where_their_files_are_present(tmp_path):
    (tmp_path / "mnli").mkdir()
    (tmp_path / "phrases").mkdir()
    row = {"sentence1": "A dog runs", "sentence2": "A cat runs", "gold_label": "contradiction"}
    dev = tmp_path / "mnli/multinli_1.0_dev_matched.jsonl.gz"
    dev.write_bytes(gzip.compress(json.dumps(row).encode()))
    labels = {category.value: "" for category in Category} | {"CP": "A dog", "CH": "A cat"}
    for number in (1, 2):
        path = tmp_path / f"phrases/annotator{number}_mnli_matched.jsonl"
        srsly.write_jsonl(path, [labels | {"snli_id": "matched_0"}])
    (run,) = read_runs(THESIS, Settings(data=tmp_path), ["annotations"])
    scores = measure_annotations(run)
    assert (scores["mnli_words"]["C"], scores["mnli_human"]["C"]) == (2, 100)


def test_a_registered_function_can_be_set_by_name():
    changes = {"components.phrase_chunker.rule.@misc": "spacy_epr.random_phrases.v1"}
    (changed,) = read_runs(THESIS, Settings(seeds=[0], changes=changes), ["concat"])
    (listed,) = read_runs(THESIS, Settings(seeds=[0]), ["random-chunker-concat"])
    assert changed.setup(10) == listed.setup(10)
