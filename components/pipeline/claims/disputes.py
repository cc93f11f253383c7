"""Where passages disagree about a claim: the statement that says otherwise than the best."""

from collections.abc import Sequence
from math import log

from ...doc.answer import noted
from ...logic.labels import LABELS, Label
from ...reading.terms import find_words
from .cases import Case
from .readers import Reader

# A rival is among the first few statements, and has this share of the claim's words but figures.
_CONSIDERED, _MOST_RIVALS, _LEAST_SHARED = 8, 2, 0.6
_SURE = log(0.9)
_E, _C = (LABELS.index(label) for label in (Label.ENTAILMENT, Label.CONTRADICTION))


def disputes(reader: Reader, cases: Sequence[Case]) -> list[list[int]]:
    """For each claim: nothing, or a statement that supports it and one that contradicts it."""
    found = [_rivals(reader, case) for case in cases]
    pairs = [
        (case.source.read(sorted({number, *case.source.statements[number].needs})), case.claim.text)
        for case, rivals in zip(cases, found, strict=True)
        for number in rivals
    ]
    verdicts, results = iter(reader.verdicts(pairs)), []
    for rivals in found:
        own = {number: next(verdicts) for number in rivals}
        sides = [next((n for n in own if own[n][label] >= _SURE), None) for label in (_E, _C)]
        results.append([] if None in sides else [n for n in sides if n is not None])
    return results


def _rivals(reader: Reader, case: Case) -> list[int]:
    """The best statement of each of a few passages, if two or more are about the claim."""
    source, claim = case.source, case.claim
    if len(source.passages) < 2 or len(claim.parts) > 1 or claim.absences:
        return []
    terms = {w.term for w in find_words(claim.text) if w.is_content and not w.is_number}
    terms &= source.postings.keys()
    room, best = reader.room_beside(claim.text), dict[int, int]()
    for number in noted(case.notes, "retrieved")[0][:_CONSIDERED]:
        statement = source.statements[number]
        is_about = terms and len(terms & source.terms[number]) >= _LEAST_SHARED * len(terms)
        if is_about and source.pieces[[number, *statement.needs]].sum() <= room:
            best.setdefault(statement.passage, number)
    return list(best.values())[: 1 + _MOST_RIVALS] if len(best) > 1 else []
