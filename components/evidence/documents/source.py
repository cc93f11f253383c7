"""A source, indexed once for all claims."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from math import log

import numpy as np

from ...links import collapse
from ..terms import find_words, stated_terms
from .passages import read_passages
from .sentences import claim_ranges, sentence_ranges

# With a field's name before it, a passage fits the encoder beside the longest claim.
PASSAGE_PIECES = 128


class Source:
    def __init__(self, text: str, count_pieces: Callable[[str], int]) -> None:
        """`count_pieces` is that of the encoder that will read the evidence."""
        self.text = text
        self.passages = read_passages(
            text,
            lambda part: len(part.encode()) < PASSAGE_PIECES or count_pieces(part) < PASSAGE_PIECES,
        )
        readings = [passage.reading for passage in self.passages]
        self.pieces = np.array([count_pieces(reading) for reading in readings])
        self.terms = [stated_terms(reading) for reading in readings]
        self.postings: dict[str, list[int]] = defaultdict(list)
        for number, terms in enumerate(self.terms):
            for term in terms:
                self.postings[term].append(number)
        self.bigrams = {
            (first.term, second.term)
            for text in readings
            for first, second in pairwise(find_words(text))
        }

    def read(self, numbers: Iterable[int]) -> str:
        """Some passages, as one text for the encoder."""
        return " ".join(self.passages[number].reading for number in numbers)

    def rarity(self, term: str) -> float:
        return log(1 + len(self.passages) / max(1, len(self.postings.get(term, ()))))

    def copied(self, sentence: str) -> range | None:
        """The passages of the source's sentence that has these very words, if there is one."""
        if place := self._sentences.get(_plain(sentence)):
            first = bisect_right(self.passages, place[0], key=lambda passage: passage.end)
            return range(
                first, bisect_left(self.passages, place[1], key=lambda passage: passage.start)
            )
        return None

    @cached_property
    def _sentences(self) -> dict[str, tuple[int, int]]:
        if any(passage.lead or passage.is_escaped for passage in self.passages):
            # A value that is no sentence, such as "yes", says nothing without its field.
            return {
                _plain(p.text): (p.start, p.end) for p in self.passages if p.text.count(" ") > 1
            }
        # A text's lines are rejoined as a source, and not as claims. Either way is a copy.
        places = [*claim_ranges(self.text), *sentence_ranges(self.text)]
        return {_plain(self.text[start:end]): (start, end) for start, end in reversed(places)}


def _plain(sentence: str) -> str:
    return collapse(sentence).removesuffix(".")
