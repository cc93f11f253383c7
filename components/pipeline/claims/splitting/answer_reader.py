"""From an answer to its claims, each with what it must be read with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ....doc.claim import PART_BREAK, Claim, ClaimKind, joined_claims
from ....reading.limits import MISSING_CLAIM, check_claim_count
from ....reading.sources.json_statements import json_statements
from ....reading.sources.json_values import is_json
from ....reading.terms import content_terms
from ....reading.text.blocks import BlockKind, Segment, TextBlock
from ....reading.text.outline import PLAIN_LEVEL, Placed, named_cells, read_outline
from ....reading.text.sentences import sentence_ranges
from ....reading.text.traced import Traced
from .clauses import HEADING_MARK, ActReader, Clauses
from .grammar import is_clause, is_fragment, is_short_answer, refers_back
from .leads import Lead, LeadReach, LeadReader, after
from .references import (
    IS_REFERENCE,
    LISTS_SOURCES,
    NAMED_PLACE,
    unreferenced,
    with_trailing_references,
)

MAX_CLAIM_CHARACTERS = 4_000
_TITLE_WORDS = 3
# Some servers leave the opening tag in the prompt.
_TRACE = re.compile(
    r"\A[\s\ufeff]*(?:<(think|thinking|reasoning)>.*?</\1>|[^<`]*</think>)", re.DOTALL
)
_ANSWER_TAG = re.compile(r"\A[\s\ufeff]*<(answer|response)>|</(?:answer|response)>\s*\Z")
_PROMPT = re.compile(r"(?<!\S)\$ (?=[a-z])")
_NOT_PLAIN = (BlockKind.CODE, BlockKind.HEADER, BlockKind.ROW, BlockKind.HEADING)
_NOTHING = Traced.added("")


class Answer(NamedTuple):
    given: str | Sequence[str]
    question: str | None
    leads: LeadReader


def read_answers(answers: Sequence[Answer], acts: ActReader) -> list[list[Claim]]:
    """A list has one claim for each of its texts, and none of them borrows from another."""

    def reader_of(text: str, answer: Answer) -> "_AnswerReader | None":
        if isinstance(answer.given, str) or len(text) <= MAX_CLAIM_CHARACTERS:
            is_missing = text == MISSING_CLAIM and not isinstance(answer.given, str)
            return _AnswerReader("" if is_missing else text, answer.question, answer.leads, acts)
        return None

    def listed(text: str, reader: "_AnswerReader | None") -> Claim:
        if reader is None:
            return Claim(0, text, ClaimKind.TOO_LONG, Traced.of(text))
        return joined_claims(text, reader.claims())

    texts = [[each.given] if isinstance(each.given, str) else each.given for each in answers]
    readers = [[reader_of(t, each) for t in own] for each, own in zip(answers, texts, strict=True)]
    acts.prepare(line for own in readers for each in own if each for line in each.plain_lines())
    return [
        own[0].claims()
        if isinstance(answer.given, str) and own[0]
        else list(map(listed, answer.given, own))
        for answer, own in zip(answers, readers, strict=True)
    ]


class _AnswerReader:
    def __init__(self, text: str, question: str | None, leads: LeadReader, acts: ActReader) -> None:
        self.text, self.lead_reader, self.acts, self.source = text, leads, acts, leads.source
        self.ids = [passage.id for passage in self.source.passages if passage.id is not None]
        self.question = self._asked(question or "")
        self.trace = _TRACE.match(text)
        opening = self.trace.end() if self.trace else 0
        self.body = " " * opening + _ANSWER_TAG.sub(lambda tag: " " * len(tag[0]), text[opening:])
        self.outline = [] if is_json(self.body) else read_outline(self.body)
        self.leading = {number for placed in self.outline for number in placed.leads}
        self.leads: dict[int, Lead | None] = {}
        self.antecedent: Claim | None = None
        self.has_answered = False
        self.sentences = [
            with_trailing_references(placed.block.sentences(self.source.fits), self.text, self.ids)
            for placed in self.outline
        ]
        check_claim_count(sum(map(len, self.sentences)))

    def plain_lines(self) -> Iterator[str]:
        """The sentences of prose and lists, most of which the act head will get as they are."""
        for placed, own in zip(self.outline, self.sentences, strict=True):
            if placed.block.kind not in _NOT_PLAIN:
                yield from (self._own(sentence.text).text for sentence in own)

    def claims(self) -> list[Claim]:
        claims = [Claim(0, self.trace[0], ClaimKind.TRACE, _NOTHING)] if self.trace else []
        claims += self._values(self.body, 0) if is_json(self.body) else []
        for number, (placed, own) in enumerate(zip(self.outline, self.sentences, strict=True)):
            block = placed.block
            if not own:
                continue
            if block.kind is BlockKind.CODE:
                claims += self._code(placed)
            elif block.kind is BlockKind.HEADER or self._is_reference(placed):
                claims.append(self._claim(block.whole, _NOTHING))
            elif block.kind is BlockKind.ROW:
                claims.append(self._row(placed))
            elif len(own) == 1 and self._is_heading(number, block):
                claims.append(self._heading(number, placed))
            else:
                claims += self._sentences(number, placed, own)
        check_claim_count(len(claims))
        return claims

    def _asked(self, question: str) -> str:
        """The question as it is read: whole, or only its last asking sentence if it is long."""
        parts = [question[start:end] for start, end in sentence_ranges(question, self.source.fits)]
        asking = [part for part in parts if part.endswith("?")] or parts
        return _closed(question if self.source.fits(question) or not asking else asking[-1], "?")

    def _is_heading(self, number: int, block: TextBlock) -> bool:
        """A plain line must look like one, or it may be a claim without its full stop."""
        if block.kind is not BlockKind.HEADING or block.depth < PLAIN_LEVEL:
            return block.kind is BlockKind.HEADING
        is_styled = block.written.text.startswith(("*", "_")) or block.text.istitle()
        is_above_prose = self.outline[number + 1].block.kind is BlockKind.PROSE
        return is_styled or not is_above_prose or len(block.text.split()) <= _TITLE_WORDS

    def _heading(self, number: int, placed: Placed) -> Claim:
        block, self.antecedent = placed.block, None
        own = self._clauses(block.said.text, may_lead=True, mark=HEADING_MARK)
        reading = own.asserted and self.lead_reader.in_context(
            own.asserted, self._above(placed), ""
        )
        if own.topic and self._replies(own.topic.text):
            reading, self.has_answered = self._answering(own.topic), True
        elif not (reading and is_clause(self.lead_reader.parses.of(own.topic.text))):
            self.leads[number] = self.lead_reader.title(own.topic.text)
        claim = self._claim(block.whole, reading, block)
        is_title = not claim.asserts and block.depth < PLAIN_LEVEL
        return replace(claim, kind=ClaimKind.HEADING) if is_title else claim

    def _row(self, placed: Placed) -> Claim:
        above = [lead.text for lead in self._above(placed) if lead.reach is LeadReach.ALL]
        cells, self.antecedent = list(named_cells(placed)), None
        parts = [
            after([*above, ", ".join(filter(None, (row, column)))], own)
            for cell, row, column in [each for each in cells if each[1]] or cells
            for sentence in cell.sentences(self.source.fits)
            if (own := self._own(sentence.text))
        ]
        return self._claim(placed.block.whole, Traced.join(parts, PART_BREAK), placed.block)

    def _code(self, placed: Placed) -> Iterator[Claim]:
        block, whole = placed.block, placed.block.whole
        if is_json(block.written.text):
            yield from self._values(block.written.text, whole.start)
            return
        text = whole.text.sub(_PROMPT, "")
        runs = (text[a:b] for a, b in sentence_ranges(text.text, self.source.fits))
        parts = (after([lead.text for lead in self._above(placed)[-1:]], run) for run in runs)
        claim = self._claim(whole, Traced.join(parts, PART_BREAK))
        yield replace(claim, code=tuple(line.said.text for line in block.cells))

    def _values(self, text: str, start: int) -> Iterator[Claim]:
        """A claim for each JSON value, read with its keys and its record's name."""
        values = list(json_statements(text, 0, 0, self.source.fits))
        check_claim_count(len(values))
        for value in values:
            said = value.said.shifted(start)
            is_prose = said.text.count(" ") > _TITLE_WORDS
            own = self._clauses(said).topic if is_prose else self._own(said)
            names = [Lead(values[n].text, LeadReach.ALL) for n in value.scope if not is_prose]
            keys = self.lead_reader.title(value.field)
            above = [*names, replace(keys, reach=LeadReach.ALL) if keys and not is_prose else keys]
            reading = own and self.lead_reader.in_context(own, list(filter(None, above)), "")
            yield self._claim(Segment(start + value.start, start + value.end, said), reading)

    def _sentences(self, number: int, placed: Placed, own: list[Segment]) -> Iterator[Claim]:
        above = self._above(placed)
        for sentence in own:
            text, following = sentence.text, self.outline[number + 1 : number + 2]
            is_lead = number in self.leading and (len(own) == 1 or text.text.endswith(":"))
            mark = HEADING_MARK * (is_lead and text.text[-1].isalnum())
            clauses = self._clauses(text, is_lead and bool(following), mark)
            if is_lead:
                self.leads[number] = self.lead_reader.lead_in(clauses.topic.text)
            yield self._sentence(placed, sentence, clauses, above)
            if sentence is own[0] and (label := self.lead_reader.label(clauses.asserted.text)):
                above = [*above, label]

    def _sentence(
        self, placed: Placed, sentence: Segment, clauses: Clauses, above: list[Lead]
    ) -> Claim:
        text, absent, is_first = clauses.asserted, clauses.absent, not self.has_answered
        if clauses.affirms and self._replies("Yes."):
            text = Traced.join(
                [Traced.added("Yes.", sentence.text.extent(0, 1)), text], " "
            ).stripped()
        # Without its question, a bare "Yes." says nothing.
        text = (
            text
            if self.question or text.text.rstrip(".!").lower() not in ("yes", "no")
            else text[:0]
        )
        absent = self._answering(absent) if absent and is_first else absent
        self.has_answered |= bool(text)
        if not text:
            return self._claim(sentence, _NOTHING, placed.block).with_absence(absent)
        lines = [self.outline[n].block.text for n in (*placed.headings, *placed.leads)]
        around = [self.question, *lines, self.antecedent.text if self.antecedent else ""]
        reading = self.lead_reader.in_context(text, above, " ".join(around))
        parse = self.lead_reader.parses.of(text.text)
        # The question may name what the answer is about, as "in Canada" does.
        named = content_terms(self.question) - content_terms(reading.text)
        is_narrowed = not self.source.postings.keys().isdisjoint(named)
        is_item = placed.block.marker and is_fragment(parse)
        needs_question = (is_first and is_short_answer(parse)) or is_item
        is_direct = (
            is_first and is_narrowed and not (placed.block.marker or self.source.is_conversation)
        )
        if (needs_question or is_direct) and (not above or len(reading) == len(text)):
            reading = self._answering(text) if self.question else reading
        claim = self._claim(sentence, reading, placed.block)
        if self.antecedent and refers_back(parse):
            together = Traced.join([_closed(self.antecedent.text, "."), text], " ")
            claim = replace(
                claim, reading=together, antecedent=self.antecedent.start, alone=reading
            )
        else:
            self.antecedent = claim if self.source.fits(claim.text) else None
        return claim.with_absence(absent)

    def _replies(self, words: str) -> bool:
        is_open = bool(self.question) and not self.has_answered
        return is_open and self.source.fits(words) and self.acts.replies(self.question, words)

    def _answering(self, text: Traced) -> Traced:
        return Traced.join([self.question, text], " " * bool(self.question))

    def _above(self, placed: Placed) -> list[Lead]:
        return list(filter(None, map(self.leads.get, (*placed.headings, *placed.leads))))

    def _own(self, sentence: Traced) -> Traced:
        """The sentence without its citations. Empty if it has nothing else."""
        text = unreferenced(sentence, self.ids).text
        is_empty = IS_REFERENCE.fullmatch(text.text) or not any(map(str.isalnum, text.text))
        return text[:0] if is_empty else text

    def _clauses(self, sentence: Traced, may_lead: bool = False, mark: str = "") -> Clauses:
        return self.acts.clauses(self._own(sentence), may_lead, mark)

    def _is_reference(self, placed: Placed) -> bool:
        """An entry in a list of sources, or a footnote that names one."""
        block, opening = placed.block, placed.block.written.extent(0, 1)
        is_footnote = any(mark.extent(0, 1) == opening for mark in block.said.marks)
        is_listed = any(
            LISTS_SOURCES.fullmatch(self.outline[n].block.text)
            and (block.marker or self.outline[n + 1].block.paragraph == block.paragraph)
            for n in (*placed.headings[-1:], *placed.leads)
        )
        if not (is_footnote or is_listed):
            return False
        return not self._clauses(block.said.text.sub(NAMED_PLACE, ""), True, HEADING_MARK).asserted

    def _claim(self, sentence: Segment, reading: Traced, block: TextBlock | None = None) -> Claim:
        written = self.text[sentence.start : sentence.end]
        code, marks = (
            tuple(span for span in spans if sentence.start <= span.places[-1, 0] < sentence.end)
            for spans in (block.said[1:] if block else ((), ()))
        )
        if not reading:
            return Claim(sentence.start, written, ClaimKind.SKIPPED, _NOTHING, code)
        references = unreferenced(sentence.text, self.ids)
        cited = references.cited([mark.text for mark in marks], self.ids)
        claim = Claim(sentence.start, written, ClaimKind.SENTENCE, reading, code, cited)
        return replace(claim, is_unanimous=references.is_unanimous)


def _closed(sentence: str, stop: str) -> str:
    return sentence + stop * sentence[-1:].isalnum()
