"""Claims that people labelled against real sources, as they lie in the assets folder."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...evidence.documents.sentences import claim_ranges
from ...evidence.terms import find_words
from ...scoring.gold import Gold

Range = tuple[int, int]

SUMMEDITS_DOMAINS = "ectsum news podcast qmsumm sales_call sales_email samsum scitldr".split()
_CONTRACT_LABELS = {
    "Entailment": Gold.ENTAILMENT,
    "Contradiction": Gold.CONTRADICTION,
    "NotMentioned": Gold.NEUTRAL,
}


@dataclass(frozen=True, slots=True)
class LabelledClaim:
    """Claims of one `group` share a source, and never lie on both sides of a split.

    `faults` are the marked characters of an unsupported claim, where the corpus has them.
    `answer` names the text that the claim is a sentence of.
    """

    corpus: str
    group: str
    source: str
    claim: str
    gold: Gold
    faults: tuple[Range, ...] = ()
    answer: str | None = None

    @property
    def supported(self) -> bool:
        return self.gold is Gold.ENTAILMENT

    def marks(self, start: int, end: int) -> bool:
        return any(first < end and start < stop for first, stop in self.faults)


def read_ragtruth(data: Path, task: str) -> Iterator[LabelledClaim]:
    """Each sentence of each answer. Every third source is left alone, as a test split."""
    for row in _rows(data / "ragtruth" / f"ragtruth_{task}.jsonl.gz"):
        if row["source_id"] % 3 == 0:
            continue
        source = row["source"]["passages"] if task == "qa" else row["source"]
        source = source if isinstance(source, str) else json.dumps(source)
        for number, answer in enumerate(row["responses"]):
            for start, end in claim_ranges(answer["response"]):
                spans = [s for s in answer["labels"] if s["start"] < end and start < s["end"]]
                gold = Gold.NEUTRAL if spans else Gold.ENTAILMENT
                if any("Conflict" in span["label_type"] for span in spans):
                    gold = Gold.CONTRADICTION
                yield LabelledClaim(
                    f"ragtruth_{task}",
                    str(row["source_id"]),
                    source,
                    answer["response"][start:end],
                    gold,
                    tuple((span["start"] - start, span["end"] - start) for span in spans),
                    f"{row['source_id']}/{number}",
                )


def read_wice(data: Path) -> Iterator[LabelledClaim]:
    """Whole claims as "wice", and the parts with marked words, none supported, as "wice_words"."""
    for name in ("claim_dev", "tokens_train", "tokens_dev"):
        for row in _rows(data / "wice" / f"{name}.jsonl.gz"):
            faults, end = [], 0
            marks = row.get("non_supported_spans", ())
            for token, is_marked in zip(row.get("claim_tokens", ()), marks, strict=True):
                if (start := row["claim"].find(token, end)) >= 0:
                    end = start + len(token)
                    faults += [(start, end)] * is_marked
            yield LabelledClaim(
                "wice_words" if marks else "wice",
                row["meta"]["id"].partition("-")[0],
                "\n".join(row["evidence"]),
                row["claim"],
                Gold.ENTAILMENT if row["label"] == "supported" else Gold.NOT_ENTAILMENT,
                tuple(faults),
            )


def read_summedits(data: Path) -> Iterator[LabelledClaim]:
    """A whole summary is one claim. Its faults are the words that the edit brought in."""
    for domain in SUMMEDITS_DOMAINS:
        for row in json.loads(_unzipped(data / "summedits" / f"summedits_{domain}.json.gz")):
            if row["split"] == "evaluation":
                yield LabelledClaim(
                    "summedits",
                    row["doc"][:200],
                    row["doc"],
                    row["summary"],
                    Gold.ENTAILMENT if row["label"] else Gold.NOT_ENTAILMENT,
                    () if row["label"] else new_words(row["original_summary"], row["summary"]),
                )


def read_contractnli(data: Path) -> Iterator[LabelledClaim]:
    corpus = json.loads(_unzipped(data / "contractnli" / "dev.json.gz"))
    for contract in corpus["documents"]:
        for key, annotation in contract["annotation_sets"][0]["annotations"].items():
            yield LabelledClaim(
                "contractnli",
                str(contract["id"]),
                contract["text"],
                corpus["labels"][key]["hypothesis"],
                _CONTRACT_LABELS[annotation["choice"]],
            )


def read_claim_corpora(data: Path) -> Iterator[LabelledClaim]:
    for task in ("summary", "qa", "data2txt"):
        yield from read_ragtruth(data, task)
    for read in (read_wice, read_summedits, read_contractnli):
        yield from read(data)


def new_words(original: str, edited: str) -> tuple[Range, ...]:
    before, after = find_words(original), find_words(edited)
    edits = SequenceMatcher(None, [w.text for w in before], [w.text for w in after], autojunk=False)
    return tuple(
        (after[first].start, after[stop - 1].end)
        for kind, _, _, first, stop in edits.get_opcodes()
        if kind in ("replace", "insert")
    )


def _rows(path: Path) -> Iterator[Any]:
    return map(json.loads, _unzipped(path).splitlines())


def _unzipped(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(f"{path} is missing: run `spacy project run fetch-claims` first")
    return gzip.decompress(path.read_bytes())
