"""Places that change what an edit proves, though no operator marks them.

They are subordinate clauses, asides, the subjects of rules, and conjuncts: "Mary or John left" and
"Mary or John did not leave" can both be true.
"""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.tokens import Span, Token

from ..english.operators.finding import Operator
from ..english.syntax.clauses import VERBS
from ..logic.natlog.relations import Context
from .edit_words import TRANSPARENT
from .units import Side, Unit, UnitKind

_EMBEDDINGS = frozenset({"relcl", "acl", "advcl", "ccomp", "csubj"})


def in_subordinate_clause(token: Token) -> bool:
    """Whether the token is inside a subordinate clause.

    The word that introduces the clause is not, and nor is a clause after "it is true that".
    """
    if token.dep_ == "mark" or token.head.dep_ == "mark" or token.head.head == token.head == token:
        return False
    path = [token, *token.ancestors]
    if token.dep_ == "advmod" and token.lower_ in ("only", "even", "when", "whenever"):
        path = path[2:]
    for word in path:
        # The parser takes the verb of "the water warmed by 5 °C" for a participle.
        is_main = word.dep_ == "acl" and word.tag_ in ("VBD", "VBN") and word.head.dep_ == "ROOT"
        if word.dep_ in _EMBEDDINGS and word.pos_ in VERBS and not is_main:
            framing = (word.head, *word.head.children)
            if not any(each.lower_ in TRANSPARENT for each in framing):
                return True
    return False


def is_supplement(words: Span) -> bool:
    """Whether the words are an aside in brackets or commas, which no operator before it governs."""
    doc, sentence = words.doc, words.sent
    if words.start == sentence.start:
        return False
    opening, following = doc[words.start - 1].text, doc[words.end : sentence.end]
    closed = not following or following[0].is_punct
    in_a_list = any(token.dep_ in ("cc", "conj") for token in (*words, *following[:2]))
    apposed = opening == "," and words.root.dep_ in ("appos", "acl") and not in_a_list
    return closed and (opening == "(" or apposed)


def in_rule_subject(token: Token) -> bool:
    """Whether the token is in a rule's bare plural subject, as in "Orders over $50 ship free"."""
    if token.i - 1 == token.sent.start and token.nbor(-1).tag_ == "NNS":
        return token.pos_ != "NUM"
    for word in token.ancestors:
        if word.dep_.startswith("nsubj") and word.tag_ == "NNS" and word.i < token.i:
            bare = not any(child.dep_ in ("det", "poss", "nummod") for child in word.lefts)
            tenses = [each.tag_ for each in (word.head, *word.head.lefts)]
            return bare and "VBD" not in tenses and word.head.tag_ != "VBG"
    return False


_CONTEXTS = {
    **dict.fromkeys(("and", "but"), Context.ALL_SCOPE),
    **dict.fromkeys(("or", "nor"), Context.SOME),
}
_DETAILS = frozenset({"pobj", "amod", "compound", "nummod", "nmod", "appos"})


class Junction(NamedTuple):
    """A coordinator such as "and" or "or". `under` has the operators that govern it."""

    unit: Unit
    context: Context
    under: list[Operator]


def junctions_over(side: Side, index: int) -> Iterator[Junction]:
    """The junctions that affect a token.

    Each counts throughout its clause, because the parser seldom gets a conjunct's ends right.
    """
    for junction in junctions_in(side):
        at = junction.unit.tokens.start
        clause = side.sentence_at(at).clause_at(at)
        together = all(_argument(op, at) == _argument(op, index) for op in junction.under)
        if together and clause.start <= index < clause.stop and not _is_aside(side, at, index):
            yield junction


def junctions_in(side: Side) -> Iterator[Junction]:
    for unit in side.units:
        if unit.role is UnitKind.WORD and unit.text in _CONTEXTS:
            under = [op for op in side.operators if op.context_at(unit.tokens.start)]
            yield Junction(unit, _CONTEXTS[unit.text], under)


def _argument(operator: Operator, index: int) -> tuple[bool, bool]:
    return index in operator.reach.restrictor, any(index in part for part in operator.reach.scope)


def _is_aside(side: Side, coordinator: int, index: int) -> bool:
    """Whether the coordinator only joins details, and the token lies outside their phrase.

    "On a chair or a stool" describes one scene, as "on a chair" does.
    """
    first = side.doc[coordinator].head
    while first.dep_ == "conj":
        first = first.head
    if first.dep_ not in _DETAILS or side.doc[coordinator].nbor(-1).pos_ == "VERB":
        return False
    phrase = first.head if first.dep_ == "pobj" else first
    return not phrase.left_edge.i <= index <= phrase.right_edge.i
