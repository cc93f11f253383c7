"""When a proof decides: the pair calls for one, and the proof accounts for every difference.

The rule looks only at the pair.
"""

from collections.abc import Iterator
from itertools import pairwise

from spacy.attrs import IS_PUNCT, LEMMA, LOWER, TAG
from spacy.strings import get_string_id
from spacy.tokens import Span

from ..english.lexicon.operator_words import OperatorKind, telltale_words
from ..english.quantities.extraction import find_quantities
from ..english.quantities.quantity import QuantityKind
from ..logic.natlog.plans import Trait
from ..logic.natlog.relations import Polarity, polarity
from .chains import Chain
from .differences import Difference, Nature
from .operator_edits import leader, name_of
from .units import UnitKind, content

MAX_OPEN_WORDS = 4  # on either side of an edit that the model judges
MAX_SMALL_WORDS = 2
MAX_SMALL_CHANGES = 4  # not counting changes of operators
_MAX_NEW_WORDS, _MAX_BREAKS = 5, 4

_TELLTALES = frozenset(map(get_string_id, (*telltale_words(), "JJS")))


def may_decide(premise: Span, hypothesis: Span) -> bool:
    """A quick test that most pairs fail: few words differ, and there is an operator or a figure."""
    rows = premise.doc.to_array([LOWER, LEMMA, TAG, IS_PUNCT]).tolist()
    first, second = (
        [row for row in rows[s.start : s.end] if not row[3]] for s in (premise, hypothesis)
    )
    (fewer, breaks), (more, _) = sorted((_novelty(first, second), _novelty(second, first)))
    # One side may have a long phrase of its own, if the other is otherwise nearly a copy.
    if more > _MAX_NEW_WORDS and (fewer > MAX_OPEN_WORDS or breaks > _MAX_BREAKS):
        return False
    if any(not _TELLTALES.isdisjoint(row) for row in rows):
        return True
    claimed = {quantity.text for quantity in find_quantities(hypothesis)}
    return bool(claimed) and claimed != {quantity.text for quantity in find_quantities(premise)}


def _novelty(own: list[list[int]], other: list[list[int]]) -> tuple[int, int]:
    """Count the words of `own` that `other` lacks, and likewise its pairs of adjacent words."""
    known = {form for lower, lemma, *_ in other for form in (lower, lemma)}
    new = sum(lower not in known and lemma not in known for lower, lemma, *_ in own)
    mine, theirs = (set(pairwise(row[1] for row in side)) for side in (own, other))
    return new, len(mine - theirs)


def can_decide(chain: Chain) -> bool:
    if len(chain.changes) > 1 and chain.is_conversational:
        return False
    return _calls_for_a_proof(chain) and accounts_for_all(chain)


def _calls_for_a_proof(chain: Chain) -> bool:
    if not chain.changes:
        return any(_rewords_an_operator(edit) for edit in chain.edits)
    if any(_is_under_reversal(chain, edit) for edit in chain.changes):
        return True
    asserted = [edit for edit in chain.changes if not chain.is_embedded(edit)]
    if any(edit.nature is Nature.OPERATOR or _moves_a_bound(edit) for edit in asserted):
        return True
    exact = all(edit.exact is not None for edit in chain.changes)
    # With no operator or figure in play, EPR is as good and shows more.
    governed = any(chain.operators_above(edit) for edit in chain.changes)
    return exact and (governed or any(edit.nature is Nature.QUANTITY for edit in asserted))


def accounts_for_all(chain: Chain) -> bool:
    """Whether the edits are few and local enough to explain the pair. A paraphrase's are not."""
    if not all(edit.accounted for edit in chain.edits):
        return False
    if any(edit.exact is None and _size(edit) > MAX_OPEN_WORDS for edit in chain.changes):
        return False
    worded = [edit for edit in chain.changes if edit.nature in (Nature.WORDS, Nature.MODIFIER)]
    operators = [edit for edit in chain.changes if edit not in worded]
    if worded and any(map(_changes_a_bare_count, operators)):
        return False  # three red chairs do not exclude five chairs
    swaps_a_noun = "NOUN" in map(chain.part_of_speech, worded)
    if not operators and len(worded) <= 1 + swaps_a_noun:
        return True
    # An operator that only one side has is most often part of a rewording.
    one_sided = sum(not all(map(content, edit.halves)) for edit in operators)
    if worded and any(
        name_of(leader(half)) == "only" for edit in operators for half in edit.halves
    ):
        return False  # what "only X" says of Y depends on whether a Y can be an X
    limit = one_sided or MAX_SMALL_CHANGES
    return len(worded) <= limit and all(_is_small(chain, edit) for edit in worded)


def _is_small(chain: Chain, edit: Difference) -> bool:
    """Whether the edit only adds or drops a modifier, or swaps a word for another of its kind."""
    if edit.exact is not None:
        return _size(edit) <= MAX_OPEN_WORDS
    return _size(edit) <= MAX_SMALL_WORDS and chain.part_of_speech(edit) is not None


def _size(edit: Difference) -> int:
    return max(len(content(half)) for half in edit.halves)


def _is_under_reversal(chain: Chain, edit: Difference) -> bool:
    return any(polarity([context]) is not Polarity.UP for context in chain.operators_above(edit))


def _rewords_an_operator(edit: Difference) -> bool:
    return all(any(unit.role is UnitKind.OPERATOR for unit in half) for half in edit.halves)


def _moves_a_bound(edit: Difference) -> bool:
    bounded = (any(unit.operator for unit in half) for half in edit.halves)
    return edit.nature is Nature.QUANTITY and all(bounded)


def _changes_a_bare_count(edit: Difference) -> bool:
    figures = [unit.quantity for half in edit.halves for unit in half if unit.quantity]
    bare = any(figure.kind is QuantityKind.COUNT and figure.bound is None for figure in figures)
    return edit.nature is Nature.QUANTITY and bare


_NATURES = {
    Nature.OPERATOR: Trait.OPERATOR,
    Nature.QUANTITY: Trait.QUANTITY,
    Nature.MODIFIER: Trait.MODIFIER,
    Nature.WORDS: Trait.WORDS,
}
_JOINTS = {"or": Trait.OR, "nor": Trait.OR, "and": Trait.AND, "but": Trait.AND}
_OPERATORS = {
    OperatorKind.QUANTIFIER: Trait.QUANTIFIER,
    OperatorKind.ADVERB: Trait.ADVERB,
    OperatorKind.MODAL: Trait.MODAL,
    OperatorKind.CONDITION: Trait.CONDITION,
}


def traits_of(chain: Chain) -> Iterator[Trait]:
    if chain.is_conversational:
        yield Trait.TALK
    for edit in chain.changes:
        yield _NATURES[edit.nature]
        if chain.is_embedded(edit):
            yield Trait.EMBEDDED
        for unit in (unit for half in edit.halves for unit in half):
            if unit.text in _JOINTS:
                yield _JOINTS[unit.text]
            if unit.operator and unit.operator.sense.kind in _OPERATORS:
                yield _OPERATORS[unit.operator.sense.kind]
