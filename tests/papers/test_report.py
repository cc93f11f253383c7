import json
import runpy
import shutil
from pathlib import Path

import pytest
import srsly

from spacy_epr.errors import InputError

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


def write_result(folder, run, seed, pairs, accuracy):
    record = {
        **{"format": 1, "run": run, "setup": str(pairs), "seed": seed, "model": "org/tiny"},
        **{"train_pairs": pairs, "epochs": 3, "limit": None, "changes": {}},
        **{"hardware": "CPU", "note": "", "scores": {"test": {"accuracy": accuracy}}},
    }
    (folder / "paper").mkdir(parents=True, exist_ok=True)
    (folder / f"paper/{run}-{pairs}-seed{seed}.json").write_text(json.dumps(record))


def test_the_page_averages_seeds_and_compares_only_equal_sizes(report, tmp_path):
    tables, metrics, page = tmp_path / "tables.yml", tmp_path / "metrics", tmp_path / "results.md"
    srsly.write_yaml(tables, {"format": 1, "workflow": "paper", "title": "P", "tables": [TABLE]})
    for result in [("full", 0, 10, 70), ("full", 1, 10, 72), ("full", 0, 9000, 88)]:
        write_result(metrics, *result)
    write_result(metrics, "plain", 0, 10, 75)
    report([tables], metrics, page)
    text = page.read_text(encoding="utf-8")
    assert "| Full | Published: gpt2 | 90.25 |" in text
    assert "tiny, 10 pairs, 3 epochs, 2 seeds, CPU | **71.0** ± 1.4 |" in text
    assert "| Absent | **Ours**: not run |" in text
    assert (
        "| Full wins | **does not hold** | tiny, 10 pairs, 3 epochs | 71.0 against 75.0 |" in text
    )
    assert "88.0 against" not in text
    assert "| Absent wins | not tested |" in text
    assert "tiny, 10 pairs" in (tmp_path / "results/sweep.svg").read_text(encoding="utf-8")

    shutil.rmtree(metrics)
    report([tables], metrics, page)
    assert page.read_text(encoding="utf-8") == text

    write_result(metrics, "plain", 0, 10, 75)
    next(metrics.glob("paper/*")).write_text("{")
    with pytest.raises(InputError, match="is not JSON"):
        report([tables], metrics, page)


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
