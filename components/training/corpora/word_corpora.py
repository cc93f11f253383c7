"""Corpora in which people marked words: links between them, highlights and edits."""

import csv
import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...files.pair_file import read_pairs
from ...files.proof_corpora import fetched
from ...logic.labels import Label

ALIGNMENTS = {
    "rte": "alignments/RTE2_dev_M.align.json.gz",
    "edinburgh": "alignments/edinburgh.train.sure.json.gz",
}
_DEV_EVERY = 5


class MarkedPair(NamedTuple):
    """A pair with links between the words of `premise.split()` and `hypothesis.split()`, from 0.

    Where `exact` is false, people only marked the words on each side that explain the label.
    """

    premise: str
    hypothesis: str
    links: frozenset[tuple[int, int]]
    exact: bool = True


class EditedPair(NamedTuple):
    """A person changed `original` into `hypothesis`, to give the pair this label."""

    premise: str
    hypothesis: str
    original: str
    label: Label


def read_alignments(data: Path, corpus: str, *, dev: bool) -> list[MarkedPair]:
    """Read the train or dev part of an alignment corpus. Every fifth pair is dev."""
    with gzip.open(fetched(data / ALIGNMENTS[corpus])) as file:
        rows = json.load(file)
    return [
        MarkedPair(row["source"], row["target"], frozenset(map(_link, row["sureAlign"].split())))
        for number, row in enumerate(rows)
        if (number % _DEV_EVERY == 0) is dev
    ]


def read_highlights(data: Path) -> Iterator[MarkedPair]:
    """e-SNLI's dev pairs, with the words that two of three annotators marked.

    For a neutral pair they were asked to mark the hypothesis alone, so those are left out.
    """
    with fetched(data / "esnli/esnli_dev.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            first, second = (_agreed(row, side) for side in (1, 2))
            if first and second and row["gold_label"] != Label.NEUTRAL:
                links = frozenset((p, h) for p in first for h in second)
                yield MarkedPair(row["Sentence1"], row["Sentence2"], links, exact=False)


def read_edited_pairs(data: Path, split: str) -> list[EditedPair]:
    """Counterfactual SNLI: rows 2i and 2i + 1 are rewrites of the original's row i."""
    originals, revised = (
        list(read_pairs(fetched(data / f"counterfactual/{kind}_{split}.tsv.gz")))
        for kind in ("original", "revised_hypothesis")
    )
    return [
        EditedPair(row.premise, row.hypothesis, originals[n // 2].hypothesis, Label(row.label))
        for n, row in enumerate(revised)
        if row.label
    ]


def _link(text: str) -> tuple[int, int]:
    source, target = text.split("-")
    return int(source), int(target)


def _agreed(row: dict[str, str], side: int) -> list[int]:
    marks = (re.findall(r"\d+", row[f"Sentence{side}_Highlighted_{n}"]) for n in (1, 2, 3))
    counts = Counter(int(word) for each in marks for word in set(each))
    return [word for word, count in counts.items() if count > 1]
