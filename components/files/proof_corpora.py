"""The public sets on which proofs are scored: MED, HELP, MoNLI, the 2-hop set and e-SNLI."""

import ast
import csv
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from .. import InputError
from ..logic.labels import Gold
from ..logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV, compose
from ..scoring.proof_scores import ProofItem, SwitchPoint
from .pair_file import read_pairs

_RELATIONS = {"eq": EQ, "ent_f": FWD, "ent_r": REV, "neg": NEG, "alt": ALT, "cov": COV, "ind": IND}
_MONOTONICITY = ("upward_monotone", "downward_monotone", "non_monotone")


def fetched(path: Path) -> Path:
    if not path.is_file():
        raise InputError(f"{path} is missing. Run: spacy project run fetch")
    return path


def _two_way(path: Path) -> Iterator[tuple[str, str, Gold, Mapping[str, object]]]:
    for row in read_pairs(path):
        if row.error or row.label is None:
            raise InputError(f"{path}, row {row.number}: {row.error or 'no label'}")
        yield row.premise, row.hypothesis, row.label.two_way, row.meta


def _table(path: Path, **dialect: object) -> Iterator[dict[str, str]]:
    with fetched(path).open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, **dialect):  # type: ignore[call-overload]
            yield {name.strip(): value.strip() for name, value in row.items()}


def read_med(data: Path) -> Iterator[ProofItem]:
    for premise, hypothesis, gold, meta in _two_way(data / "med" / "MED.tsv"):
        tags = str(meta["genre"]).split(":")
        groups = (tags[0], *(tag for tag in _MONOTONICITY if tag in tags))
        yield ProofItem(premise, hypothesis, gold, groups)


def read_help(data: Path) -> Iterator[ProofItem]:
    for premise, hypothesis, gold, _ in _two_way(data / "help" / "help.jsonl.gz"):
        yield ProofItem(premise, hypothesis, gold)


def read_monli(data: Path) -> Iterator[ProofItem]:
    for name in ("pmonli", "nmonli_train", "nmonli_test"):
        for premise, hypothesis, gold, _ in _two_way(data / "monli" / f"{name}.jsonl"):
            yield ProofItem(premise, hypothesis, gold, (name,))


def read_two_hop(data: Path) -> Iterator[ProofItem]:
    """Read the 2-hop set with its gold states, leaving out the few rows without a label."""
    path = data / "natlog2hop" / "med_2hop.tsv"
    for row in _table(path, delimiter="\t", quoting=csv.QUOTE_NONE):
        if row["new_label"] == "None":
            continue
        premise, hypothesis = (row[side].replace("*", "") for side in ("sent1", "sent2"))
        # After the arrow come the projected relations. The states are their running join.
        projected = ast.literal_eval(row["formula"].split("->")[1])
        states = compose([_RELATIONS[name] for name in projected])
        places = zip(ast.literal_eval(row["start_ends"]), states, strict=True)
        switches = tuple(
            SwitchPoint(frozenset(first), frozenset(second), state)
            for (first, second), state in places
        )
        yield ProofItem(premise, hypothesis, Gold(row["new_label"]), switches=switches)


def _read_esnli(path: Path) -> Iterator[ProofItem]:
    for row in _table(path):
        marked = (row[f"Sentence2_Highlighted_{number}"] for number in (1, 2, 3))
        highlights = tuple(frozenset(map(int, re.findall(r"\d+", each))) for each in marked)
        gold = Gold(row["gold_label"])
        yield ProofItem(row["Sentence1"], row["Sentence2"], gold, highlights=highlights)


PROOF_CORPORA: Mapping[str, Callable[[Path], Iterator[ProofItem]]] = {
    "med": read_med,
    "help": read_help,
    "monli": read_monli,
    "two_hop": read_two_hop,
    "esnli_dev": lambda data: _read_esnli(data / "esnli" / "esnli_dev.csv"),
    "esnli_test": lambda data: _read_esnli(data / "esnli" / "esnli_test.csv"),
}
