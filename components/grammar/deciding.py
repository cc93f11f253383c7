"""When a proof decides. The rule looks only at the pair."""

from spacy.tokens import Span

from ..logic.relations import Polarity, polarity
from .chains import Chain
from .differences import Difference, Nature
from .units import content

MAX_OPEN_EDITS = 3
MAX_OPEN_WORDS = 4


def may_decide(premise: Span, hypothesis: Span) -> bool:
    """A quick test that rules out most pairs: those that differ in too many words."""
    first, second = (
        {t.lemma for t in side if not (t.is_stop or t.is_punct)} for side in (premise, hypothesis)
    )
    return min(len(first - second), len(second - first)) <= 4


def can_decide(chain: Chain) -> bool:
    return _accounts_for_all(chain) and _calls_for_a_proof(chain)


def _accounts_for_all(chain: Chain) -> bool:
    judged = [edit for edit in chain.changes if edit.exact is None]
    return (
        all(edit.accounted for edit in chain.edits)
        and len(judged) <= MAX_OPEN_EDITS
        and all(len(content(half)) <= MAX_OPEN_WORDS for edit in judged for half in edit.halves)
    )


def _calls_for_a_proof(chain: Chain) -> bool:
    if any(_is_under_reversal(chain, edit) for edit in chain.changes):
        return True
    if not chain.changes:
        return any(
            all(u.operator for u in content(e.premise + e.hypothesis)) and content(e.premise)
            for e in chain.edits
        )
    asserted = [edit for edit in chain.changes if not chain.is_embedded(edit)]
    if any(edit.nature is Nature.OPERATOR for edit in asserted):
        return True
    exact = all(edit.exact is not None for edit in chain.changes)
    return exact and any(edit.nature is Nature.QUANTITY for edit in asserted)


def _is_under_reversal(chain: Chain, edit: Difference) -> bool:
    return any(polarity([context]) is not Polarity.UP for context in chain.operators_above(edit))
