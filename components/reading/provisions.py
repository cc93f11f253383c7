"""The provisions of a list or a document: each rule or sentence, with what it stands under."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from .. import InputError, TooLongError
from .documents.document_files import read_document
from .input_file import shown_names
from .limits import check_english, checked_text, collected, is_file_name
from .passages import Passage, PassageId
from .sources.statements import Statement
from .sources.text_statements import text_statements
from .text.inline import plain
from .text.sentences import sentence_ranges
from .text.traced import Traced

MAX_RULES, MAX_SENTENCES = 5_000, 20_000
# In bytes, of which a word piece takes at least one and in English about four.
_LONGEST, _LONGEST_CONTEXT = 800, 240
_TITLE_WORDS = 3
_ID = r"[A-Z]{1,8}(?:[-_.][A-Z]{1,8}){0,3}[-_.]?\d{1,5}(?:[.-]\d{1,4})*[a-z]?"
SECTION_NUMBER = r"\d{1,3}(?:\.\d{1,3})*"
_MARKER = re.compile(
    rf"(?:[-*+•] )?(?:[\[(](?P<id>{_ID})[\])]:? |(?P<bare>{_ID})(?:[:.)] | [–—-] | (?=[A-Z]))"
    rf"|(?i:rule|req|requirement|section|article|clause|§)\.? ?{SECTION_NUMBER}(?:[:.)]| [–—-]) "
    rf"|\(?(?:{SECTION_NUMBER}|[A-Za-z]|[ivx]{{2,4}})\) |(?:{SECTION_NUMBER}|[a-z]|[ivx]{{2,4}})\. "
    rf"|\d{{1,3}}(?:\.\d{{1,3}})+ (?=[A-Z][a-z]))|[-*+•] "
)
_LONE_ID = re.compile(rf"(?=.*[-_.]){_ID}")
_LINK_TARGET = re.compile(r"(?<=\])\(\w+:[^\s()]+\)")
_QUOTES = str.maketrans("“”‘’", "\"\"''")


@dataclass(frozen=True)
class Provision:
    """`said` is its words without markup or marker, traced to `passage`.

    `scope` has the headings and lead-ins above it, the outermost first. It `is_title` if it is one.
    """

    passage: Passage
    start: int
    end: int
    said: Traced
    id: PassageId
    scope: tuple[str, ...] = ()
    field: str = ""
    is_title: bool = False
    is_listed: bool = False

    @property
    def written(self) -> str:
        return self.passage.text[self.start : self.end]

    @cached_property
    def context(self) -> str:
        """The nearest heading with the lead-ins and field below it."""
        headings = [n for n, line in enumerate(self.scope) if not line.endswith(":")]
        lines = [*self.scope[headings[-1] if headings else 0 :], self.field]
        whole = ": ".join(line.rstrip(":") for line in lines if line)
        is_long = len(whole) > _LONGEST_CONTEXT
        return f"… {whole[-_LONGEST_CONTEXT:].partition(' ')[2]}" if is_long else whole

    @property
    def sentence(self) -> Traced:
        """Its words, with a full stop if they end without one."""
        return Traced.join([self.said, "." * self.said.text[-1].isalnum()])

    @cached_property
    def reading(self) -> Traced:
        """What the model reads."""
        return Traced.join([f"{self.context}: " * bool(self.context), self.sentence])


class Named(list[tuple[PassageId, Any]]):
    """Rules and documents with their ids, which may repeat."""


def read_rules(given: object) -> tuple[list[Provision], list[Passage]]:
    """The rules in a list, a dict by id, or documents, and those documents."""
    if isinstance(given, str | os.PathLike | Passage):
        items: list[tuple[Any, Any]] = [(1, read_version(given, "the document"))]
    elif isinstance(given, Named):
        items = given
    else:
        items = collected(given, "the list of rules", MAX_RULES)
    paths = [Path(each) for _, each in items if isinstance(each, os.PathLike)]
    shown = iter(shown_names(paths))
    rules: list[Provision] = []
    documents = []
    for name, each in items:
        if isinstance(each, os.PathLike):
            each = replace(read_document(Path(each)), id=next(shown))
        if isinstance(each, Passage):
            documents.append(read_version(each, str(each.id or "the document")))
            rules += [rule for rule in provisions_of(each) if not rule.is_title]
        elif each is not None:
            rules += _listed(checked_text(each, f"rule {name!r}"), name)
        if len(rules) > MAX_RULES or len(items) > MAX_RULES:
            raise TooLongError(f"too many rules: the limit is {MAX_RULES:,}. Check them in parts.")
    check_english([rule.said.text for rule in rules if rule.is_listed], "the list of rules")
    return rules, documents


def read_version(given: object, name: str) -> Passage:
    """A document from a text or a Path. It may be empty."""
    if is_file_name(given):
        raise InputError(f"{name} is only a file's name: to read it, give Path({given!r})")
    if isinstance(given, os.PathLike):
        given = read_document(Path(given))
    passage = given if isinstance(given, Passage) else Passage(checked_text(given, name))
    check_english([passage.text], name)
    return passage


def provisions_of(passage: Passage) -> list[Provision]:
    """A document's sentences, headings and cells. Each has its own id, or else its number."""
    statements = text_statements(passage.text, 0, 0, _fits)
    if len(statements) > MAX_SENTENCES:
        raise TooLongError(f"too many sentences: the limit is {MAX_SENTENCES:,} in a document")
    titles = {number for each in statements for number in each.scope}
    found: list[Provision] = []
    name = None
    for number, each in enumerate(statements):
        # Only a row's first cell can be its id. In the others, "A4" is a value.
        said, own = (_plainly_quoted(each.said), None) if each.name else _unmarked(each.said)
        targets = _LINK_TARGET.findall(passage.text, each.start, each.end)
        said = Traced.join([said, *targets], " ")
        field = _unmarked(Traced.of(each.field.replace(", ", ": ", 1) + ": "))[0].text[:-2]
        # "REQ-12." is cut off as a sentence of its own, and a table has it as a cell.
        name = own or name
        if any(map(str.isalnum, said.text)):
            scope = tuple(filter(None, (_title(statements[n]) for n in each.scope)))
            is_title = each.is_heading or (number in titles and each.text.endswith(":"))
            place = passage, each.start, each.end
            found.append(Provision(*place, said, name or len(found) + 1, scope, field, is_title))
            name = None
    return found


