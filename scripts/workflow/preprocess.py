"""Parse the default pipeline's training and dev pairs into shards."""

import random
from pathlib import Path

from tqdm import tqdm

from spacy_epr import TooLongError
from spacy_epr.cli.script_runner import run_script
from spacy_epr.models.encoders.cross_encoder import CrossEncoder, shared_cross_encoder
from spacy_epr.models.encoders.hub import CROSS_ENCODER
from spacy_epr.training.corpora.public_corpora import LabelledPair, Split, sample_split
from spacy_epr.training.corpora.shards import parsing_pipeline, write_shards
from spacy_epr.training.generated.role_pairs import TRAINING_WORDS, role_pairs

SNLI_DEV_PAIRS, MNLI_DEV_PAIRS, ROLE_DEV_PAIRS = 1000, 400, 100


def main(
    data: Path,
    output: Path,
    snli: int = 0,
    mnli: int = 0,
    roles: int = 0,
    limit: int = 0,
    encoder: str = "",
) -> None:
    """--snli, --mnli and --roles count training pairs. --limit cuts each split."""
    # MNLI's dev sets are the ones reported, so its part of our dev split comes from train.
    from_mnli = sample_split(data, Split.MNLI_TRAIN, MNLI_DEV_PAIRS + mnli)
    generated = [
        LabelledPair((pair.premise, pair.hypothesis), pair.label)
        for pair in role_pairs(TRAINING_WORDS, ROLE_DEV_PAIRS + roles)
    ]
    splits = {
        "train": sample_split(data, Split.SNLI_TRAIN, snli)
        + from_mnli[MNLI_DEV_PAIRS:]
        + generated[ROLE_DEV_PAIRS:],
        "dev": sample_split(data, Split.SNLI_DEV, SNLI_DEV_PAIRS)
        + from_mnli[:MNLI_DEV_PAIRS]
        + generated[:ROLE_DEV_PAIRS],
    }
    nlp, reader = parsing_pipeline(), shared_cross_encoder(encoder or CROSS_ENCODER)
    for name, pairs in splits.items():
        random.Random(0).shuffle(pairs)
        chosen = pairs[: limit or None]
        kept = [(pair, label.cats) for pair, label in chosen if fits(pair, reader)]
        count = write_shards(nlp, tqdm(kept, desc=f"Parsing {name}", unit="pair"), output / name)
        print(f"{name}: {count} pairs; {len(chosen) - count} left out as too long for the encoder")


def fits(pair: tuple[str, str], encoder: CrossEncoder) -> bool:
    try:
        encoder.check_length(*pair)
    except TooLongError:
        return False
    return True


if __name__ == "__main__":
    run_script(main)
