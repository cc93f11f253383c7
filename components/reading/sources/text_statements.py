"""A Markdown or plain passage's statements, each with what it must be read with."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from ..text.blocks import BlockKind, Segment
from ..text.outline import Placed, named_cells, read_outline
from ..text.sentences import REFERS_BACK, Fits
from ..text.wrapping import FIELD
from .statements import Statement

_MOST_SCOPES = 4
_FIELD_CHARACTERS = 160
_QUESTION = re.compile(r"\?\W{0,3}$")
_SHORT_FIELD = re.compile(r"([^:]{1,40}): .{0,60}[^.!?]")
_YES_OR_NO = re.compile(r": (?:yes|no|true|false)$", re.IGNORECASE)
_ANSWER = re.compile(r"(?:A|Ans|Answer):|(?:True|False)\W*$", re.IGNORECASE)


def text_statements(text: str, passage: int, first: int, fits: Fits) -> list[Statement]:
    """Read a Markdown or plain passage as statements, numbered from `first`."""
    statements: list[Statement] = []
    # maps a block's number to that of the statement that stands for it
    standing_for: dict[int, int] = {}
    outline = read_outline(text)
    records = _records(outline)
    for number, placed in enumerate(outline):
        blocks = (*placed.headings, *placed.leads, records.get(number))
        above = [standing_for[n] for n in blocks if n in standing_for and n is not None]
        is_heading = placed.block.kind is BlockKind.HEADING
        for sentence, field, name in _sentences(placed, fits):
            own = first + len(statements)
            if placed.block.text.endswith((":", "?")) or number not in standing_for:
                standing_for[number] = own
            scope, context = _innermost([(n, statements[n - first]) for n in above], fits), None
            if statements and not is_heading and _answers(sentence, statements[-1]):
                statements[-1] = replace(statements[-1], context=own)
                scope = list(dict.fromkeys([*scope, own - 1]))
            elif statements and REFERS_BACK.match(sentence.text.text):
                context = own - 1
            place = passage, sentence.start, sentence.end
            statements.append(
                Statement(*place, sentence.text, field, name, tuple(scope), context, is_heading)
            )
    return statements


def _records(outline: list[Placed]) -> dict[int, int]:
    """Map each block in a paragraph of fields to the first one, which names the record."""
    records: dict[int, int] = {}
    for _, run in groupby(enumerate(outline), lambda each: each[1].block.paragraph):
        numbers, texts = zip(*((n, placed.block.text) for n, placed in run), strict=True)
        labels = {field[1] for field in map(_SHORT_FIELD.fullmatch, texts) if field}
        if len(labels) == len(texts) and not _YES_OR_NO.search(texts[0]):
            records |= dict.fromkeys(numbers[1:], numbers[0])
    return records


def _innermost(above: list[tuple[int, Statement]], fits: Fits) -> list[int]:
    """The innermost titles above a statement, as many as fit together in one sentence's length."""
    above = above[-_MOST_SCOPES:]
    while len(above) > 1 and not fits(" ".join(statement.text for _, statement in above)):
        del above[0]
    return [number for number, _ in above]


def _answers(sentence: Segment, before: Statement) -> bool:
    return bool(_QUESTION.search(before.text[-4:]) or _ANSWER.match(sentence.text.text))


def _sentences(placed: Placed, fits: Fits) -> Iterator[tuple[Segment, str, str]]:
    """A block's sentences, each with the `field` and `name` that its statement will have."""
    block = placed.block
    if block.kind is BlockKind.ROW:
        for cell, row, column in named_cells(placed):
            field = ", ".join(filter(None, (row, column)))[-_FIELD_CHARACTERS:]
            yield from ((each, field, field * bool(row)) for each in cell.sentences(fits))
    elif block.kind is BlockKind.CODE:
        yield from ((each, "", "") for line in block.cells for each in line.sentences(fits))
    else:
        # A speaker or a label holds for the rest of its line.
        label = ""
        for number, sentence in enumerate(block.sentences(fits)):
            own = FIELD.match(sentence.text.text)
            label = "" if own else label
            yield sentence, label, ""
            label = own[0].rstrip(": ") if own and not number else label
