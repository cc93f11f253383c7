"""Copy a trained pipeline into the package, as what `spacy_epr.load()` gives."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.pipeline.loading import BUNDLED


def main(pipeline: Path) -> None:
    nlp = spacy_epr.load(pipeline)
    nlp.meta |= {"name": "epr_default", "license": "MIT"}
    with TemporaryDirectory() as folder:
        # The vocabulary holds only the words of the training corpora, which are not ours to ship.
        nlp.to_disk(folder, exclude=["vocab"])
        (Path(folder) / "vocab").mkdir()
        srsly.write_json(Path(folder) / "vocab" / "strings.json", [])
        shutil.rmtree(BUNDLED, ignore_errors=True)
        shutil.copytree(folder, BUNDLED)
    BUNDLED.chmod(0o755)
    size = sum(file.stat().st_size for file in BUNDLED.rglob("*") if file.is_file())
    print(f"Bundled {pipeline}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    run_script(main)
