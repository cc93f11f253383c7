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
from .filler import is_talk, presented
from .grammar import is_clause, is_fragment, is_sentence, is_unfinished, states_a_fact

_POINTS_AHEAD = re.compile(r"\b(?:follow(?:ing|s)|these|steps)\b|\bbelow$", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|when|unless|must|may|can|false that)$", re.IGNORECASE)
_OPENING_CLAUSE = re.compile(r"(?!(?:if|when|here|as|once|while)\b)(.+?)(?:,| and) ", re.IGNORECASE)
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
        if is_talk(text):
            return None
        terms = content_terms(text)
        is_known = terms <= self.source.postings.keys() or terms & self.source.sections.title_terms
        return Lead(text, LeadReach.ALL if is_known else LeadReach.FRAGMENTS)

    def label(self, sentence: str) -> Lead | None:
        """ "Standard plan: …" holds for the rest of its line."""
        label = FIELD.match(sentence)
        is_short = label and len(label[0].split()) <= _LABEL_WORDS
        return self.title(label[0].rstrip(": ")) if label and is_short else None

    def lead_in(self, line: str, has_items: bool) -> tuple[Lead | None, int]:
        """What its items borrow, and how many of the line's characters are to be checked."""
        topic = presented(line)
        words = (line if topic is None else topic).rstrip(":. ")
        if not any(map(str.isalnum, words)):
            return None, 0
        parse = self.parses.of(words)
        # "Here are 5 tips" counts only its items.
        has_figure = bool(re.search(r"\d" if topic is None else r"\d\d", words))
        checked = len(line) if has_figure else self._opening_clause(line)
        reach = LeadReach.ALL if NEGATION.search(words) else LeadReach.FRAGMENTS
        if topic is not None or _POINTS_AHEAD.search(words):
            is_empty = is_talk(words) or ("steps" in words and reach is not LeadReach.ALL)
            return None if is_empty else Lead(words, reach), checked
        if is_unfinished(parse) and is_clause(parse):
            binds = _CONDITION.search(words) or reach is LeadReach.ALL
            lead = Lead(words, LeadReach.ALL if binds else LeadReach.NO_SENTENCE)
            return lead, checked if has_items else len(line)
        if is_sentence(parse):
            return Lead(words, LeadReach.FRAGMENTS), len(line)
        return self.title(words), len(line) * self.states_a_fact(words)

    def _opening_clause(self, line: str) -> int:
        """The length of "It is free" in "It is free, and includes:"."""
        clause = _OPENING_CLAUSE.match(line)
        parse = clause and self.parses.of(clause[1])
        return len(clause[1]) if clause and parse and len(parse) > 2 and is_clause(parse) else 0

    def states_a_fact(self, title: str) -> bool:
        # The parser takes Title Case for names.
        is_titled = not any(word[0].islower() for word in title.split() if len(word) > 3)
        return states_a_fact(self.parses.of(title.capitalize() if is_titled else title))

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
            is_repeated = content_terms(lead.text) <= content_terms(text)
            return not is_repeated or bool(NEGATION.search(lead.text))
        is_open = is_nearest and lead.reach is LeadReach.NO_SENTENCE
        return is_open and not is_sentence(parse) and not FIELD.match(text)
