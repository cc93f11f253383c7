"""Pairs that people wrote about negation and conjunction."""

from pathlib import Path
from zlib import crc32

from ...files.pair_file import ReadOptions, read_pairs
from .public_corpora import LabelledPair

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


def fold_of(premise: str, folds: int) -> int:
    """By the longest word, which the variants of one sentence share."""
    return crc32(max(premise.lower().split(), key=len).encode()) % folds
