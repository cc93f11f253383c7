"""Further corpora that people wrote, each as claims with a short source."""

import csv
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...logic.labels import Gold
from .claim_corpora import LabelledText, json_lines, unzipped

_TABLE_LABELS = {"E": Gold.ENTAILMENT, "C": Gold.CONTRADICTION, "N": Gold.NEUTRAL}
_COVID_LABELS = {"SUPPORT": Gold.ENTAILMENT, "REFUTE": Gold.CONTRADICTION}
_PARAPHRASED, _NEGATION_UNDONE = 1, 3
_INFORMING = {"INFORM", "OFFER", "NOTIFY_SUCCESS", "NOTIFY_FAILURE"}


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
    """The source is the abstract's marked sentences."""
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


def read_sgd(data: Path, rng: random.Random) -> Iterator[LabelledText]:
    """An assistant's reply against its call, and against a twin with another value or outcome."""
    dialogues = json.loads(unzipped(data / "sgd" / "train_sample.json.gz"))
    turns = [
        (turn["utterance"], frame)
        for dialogue in dialogues
        for turn in dialogue["turns"]
        for frame in turn["frames"]
        if "service_call" in frame and {each["act"] for each in frame["actions"]} <= _INFORMING
    ]
    seen: dict[str, list[str]] = defaultdict(list)
    for _, frame in turns:
        for action in frame["actions"]:
            seen[action["slot"]] += action["values"]
    for reply, frame in turns:
        acts = {action["act"] for action in frame["actions"]}
        told = {each["slot"]: each["values"][0] for each in frame["actions"] if each["values"]}
        record: dict[str, Any] = {"call": frame["service_call"]["method"], **told}
        if acts & {"NOTIFY_SUCCESS", "NOTIFY_FAILURE"}:
            key, *outcomes = rng.choice([("success", False, True), ("status", "failed", "done")])
            worked = "NOTIFY_SUCCESS" in acts
            record, twin = (record | {key: outcomes[each]} for each in (worked, not worked))
        else:
            slot = rng.choice(list(told))
            twin = record | {slot: rng.choice(seen[slot])}
        if twin != record:
            for source, gold in ((record, Gold.ENTAILMENT), (twin, Gold.NOT_ENTAILMENT)):
                yield LabelledText("sgd", frame["service"], json.dumps(source), [reply], gold)
