import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_a_wheel_has_every_file_and_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT / "components", source / "components", ignore=lambda *_: ["__pycache__"])
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, "--target", site, source], check=True
    )

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    assert files(site / "spacy_epr") == files(source / "components")
    script = (
        "import sys, spacy_epr.cli.main as cli; assert cli.__file__.startswith(sys.path[1]);"
        "cli.main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "explain", "A dog runs.", "An animal moves."],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert "Entailment" in result.stdout, result.stderr
