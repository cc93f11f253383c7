"""A source's statements in reading order. In a conversation, a call stands with its result."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..passages import Part, Passages, Role
from ..text.sentences import Fits
from ..text.traced import Traced
from .json_statements import json_statements, key_words
from .json_values import count_results, is_json
from .statements import Statement
from .text_statements import text_statements

_SPEAKERS = {
    Role.USER: "User",
    Role.ASSISTANT: "Assistant",
    Role.TOOL: "Result",
    Role.DOCUMENT: "Document",
}
_ARGUMENT, _TOOL_CHARACTERS = "Input", 80

# A part, with the number of its passage.
Placed = tuple[int, Part]


def read_statements(passages: Passages, fits: Fits) -> tuple[list[Statement], int]:
    """All statements, with the assistant's own words last, and the number at which those start."""
    statements: list[Statement] = []
    calls: dict[int, list[Placed]] = defaultdict(list)
    parts = [
        (number, part)
        for number, passage in enumerate(passages)
        for part in passage.parts or [Part(0, len(passage.text), "")]
    ]
    for placed in parts:
        if placed[1].call is not None:
            calls[placed[1].call].append(placed)
    hearsay = []
    for number, part in parts:
        if part.call is None and part.role == Role.ASSISTANT:
            hearsay.append((number, part))
        elif part.call is None:
            statements += _of_part(passages, (number, part), len(statements), fits)
        elif part is calls[part.call][-1][1]:
            statements += _of_call(passages, calls[part.call], len(statements), fits)
    evidence = len(statements)
    for placed in hearsay:
        statements += _of_part(passages, placed, len(statements), fits)
    return statements, evidence


def _of_part(passages: Passages, placed: Placed, first: int, fits: Fits) -> list[Statement]:
    number, part = placed
    text = passages[number].text[part.start : part.end]
    is_argument = part.role == Role.ASSISTANT and part.call is not None
    speaker = _ARGUMENT if is_argument else _SPEAKERS.get(part.role, "")  # type: ignore[call-overload]
    values = list(json_statements(text, number, first, fits)) if is_json(text) else []
    return [
        replace(
            each,
            start=each.start + part.start,
            end=each.end + part.start,
            said=each.said.shifted(part.start),
            # A record's name says enough.
            speaker="" if each.name and part.role == Role.TOOL else speaker,
        )
        for each in values or text_statements(text, number, first, fits)
    ]


def _of_call(
    passages: Passages, parts: Sequence[Placed], first: int, fits: Fits
) -> Iterator[Statement]:
    """A tool call's statements: a line that names it, then any arguments and any result."""
    (number, opening), (last, closing) = parts[0], parts[-1]
    is_answered = closing.role == Role.TOOL
    named = int(bool(opening.tool or closing.failed))
    own: list[Statement] = []
    for placed in parts:
        result = first + named + len(own)
        own += _of_part(passages, placed, result, fits)
    results = own[result - first - named :] if is_answered else []
    outcome = sorted({n for each in results for n in each.frame}) or [result] * bool(results)
    if named:
        text = passages[last].text[closing.start : closing.end]
        words = _call_words(opening.tool, closing.failed, text if is_answered else None, results)
        is_called = opening.role == Role.ASSISTANT
        start = opening.start - len(opening.tool) - 1 if is_called else opening.start
        place = (start, opening.start - 1) if is_called else (start, opening.end)
        yield Statement(
            number, *place, Traced.added(words, place), frame=tuple(outcome), is_call=True
        )
    for at, each in enumerate(own, first + named):
        beside = each.frame if each.speaker != _ARGUMENT else (n for n in outcome if n != at)
        yield replace(each, frame=(*[first] * named, *beside))


def _call_words(tool: str, failed: bool, text: str | None, results: Sequence[Statement]) -> str:
    call = f"Call to {key_words(tool)[:_TOOL_CHARACTERS] or 'a tool'}"
    if failed or text is None:
        return f"{call}, which {'failed' if failed else 'has no result yet'}:"
    count = count_results(text)
    if count is None:
        return f"{call}:" if results else f"{call}, which returned nothing:"
    return f"{call}, which gave {count or 'no'} result{'s' * (count != 1)}:"
