"""Score `conflicts` and `compare` on people's labels."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from spacy.language import Language

import spacy_epr
from spacy_epr.cli.script_runner import run_script
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.training.corpora.rule_corpora import (
    Edited,
    Requirements,
    read_arxivedits,
    read_negation_edits,
    read_requirements,
)
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features


def main(
    data: Path,
    output: Path,
    pipeline: str = "base",
    dev: bool = False,
    every_pair: bool = False,
    features: Path | None = None,
    limit: int = 0,
    gpu_id: int = -1,
) -> None:
    """--dev takes the sets that chose the settings. --every-pair shows what the shortlist loses."""
    use_device(gpu_id)
    nlp, scores = spacy_epr.load(pipeline), {}
    keep_features(nlp, features)
    for name in ("uav", "open_coss") if dev else ("pure",):
        scores[name] = list_scores(nlp, read_requirements(data, name), every_pair)
    edits = {
        "condaqa": read_negation_edits(data, 4 if dev else 5),
        "arxivedits": read_arxivedits(data, "train" if dev else "dev"),
    }
    scores |= {name: edit_scores(nlp, islice(own, limit or None)) for name, own in edits.items()}
    write_metrics(output, scores)
    print(scores)


def list_scores(nlp: Language, given: Requirements, every_pair: bool) -> dict[str, Any]:
    def found(**options: int) -> dict[frozenset[Any], str]:
        findings = spacy_epr.conflicts(given.texts, nlp, **options)
        return {frozenset((each.first.id, each.second.id)): each.kind for each in findings}

    kinds = found()
    right = len(kinds.keys() & given.marked)
    scores = {
        "rules": len(given.texts),
        "marked": len(given.marked),
        "found": len(kinds),
        "right": right,
        "f1": 2 * right / (len(kinds) + len(given.marked)),
        "unmarked_conflicts": sum(
            kinds[pair] == "conflict" for pair in kinds.keys() - given.marked
        ),
    }
    if every_pair:
        lost = found(partners=len(given.texts)).keys() - kinds.keys()
        scores |= {"lost": len(lost), "lost_and_marked": len(lost & given.marked)}
    return scores


def edit_scores(nlp: Language, edits: Iterable[Edited]) -> dict[str, Any]:
    right: dict[bool, list[bool]] = {True: [], False: []}
    for before, after, changes_meaning in edits:
        found = spacy_epr.compare(before, after, nlp).changes_meaning
        right[changes_meaning].append(found == changes_meaning)
    noticed, passed = (sum(own) / len(own) for own in right.values())
    return {
        "changes": len(right[True]),
        "rewordings": len(right[False]),
        "noticed": noticed,
        "reworded": passed,
        "balanced_accuracy": (noticed + passed) / 2,
    }


if __name__ == "__main__":
    run_script(main)
