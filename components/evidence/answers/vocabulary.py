"""The words of a claim that its evidence lacks."""

from spacy.tokens import Token

from ...english.syntax.content import is_name, is_negation, lemma
from ...english.syntax.hedges import admitted_hedges
from ..documents.meaning import SYNONYM
from ..documents.nouns import is_person
from .claim_words import FRAME_WORDS, WORDS_FOR_TWO
from .matching import Match

# A word has support where the evidence has one at least this like it.
_RELATED = {"NOUN": 0.45, "ADJ": 0.45, "VERB": 0.35, "ADV": 0.35}
_SAME = 0.9
_COMMON_PIECES = 4  # with the two that open and close a text


def missing_words(match: Match, in_figures: set[int]) -> list[Token]:
    """Of the tokens `in_figures`, only numbers and the names of months and days count."""
    return [
        word
        for word in match.claimed
        if (_is_new_number(match, word) if word.i in in_figures else _is_new_word(match, word))
    ]


def new_matter(match: Match, missing: list[Token]) -> list[Token]:
    """One new word may be a paraphrase, unless it is a term, a number or one more in a list."""
    matter = [word for word in missing if word.pos_ not in ("VERB", "ADV")]
    telling = any(word.like_num or word.conjuncts or _is_term(match, word) for word in matter)
    loose = [
        word
        for word in match.focus
        if word not in missing and not match.in_figure(word) and match.support(word) < SYNONYM
        if word.pos_ == "NOUN"
    ]
    return matter if telling or len(missing) + len(loose) > 1 else []


def _is_new_number(match: Match, word: Token) -> bool:
    if word.lower_ == "two" and any(token.lower_ in WORDS_FOR_TWO for token in match.premise):
        return False
    return (word.like_num or is_name(word)) and match.support(word) < 1


def _is_new_word(match: Match, word: Token) -> bool:
    if lemma(word) in FRAME_WORDS or is_negation(word) or admitted_hedges([word]):
        return False
    if _is_protagonist(word) or _is_spelled_out(match, word):
        return False
    least = _SAME if _is_term(match, word) else _RELATED.get(word.pos_, SYNONYM)
    return match.support(word) < least


def _is_term(match: Match, word: Token) -> bool:
    """A name, or a noun so rare that the models see only its spelling, such as a drug."""
    is_rare = word.pos_ in ("NOUN", "PROPN") and not match.meaning.fits(lemma(word), _COMMON_PIECES)
    return is_name(word) or is_rare


def _is_protagonist(word: Token) -> bool:
    """In a note about one patient, "the patient" needs no support."""
    is_topic = word.dep_ in ("nsubj", "nsubjpass", "poss") and word.left_edge.lower_ == "the"
    return is_topic and word.pos_ == "NOUN" and is_person(word)


def _is_spelled_out(match: Match, word: Token) -> bool:
    initials = "".join(token.text[0] for token in match.stated).upper()
    return word.is_upper and len(word) > 1 and word.text in initials
