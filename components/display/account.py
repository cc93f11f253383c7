"""A checked answer in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from .console import counted
from .text import printable
from .wording import CLAIM_VERDICTS, percent

Record = Mapping[str, Any]

SUPPORTED, NOT_SUPPORTED, UNCHECKED = "supported", "not supported", "nothing to check"
_NAMED_PLACES = 10


def outcome_of(answer: Record) -> str:
    """An answer in which every line was skipped passes, but it is not called supported."""
    if all(claim.get("skipped") for claim in answer["claims"]):
        return UNCHECKED
    return SUPPORTED if answer["supported"] else NOT_SUPPORTED


def why_skipped(claim: Record) -> str:
    return " ".join(claim.get("notes") or ["It asserts nothing."])


def whole_answer(answer: Record) -> str:
    if (outcome := outcome_of(answer)) == UNCHECKED:
        return "Nothing to check: the answer makes no claim."
    needed = f", and {percent(answer['threshold'])} is needed" if answer.get("threshold") else ""
    return f"As a whole: {outcome}. Its weakest claim scores {percent(answer['score'])}{needed}."


def unread_places(answer: Record, where: str = "the source") -> list[str]:
    """A line about what could not be read in the source, if there is any such thing."""
    unread = answer.get("unread", ())
    named = [
        f"{each['what']} ({place_of(each) or 'character ' + format(each['start'], ',')})"
        for each in unread[:_NAMED_PLACES]
    ]
    more = f", and {len(unread) - len(named):,} more" if len(unread) > len(named) else ""
    return [f"Not read in {where}: {'; '.join(named)}{more}."] * bool(unread)


def place_of(evidence: Record) -> str:
    """Such as "passage 2, page 3, Refunds", or "message 4, tool"."""
    names = {"passage": "message" if "role" in evidence else "passage", "page": "page"}
    numbered = (f"{name} {evidence[key]}" for key, name in names.items() if key in evidence)
    return ", ".join([*numbered, *filter(None, map(evidence.get, ("role", "heading")))])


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
        f"{outcome_of(answer).capitalize()} ({percent(answer['score'])}): "
        f"{passed} of {counted(len(claims) - skipped, 'claim')} passed"
        f"{f', {skipped} skipped' if skipped else ''}."
    )
    lines = [line for claim in faults_of(answer) for line in _fault(claim)]
    tally = whole_answer(answer) if outcome_of(answer) == UNCHECKED else tally
    return "\n".join(map(printable, [*lines, *unread_places(answer), tally]))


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
