"""The public corpora of pairs, as they lie in the assets folder."""

import csv
import gzip
import random
from collections.abc import Iterator
from enum import StrEnum
from io import StringIO
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from ... import InputError
from ...files.pair_file import read_pairs
from ...files.phrase_annotations import Annotations, read_phrase_annotations
from ...files.proof_corpora import fetched
from ...files.rows import ReadOptions
from ...logic.labels import Gold


class Split(StrEnum):
    SNLI_TRAIN = "snli/snli_1.0_train.jsonl.gz"
    SNLI_DEV = "snli/snli_1.0_dev.jsonl.gz"
    SNLI_TEST = "snli/snli_1.0_test.jsonl.gz"
    MNLI_TRAIN = "mnli/multinli_1.0_train.jsonl.gz"
    MNLI_MATCHED = "mnli/multinli_1.0_dev_matched.jsonl.gz"
    MNLI_MISMATCHED = "mnli/multinli_1.0_dev_mismatched.jsonl.gz"


class LabelledPair(NamedTuple):
    pair: tuple[str, str]
    label: Gold


def read_split(data: Path, split: Split, limit: int = 0) -> Iterator[LabelledPair]:
    """The rows on which the annotators agreed, in order; the first `limit`, if that is not 0."""
    return islice(_labelled(data / split), limit or None)


def sample_split(data: Path, split: Split, size: int, seed: int = 0) -> list[LabelledPair]:
    """Sample rows at random, since the official files keep each premise's pairs together."""
    pairs = list(read_split(data, split))
    return random.Random(seed).sample(pairs, min(size, len(pairs)))


def phrase_annotations(data: Path, split: Split = Split.SNLI_TEST) -> list[Annotations]:
    """Each annotator's, for SNLI's test set or MNLI's matched one. Empty if they are absent."""
    name = split.name.lower().removesuffix("_test")
    if not (files := sorted((data / "phrases").glob(f"annotator*_{name}.jsonl"))):
        return []
    test = [pair for pair, _ in read_split(data, split)]
    return list(read_phrase_annotations(files, test).values())


def _labelled(path: Path) -> Iterator[LabelledPair]:
    for row in read_pairs(fetched(path)):
        if row.error:
            raise InputError(f"{path}, row {row.number}: {row.error}")
        if row.label:
            yield LabelledPair((row.premise, row.hypothesis), row.label)


_NEGATION = ReadOptions("Text", "Hypothesis", encoding="cp1252")
LOGIC_CORPORA = {
    "conjnli": [("conjnli/conj_dev.tsv", ReadOptions())],
    "negation": [("negation/RTE.txt.gz", _NEGATION), ("negation/SNLI.txt.gz", _NEGATION)],
}


def read_logic_corpus(data: Path, corpus: str) -> list[LabelledPair]:
    return [
        LabelledPair((row.premise, row.hypothesis), row.label)
        for name, options in LOGIC_CORPORA[corpus]
        for row in read_pairs(data / name, options)
        if row.label
    ]


def mismatched_half(data: Path, *, taught: bool) -> list[LabelledPair]:
    """The half of MNLI's mismatched pairs that the adapters are `taught` on, or the other half.

    The adapters use its labels only to choose pairs.
    """
    rows = read_split(data, Split.MNLI_MISMATCHED)
    return [row for row in rows if crc32(row.pair[0].encode()) % 2 == taught]


def unrelated_pairs(data: Path, size: int) -> dict[str, list[tuple[str, str]]]:
    """For measuring only: MNLI's premises with other pairs' hypotheses, and requirements of one
    list that people found no conflict between, where those lists are in the folder."""
    rows = random.Random(0).sample(mismatched_half(data, taught=False), size + 1)
    found = {"strangers": [(first.pair[0], second.pair[1]) for first, second in pairwise(rows)]}
    lists = [
        [(row["Text1"], row["Text2"]) for row in table if row["Class"] == "Neutral"]
        for path in sorted(data.glob("requirements/*_pairs.csv.gz"))
        for table in [csv.DictReader(StringIO(gzip.decompress(path.read_bytes()).decode()))]
    ]
    if lists:
        share = -(-size // len(lists))
        found["one_list"] = [p for pairs in lists for p in random.Random(0).sample(pairs, share)]
    return found


def fold_of(premise: str, folds: int) -> int:
    """A premise's fold, chosen by its longest word so that variants of a sentence stay together."""
    return crc32(max(premise.lower().split(), key=len).encode()) % folds
