"""Put a bundled pipeline on a new adapter, and go on training its link head there."""

import random
import sys
from itertools import pairwise
from pathlib import Path

from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.output import publish, work_folder
from spacy_epr.files.rows import Row
from spacy_epr.logic.labels import Gold
from spacy_epr.pipeline.loading import BUNDLED
from spacy_epr.training.adaptation import adapt, lacks_head, split_by_premise, with_adapter
from spacy_epr.training.corpora.encoder_mix import read_lessons
from spacy_epr.training.corpora.public_corpora import Split, sample_split
from spacy_epr.training.device import use_device

SHARES = {Split.SNLI_TRAIN: 0.38, Split.MNLI_TRAIN: 0.3}
LESSON_SHARES = {
    "roles": 0.08,
    "neighbours": 0.1,
    "facts": 0.04,
    "rules": 0.04,
    "situations": 0.03,
    "specifications": 0.06,
}
# Unrelated pairs that the adapter has not seen, since it no longer errs on those that it has.
STRANGERS = 0.25
DEV_SHARE, EPOCHS = 0.05, 2


def main(
    pipeline: str,
    adapter: Path,
    lessons: Path,
    data: Path,
    output: Path,
    pairs: int = 4000,
    limit: int = 0,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """A pipeline without a link head only gets the adapter."""
    use_device(gpu_id)
    pairs = limit or pairs
    nlp, taught = with_adapter(BUNDLED / pipeline, adapter), read_lessons(lessons)
    labelled = [
        (*row.pair, row.label)
        for split, share in SHARES.items()
        for row in sample_split(data, split, round(share * pairs), seed=2)
    ] + [
        each[1:]
        for kind, share in LESSON_SHARES.items()
        for each in random.Random(0).choices(
            [e for e in taught if e.kind == kind], k=round(share * pairs)
        )
    ]
    others = sample_split(data, Split.MNLI_TRAIN, round(STRANGERS * pairs) + 1, seed=3)
    labelled += [(one.pair[0], other.pair[1], Gold.NEUTRAL) for one, other in pairwise(others)]
    rows = [Row(number, *each) for number, each in enumerate(labelled, 1)]
    with work_folder(output) as work:
        if not lacks_head(nlp):
            train, dev = split_by_premise(rows, DEV_SHARE, seed)
            adapt(nlp, train, dev, work, epochs=EPOCHS, seed=seed, log=sys.stdout)
        publish(nlp.to_disk, output)


if __name__ == "__main__":
    run_script(main)
