import json

import pytest
from typer.testing import CliRunner

from spacy_epr.cli.main import app

SOURCE = "\ufeffThe café opened in 2019.\r\n\r\nThe lease lasts twenty-four months.\r\n"


@pytest.fixture
def run(nlp, tmp_path, monkeypatch):
    monkeypatch.setattr("spacy_epr.pipeline.loading.load", lambda *_, **__: nlp)
    monkeypatch.chdir(tmp_path)

    def run(claims, *options, source=None):
        (tmp_path / "source.txt").write_bytes(source or SOURCE.encode())
        (tmp_path / "claims.txt").write_text(claims, encoding="utf-8-sig")
        return CliRunner().invoke(app, ["check", "source.txt", "claims.txt", *options])

    return run


def test_json_offsets_count_the_file_as_saved(run):
    result = run("The lease lasts two years.\n", "--json")
    (record,) = map(json.loads, result.stdout.splitlines())
    (evidence,) = record["evidence"]
    assert (result.exit_code, record["claim"]) == (0, "The lease lasts two years.")
    assert SOURCE[evidence["start"] : evidence["end"]] == "The lease lasts twenty-four months."


def test_an_unsupported_claim_gives_status_1_and_still_a_page(run, tmp_path):
    result = run("The café opened in 2019. The lease lasts five years.", "--html", "out.html")
    assert result.exit_code == 1
    assert "The lease lasts twenty-four months." in result.stdout.partition("Correction")[2]
    assert "As a whole: not supported" in result.stdout
    assert "twenty-four months" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_a_threshold_decides_the_status(run):
    assert run("The café opened.", "--threshold", "0.1").exit_code == 0
    assert run("The café opened.", "--threshold", "1").exit_code == 1


@pytest.mark.parametrize(
    ("claims", "options", "source", "message"),
    [
        ("", (), b"It rains.", "the answer is empty"),
        ("It rains.", (), b"%PDF-1.7 ...", "not plain"),
        ("It rains.", (), "café".encode("cp1252"), "--encoding"),
        ("It rains.", ("--html", "source.txt"), b"It rains.", "is the input file"),
    ],
)
def test_bad_files_give_status_2(run, claims, options, source, message):
    result = run(claims, *options, source=source)
    assert result.exit_code == 2
    assert message in result.stderr
