"""Whether a sentence asserts a word, or only says that it may be so, or that someone said so."""

from collections.abc import Iterable, Iterator

from spacy.tokens import Token

from ..lexicon.hedge_words import (
    ADMISSIONS,
    CLAUSE_ONLY,
    CONDITIONS,
    GOVERNORS,
    MODIFIERS,
    PENDING,
    VERIDICAL_VERBS,
    Hedge,
)
from ..operators.polarity import denying_words
from .content import lemma

_CLAUSES = ("ccomp", "xcomp", "acl", "pcomp", "csubj")
_PHRASES = ("dobj", "nsubjpass")
_MODIFYING = ("aux", "advmod", "amod", "mark", "prep")


def hedges_over(token: Token) -> Iterator[tuple[Hedge, Token]]:
    """Each hedge that has the token in its scope, with the word that makes it, innermost first."""
    node, below = token, None
    while True:
        for child in node.children:
            if child != below:
                yield from _made_by(child)
        if node.dep_ == "ROOT" or _stands_alone(node):
            return
        governor = lemma(node.head)
        if governor in GOVERNORS and _is_complement(node, governor):
            yield GOVERNORS[governor], node.head
        elif _is_related(node, governor):
            yield Hedge.REPORTED, node.head
        for sibling in node.head.children:
            # "It does not show that ...", "no evidence that ..."
            if (
                node.dep_ in ("ccomp", "acl")
                and node.i > node.head.i
                and sibling.dep_ in ("neg", "det")
                and any(t.dep_ == "mark" for t in node.lefts)
                and sibling.i in denying_words(sibling.sent)
            ):
                yield Hedge.POSSIBLE, sibling
            # "It is possible that ..." hangs the clause on "is".
            if sibling.dep_ == "acomp" and lemma(sibling) in GOVERNORS and sibling != node:
                yield GOVERNORS[lemma(sibling)], sibling
        node, below = node.head, node


def admitted_hedges(tokens: Iterable[Token]) -> set[Hedge]:
    """The kinds of hedge that a sentence has a word for, wherever it stands."""
    return {
        table[lemma(token)]
        for token in tokens
        for table in (MODIFIERS, GOVERNORS, ADMISSIONS)
        if lemma(token) in table and token.pos_ != "PROPN"
    }


def _is_related(clause: Token, governor: str) -> bool:
    """Whether the clause is only reported: it follows a verb that does not vouch for it.

    A clause before its verb is more often a comma splice.
    """
    told = clause.dep_ == "ccomp" and clause.i > clause.head.i and clause.head.pos_ == "VERB"
    return told and governor not in VERIDICAL_VERBS


def _made_by(child: Token) -> Iterator[tuple[Hedge, Token]]:
    if child.dep_ in _MODIFYING and lemma(child) in MODIFIERS and child.pos_ != "PROPN":
        yield MODIFIERS[lemma(child)], child
    elif child.dep_ == "mark" and child.lower_ in CONDITIONS:
        yield Hedge.CONDITIONAL, child
    elif child.dep_ == "parataxis" and lemma(child) in GOVERNORS:
        yield GOVERNORS[lemma(child)], child
    elif child.lower_ in ("under", "in") and any(t.lower_ in PENDING for t in child.rights):
        yield Hedge.POSSIBLE, next(t for t in child.rights if t.lower_ in PENDING)
    elif child.dep_ in ("advcl", "prep"):
        opening = [
            word
            for word in child.doc[child.left_edge.i :][:2]
            if child.is_ancestor(word) or word == child
        ]
        words = [word.lower_ for word in opening]
        # An exception ("unless") leaves the rule standing, and a condition does not.
        if words[0] in CONDITIONS - {"unless"} or words in (
            ["only", w] for w in ("if", "when", "where")
        ):
            yield Hedge.CONDITIONAL, opening[words[0] == "only"]


def _is_complement(node: Token, governor: str) -> bool:
    if node.dep_ in _CLAUSES:
        return True
    if node.dep_ == "prep":
        return node.lower_ == "of" and governor in ("accuse", "suspect", "possibility", "suspicion")
    return node.dep_ in _PHRASES and governor not in CLAUSE_ONLY


def _stands_alone(node: Token) -> bool:
    """Whether the node is asserted whatever is above it, like a relative or second main clause."""
    if node.dep_ == "conj" and node.pos_ in ("VERB", "AUX") and node.head.dep_ == "ROOT":
        return any(child.dep_.startswith(("nsubj", "aux")) for child in node.children)
    return node.dep_ in ("relcl", "appos")
