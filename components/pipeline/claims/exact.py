"""What needs no model: a claim that copies the source, and code, which must."""

import re
from collections.abc import Iterator

from ...doc.answer import noted
from ...doc.claim import Claim
from ...reading.sources.source import Source
from ...reading.terms import find_words
from ...reading.text.ticks import NEGATION
from ...reading.text.traced import Traced
from .cases import Case
from .splitting.filler import without_filler
from .splitting.references import unreferenced

_DISOWNS = re.compile(rf"{NEGATION.pattern}|\b(?:false|untrue|wrong|myth|misconce)", re.IGNORECASE)
_PROMPT = re.compile(r"^(?:\$|>>>) |\(\)$")


def copied_statements(case: Case) -> list[int] | None:
    """A source supports its own sentences, where they were retrieved."""
    numbers = [
        next(filter(ranking.__contains__, copies(case.source, part)), None)
        for part, ranking in zip(case.claim.parts, noted(case.notes, "retrieved"), strict=True)
    ]
    return None if None in numbers else sorted({n for n in numbers if n is not None})


def missing_code(source: Source, claim: Claim) -> list[Traced]:
    """The claim's lines and spans of code that the source does not have."""
    return [code for code in claim.code if not _has_code(source, _PROMPT.sub("", code.text))]


def _has_code(source: Source, code: str) -> bool:
    whole = rf"(?<!\w){re.escape(code)}" if code[:1].isalnum() else re.escape(code)
    ending = r"(?![\w-]|\.\w)" if code[-1:].isalnum() else r"(?!\w)"
    return not any(map(str.isalnum, code)) or bool(re.search(whole + ending, source.code_text))


def copies(source: Source, part: Traced) -> Iterator[int]:
    """Statements with the part's own words, that stand under what it borrows."""
    first = int((part.places[:, 0] >= 0).argmax())
    borrowed, own = part.text[:first], _plain(part.text[first:])
    terms = {word.term for word in find_words(own)}
    for number in min((source.postings.get(term, []) for term in terms), key=len, default=[]):
        if not terms <= source.terms[number]:
            continue
        statement = source.statements[number]
        said = statement.said
        is_same = own in (_plain(said.text), _plain(without_filler(unreferenced(said).text).text))
        # A question is no fact, and a value that is no sentence says nothing without its field.
        is_asked = statement.context == number + 1
        is_bare = statement.field and not borrowed and said.text.count(" ") < 2
        if is_same and not is_asked and not is_bare and _stands_under(source, number, borrowed):
            yield number


def _stands_under(source: Source, number: int, borrowed: str) -> bool:
    """Whether the statement's field, scope and contexts have each of these leads word for word.

    A scope that denies what stands under it must be among them.
    """
    statement = source.statements[number]
    around = [*statement.scope]
    while (context := source.statements[number].context) is not None and context < number:
        around += [number := context, *source.statements[context].scope]
    said = {each for n in around for each in _leads(source.statements[n].reading)}
    denying = (source.statements[n].reading for n in statement.scope)
    needed = {each for text in denying if _DISOWNS.search(text) for each in _leads(text)}
    return needed <= _leads(borrowed) <= said | _leads(statement.field)


def _leads(text: str) -> set[str]:
    return {lead.strip(":.? ").lower() for lead in text.split(": ")} - {""}


def _plain(sentence: str) -> str:
    return sentence.removesuffix(".")
