"""What a claim must have exactly as its source has it, whatever the model says."""

from dataclasses import replace
from typing import NamedTuple

from ...doc.claim import PART_BREAK, Claim, ClaimKind
from ...reading.sources.exact_text import addresses_in, identifiers_in
from ...reading.sources.source import Source
from ...reading.terms import find_words
from ...reading.text.dates import with_dates_instead, with_timestamps_said
from ...reading.text.traced import Traced

# Those of an EXACT claim for which evidence is sought.
_MOST_SOUGHT = 8


class Missing(NamedTuple):
    what: str
    text: Traced


def in_source_terms(source: Source, claim: Claim) -> Claim:
    """The claim with dates, links and example commands written as the source's statements are.

    A line that asserts nothing else is still checked for its code and addresses.
    """
    if claim.kind in (ClaimKind.SKIPPED, ClaimKind.HEADING):
        exact = [*claim.code, *(text for text, _ in _addresses(source, claim))]
        if not (worded := [text for text in exact if find_words(text.text)]):
            return claim
        reading = Traced.join(worded[:_MOST_SOUGHT], PART_BREAK)
        claim = replace(claim, kind=ClaimKind.EXACT, reading=reading)
    examples = {
        code.text: usage
        for code in claim.code
        if not source.exact.has_code(code.text) and (usage := source.exact.as_documented(code.text))
    }
    if not claim.queries:
        return claim
    return replace(
        claim,
        reading=_respelled(source, claim.reading, examples),
        alone=claim.alone and _respelled(source, claim.alone, examples),
        code=tuple(code for code in claim.code if code.text not in examples),
    )


def missing_from(source: Source, claim: Claim) -> list[Missing]:
    """The claim's code, addresses and identifiers that the source does not have."""
    reading, exact = claim.reading, source.exact
    # The source may well lack what the claim says that it lacks.
    asserted = Traced.join((p for n, p in enumerate(claim.parts) if n not in claim.absences), " ")
    found = [
        *(Missing("code", code) for code in claim.code if not exact.has_code(code.text)),
        *(Missing("address", text) for text, is_had in _addresses(source, claim) if not is_had),
        *(
            Missing("identifier", asserted[match.start() : match.end()])
            for match in identifiers_in(asserted.text)
            if not asserted.is_added(*match.span()) and not exact.has_identifier(match[0])
        ),
    ]
    return found if reading and asserted else []


def _addresses(source: Source, claim: Claim) -> list[tuple[Traced, bool]]:
    """Each as it was written, a link's target too, and whether the source has it."""
    written = Traced.of(claim.written).shifted(claim.start)
    in_code = {int(start) for code in claim.code for start in code.places[:, 0]}
    return [
        (written[each.start : each.end], source.exact.has_address(each))
        for each in addresses_in(claim.written)
        if claim.start + each.start not in in_code
    ]


def _respelled(source: Source, reading: Traced, examples: dict[str, str]) -> Traced:
    for command, usage in examples.items():
        if (start := reading.text.find(command)) >= 0:
            reading = reading.replaced([(start, start + len(command), usage)])
    # The source's statements have a link's words, and not its target.
    reading = reading.replaced(
        (each.start, each.end, f"the linked “{label}”")
        for each in addresses_in(reading.text)
        if (label := source.exact.labels.get(each.key)) and each.key not in label
    )
    reading = with_timestamps_said(reading, weekday=False)
    return with_dates_instead(reading, source.today) if source.today else reading
