"""Score a pipeline on the monotonicity sets, and its proofs on the 2-hop set and e-SNLI."""

import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from tqdm import tqdm

import spacy_epr
from spacy_epr.cli.running import run_script
from spacy_epr.files.proof_corpora import PROOF_CORPORA
from spacy_epr.pair import explanation_of
from spacy_epr.records import Explanation
from spacy_epr.scoring.proofs import ProofItem, score_rationales, score_verdicts, state_accuracy

RESULT_FORMAT = 1


def main(
    pipeline: Path, data: Path, output: Path, limit: int = 0, sets: str = ",".join(PROOF_CORPORA)
) -> None:
    """--limit takes that many random pairs of each set. --sets names the sets, with commas."""
    if unknown := set(sets.split(",")) - set(PROOF_CORPORA):
        known = ", ".join(PROOF_CORPORA)
        raise spacy_epr.InputError(f"unknown set {min(unknown)!r}: choose from {known}")
    nlp, forced = spacy_epr.load(pipeline), spacy_epr.load(pipeline, reasoner="natlog")
    # The other reasoner's work would go unused.
    forced.select_pipes(enable=["pair_parser", "natlog_reasoner", "verdict"])
    results: dict[str, Any] = {"format": RESULT_FORMAT, "limit": limit}
    for name in sets.split(","):
        items = list(PROOF_CORPORA[name](data))
        if 0 < limit < len(items):
            items = random.Random(0).sample(items, limit)
        if items[0].highlights:
            proofs = explain(forced, items, name)
            results[name] = {
                "forced": score_verdicts(items, proofs)["all"],
                "rationales": score_rationales(items, proofs, filtered=True),
                "unfiltered_rationales": score_rationales(items, proofs, filtered=False),
            }
        else:
            results[name] = score_verdicts(items, explain(nlp, items, name))
        if items[0].switches:
            proofs = explain(forced, items, f"{name}, forced")
            results[name]["forced"] = score_verdicts(items, proofs)["all"]
            results[name]["state_accuracy"] = state_accuracy(items, proofs)
        print_scores(name, results[name])
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")


def explain(nlp: Language, items: Sequence[ProofItem], name: str) -> list[Explanation]:
    pairs: Any = [(item.premise, item.hypothesis) for item in items]
    docs = tqdm(nlp.pipe(pairs), desc=name, total=len(items), leave=False, disable=None)
    return [explanation_of(doc) for doc in docs]


def print_scores(name: str, scores: dict[str, Any]) -> None:
    for group, values in scores.items():
        named = values if isinstance(values, dict) else {"": values}
        cells = (f"{key} {round(value, 3)}" for key, value in named.items() if value is not None)
        print(f"{name}, {group}: {', '.join(cells).strip()}")


if __name__ == "__main__":
    run_script(main)
