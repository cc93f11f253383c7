import json
import subprocess
import sys
from pathlib import Path

import pytest

PAIR = ("A man is sleeping on a couch.", "A man is running in a park.")
HEAVY = {"jinja2", "numpy", "openpyxl", "pyarrow", "ray", "rich", "spacy", "torch"}


def test_help_lists_the_commands_and_imports_nothing_heavy():
    program = "from spacy_epr.cli.main import main; main()"
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", program, "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & HEAVY
    for command in ("explain", "predict", "evaluate", "audit", "train", "check", "serve"):
        assert f"\n  {command} " in run.stdout


def test_explain_prints_the_record_and_writes_a_page(epr, nlp, verifying):
    result = epr("explain", *PAIR, "--json", "--html", "pair.html")
    assert json.loads(result.stdout) == verifying(PAIR)._.explanation.to_dict()
    plain = epr("explain", *PAIR, "--json", "--no-verify")
    assert json.loads(plain.stdout) == nlp(PAIR)._.explanation.to_dict()
    assert "Contradiction" in Path("pair.html").read_text(encoding="utf-8")
    shown = epr("explain", *PAIR).stdout
    assert "Contradiction, because" in shown
    assert "and it follows." in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A man.", " "], "hypothesis is blank"),
        (["word " * 600, "A man."], "premise is too long"),
        ([*PAIR, "--model", "no\x1b[2Jwhere"], r"no trained pipeline at no\x1b[2Jwhere"),
        ([*PAIR, "--html", "missing/pair.html"], "does not exist"),
    ],
    ids=["blank", "long", "model", "folder"],
)
def test_our_errors_are_one_message_and_status_2(epr, arguments, message):
    result = epr("explain", *arguments, status=2)
    assert result.stdout == ""
    assert result.stderr.startswith("Error: ")
    assert message in result.stderr
