"""How well `epr audit` finds labels changed at random, beside the cross-encoder's probability."""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score
from typer import Option

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.display.console import progress
from spacy_epr.files.pair_file import Row, read_pairs
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.jobs.suspect_labels import judge_with_encoder
from spacy_epr.logic.labels import LABELS, Gold
from spacy_epr.models.encoders.cross_encoder import shared_cross_encoder
from spacy_epr.scoring.suspicion import AuditedPair, Finding, assess, text_key

Floats = NDArray[np.float64]

CHANGED_SHARE = 0.1


def main(
    file: Path,
    output: Annotated[Path | None, Option(help="Also write the figures as JSON.")] = None,
    model: Path | None = None,
    limit: Annotated[int, Option(help="Take the first pairs only.")] = 0,
    seeds: int = 10,
) -> None:
    """FILE has three-way labels. Its annotators' votes are not used: they would give the answer."""
    rows = list(islice((row for row in read_pairs(file) if row.label), limit or None))
    pairs = [(row.premise, row.hypothesis) for row in rows]
    scores = []
    for outcome in progress(judge_with_encoder(spacy_epr.load(model), pairs), len(pairs)):
        if isinstance(outcome, Exception):
            raise outcome
        scores.append(
            [[each[x] for x in LABELS] for each in (outcome.scores, outcome.encoder_scores)]
        )
    pipeline, encoder = np.array(scores).transpose(1, 0, 2)
    peer = np.exp(shared_cross_encoder(tuned=False).classify(pairs).astype(np.float64))
    figures = measure(rows, pipeline, encoder, peer, seeds)
    print(json.dumps(figures, indent=2))
    if output:
        write_metrics(output, figures)


def measure(
    rows: Sequence[Row], pipeline: Floats, encoder: Floats, peer: Floats, seeds: int
) -> dict[str, float]:
    """Means over the seeds. `encoder` is as the pipeline runs it, and `peer` is in float32."""
    true = np.array([LABELS.index(row.label.verdicts[0]) for row in rows if row.label])
    keys = [text_key(row.premise, row.hypothesis) for row in rows]
    figures = defaultdict(list)
    for seed in range(seeds):
        generator = np.random.default_rng(seed)
        changed = generator.permutation(len(rows)) < CHANGED_SHARE * len(rows)
        given = (true + changed * generator.integers(1, len(LABELS), len(rows))) % len(LABELS)
        golds = [Gold(LABELS[index].value) for index in given]
        no_votes: list[dict[Gold, int]] = [{}] * len(rows)
        audit = assess(list(map(AuditedPair, keys, golds, pipeline, encoder, no_votes)))
        rankings = {
            "audit": [each.suspicion for each in audit],
            "pipeline_probability": -pipeline[np.arange(len(rows)), given],
            "cross_encoder_probability": -peer[np.arange(len(rows)), given],
        }
        for name, ranking in rankings.items():
            figures[f"average_precision_{name}"].append(average_precision_score(changed, ranking))
        flagged = np.array([each.finding is Finding.LIKELY_WRONG for each in audit])
        figures["likely_wrong_precision"].append((flagged & changed).sum() / max(flagged.sum(), 1))
        figures["likely_wrong_recall"].append(flagged[changed].mean())
    means = {name: round(float(np.mean(values)), 4) for name, values in figures.items()}
    return {"pairs": len(rows), "seeds": seeds, **means}


if __name__ == "__main__":
    run_script(main)
