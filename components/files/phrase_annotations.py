"""Phrase annotations, in the thesis authors' format or in ours with character offsets."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import InputError
from ..doc.records.parts import Phrase
from ..doc.storage import check_format
from ..logic.labels import Label
from ..reading.input_file import open_input
from ..scoring.phrase_scores import (
    Category,
    WordLabels,
    category_of,
    placed_labels,
    word_labels,
    words_of,
)

OFFSET_FORMAT = 1
PHRASE_SEPARATOR = "•"
UNALIGNED = "unaligned"

Pair = tuple[str, str]
Annotations = dict[Pair, WordLabels]


def read_phrase_annotations(
    paths: Iterable[Path], pairs: Sequence[Pair] = (), encoding: str = "utf-8"
) -> dict[str, Annotations]:
    """Each annotator's labels, with the pairs in the order of the files.

    The authors' rows give a pair by its position among `pairs`, the corpus's labelled rows.
    A row without an `annotator` is by the annotator that its file stands for.
    """
    annotators: dict[str, Annotations] = defaultdict(dict)
    for path in paths:
        strays = total = 0
        with open_input(path, encoding) as source:
            lines = list(enumerate(source.lines(), start=1))
        for number, line in lines:
            try:
                if not isinstance(line, str):
                    raise ValueError("the line is too long")
                if not line.strip():
                    continue
                row = json.loads(line)
                pair = _pair(row, pairs)
                found = [each for each in _phrases(row) if words_of(each[1]["text"])]
                phrases = [(category, phrase["text"]) for category, phrase in found]
                labels = word_labels(*pair, phrases)
                if "links" in row and all("start" in phrase for _, phrase in found):
                    placed = [(c, Phrase(p["start"], p["end"], p["text"])) for c, p in found]
                    labels = placed_labels(*pair, placed)
            except (KeyError, TypeError, AttributeError, ValueError) as error:
                cause = f"it has no field {error}" if isinstance(error, KeyError) else error
                raise InputError(
                    f"{path}, line {number}, is not a phrase annotation: {cause}"
                ) from None
            annotators[row.get("annotator") or str(path)][pair] = labels
            strays += sum(not labels[category] for category, _ in phrases)
            total += len(phrases)
        # The authors' files misspell a few phrases, but with the wrong corpus most are not found.
        if strays > total / 2:
            raise InputError(
                f"most phrases in {path} are not in the pairs that it points to: "
                "give the corpus file that was annotated"
            )
    return dict(annotators)


def _pair(row: Mapping[str, Any], pairs: Sequence[Pair]) -> Pair:
    if "premise" in row:
        return row["premise"], row["hypothesis"]
    identifier = str(row["mnli_id" if "mnli_id" in row else "snli_id"])
    position = int(identifier.rpartition("_")[2])  # MNLI's are like "matched_266"
    if not 0 <= position < len(pairs):
        raise ValueError(
            f"it points to pair {position}, and there are {len(pairs)} labelled pairs. "
            "Give the whole corpus file that was annotated"
        )
    return pairs[position]


def _phrases(row: Mapping[str, Any]) -> Iterator[tuple[Category, Mapping[str, Any]]]:
    if "links" not in row:
        for category in Category:
            texts = row[category.value].split(PHRASE_SEPARATOR)
            yield from ((category, {"text": text}) for text in texts)
        return
    check_format(row.get("format"), OFFSET_FORMAT, "it")
    for link in row["links"]:
        aligned = link["premise"] and link["hypothesis"] and link["label"] != UNALIGNED
        for side in ("premise", "hypothesis"):
            if link[side]:
                label = Label(link["label"]) if aligned else None
                yield category_of(label, side == "premise"), link[side]
