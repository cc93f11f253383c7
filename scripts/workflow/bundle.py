"""Copy a trained pipeline into the package, as the bundled pipeline of its encoder."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.pipeline.encoder_settings import name_encoder_once
from spacy_epr.pipeline.loading import BUNDLED, BUNDLED_ENCODERS, DEFAULT


def main(pipeline: Path) -> None:
    nlp = name_encoder_once(spacy_epr.load(pipeline))
    encoder = nlp.config["components"]["phrase_aligner"]["encoder"]["name"]
    name = next((name for name, own in BUNDLED_ENCODERS.items() if own == encoder), None)
    if name is None:
        raise spacy_epr.InputError(f"no bundled pipeline has the encoder {encoder}")
    target = BUNDLED / name
    nlp.meta |= {"name": "epr_default" if target == DEFAULT else f"epr_{name}", "license": "MIT"}
    with TemporaryDirectory() as folder:
        # The vocabulary holds only the words of the training corpora, which are not ours to ship.
        nlp.to_disk(folder, exclude=["vocab"])
        (Path(folder) / "vocab").mkdir()
        srsly.write_json(Path(folder) / "vocab" / "strings.json", [])
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder, target)
    target.chmod(0o755)
    size = sum(file.stat().st_size for file in target.rglob("*") if file.is_file())
    print(f"Bundled {pipeline} as {name}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    run_script(main)
