"""What each clause of a line does, as the act head tells it, and so what is left to check."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ....doc.claim import RECALLS
from ....models.encoders.feature_store import Floats
from ....models.heads.act_head import Act, ActHead, Spans
from ....reading.text.ticks import NEGATION
from ....reading.text.traced import Traced
from ..readers import Reader

HEADING_MARK = "# "
_JOINERS = r"(?:but|so|yet|and|because|although|though|since|that)"
_CUT = re.compile(rf"(?<=[,;:!…?—–]) (?=\w|\()|(?<= -) |(?<=—)(?=\w)|(?<=\w) (?={_JOINERS} |\()")
_JOINED = re.compile(rf"{_JOINERS},? ")


class Clauses(NamedTuple):
    """The words that assert, those that say what the source lacks, and all but the small talk."""

    asserted: Traced
    absent: Traced
    topic: Traced
    affirms: bool


def clause_spans(text: str) -> Spans:
    """More cuts than a grammar would make: a cut between two assertions changes nothing."""
    return tuple(pairwise([0, *(cut.end() for cut in _CUT.finditer(text)), len(text)]))


@dataclass(frozen=True)
class ActReader:
    reader: Reader
    head: ActHead
    _states: dict[tuple[str, Spans], Floats] = field(default_factory=dict)

    def prepare(self, lines: Iterable[str]) -> None:
        """Read lines that `clauses` will be asked about, together and so on every core."""
        if self.head.layers:
            fitting = (each for each in dict.fromkeys(lines) if self.reader.room_beside(each) >= 0)
            texts = [(line, clause_spans(line)) for line in fitting if line]
            found = self.reader.span_states(texts, self.head.layers)
            self._states.update(zip(texts, found, strict=True))

    def clauses(self, line: Traced, may_lead: bool = False, mark: str = "") -> Clauses:
        """Sort a line's clauses. Only if it `may_lead` other lines can it be a mere topic."""
        spans = clause_spans(line.text)
        acts = self._acts(mark + line.text, tuple((a + len(mark), b + len(mark)) for a, b in spans))
        for number, (start, end) in enumerate(spans[:-1]):
            # "I do not think that …" and "I said that …" change what the rest claims.
            governs = any(each.search(line.text, start, end) for each in (NEGATION, RECALLS))
            turns = governs and line.text.startswith("that ", end)
            if turns and acts[number + 1] is Act.ASSERTS:
                acts[number] = Act.ASSERTS
            # Nor can a label's value, as in "Status: OK".
            if line.text.endswith(": ", start, end) and acts[number] is Act.TOPIC and not may_lead:
                acts[number + 1] = Act.ASSERTS
        own = [n for n, act in enumerate(acts) if act in (Act.ASSERTS, Act.TOPIC)]
        asserting = [n for n in own if acts[n] is Act.ASSERTS or not may_lead]
        within = range(own[0], asserting[-1] + 1) if asserting else range(0)
        absent = [n for n, act in enumerate(acts) if act is Act.ABSENT and n not in within]
        absent = [n for n in absent if not within or (n < within[0]) == (absent[0] < within[0])]
        asserted, lacking, topic = (
            _stretch(line, [spans[n] for n in each]) for each in (within, absent, own)
        )
        return Clauses(asserted, lacking, topic, acts[0] is Act.AFFIRMS)

    def replies(self, question: str, words: str) -> bool:
        """Whether the words state something, as a reply to the question."""
        text = f"{question} {words}"
        return self._acts(text, ((0, len(text)),)) == [Act.ASSERTS]

    def _acts(self, text: str, spans: Spans) -> list[Act]:
        if not any(map(str.isalnum, text)):
            return [Act.TALK] * len(spans)
        if self.head.layers and self.reader.room_beside(text) < 0:
            return [Act.ASSERTS] * len(spans)
        if (states := self._states.get((text, spans))) is None:
            (states,) = self.reader.span_states([(text, spans)], self.head.layers)
        return self.head.acts(text, spans, states)


def _stretch(line: Traced, spans: list[tuple[int, int]]) -> Traced:
    """These clauses as a sentence of their own, so that filler around them changes no result."""
    if not spans:
        return line[:0]
    start, end = spans[0][0], spans[-1][1]
    joined = _JOINED.match(line.text, start, end) if start else None
    words = line[joined.end() if joined else start : end]
    if end < len(line):
        words = words.stripped(" ,;:—–-")
        stop = Traced.added("." * words.text[-1:].isalnum(), words.extent(len(words) - 1))
        words = Traced.join([words, stop])
    is_plain = start and words.text.partition(" ")[0].isalpha() and words.text[:2].islower()
    return words.replaced([(0, 1, words.text[0].upper())]) if is_plain else words
