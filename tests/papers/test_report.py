import json
import runpy
import shutil
from pathlib import Path

import pytest
import srsly

from spacy_epr import InputError

ROOT = Path(__file__).parents[2]
TABLE = {
    "title": "Table 1",
    "columns": {"Accuracy": "test.accuracy"},
    "plot": {"file": "sweep.svg", "x_label": "x", "columns": ["Accuracy"]},
    "rows": [
        {"label": "Full", "x": 0, "run": "full", "published": [90.25], "source": "gpt2"},
        {"label": "Plain", "x": 1, "run": "plain"},
        {"label": "Absent", "x": 2, "run": "absent"},
    ],
    "claims": [
        {"text": "Full wins", "score": "test.accuracy", "higher": "full", "lower": "plain"},
        {"text": "Absent wins", "score": "test.accuracy", "higher": "absent", "lower": "plain"},
    ],
}


@pytest.fixture(scope="module")
def report():
    return runpy.run_path(str(ROOT / "scripts/workflow/report.py"))["main"]


def write_result(folder, run, seed, pairs, accuracy, model="tiny", **more):
    record = {
        **{"format": 1, "run": run, "setup": f"{model}{pairs}", "seed": seed},
        **{"model": f"org/{model}", "train_pairs": pairs, "epochs": 3, "limit": None},
        **{"changes": {}, "hardware": "CPU", "note": ""},
        **{"scores": {"test": {"accuracy": accuracy}}, **more},
    }
    (folder / "paper").mkdir(parents=True, exist_ok=True)
    (folder / f"paper/{run}-{model}{pairs}-seed{seed}.json").write_text(json.dumps(record))


@pytest.fixture
def page_of(report, tmp_path):
    """The page for a table, over results in which `full` has two sizes and `plain` one."""
    for result in [("full", 0, 10, 70), ("full", 1, 10, 72), ("full", 0, 9000, 88)]:
        write_result(tmp_path / "metrics", *result)
    write_result(tmp_path / "metrics", "plain", 0, 10, 75)

    def write(headlines=(), **changes):
        paper = {"format": 1, "workflow": "paper", "title": "P", "tables": [TABLE | changes]}
        srsly.write_yaml(tmp_path / "tables.yml", paper | {"headlines": list(headlines)})
        report([tmp_path / "tables.yml"], tmp_path / "metrics", tmp_path / "results.md")
        return (tmp_path / "results.md").read_text(encoding="utf-8")

    return write


def test_a_row_shows_its_largest_size_and_a_claim_compares_equal_ones(page_of):
    text = page_of()
    assert "Ours: tiny, 9,000 pairs, 3 epochs, 1 seed, " in text
    assert "| Full | **88.0** (90.25) | published: gpt2 |" in text
    assert "| Plain | **75.0** | 10 pairs |" in text
    assert "| Absent |  | not run |" in text
    assert "| Full wins | fails | **71.0** against **75.0** | 10 pairs |" in text
    assert "| Absent wins | not tested |" in text


def test_the_page_opens_with_headline_figures_and_claims(page_of):
    claim = {"score": "test.accuracy", "higher": "full", "lower": "plain"}
    headlines = [
        {"text": "Accuracy", "run": "full", "score": "test.accuracy", "published": 90.25},
        *({"text": f"Within {gap}", "within": gap, **claim} for gap in (2, 4, 6)),
    ]
    opening = page_of(headlines).partition("## P")[0]
    assert "| Accuracy |  | **88.0** (90.25) | tiny, 9,000 pairs |" in opening
    for gap, verdict in ((2, "fails"), (4, "tie"), (6, "holds")):
        assert f"| Within {gap} | {verdict} | **71.0** against **75.0** | tiny, 10 " in opening


def test_a_row_may_name_its_size(page_of):
    text = page_of(rows=[{"label": "Ten", "run": "full", "pairs": 10, "x": 1}])
    assert "| Ten | **71.0** ± 1.4 |" in text


def test_a_table_of_equal_conditions_shows_the_shared_size_with_seeds_averaged(page_of, tmp_path):
    text = page_of(equal_conditions=True)
    assert "**71.0** ± 1.4" in text
    assert "88.0" not in text
    assert "Accuracy" in (tmp_path / "results/sweep.svg").read_text(encoding="utf-8")


def test_of_two_encoders_at_one_size_such_a_table_shows_the_shared_one(page_of, tmp_path):
    write_result(tmp_path / "metrics", "plain", 0, 10, 33, model="other")
    text = page_of(equal_conditions=True)
    assert "| Plain | **75.0** |" in text
    assert "33.0" not in text


@pytest.mark.parametrize(("best", "shown"), [("a", "61.0"), ("z", "62.0")])
def test_of_two_results_at_one_size_a_row_shows_the_better_on_dev(page_of, tmp_path, best, shown):
    for model, accuracy in [("a", 61), ("z", 62)]:
        dev_score = 80 if model == best else 40
        write_result(tmp_path / "metrics", "plain", 0, 50, accuracy, model, dev_score=dev_score)
    assert f"| Plain | **{shown}** |" in page_of()


def test_a_row_can_ask_for_an_encoder(page_of, tmp_path):
    write_result(tmp_path / "metrics", "full", 0, 5, 60, model="huge")
    row = {"label": "Huge", "x": 0, "run": "full", "encoder": "huge"}
    assert "| Huge | **60.0** |" in page_of(rows=[row])


def test_the_records_outlive_the_metrics_and_a_broken_one_is_named(page_of, tmp_path):
    text, metrics = page_of(), tmp_path / "metrics"
    shutil.rmtree(metrics)
    assert page_of() == text

    write_result(metrics, "plain", 0, 10, 75)
    next(metrics.glob("paper/*")).write_text("{")
    with pytest.raises(InputError, match="is not JSON"):
        page_of()


def test_the_committed_page_follows_from_the_committed_records(report, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    shutil.copytree("docs/results", tmp_path / "results")
    report(None, tmp_path / "no-metrics", tmp_path / "results.md")
    assert (tmp_path / "results.md").read_bytes() == Path("docs/results.md").read_bytes()


@pytest.mark.parametrize("workflow", ["thesis", "natlog"])
def test_every_run_has_a_row_and_every_row_a_run(workflow):
    runs = srsly.read_yaml(ROOT / f"configs/{workflow}-runs.yml")["runs"]
    tables = srsly.read_yaml(ROOT / f"configs/{workflow}-tables.yml")["tables"]
    assert {row["run"] for table in tables for row in table["rows"] if "run" in row} == set(runs)
    claims = [claim for table in tables for claim in table.get("claims", [])]
    assert {claim[end] for claim in claims for end in ("higher", "lower")} <= set(runs)
