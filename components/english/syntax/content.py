"""The words that carry a sentence's subject matter, and the stems by which they are compared."""

from collections.abc import Iterable
from functools import lru_cache

from snowballstemmer import stemmer
from spacy.tokens import Token

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X", "INTJ"})
_LIGHT = frozenset(
    """be have do get not also very just then there here so such other same own more most less
    least much many several few only even still already too as when where how however""".split()
)
_SUBJECTS = ("nsubj", "nsubjpass", "csubj")


@lru_cache(maxsize=20_000)
def stem_of(word: str) -> str:
    # A stemmer has state, so threads must not share one.
    return str(stemmer("english").stemWord(word))


def lemma(token: Token) -> str:
    return (token.lemma_ or token.text).lower()


def stem(token: Token) -> str:
    return stem_of(lemma(token))


def is_content(token: Token) -> bool:
    return (
        token.pos_ in _CONTENT and lemma(token) not in _LIGHT and any(map(str.isalnum, token.text))
    )


def content_stems(tokens: Iterable[Token]) -> set[str]:
    return {stem(token) for token in tokens if is_content(token)}


def is_name(token: Token) -> bool:
    return token.pos_ == "PROPN" and not token.is_lower


def subject_of(verb: Token) -> Token | None:
    """The verb's own subject, or the one that it shares with the verb before it."""
    while True:
        own = next((child for child in verb.children if child.dep_ in _SUBJECTS), None)
        if own is not None or verb.dep_ not in ("conj", "xcomp"):
            return own
        verb = verb.head
