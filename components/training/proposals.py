"""The paper's four knowledge rules: the relations that wording and WordNet suggest for a step."""

from functools import lru_cache
from pathlib import Path

from spacy.tokens import Span

from ..logic.natlog.rewards import Rule
from .corpora.wordnet import Senses, senses

_WORDNET_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

Words = tuple[tuple[str, str | None], ...]  # each word's lemma, and its part of speech in WordNet


def fired_rules(premise: Span, hypothesis: Span, wordnet: Path) -> frozenset[Rule]:
    """The rules that fire on two aligned phrases. An empty span is a sub-phrase of any other."""
    return _fired(wordnet, _words(premise), _words(hypothesis))


def _words(phrase: Span) -> Words:
    return tuple(
        ((token.lemma_ or token.text).lower(), _WORDNET_PARTS.get(token.pos_))
        for token in phrase
        if not (token.is_punct or token.is_space)
    )


@lru_cache(maxsize=200_000)
def _fired(folder: Path, premise: Words, hypothesis: Words) -> frozenset[Rule]:
    dropped, added = _lacking(premise, hypothesis), _lacking(hypothesis, premise)
    # A word on both sides is no evidence, though one of its senses may lie above another.
    before, after = _all_senses(folder, dropped), _all_senses(folder, added)
    fired = {
        Rule.EQUIVALENCE: not added,
        Rule.FORWARD: not added or not after.own.isdisjoint(before.hypernyms),
        Rule.REVERSE: (added and not dropped) or not before.own.isdisjoint(after.hypernyms),
        Rule.ALTERNATION: not after.own.isdisjoint(before.antonyms),
    }
    return frozenset(rule for rule in Rule if fired[rule])


def _lacking(words: Words, others: Words) -> Words:
    lemmas = {lemma for lemma, _ in others}
    return tuple(word for word in words if word[0] not in lemmas)


def _all_senses(folder: Path, words: Words) -> Senses:
    found = [senses(folder, lemma, part) for lemma, part in words if part]
    return Senses(
        frozenset().union(*(one.own for one in found)),
        frozenset().union(*(one.hypernyms for one in found)),
        frozenset().union(*(one.antonyms for one in found)),
    )