def _listed(text: str, name: PassageId) -> Iterator[Provision]:
    """A rule is read whole. One that is too long for that is read sentence by sentence."""
    said, whole = _unmarked(plain(Traced.of(text)).text)[0], Passage(text)
    parts = [(0, len(said))] if _fits(said.text) else sentence_ranges(said.text, _fits)
    for start, end in parts:
        if any(map(str.isalnum, said.text[start:end])):
            yield Provision(whole, 0, len(text), said[start:end], name, is_listed=True)


def _fits(text: str) -> bool:
    return len(text.encode()) <= _LONGEST


def _unmarked(said: Traced) -> tuple[Traced, str | None]:
    """Without its markers and with plain quotation marks, and the id among those markers."""
    name, start, text = None, 0, f"{said.text} " + "A" * bool(_LONE_ID.fullmatch(said.text))
    while marker := _MARKER.match(text, start):
        name, start = marker["id"] or marker["bare"] or name, marker.end()
    return _plainly_quoted(said)[start:], name


def _plainly_quoted(said: Traced) -> Traced:
    return Traced(said.text.translate(_QUOTES), said.places)


def _title(statement: Statement) -> str:
    """A heading, or a lead-in with a colon after it. A clause's first sentence is neither."""
    words = _unmarked(statement.said)[0].text.rstrip(":. ")
    if statement.text.endswith(".") and len(words.split()) > _TITLE_WORDS:
        return ""
    return words and words + ":" * (not statement.is_heading)
