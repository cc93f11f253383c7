"""A checked answer in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from .console import counted
from .text import printable
from .wording import CLAIM_VERDICTS, percent

Record = Mapping[str, Any]

SKIPPED = "skipped: it asserts nothing"


def whole_answer(answer: Record) -> str:
    verdict = "supported" if answer["supported"] else "not supported"
    score = percent(answer["score"])
    return f"As a whole: {verdict}. The probability that all of it is supported is {score}."


def place_of(evidence: Record) -> str:
    """Such as "passage 2, page 3, Refunds"."""
    numbered = (f"{name} {evidence[name]}" for name in ("passage", "page") if name in evidence)
    return ", ".join([*numbered, *filter(None, [evidence.get("heading")])])


def worth_quoting(claim: Record) -> list[tuple[int, Record]]:
    """The evidence, numbered, but for a heading that is named with what stands under it."""
    headings = {each.get("heading") for each in claim["evidence"]}
    return [
        (n, each) for n, each in enumerate(claim["evidence"], 1) if each["text"] not in headings
    ]


def quoted(evidence: Record) -> str:
    """A value says little without its field."""
    return ": ".join(filter(None, [evidence.get("field"), evidence["text"]]))


def claim_notes(claim: Record) -> list[str]:
    """The record's notes and the working of its exact relations, each once."""
    workings = [link["working"] for link in claim["links"] if "working" in link]
    return list(dict.fromkeys([*workings, *claim.get("notes", ())]))


def in_order(answer: Record) -> list[tuple[int | None, Record]]:
    """The claims with their numbers, and among them the headings, which have none."""
    claims: list[tuple[int | None, Record]] = list(enumerate(answer["claims"], 1))
    if headings := [(None, heading) for heading in answer.get("headings", ())]:
        return sorted([*claims, *headings], key=lambda line: line[1]["start"])
    return claims


def faults_of(answer: Record) -> list[Record]:
    """The claims that fail or that cite wrongly, the worst first."""
    faults = [claim for claim in answer["claims"] if not claim["supported"] or claim["miscited"]]
    return sorted(faults, key=lambda claim: claim["scores"]["entailment"])


def account_of(answer: Record) -> str:
    """The faults come first, since pytest cuts the middle out of a long message."""
    claims = answer["claims"]
    skipped = sum(claim["skipped"] for claim in claims)
    passed = sum(claim["supported"] for claim in claims) - skipped
    tally = (
        f"{'Supported' if answer['supported'] else 'Not supported'} ({percent(answer['score'])}): "
        f"{passed} of {counted(len(claims) - skipped, 'claim')} passed"
        f"{f', {skipped} skipped' if skipped else ''}."
    )
    lines = [line for claim in faults_of(answer) for line in _fault(claim)]
    return "\n".join(map(printable, [*lines, tally]))


def _fault(claim: Record) -> Iterator[str]:
    verdict = "miscited" if claim["supported"] else CLAIM_VERDICTS[claim["label"]]
    yield f"{verdict.capitalize()}: {claim['claim']}"
    if words := ", ".join(f'"{each["text"]}"' for each in claim["unsupported"]):
        yield f"  At fault: {words}"
    for _, evidence in worth_quoting(claim):
        place = place_of(evidence)
        yield f"  Source{f' ({place})' if place else ''}: {quoted(evidence)}"
    if claim["correction"]:
        yield f"  Correction: {claim['correction']}"
    yield from (f"  {note}" for note in claim["notes"])
