"""Where a condition that comes first ends, and the main clause begins."""

from collections.abc import Sequence

from spacy.tokens import Span, Token

from ..lexicon.operator_words import BOUNDS, NOMINATIVES, RELATIVE_PRONOUNS, SENSES, OperatorKind

_QUANTIFYING = (OperatorKind.QUANTIFIER, OperatorKind.FOCUS)
_ENDS_A_CLAUSE = frozenset({"NOUN", "PROPN", "PRON", "ADJ", "ADV"})


def marked_end(rest: Span) -> int | None:
    """The "then" or the comma that ends the condition with which `rest` begins."""
    has_verb = False
    for token in rest:
        if token.lower_ == "then":
            return token.i
        if token.text == "," and has_verb and not _parts_a_list(token, rest):
            return token.i
        has_verb = has_verb or _is_verb(token)
    return None


def unmarked_end(rest: Span, verbs: Sequence[int]) -> int | None:
    """Where the main clause's subject starts, after a condition with no "then" or comma.

    `verbs` are the finite verbs outside relative clauses.
    """
    doc = rest.doc
    # A verb may be tagged as a participle, so the first and the last of any kind count too.
    every = [token.i for token in rest if _is_verb(token) or token.i in verbs]
    for verb in (*verbs[1:], *every[-1:]):
        # A noun phrase that no verb or preposition calls for must be the next verb's subject.
        starts = [t for t in doc[every[0] + 1 : verb] if _starts_noun_phrase(t)]
        if unclaimed := [token.i for token in starts if _may_end_clause(token.nbor(-1))]:
            return unclaimed[-1]
    if len(verbs) != 2:
        return None
    main = doc[verbs[1]]
    parsed = (t.left_edge.i for t in (*main.lefts, *main.head.lefts) if t.dep_.startswith("nsubj"))
    guessed = (token.i for token in starts if _is_verb(token.nbor(-1)))
    return next((start for start in (*parsed, *guessed) if verbs[0] < start < main.i), None)


def _is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")


def _parts_a_list(comma: Token, rest: Span) -> bool:
    """Whether the comma is inside a list, as in "If you buy pears, plums or figs, we pay"."""
    joined = False
    for token in rest.doc[comma.i + 1 : rest.end]:
        if _is_verb(token):
            break
        if token.text == "," and joined:
            return True
        joined = joined or token.lower_ in ("and", "or")
    return comma.nbor(-1).dep_ == "amod"


def _starts_noun_phrase(token: Token) -> bool:
    openings = (token.doc[token.i : token.i + length].text.lower() for length in (1, 2, 3))
    senses = [SENSES.get(opening) or BOUNDS.get(opening) for opening in openings]
    if any(sense and sense.kind in _QUANTIFYING for sense in senses):
        return True
    return token.lower_ in NOMINATIVES or token.tag_ in ("DT", "EX", "NNP", "PRP$")


def _may_end_clause(token: Token) -> bool:
    following = token.nbor()
    inside = token.head.i > token.i and token.dep_ in ("amod", "compound", "det", "predet")
    if token.lower_ in SENSES or token.lower_ in RELATIVE_PRONOUNS:
        return False
    return token.pos_ in _ENDS_A_CLAUSE and not (inside and following.tag_ == "NNP")
