"""A set of the design of Yanaka et al. (2020), regenerated: does monotonicity generalise?

Training shows one upward and one downward quantifier with every kind of replacement, and every
quantifier with one kind. The tests hold all the other combinations.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import product
from random import Random
from typing import NamedTuple

from ...logic.labels import Label

UPWARD = ("some", "a few", "at least three", "more than three", "several")
DOWNWARD = ("no", "few", "at most three", "less than three")
SEEN_QUANTIFIERS = ("some", "no")

_NOUNS = ("dogs", "rabbits", "lions", "cats", "bears", "tigers", "elephants", "foxes", "monkeys")
_NOUN_HYPERNYMS = ("animals", "creatures", "mammals", "beasts")
_VERBS = ("ran", "walked", "came", "waltzed", "swam", "rushed", "danced", "jumped", "strolled")
_VERB_HYPERNYMS = ("moved",)
_ADJECTIVES = ("small", "large", "crazy", "polite", "wild")
_PREPOSITIONS = ("in the area", "on the ground", "at the park", "near the shore", "by the lake")
_CLAUSES = ("which ate dinner", "that liked flowers", "which hated the sun", "that stayed up late")
_ADVERBS = ("slowly", "quickly", "seriously", "suddenly", "lazily")
_OTHER_VERBS = ("laughed", "groaned", "roared", "screamed", "cried")
_OPENINGS = {
    "test_adverb": ("Yesterday", "Today", "Recently", "Finally", "Apparently"),
    "test_preposition": ("Near the river", "In the forest", "On the hill", "At the zoo"),
}

# Sentence pairs for each combination. Both directions of them come close to the paper's sizes.
_PER_COMBINATION = {"train": 71, "dev": 10, "test": 93}


class WordChange(StrEnum):
    NOUN_HYPERNYM = "noun hypernym"
    VERB_HYPERNYM = "verb hypernym"
    ADJECTIVE = "adjective"
    PREPOSITION = "prepositional phrase"
    RELATIVE_CLAUSE = "relative clause"
    ADVERB = "adverb"
    CONJUNCTION = "conjoined verb"
    DISJUNCTION = "disjoined verb"


SEEN_REPLACEMENT = WordChange.NOUN_HYPERNYM

# The narrower predicate, the wider one, and the words that may fill the gap.
_TEMPLATES = {
    WordChange.NOUN_HYPERNYM: ("{noun} {verb}", "{gap} {verb}", _NOUN_HYPERNYMS),
    WordChange.VERB_HYPERNYM: ("{noun} {verb}", "{noun} {gap}", _VERB_HYPERNYMS),
    WordChange.ADJECTIVE: ("{gap} {noun} {verb}", "{noun} {verb}", _ADJECTIVES),
    WordChange.PREPOSITION: ("{noun} {gap} {verb}", "{noun} {verb}", _PREPOSITIONS),
    WordChange.RELATIVE_CLAUSE: ("{noun} {gap} {verb}", "{noun} {verb}", _CLAUSES),
    WordChange.ADVERB: ("{noun} {verb} {gap}", "{noun} {verb}", _ADVERBS),
    WordChange.CONJUNCTION: ("{noun} {verb} and {gap}", "{noun} {verb}", _OTHER_VERBS),
    WordChange.DISJUNCTION: ("{noun} {verb}", "{noun} {verb} or {gap}", _OTHER_VERBS),
}


class GeneratedPair(NamedTuple):
    premise: str
    hypothesis: str
    label: Label
    quantifier: str
    replacement: WordChange


def systematicity_splits() -> dict[str, list[GeneratedPair]]:
    """train, dev, test, test_adverb and test_preposition. Dev has training's combinations."""
    rng = Random(0)
    splits: dict[str, list[GeneratedPair]] = {name: [] for name in _PER_COMBINATION}
    for quantifier, replacement in product((*UPWARD, *DOWNWARD), WordChange):
        narrow, wide, gaps = _TEMPLATES[replacement]
        fillings = [
            {"noun": noun, "verb": verb, "gap": gap}
            for noun, verb, gap in product(_NOUNS, _VERBS, gaps)
        ]
        rng.shuffle(fillings)
        seen = quantifier in SEEN_QUANTIFIERS or replacement is SEEN_REPLACEMENT
        for name in ("train", "dev") if seen else ("test",):
            count = _PER_COMBINATION[name]
            for words in fillings[:count]:
                predicates = narrow.format(**words), wide.format(**words)
                splits[name] += _both_directions(quantifier, replacement, *predicates)
            del fillings[:count]
    for pairs in splits.values():
        rng.shuffle(pairs)
    for name, openings in _OPENINGS.items():
        splits[name] = [_opened(pair, rng.choice(openings)) for pair in splits["test"]]
    return splits


def _both_directions(
    quantifier: str, replacement: WordChange, narrow: str, wide: str
) -> Iterator[GeneratedPair]:
    stronger, weaker = (f"{quantifier.capitalize()} {rest}." for rest in (narrow, wide))
    if quantifier in DOWNWARD:
        stronger, weaker = weaker, stronger
    yield GeneratedPair(stronger, weaker, Label.ENTAILMENT, quantifier, replacement)
    yield GeneratedPair(weaker, stronger, Label.NEUTRAL, quantifier, replacement)


def _opened(pair: GeneratedPair, opening: str) -> GeneratedPair:
    premise, hypothesis = (f"{opening}, {side[0].lower()}{side[1:]}" for side in pair[:2])
    return pair._replace(premise=premise, hypothesis=hypothesis)
