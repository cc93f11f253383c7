"""A claim that takes the premise's figure, and gives it another role in the change."""

from spacy.tokens import Span

from ...english.quantities.comparison_words import CHANGES, MOVEMENTS
from ...english.quantities.extraction import find_quantities
from ...english.syntax.content import content_stems, lemma
from ...logic.natlog.relations import Relation
from .relating import mistakes_role, relate_quantities


def settle_role(premise: Span, hypothesis: Span) -> tuple[Relation, str] | None:
    """ "It fell to 4% in May" leaves open whether "it dropped by 4%", where a model sees a copy."""
    if not any(lemma(token) in MOVEMENTS for token in hypothesis):
        return None
    directions = {CHANGES.get(lemma(token)) for side in (premise, hypothesis) for token in side}
    claims, stated = find_quantities(hypothesis), find_quantities(premise)
    own = (t for t in hypothesis if all(t.i not in claim.tokens for claim in claims))
    topic = content_stems(token for token in own if lemma(token) not in MOVEMENTS)
    if directions >= {1, -1} or not topic <= content_stems(premise):
        return None
    for claimed in claims:
        mistaken = next((each for each in stated if mistakes_role(each, claimed)), None)
        if mistaken and not any(each.role is claimed.role for each in stated):
            return relate_quantities(mistaken, claimed)
    return None
