"""A source, indexed once for all claims."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from math import log
from typing import Any

import numpy as np

from ...english.syntax.spacing import collapse
from ..passages import Passages
from ..terms import find_words, stated_terms
from ..text.sentences import Fits
from .json_statements import json_statements
from .json_values import is_json
from .sections import Sections
from .statements import Statement
from .text_statements import text_statements

# With a field's name before it, a statement fits the encoder beside the longest claim.
SENTENCE_PIECES = 128


def fitting(count_pieces: Callable[[str], int]) -> Fits:
    return lambda text: len(text.encode()) < SENTENCE_PIECES or count_pieces(text) < SENTENCE_PIECES


class Source:
    """A statement's `terms` include those of its scope."""

    def __init__(self, passages: Passages, count_pieces: Callable[[str], int]) -> None:
        """`count_pieces` is that of the encoder that will read the evidence."""
        self.passages, self.fits = passages, fitting(count_pieces)
        self.statements: list[Statement] = []
        for number, passage in enumerate(passages):
            reading = passage.text, number, len(self.statements), self.fits
            values = list(json_statements(*reading)) if is_json(passage.text) else []
            self.statements += values or text_statements(*reading)
        self.sections = Sections(self.statements)
        self.pieces = np.array([count_pieces(each.reading) for each in self.statements])
        self.terms: list[set[str]] = []
        self.postings: dict[str, list[int]] = defaultdict(list)
        self.bigrams: set[tuple[str, str]] = set()
        # A word for each term that is about something.
        self.spellings: dict[str, str] = {}
        own = []
        for number, statement in enumerate(self.statements):
            words = find_words(statement.reading)
            self.bigrams.update(pairwise(word.term for word in words))
            for word in words:
                if word.term not in self.spellings and word.is_content and not word.is_number:
                    self.spellings[word.term] = word.text.lower()
            own.append(stated_terms(statement.reading, words))
            self.terms.append(own[-1].union(*(own[above] for above in statement.scope)))
            for term in self.terms[-1]:
                self.postings[term].append(number)

    @cached_property
    def places(self) -> list[list[Any]]:
        """For each statement: its passage's number, its offsets there, its heading and field."""
        statements = self.statements
        return [
            [each.passage, each.start, each.end, next(headings, None), each.field or None]
            for each in statements
            for headings in [
                (statements[n].text for n in reversed(each.scope) if statements[n].is_heading)
            ]
        ]

    def read(self, numbers: Iterable[int]) -> str:
        """Some statements, as one text for the encoder."""
        return " ".join(self.statements[number].reading for number in numbers)

    def rarity(self, term: str) -> float:
        return log(1 + len(self.statements) / max(1, len(self.postings.get(term, ()))))

    def sections_with(self, term: str) -> set[int]:
        return {self.sections.numbers[number] for number in self.postings.get(term, ())}

    @cached_property
    def code_text(self) -> str:
        """Where code is looked for: the passages as written, and without their escapes."""
        said = " ".join(statement.text for statement in self.statements)
        return "\n".join([*(collapse(passage.text) for passage in self.passages), said])
