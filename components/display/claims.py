"""Checked claims beside their source, each linked to its evidence."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ..logic.labels import Label
from ..records import Explanation
from .markup import fill
from .text import cut
from .wording import percent


@dataclass(frozen=True, slots=True)
class _Evidence:
    claim: int
    place: int
    start: int
    end: int


def claim_marks(record: Mapping[str, Any]) -> list[tuple[str, Label | None]]:
    """The whole claim in pieces, with a label on those that are contradicted or unsupported."""
    ranges = {key: (span["start"], span["end"]) for key, span in enumerate(record["unsupported"])}
    pieces = cut(record["hypothesis"], ranges)
    return [(piece.text, Label(record["label"]) if piece.keys else None) for piece in pieces]


def whole_answer(supported: bool, score: float) -> str:
    verdict = "supported" if supported else "not supported"
    return (
        f"As a whole: {verdict}. The probability that all of it is supported is {percent(score)}."
    )


def claim_notes(record: Mapping[str, Any]) -> list[str]:
    """The record's notes and the working of its exact relations, each once."""
    workings = [link["working"] for link in record["links"] if "working" in link]
    return list(dict.fromkeys([*workings, *record.get("notes", ())]))


def render_check(
    source: str, records: Iterable[Mapping[str, Any]], *, page: bool = True, summary: str = ""
) -> str:
    """Self-contained HTML for the records of `check`."""
    claims = [(record, Explanation.from_dict(record)) for record in records]
    evidence = [
        _Evidence(claim, place, span["start"], span["end"])
        for claim, (record, _) in enumerate(claims, 1)
        for place, span in enumerate(record["evidence"], 1)
    ]
    pieces = cut(source, {key: (span.start, span.end) for key, span in enumerate(evidence)})
    explanations = [explanation for _, explanation in claims]
    return str(
        fill(
            "check.html",
            claims=claims,
            source=[(piece, [evidence[key] for key in piece.keys]) for piece in pieces],
            counts=Counter(explanation.label for explanation in explanations),
            most_links=max((len(explanation.links) for explanation in explanations), default=0),
            claim_marks=claim_marks,
            claim_notes=claim_notes,
            page=page,
            summary=summary,
        )
    )
