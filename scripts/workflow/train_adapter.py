"""Train the adapter of a bundled pipeline's encoder."""

import random
from pathlib import Path

from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.encoders.adapters import save_adapter
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.models.encoders.feature_store import FeatureStore
from spacy_epr.pipeline.loading import BUNDLED_ENCODERS
from spacy_epr.training.adapter_training import train_adapter
from spacy_epr.training.corpora.encoder_mix import PLAIN_PAIRS, read_lessons
from spacy_epr.training.device import use_device


def main(
    pipeline: str,
    lessons: Path,
    output: Path,
    features: Path,
    first_layer: int = 4,
    share: float = 1.0,
    longest: int = 512,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """It learns from the lessons with up to --longest word pieces, and a --share of plain pairs."""
    use_device(gpu_id)
    encoder, rng = shared_cross_encoder(BUNDLED_ENCODERS[pipeline]), random.Random(0)
    encoder.attach(FeatureStore(features))
    chosen = [
        each
        for each in read_lessons(lessons)
        if (rng.random() < share or each.kind not in PLAIN_PAIRS)
        and encoder.count_pieces(each.premise, each.hypothesis) <= longest
    ]
    factors = train_adapter(encoder, chosen, first_layer, output.parent / "checkpoints", seed)
    save_adapter(factors, encoder.name, encoder.model.digest, output)
    print(f"Wrote {output}, from {len(chosen):,} lessons")


if __name__ == "__main__":
    run_script(main)
