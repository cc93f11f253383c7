"""The exact relation between two words that are listed as opposites."""

from spacy.tokens import Doc, Token

from ..english.lexicon.edit_words import COMPLEMENTARY, CONVERSES
from ..logic.natlog.relations import ALT, IND, NEG
from .differences import Difference
from .operator_edits import describe
from .units import Unit, content

_ATTRIBUTES = frozenset({"amod", "compound"})


def opposite_difference(premise: list[Unit], hypothesis: list[Unit], doc: Doc) -> Difference | None:
    units = [*content(premise), *content(hypothesis)]
    if len(units) != 2:
        return None
    first, second = units
    pairs = {frozenset({a, b}) for a in (first.key, first.text) for b in (second.key, second.text)}
    if pairs & COMPLEMENTARY:
        bare = all(_is_whole_predicate(doc[unit.tokens.start]) for unit in units)
        relation = NEG if bare else ALT
    elif pairs & CONVERSES:
        relation = IND
    else:
        return None
    working = describe(first.text, relation, second.text)
    return Difference(premise, hypothesis, exact=relation, working=working)


def _is_whole_predicate(word: Token) -> bool:
    """Whoever did not pass failed, but whoever did not pass easily need not have."""
    dependents = {child.dep_ for child in word.children}
    is_state = word.pos_ != "VERB" or "auxpass" in dependents
    narrowing = {"advmod"} if is_state else {"advmod", "npadvmod", "prep"}
    return word.dep_ not in _ATTRIBUTES and dependents.isdisjoint(narrowing)
