"""Places in a sentence that change what an edit proves, though no operator marks them."""

from spacy.tokens import Span, Token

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
        # The parser takes the verb of "the water warmed by 5 °C" for a participle.
        is_main = word.dep_ == "acl" and word.tag_ in ("VBD", "VBN") and word.head.dep_ == "ROOT"
        if word.dep_ in _EMBEDDINGS and word.pos_ in VERBS and not is_main:
            framing = (word.head, *word.head.children)
            if not any(each.lower_ in TRANSPARENT for each in framing):
                return True
    return False


def is_supplement(words: Span) -> bool:
    """A remark in brackets or commas is asserted by itself, whatever operator stands before it."""
    doc, sentence = words.doc, words.sent
    if words.start == sentence.start:
        return False
    opening, following = doc[words.start - 1].text, doc[words.end : sentence.end]
    closed = not following or following[0].is_punct
    in_a_list = any(token.dep_ in ("cc", "conj") for token in (*words, *following[:2]))
    apposed = opening == "," and words.root.dep_ in ("appos", "acl") and not in_a_list
    return closed and (opening == "(" or apposed)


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
