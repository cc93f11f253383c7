"""Places in a sentence that change what an edit proves, though no operator marks them."""

from spacy.tokens import Token

from ..english.lexicon.edit_words import TRANSPARENT
from ..english.syntax.clauses import VERBS

_EMBEDDINGS = frozenset({"relcl", "acl", "advcl", "ccomp", "csubj"})


def in_subordinate_clause(token: Token) -> bool:
    """The word that introduces a clause is outside it, and "it is true that" hides nothing."""
    if token.dep_ == "mark" or token.head.dep_ == "mark" or token.head.head == token.head == token:
        return False
    path = [token, *token.ancestors]
    if token.dep_ == "advmod" and token.lower_ in ("only", "even", "when", "whenever"):
        path = path[2:]
    for word in path:
        if word.dep_ in _EMBEDDINGS and word.pos_ in VERBS:
            framing = (word.head, *word.head.children)
            if not any(each.lower_ in TRANSPARENT for each in framing):
                return True
    return False


def is_an_alternative(token: Token) -> bool:
    """In "sings or does not dance", but not in "does not sing or dance"."""
    for word in (token, *token.ancestors):
        first = word.head if word.dep_ == "conj" else word
        if any(child.dep_ == "cc" and child.lower_ == "or" for child in first.children):
            return word.dep_ == "conj" or word == token
    return False


def in_rule_subject(token: Token) -> bool:
    """ "Orders over $50 ship free" speaks of all such orders."""
    if token.i - 1 == token.sent.start and token.nbor(-1).tag_ == "NNS":
        return token.pos_ != "NUM"
    for word in token.ancestors:
        if word.dep_.startswith("nsubj") and word.tag_ == "NNS" and word.i < token.i:
            bare = not any(child.dep_ in ("det", "poss", "nummod") for child in word.lefts)
            tenses = [each.tag_ for each in (word.head, *word.head.lefts)]
            return bare and "VBD" not in tenses and word.head.tag_ != "VBG"
    return False
