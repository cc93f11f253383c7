"""Our model-labelled claims about rules and manuals. corpus/written/README.md has the format."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from ...logic.labels import Gold
from .claim_corpora import LabelledText, unzipped

MARKS = {
    "+": Gold.ENTAILMENT,
    "-": Gold.CONTRADICTION,
    "?": Gold.NEUTRAL,
    "!": Gold.NOT_ENTAILMENT,
}
_DEBIAN_DOCUMENTS = Path("/usr/share")


def rule_texts(data: Path) -> dict[str, str]:
    """OR-ShARC's passages from government pages, by id."""
    texts: dict[str, str] = json.loads(unzipped(data / "orsharc" / "id2snippet.json.gz"))
    return texts


def written_blocks(path: Path) -> list[list[str]]:
    text = re.sub(r"(?m)^%.*\n", "", path.read_text(encoding="utf-8"))
    return [block.splitlines() for block in text.strip().split("\n\n")]


def as_source(line: str) -> str | tuple[str, ...]:
    passages = tuple(line.replace("¶", "\n").split(" ‖ "))
    return passages if len(passages) > 1 else passages[0]


def read_written(path: Path, data: Path) -> Iterator[LabelledText]:
    """Read a file of written claims, as a corpus that is named after the file."""
    rules = rule_texts(data)
    for opening, *claims in written_blocks(path):
        kind, *names = opening.split()
        if kind == "@sharc":
            source: str | tuple[str, ...] = "\n\n".join(rules[name] for name in names)
        elif kind == "@file":
            source = _document(_DEBIAN_DOCUMENTS / names[0])
        else:
            source = as_source(opening)
        for claim in claims:
            question, _, answer = claim[2:].rpartition(" → ")
            gold = MARKS[claim[0]]
            yield LabelledText(path.stem, opening, source, [answer], gold, (), question or None)


def _document(path: Path) -> str:
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode()
