"""Lists of requirements and edited sentences that people labelled. They are only measured on."""

import csv
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .claim_corpora import unzipped
from .evidence_corpora import read_condaqa

_STYLE = {
    "Improve-grammar-Typo",
    "Lang-professional-Improve-style",
    "Lang-improve-readability-Simplify",
}


class Requirements(NamedTuple):
    """The texts by id, and the pairs of ids that people marked."""

    texts: dict[int, str]
    marked: set[frozenset[int]]


class Edited(NamedTuple):
    before: str
    after: str
    changes_meaning: bool


def read_requirements(data: Path, name: str) -> Requirements:
    """Read a list of requirements, shuffled since the file has conflicting ones side by side."""
    table = unzipped(data / "requirements" / f"{name}_clean_pairs.csv.gz").decode()
    texts, marked = dict[int, str](), set()
    for row in csv.DictReader(table.splitlines(keepends=True)):
        ids = [int(each) for each in row["Pair_id"].strip("()").split(",")]
        texts.update(zip(ids, (row["Text1"], row["Text2"]), strict=True))
        if row["Class"] == "Conflict":
            marked.add(frozenset(ids))
    return Requirements(dict(random.Random(0).sample(list(texts.items()), len(texts))), marked)


def read_arxivedits(data: Path, split: str) -> Iterator[Edited]:
    """Sentences with an edit of content, and those whose edits are all of style or grammar."""
    for row in json.loads(unzipped(data / "arxivedits" / f"{split}.json.gz")).values():
        intentions = {edit["intention"] for edit in row["edits-combination-0"].values()}
        if "Content" in intentions or set() < intentions <= _STYLE:
            yield Edited(row["sentence-1"], row["sentence-2"], "Content" in intentions)


def read_negation_edits(data: Path, part: int) -> Iterator[Edited]:
    """The edits in a part of CondaQA whose passages the adapters have not seen."""
    seen = {text.group for text in read_condaqa(data, range(1, 4))}
    for text in read_condaqa(data, range(part, part + 1)):
        if text.group not in seen and text.source != text.answer[0]:
            yield Edited(str(text.source), text.answer[0], not text.supported)
