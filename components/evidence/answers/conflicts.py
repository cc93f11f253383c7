"""Whether a contradiction is about the same thing. The model finds one between any two topics."""

from spacy.tokens import Token

from ...english.syntax.content import is_name, is_negation, stem
from .matching import Match, runs

_RIVAL = 0.3  # the least cosine between two words of one sort
_NOUNS = ("NOUN", "PROPN", "NUM")


def may_conflict(match: Match, missing: list[Token], *, denied: bool) -> bool:
    """The claim may differ from its evidence in a negation, or in one phrase."""
    if len(runs(missing)) > 1:
        return False
    if denied:
        return True
    if _extends_list(match) and not any(map(is_negation, match.premise)):
        return False
    if not any(word.pos_ in _NOUNS for word in missing):
        # An opposite need not look like its word: "struck" and "untouched".
        shares_more_than_subject = any(match.support(word) == 1 for word in match.focus)
        if shares_more_than_subject:
            return True
    return all(_rivals(match, word) for word in missing)


def _extends_list(match: Match) -> bool:
    """A list of things does not exclude one more."""
    new = (word for word in match.focus if word.pos_ in _NOUNS and match.support(word) < 1)
    return any(r.conjuncts and not is_name(r) for word in new for r in _rivals(match, word))


def _rivals(match: Match, word: Token) -> list[Token]:
    """The evidence's words in the same sort of place, which the claim does not use."""
    likeness = match.likeness(word) if word in match.claimed else {}
    return [
        token
        for token, cosine in likeness.items()
        if stem(token) not in match.stems and (token.pos_, token.dep_) == (word.pos_, word.dep_)
        if cosine >= _RIVAL or stem(token.head) == stem(word.head)
    ]
