"""Score a pipeline on the monotonicity sets, and its proofs on the 2-hop set and e-SNLI."""

import random
from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import Any

from tqdm import tqdm

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.doc.pair import explanation_of
from spacy_epr.doc.records.explanation import Explanation
from spacy_epr.files.proof_corpora import PROOF_CORPORA
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.pipeline.language import TupleEnglish
from spacy_epr.scoring.proof_scores import (
    ProofItem,
    score_rationales,
    score_verdicts,
    state_accuracy,
)
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features

HELP_PAIRS = 5000


def main(
    pipeline: Path,
    data: Path,
    output: Path,
    limit: int = 0,
    sets: str = ",".join(PROOF_CORPORA),
    all_of_help: bool = False,
    features: Path | None = None,
    gpu_id: int = -1,
) -> None:
    """--limit takes that many random pairs of each set, and --sets names the sets, with commas.

    HELP is cut to 5,000 random pairs unless --all-of-help. --features stores the encoder's outputs.
    """
    if unknown := set(sets.split(",")) - set(PROOF_CORPORA):
        known = ", ".join(PROOF_CORPORA)
        raise spacy_epr.InputError(f"unknown set {min(unknown)!r}: choose from {known}")
    use_device(gpu_id)
    nlp = spacy_epr.load(pipeline)
    if "natlog_reasoner" not in nlp.pipe_names:
        raise spacy_epr.MissingComponentError(f"{pipeline} has no 'natlog_reasoner' component")
    if features:
        keep_features(nlp, features)
    results: dict[str, Any] = {"limit": limit}
    for name in sets.split(","):
        items = list(PROOF_CORPORA[name](data))
        size = min(limit or len(items), HELP_PAIRS if name == "help" and not all_of_help else inf)
        if size < len(items):
            items = random.Random(0).sample(items, int(size))
        if items[0].highlights:
            proofs = explain(nlp, items, name, forced=True)
            results[name] = {
                "forced": score_verdicts(items, proofs)["all"],
                "rationales": score_rationales(items, proofs, filtered=True),
                "unfiltered_rationales": score_rationales(items, proofs, filtered=False),
            }
        else:
            results[name] = score_verdicts(items, explain(nlp, items, name, forced=False))
        if items[0].switches:
            proofs = explain(nlp, items, name, forced=True)
            results[name]["forced"] = score_verdicts(items, proofs)["all"]
            results[name]["state_accuracy"] = state_accuracy(items, proofs)
        print_scores(name, results[name])
    write_metrics(output, results)


def explain(
    nlp: TupleEnglish, items: Sequence[ProofItem], name: str, *, forced: bool
) -> list[Explanation]:
    """With no verdict of EPR's on it, a Doc always gets a proof, and that decides."""
    skipped = set(nlp.pipe_names) - {"pair_parser", "natlog_reasoner", "verdict"} if forced else ()
    pairs = ((item.premise, item.hypothesis) for item in tqdm(items, desc=name, disable=None))
    return [explanation_of(doc) for doc in nlp.pipe(pairs, disable=skipped)]


def print_scores(name: str, scores: dict[str, Any]) -> None:
    for group, values in scores.items():
        named = values if isinstance(values, dict) else {"": values}
        cells = (f"{key} {round(value, 3)}" for key, value in named.items() if value is not None)
        print(f"{name}, {group}: {', '.join(cells).strip()}")


if __name__ == "__main__":
    run_script(main)
