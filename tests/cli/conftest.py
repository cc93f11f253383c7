import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_epr.cli.main import app
from spacy_epr.pipeline import loading


@pytest.fixture
def epr(nlp, monkeypatch, tmp_path):
    """Runs a command in a new folder. Where it can, the command gets the session's pipeline."""
    load = loading.load

    def run(*arguments, status=0, input=None):
        def load_or_share(path=None, task=None, **options):
            is_default = path is None and set(options.values()) == {None}
            return (
                nlp if is_default and arguments[0] != "train" else load(path, task=task, **options)
            )

        with monkeypatch.context() as patch:
            patch.setattr(loading, "load", load_or_share)
            result = CliRunner().invoke(
                app, list(map(str, arguments)), input, catch_exceptions=False
            )
        assert result.exit_code == status, result.output
        return result

    monkeypatch.chdir(tmp_path)
    return run


@pytest.fixture
def records():
    """Reads a JSON Lines file."""
    return lambda path: [json.loads(line) for line in Path(path).read_bytes().splitlines()]
