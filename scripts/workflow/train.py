"""Train a config as `spacy train` would, but go on from the last checkpoint after a kill."""

import hashlib
from itertools import count
from pathlib import Path

from spacy_epr.cli.script_runner import run_script
from spacy_epr.pipeline.encoder_settings import config_for_encoder
from spacy_epr.training.corpora.shards import count_pairs, shard_files
from spacy_epr.training.resuming import FinishedModelError, train_pipeline

# A small corpus takes more passes, since the warm-up alone needs its steps.
MIN_STEPS = 150


def main(
    config: Path, output: Path, epochs: int = 0, seed: int = 0, gpu_id: int = -1, encoder: str = ""
) -> None:
    """Without --epochs, the config's max_steps holds.

    A finished model of other settings or data is kept, as OUTPUT.1, OUTPUT.2 and so on.
    """
    settings = config_for_encoder(config, encoder, {"system.seed": seed})
    shards = shard_files(settings["paths"]["train"])
    if epochs:
        steps = epochs * count_pairs(shards) // settings["training"]["batcher"]["size"]
        settings["training"]["max_steps"] = max(steps, MIN_STEPS)
    inputs = shards + [
        file
        for block in settings["components"].values()
        if "source" in block
        for file in sorted(Path(block["source"]).glob("*/model"))
    ]
    data_id = hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()
    try:
        train_pipeline(settings, output, gpu_id=gpu_id, data_id=data_id)
    except FinishedModelError:
        names = (output.with_name(f"{output.name}.{number}") for number in count(1))
        kept = output.rename(next(name for name in names if not name.exists()))
        print(f"The earlier model is now in {kept}")
        train_pipeline(settings, output, gpu_id=gpu_id, data_id=data_id)


if __name__ == "__main__":
    run_script(main)
