"""Defined terms: `Pellam Freight Ltd (the "Customer")` and `World Health Organization (WHO)`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .reference_words import LEGAL_FORMS
from .references import Reference
from .rewriting import Replacement

_NAME = r"[A-Z][\w&'’.-]*(?:,? (?:(?:of|and|for|&) )?[A-Z0-9][\w&'’.-]*){0,7}"
_TERM = r"[\"“'‘](?:the )?(?P<term>[A-Z][\w -]{0,40})[\"”'’]"
_DEFINITIONS = [
    re.compile(
        rf"\b(?P<name>{_NAME})(?:, an? [^()\"“]{{1,120}}| of [^()\"“]{{1,120}})? "
        rf"\([^()]{{0,40}}?{_TERM}\)"
    ),
    re.compile(rf"{_TERM} (?:means|shall mean|refers to) (?P<name>{_NAME})"),
    re.compile(r"\b(?P<name>(?:[\w-]+ ){1,7}[\w-]+) \((?P<term>[A-Z]{2,6})\)"),
]
_LINKING_WORDS = frozenset({"of", "and", "for", "the"})


class DefinedTerm(NamedTuple):
    """Two names for one thing, and the passage that says so."""

    term: str
    name: str
    passage: int

    def used_for(self, claim: str) -> tuple[str, str] | None:
        """The source's other word for what the claim names, and the claim's word for it."""
        parts = self.name.split()
        # A claim may shorten "Pellam Freight Ltd" to "Pellam", and a person to the surname.
        forms = [" ".join(parts[:count]) for count in range(len(parts), 0, -1)]
        forms += parts[-1:] if len(parts) == 2 else []
        for form in forms[: 1 if self.term.isupper() else None]:
            is_whole = rf"(?<!\w){re.escape(form.rstrip(','))}(?!\w)(?! (?-i:[A-Z]))"
            flags = re.IGNORECASE if self.term.isupper() else re.NOFLAG
            if form.lower().rstrip(".") not in LEGAL_FORMS and (
                found := re.search(is_whole, claim, flags)
            ):
                return self.term, found[0]
        if self.term.isupper() and re.search(rf"\b{self.term}\b", claim):
            return self.name, self.term
        return None

    def references(self, text: str, claim: str) -> Iterator[Reference]:
        """Where a passage should be read with the claim's word."""
        if self.term in text or self.name in text:
            theirs, ours = self.used_for(claim) or ("", "")
            for found in re.finditer(rf"\b(?:[Tt]he )?{re.escape(theirs)}\b", text) if ours else ():
                yield Reference(self.passage, Replacement(*found.span(), ours))


def find_terms(texts: Sequence[str]) -> list[DefinedTerm]:
    terms: dict[str, DefinedTerm] = {}
    for index, text in enumerate(texts):
        for pattern in _DEFINITIONS if "(" in text or "mean" in text or "refers" in text else ():
            for found in pattern.finditer(text):
                term, name = found["term"], found["name"].rstrip(".")
                if pattern is _DEFINITIONS[-1]:
                    name = _spelled_by(term, name)
                if name and not name.startswith(("This ", "These ")):
                    terms.setdefault(term, DefinedTerm(term, name.removeprefix("The "), index))
    return list(terms.values())


def _spelled_by(initials: str, words: str) -> str:
    """The last words, if they have these initials."""
    parts = words.split()
    for start in reversed(range(len(parts))):
        if "".join(p[0] for p in parts[start:] if p not in _LINKING_WORDS).upper() == initials:
            return " ".join(parts[start:])
    return ""
