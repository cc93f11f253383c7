"""A source, indexed once for all claims."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from math import log
from typing import Any

import numpy as np

from ..passages import Part, Passages, Role
from ..terms import find_words, stated_terms
from ..text.sentences import Fits
from .exact_text import ExactText
from .message_statements import read_statements
from .sections import Sections
from .source_dates import dated

# With a field's name before it, a statement fits the encoder beside the longest claim.
SENTENCE_PIECES = 128


def fitting(count_pieces: Callable[[str], int]) -> Fits:
    return lambda text: len(text.encode()) < SENTENCE_PIECES or count_pieces(text) < SENTENCE_PIECES


class Source:
    """A source's statements and their index.

    A statement's `terms` include those of the statements that must be read with it.
    """

    def __init__(self, passages: Passages, count_pieces: Callable[[str], int]) -> None:
        """`count_pieces` counts word pieces as the encoder that will read the evidence does."""
        self.passages, self.fits = passages, fitting(count_pieces)
        self.is_conversation = any(passage.parts for passage in passages)
        statements, evidence = read_statements(passages, self.fits)
        self.statements, self.today = dated(statements)
        # The assistant's earlier words, which are evidence only of what it said.
        self.hearsay = range(evidence, len(statements))
        self.records = np.array([-1 if s.record is None else s.record for s in statements], int)
        # The statements of the latest call, which a reply is most likely about.
        calls = [n for n, each in enumerate(statements) if each.is_call]
        self.last_call = [
            n for n, s in enumerate(statements) if calls and calls[-1] in (n, *s.frame)
        ]
        self.sections = Sections(self.statements)
        self.pieces = np.array([count_pieces(each.reading) for each in self.statements])
        self.postings: dict[str, list[int]] = defaultdict(list)
        self.bigrams: set[tuple[str, str]] = set()
        # One spelling for each term that is a content word.
        self.spellings: dict[str, str] = {}
        own = []
        for number, statement in enumerate(self.statements):
            words = find_words(statement.reading)
            own.append(stated_terms(statement.reading, words))
            if number in self.hearsay:
                continue
            self.bigrams.update(pairwise(word.term for word in words))
            for word in words:
                if word.term not in self.spellings and word.is_content and not word.is_number:
                    self.spellings[word.term] = word.text.lower()
        self.terms = [
            terms.union(*(own[other] for other in statement.needs))
            for terms, statement in zip(own, self.statements, strict=True)
        ]
        for number, terms in enumerate(self.terms[:evidence]):
            for term in terms:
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
        return " ".join(lead + text for lead, text in self.readings(numbers))

    def readings(self, numbers: Iterable[int]) -> list[tuple[str, str]]:
        """Each statement's label and text, without a label that the one before has just given."""
        own = [self.statements[number] for number in numbers]
        return [
            (each.lead_after(before), each.reading.removeprefix(each.lead))
            for before, each in zip([None, *own], own, strict=False)
        ]

    def rarity(self, term: str) -> float:
        return log(1 + len(self.statements) / max(1, len(self.postings.get(term, ()))))

    def sections_with(self, term: str) -> set[int]:
        return {self.sections.numbers[number] for number in self.postings.get(term, ())}

    @cached_property
    def exact(self) -> ExactText:
        """The text for exact matching: the passages as written and unescaped, and their ids.

        The assistant's own words are left out.
        """
        written = (
            passage.text[part.start : part.end]
            for passage in self.passages
            for part in passage.parts or [Part(0, len(passage.text), "")]
            if part.role != Role.ASSISTANT or part.call is not None
        )
        said = (statement.text for statement in self.statements[: self.hearsay.start])
        ids = (each.id for each in self.passages if isinstance(each.id, str))
        return ExactText("\n".join([*written, *said, *ids]))
