"""Fetch and verify the corpora, or take them from the folder that EPR_DATA names."""

import os
from pathlib import Path

from spacy_epr.cli.script_runner import run_script
from spacy_epr.training.corpora.fetching import copy_local, download, read_manifest
from spacy_epr.training.corpora.wordnet import fetch_wordnet


def main(manifest: Path, assets: Path) -> None:
    local = os.environ.get("EPR_DATA")
    for source in read_manifest(manifest):
        if local:
            copy_local(source, Path(local), assets)
        else:
            download(source, assets)
    fetch_wordnet(assets / "wordnet")
    print(f"The corpora are in {assets}" + (f", copied from {local}" if local else ""))


if __name__ == "__main__":
    run_script(main)
