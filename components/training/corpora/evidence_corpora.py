"""Further corpora that people wrote, each as claims with a short source."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...logic.labels import Gold
from .claim_corpora import LabelledText, json_lines, unzipped

_TABLE_LABELS = {"E": Gold.ENTAILMENT, "C": Gold.CONTRADICTION, "N": Gold.NEUTRAL}
_COVID_LABELS = {"SUPPORT": Gold.ENTAILMENT, "REFUTE": Gold.CONTRADICTION}
_PARAPHRASED, _NEGATION_UNDONE = 1, 3


class Question(NamedTuple):
    """A QED question. `rest` is its paragraph without the sentence that has the answer."""

    text: str
    title: str
    answer: str
    paragraph: str
    rest: str


def read_infotabs(data: Path, split: str) -> Iterator[LabelledText]:
    tables = json.loads(unzipped(data / "infotabs" / "tables.json.gz"))
    lines = unzipped(data / "infotabs" / f"infotabs_{split}.tsv.gz").decode().splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        table = {
            key: ", ".join(map(str.strip, cell)) for key, cell in tables[row["table_id"]].items()
        }
        gold = _TABLE_LABELS[row["label"]]
        yield LabelledText(
            "infotabs", row["table_id"], json.dumps(table), [row["hypothesis"]], gold
        )


def read_checkcovid(data: Path, split: str) -> Iterator[LabelledText]:
    """Read Check-COVID's claims, with the abstract's marked sentences as the source."""
    folder = data / "checkcovid"
    abstracts = {row["cord_id"]: row["abstract"] for row in json_lines(folder / "corpus.json.gz")}
    for row in json_lines(folder / f"{split}.json.gz"):
        numbers = sorted(each["sent_index"] for each in row["evidence_set"])
        source = " ".join(abstracts[row["cord_id"]][number] for number in numbers)
        gold = _COVID_LABELS.get(row["label"], Gold.NEUTRAL)
        if source:
            yield LabelledText("checkcovid", row["cord_id"], source, [row["claim"].strip()], gold)


def read_condaqa(data: Path, parts: range) -> Iterator[LabelledText]:
    """A sentence with a negation, against people's paraphrase of it and their undoing of it."""
    golds = {_PARAPHRASED: Gold.ENTAILMENT, _NEGATION_UNDONE: Gold.NOT_ENTAILMENT}
    for part in parts:
        rows = json_lines(data / "condaqa" / f"conda_fewshot_test_{part}.json.gz")
        for row in {(row["PassageID"], row["PassageEditID"]): row for row in rows}.values():
            before, after = row["pre sentence"].strip(), row["post sentence"].strip()
            passage, gold = row["sentence1"].strip(), golds.get(row["PassageEditID"])
            if gold and passage.startswith(before) and passage.endswith(after):
                edited = passage.removeprefix(before).removesuffix(after).strip()
                source = row["original sentence"]
                yield LabelledText("condaqa", str(row["PassageID"]), source, [edited], gold)


def read_qed(data: Path) -> Iterator[Question]:
    """The QED questions that one sentence of their paragraph answers."""
    for row in json_lines(data / "qed" / "qed-dev.jsonlines.gz"):
        notes, text = row["annotation"], row["paragraph_text"]
        if notes["explanation_type"] == "single_sentence" and notes.get("answer"):
            start, end = (notes["selected_sentence"][edge] for edge in ("start", "end"))
            answer = notes["answer"][0]["paragraph_reference"]["string"]
            texts = (answer, text, text[:start] + text[end:])
            asked = f"{row['question_text'].capitalize()}?"
            yield Question(asked, row["title_text"], *map(_untokenized, texts))


def _untokenized(text: str) -> str:
    return re.sub(r" (?=[,.;:)%]|'s )|(?<=\() | (?=- )|(?<= -) ", "", text).strip()
