"""Copy a trained pipeline into the package, as the bundled pipeline of its encoder."""

import filecmp
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
import srsly
from spacy.util import load_config

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.encoders.adapters import adapter_file
from spacy_epr.pipeline.encoder_settings import encoder_overrides, name_encoder_once
from spacy_epr.pipeline.loading import BUNDLED, BUNDLED_ENCODERS, DEFAULT


def main(pipeline: Path) -> None:
    config = load_config(pipeline / "config.cfg")
    encoder = config["components"]["phrase_aligner"]["encoder"]
    name = next((name for name, own in BUNDLED_ENCODERS.items() if own == encoder["name"]), None)
    if name is None:
        raise spacy_epr.InputError(f"no bundled pipeline has the encoder {encoder['name']}")
    adapter = encoder.get("adapter") and bundled_adapter(name, adapter_file(encoder["adapter"]))
    nlp = name_encoder_once(spacy.load(pipeline, config=encoder_overrides(config, adapter=adapter)))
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


def bundled_adapter(pipeline: str, file: Path) -> str:
    """Users' pipelines name a bundled adapter, so a new one never takes an old one's place."""
    for version in count(1):
        target = adapter_file(name := f"{pipeline}.v{version}")
        if not target.exists():
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, target)
        if filecmp.cmp(file, target, shallow=False):
            break
    return name


if __name__ == "__main__":
    run_script(main)
