"""Claims that people labelled against real sources, as they lie in the assets folder."""

import gzip
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, NamedTuple

from ... import InputError
from ...logic.labels import Gold
from ...reading.terms import find_words

# Not "samsum", whose dialogues may not be used commercially.
SUMMEDITS_DOMAINS = "ectsum news podcast qmsumm sales_call sales_email scitldr".split()
_CONTRACT_LABELS = {
    "Entailment": Gold.ENTAILMENT,
    "Contradiction": Gold.CONTRADICTION,
    "NotMentioned": Gold.NEUTRAL,
}


class Fault(NamedTuple):
    start: int
    end: int
    gold: Gold = Gold.NOT_ENTAILMENT


@dataclass(frozen=True, slots=True)
class LabelledText:
    """An answer with its source and label. A `group` shares a source, and is never split.

    `source` and `answer` are as `check` takes them, so a list of one text is one claim. `faults`
    are the marked characters, where the corpus has them. They say which of an answer's claims fail.
    """

    corpus: str
    group: str
    source: str | tuple[str, ...]
    answer: str | list[str]
    gold: Gold
    faults: tuple[Fault, ...] = ()
    question: str | None = None

    @property
    def supported(self) -> bool:
        return self.gold is Gold.ENTAILMENT


def read_ragtruth(data: Path, task: str) -> Iterator[LabelledText]:
    """Read a RAGTruth task, holding out every third source as a test split."""
    for row in json_lines(data / "ragtruth" / f"ragtruth_{task}.jsonl.gz"):
        if row["source_id"] % 3 == 0:
            continue
        source, question = row["source"], None
        if task == "qa":
            source, question = source["passages"], source["question"]
            # Users give passages in a list, or joined into one text.
            if row["source_id"] % 4 < 2:
                source = tuple(filter(str.strip, re.split(r"(?m)^passage \d:", source)))
        for answer in row["responses"]:
            faults = tuple(
                Fault(
                    span["start"], span["end"], Gold.CONTRADICTION if is_conflict else Gold.NEUTRAL
                )
                for span in answer["labels"]
                for is_conflict in ["Conflict" in span["label_type"]]
            )
            yield LabelledText(
                f"ragtruth_{task}",
                str(row["source_id"]),
                json.dumps(source) if isinstance(source, dict) else source,
                answer["response"],
                Gold.NOT_ENTAILMENT if faults else Gold.ENTAILMENT,
                faults,
                question,
            )


def read_wice(data: Path) -> Iterator[LabelledText]:
    """Read WiCE: whole claims as "wice", and unsupported parts with marks as "wice_words"."""
    for name in ("claim_dev", "tokens_train", "tokens_dev"):
        for row in json_lines(data / "wice" / f"{name}.jsonl.gz"):
            faults, end = [], 0
            marks = row.get("non_supported_spans", ())
            for token, is_marked in zip(row.get("claim_tokens", ()), marks, strict=True):
                if (start := row["claim"].find(token, end)) >= 0:
                    end = start + len(token)
                    faults += [Fault(start, end)] * is_marked
            yield LabelledText(
                "wice_words" if marks else "wice",
                row["meta"]["id"].partition("-")[0],
                "\n".join(row["evidence"]),
                [row["claim"]],
                Gold.ENTAILMENT if row["label"] == "supported" else Gold.NOT_ENTAILMENT,
                tuple(faults),
            )


def read_summedits(data: Path) -> Iterator[LabelledText]:
    """Read SummEdits. A summary is one claim, and its faults are the words that the edit added."""
    for domain in SUMMEDITS_DOMAINS:
        for row in json.loads(unzipped(data / "summedits" / f"summedits_{domain}.json.gz")):
            if row["split"] == "evaluation":
                yield LabelledText(
                    "summedits",
                    row["doc"][:200],
                    row["doc"],
                    [row["summary"]],
                    Gold.ENTAILMENT if row["label"] else Gold.NOT_ENTAILMENT,
                    () if row["label"] else new_words(row["original_summary"], row["summary"]),
                )


def read_contractnli(data: Path) -> Iterator[LabelledText]:
    corpus = json.loads(unzipped(data / "contractnli" / "dev.json.gz"))
    for contract in corpus["documents"]:
        for key, annotation in contract["annotation_sets"][0]["annotations"].items():
            yield LabelledText(
                "contractnli",
                str(contract["id"]),
                contract["text"],
                [corpus["labels"][key]["hypothesis"]],
                _CONTRACT_LABELS[annotation["choice"]],
            )


def read_claim_corpora(data: Path) -> Iterator[LabelledText]:
    for task in ("summary", "qa", "data2txt"):
        yield from read_ragtruth(data, task)
    for read in (read_wice, read_summedits, read_contractnli):
        yield from read(data)


def new_words(original: str, edited: str) -> tuple[Fault, ...]:
    before, after = find_words(original), find_words(edited)
    edits = SequenceMatcher(None, [w.text for w in before], [w.text for w in after], autojunk=False)
    return tuple(
        Fault(after[first].start, after[stop - 1].end)
        for kind, _, _, first, stop in edits.get_opcodes()
        if kind in ("replace", "insert")
    )


def json_lines(path: Path) -> Iterator[Any]:
    return map(json.loads, unzipped(path).splitlines())


def unzipped(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(f"{path} is missing: run `spacy project run fetch-claims` first")
    return gzip.decompress(path.read_bytes())
