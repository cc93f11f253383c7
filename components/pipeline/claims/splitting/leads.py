"""Headings, lead-ins and labels in an answer: which lines borrow their words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ....models.parser import Parses
from ....reading.sources.source import Source
from ....reading.terms import content_terms
from ....reading.text.ticks import NEGATION
from ....reading.text.traced import Traced
from ....reading.text.wrapping import FIELD
from .grammar import is_clause, is_fragment, is_sentence, is_unfinished

_PRESENTING = re.compile(r"(?:here(?:['’]s| is| are)|below (?:is|are)) ", re.IGNORECASE)
_POINTS_AHEAD = re.compile(r"\b(?:follow(?:ing|s)|these|steps)\b|\bbelow$", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|when|unless|must|may|can|false that)$", re.IGNORECASE)
_LABEL_WORDS = 3


class LeadReach(Enum):
    """Which of the lines under a lead borrow it. Needless words only raise false alarms."""

    FRAGMENTS = auto()
    NO_SENTENCE = auto()
    ALL = auto()


@dataclass(frozen=True, slots=True)
class Lead:
    text: str
    reach: LeadReach


def after(leads: Sequence[str], text: Traced) -> Traced:
    return Traced.join([*filter(None, leads), text], ": ")


@dataclass(frozen=True)
class LeadReader:
    source: Source
    parses: Parses

    def title(self, text: str) -> Lead | None:
        """One that names something in the source holds for all, and one such as "Pros" does not."""
        terms = content_terms(text)
        is_known = terms <= self.source.postings.keys() or terms & self.source.sections.title_terms
        reach = LeadReach.ALL if is_known and terms else LeadReach.FRAGMENTS
        return Lead(text.rstrip(":. "), reach) if text else None

    def label(self, sentence: str) -> Lead | None:
        """ "Standard plan: …" holds for the rest of its line."""
        label = FIELD.match(sentence)
        return self.title(label[0]) if label and len(label[0].split()) <= _LABEL_WORDS else None

    def lead_in(self, line: str) -> Lead | None:
        """What its items borrow. Of "Here are the banned items:", that is "the banned items"."""
        frame = _PRESENTING.match(line)
        words = line[frame.end() if frame else 0 :].rstrip(":. ")
        if not any(map(str.isalnum, words)):
            return None
        parse, denies = self.parses.of(words), NEGATION.search(words)
        if frame or _POINTS_AHEAD.search(words):
            reach = LeadReach.ALL if denies else LeadReach.FRAGMENTS
            return None if "steps" in words and not denies else Lead(words, reach)
        if is_unfinished(parse) and is_clause(parse):
            binds = _CONDITION.search(words) or denies
            return Lead(words, LeadReach.ALL if binds else LeadReach.NO_SENTENCE)
        return Lead(words, LeadReach.FRAGMENTS) if is_sentence(parse) else self.title(words)

    def in_context(self, text: Traced, above: Sequence[Lead], around: str) -> Traced:
        """`above` has the outermost first. `around` may name the section that the text is about."""
        leads = [lead.text for lead in above if self._reaches(lead, text.text, lead is above[-1])]
        leads[:0] = self.source.sections.subjects(around, " ".join([*leads, text.text]))
        while len(leads) > 1 and not self.source.fits(" ".join(leads)):
            del leads[0]
        return after(leads, text)

    def _reaches(self, lead: Lead, text: str, is_nearest: bool) -> bool:
        parse = self.parses.of(text)
        if is_nearest and is_fragment(parse):
            return True
        if lead.reach is LeadReach.ALL:
            is_repeated = set() < content_terms(lead.text) <= content_terms(text)
            return not is_repeated or bool(NEGATION.search(lead.text))
        is_open = is_nearest and lead.reach is LeadReach.NO_SENTENCE
        return is_open and not is_sentence(parse) and not FIELD.match(text)
