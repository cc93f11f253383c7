"""From an answer to its claims, each with what it must be read with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....doc.claim import PART_BREAK, Claim, ClaimKind
from ....models.parser import Parses
from ....reading.limits import check_claim_count
from ....reading.sources.source import Source
from ....reading.terms import find_words
from ....reading.text.blocks import BlockKind, Segment, TextBlock
from ....reading.text.outline import PLAIN_LEVEL, Placed, named_cells, read_outline
from ....reading.text.sentences import Fits, sentence_ranges
from ....reading.text.traced import Traced
from .filler import as_reply, without_filler
from .grammar import is_fragment, is_short_answer, refers_back
from .leads import Lead, LeadReach, LeadReader, after
from .references import IS_REFERENCE, cited_ids, unreferenced, with_trailing_references

MAX_CLAIM_CHARACTERS, MAX_CLAIM_PARTS = 4_000, 60
_TITLE_WORDS = 3
_LISTS_SOURCES = re.compile(r"(?:sources?|references?|citations?)(?: used| cited)?:?", re.I)


def read_answer(
    answer: str | Sequence[str], question: str | None, source: Source, parses: Parses
) -> list[Claim]:
    """A list has one claim for each of its texts, and none of them borrows from another."""
    if isinstance(answer, str):
        claims = _AnswerReader(answer, question, source, parses).claims()
    else:
        claims = [_as_one(text, question, source, parses) for text in answer]
    return [replace(c, kind=ClaimKind.TOO_LONG) if _has_too_many_parts(c) else c for c in claims]


def _has_too_many_parts(claim: Claim) -> bool:
    return claim.kind is ClaimKind.SENTENCE and len(claim.parts) > MAX_CLAIM_PARTS


def _asked(question: str, fits: Fits) -> str:
    """All of it, or of a long one the last sentence that asks."""
    parts = [question[start:end] for start, end in sentence_ranges(question, fits)]
    asking = [part for part in parts if part.endswith("?")] or parts
    return _closed(question if fits(question) or not asking else asking[-1], "?")


def _as_one(text: str, question: str | None, source: Source, parses: Parses) -> Claim:
    if len(text) > MAX_CLAIM_CHARACTERS:
        return Claim(0, text, ClaimKind.TOO_LONG, Traced.of(text))
    claims = [
        each for each in _AnswerReader(text, question, source, parses).claims() if each.asserts
    ]
    kinds = {claim.kind for claim in claims}
    return Claim(
        0,
        text,
        min(kinds, key=lambda kind: kind.value, default=ClaimKind.SKIPPED),
        Traced.join((claim.reading for claim in claims), PART_BREAK),
        tuple(code for claim in claims for code in claim.code),
        tuple(dict.fromkeys(each for claim in claims for each in claim.cited)),
    )


class _AnswerReader:
    def __init__(self, text: str, question: str | None, source: Source, parses: Parses) -> None:
        self.text, self.question, self.source, self.parses = text, question, source, parses
        self.ids = [passage.id for passage in source.passages if passage.id is not None]
        self.outline = read_outline(text)
        self.leading = {number for placed in self.outline for number in placed.leads}
        self.leads: dict[int, Lead | None] = {}
        self.lead_reader = LeadReader(source, parses)
        self.antecedent: Claim | None = None
        self.has_answered = False

    def claims(self) -> list[Claim]:
        sentences = [
            with_trailing_references(placed.block.sentences(self.source.fits), self.text, self.ids)
            for placed in self.outline
        ]
        check_claim_count(sum(map(len, sentences)))
        self.parses.prepare(self._own(each.text).text for own in sentences for each in own)
        claims: list[Claim] = []
        for number, (placed, own) in enumerate(zip(self.outline, sentences, strict=True)):
            block = placed.block
            if not own:
                continue
            if block.kind is BlockKind.CODE:
                lines = [line.said.text for line in block.cells]
                claims.append(_as_code(self._claim(block, block.whole, None), lines))
            elif block.kind is BlockKind.HEADER or self._is_reference(placed):
                claims.append(self._claim(block, block.whole, None))
            elif block.kind is BlockKind.ROW:
                claims.append(self._row(placed))
            elif len(own) == 1 and self._is_heading(number, block):
                claims.append(self._heading(number, placed))
            else:
                claims += self._sentences(number, placed, own)
        if self.question and len(claims) == 1 and not claims[0].asserts:
            block = self.outline[0].block
            if reply := as_reply(block.said.text):
                return [self._claim(block, block.whole, self._answering(reply))]
        return claims

    def _is_heading(self, number: int, block: TextBlock) -> bool:
        """A plain line must look like one, or it may be a claim without its full stop."""
        if block.kind is not BlockKind.HEADING or block.depth < PLAIN_LEVEL:
            return block.kind is BlockKind.HEADING
        is_styled = block.written.text.startswith(("*", "_")) or block.text.istitle()
        is_above_prose = self.outline[number + 1].block.kind is BlockKind.PROSE
        return is_styled or not is_above_prose or len(block.text.split()) <= _TITLE_WORDS

    def _heading(self, number: int, placed: Placed) -> Claim:
        block, own = placed.block, self._own(placed.block.said.text)
        self.antecedent = None
        if own and self.lead_reader.states_a_fact(own.text):
            reading = self.lead_reader.in_context(own, self._above(placed), "")
            return self._claim(block, block.whole, reading)
        self.leads[number] = self.lead_reader.title(own.text.rstrip(":"))
        claim = self._claim(block, block.whole, None)
        return replace(claim, kind=ClaimKind.HEADING) if block.depth < PLAIN_LEVEL else claim

    def _row(self, placed: Placed) -> Claim:
        above = [lead.text for lead in self._above(placed) if lead.reach is LeadReach.ALL]
        cells = list(named_cells(placed))
        parts = [
            after([*above, ", ".join(filter(None, (row, column)))], own)
            for cell, row, column in [each for each in cells if each[1]] or cells
            for sentence in cell.sentences(self.source.fits)
            if (own := self._own(sentence.text)) and not IS_REFERENCE.fullmatch(own.text)
        ]
        self.antecedent = None
        return self._claim(placed.block, placed.block.whole, Traced.join(parts, PART_BREAK))

    def _sentences(self, number: int, placed: Placed, own: list[Segment]) -> Iterator[Claim]:
        block, above = placed.block, self._above(placed)
        for sentence in own:
            text = self._own(sentence.text)
            is_lead = number in self.leading and (len(own) == 1 or text.text.endswith(":"))
            if text and (is_lead or text.text.endswith(":")):
                has_items = is_lead and self.outline[number + 1].block.kind is not BlockKind.CODE
                self.leads[number], checked = self.lead_reader.lead_in(text.text, has_items)
                text = text[:checked]
            # Without its question, a bare "Yes." says nothing.
            is_bare = not self.question and text.text.rstrip(".!").lower() in ("yes", "no")
            if not text or is_bare or IS_REFERENCE.fullmatch(text.text):
                yield _as_code(
                    self._claim(block, sentence, None), _within(sentence, block.said.code)
                )
                continue
            yield self._sentence(placed, sentence, text, above)
            if sentence is own[0] and (label := self.lead_reader.label(text.text)):
                above = [*above, label]

    def _sentence(
        self, placed: Placed, sentence: Segment, text: Traced, above: list[Lead]
    ) -> Claim:
        lines = (self.outline[n].block.text for n in (*placed.headings, *placed.leads))
        reading = self.lead_reader.in_context(text, above, " ".join([self.question or "", *lines]))
        parse, is_first, self.has_answered = self.parses.of(text.text), not self.has_answered, True
        is_short = (
            is_short_answer(parse) if is_first else placed.block.marker and is_fragment(parse)
        )
        if self.question and is_short and (not above or len(reading) == len(text)):
            reading = self._answering(text)
        claim = self._claim(placed.block, sentence, reading)
        if self.antecedent and refers_back(parse):
            together = Traced.join([_closed(self.antecedent.text, "."), text], " ")
            return replace(claim, reading=together, antecedent=self.antecedent.start, alone=reading)
        self.antecedent = claim if self.source.fits(claim.text) else None
        return claim

    def _answering(self, text: Traced) -> Traced:
        return Traced.join([_asked(self.question or "", self.source.fits), text], " ")

    def _above(self, placed: Placed) -> list[Lead]:
        return list(filter(None, map(self.leads.get, (*placed.headings, *placed.leads))))

    def _own(self, sentence: Traced) -> Traced:
        """Without its references and its filler, in whichever order they come."""
        while True:
            rest = without_filler(unreferenced(sentence, self.ids).text)
            if len(rest) in (0, len(sentence)):
                return rest
            sentence = rest

    def _is_reference(self, placed: Placed) -> bool:
        """An entry in a list of sources, or a footnote that names one."""
        block = placed.block
        opening = block.written.extent(0, 1)
        is_footnote = any(mark.extent(0, 1) == opening for mark in block.said.marks)
        is_listed = any(
            _LISTS_SOURCES.fullmatch(self.outline[n].block.text)
            and (block.marker or self.outline[n + 1].block.paragraph == block.paragraph)
            for n in (*placed.headings[-1:], *placed.leads)
        )
        is_prose = block.text.endswith(".") and not re.search(r"\d|\w\.\w", block.text)
        is_entry = (is_footnote or is_listed) and not is_prose
        return is_entry and not self.lead_reader.states_a_fact(block.text)

    def _claim(self, block: TextBlock, sentence: Segment, reading: Traced | None) -> Claim:
        written = self.text[sentence.start : sentence.end]
        if not reading:
            return Claim(sentence.start, written, ClaimKind.SKIPPED, Traced.added(""))
        marks = [mark.text for mark in _within(sentence, block.said.marks)]
        cited = cited_ids([*marks, *unreferenced(sentence.text, self.ids).references], self.ids)
        code = _within(sentence, block.said.code)
        return Claim(sentence.start, written, ClaimKind.SENTENCE, reading, code, cited)


def _within(sentence: Segment, spans: Sequence[Traced]) -> tuple[Traced, ...]:
    return tuple(span for span in spans if sentence.start <= span.places[-1, 0] < sentence.end)


def _as_code(skipped: Claim, lines: Sequence[Traced]) -> Claim:
    """Code is looked up even in a line that asserts nothing else."""
    if code := tuple(line for line in lines if find_words(line.text)):
        return replace(
            skipped, kind=ClaimKind.CODE, reading=Traced.join(code, PART_BREAK), code=code
        )
    return skipped


def _closed(sentence: str, stop: str) -> str:
    return sentence + stop if sentence[-1].isalnum() else sentence
