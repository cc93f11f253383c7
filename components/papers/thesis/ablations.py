"""The random chunker and aligner of the thesis's section 4.5.

Each draws from a generator seeded by its input, so a pair's result does not depend on its batch.
"""

import random
from collections.abc import Callable
from itertools import pairwise

from spacy.tokens import Span
from spacy.util import registry

from ...english.syntax.phrases import find_phrases
from ...logic.epr.alignment import Floats, Matches, mutual_best


@registry.misc("spacy_epr.random_phrases.v1")
def create_random_phrases() -> Callable[[Span], list[Span]]:
    return random_phrases


@registry.misc("spacy_epr.random_matches.v1")
def create_random_matches() -> Callable[[Floats], Matches]:
    return random_matches


def random_phrases(side: Span) -> list[Span]:
    """The whole side, cut at random into as many pieces as the rules find."""
    words = [token for token in side if not token.is_space]
    generator = random.Random(" ".join(word.text for word in words))
    cuts = sorted(generator.sample(range(1, len(words)), len(find_phrases(side)) - 1))
    return [
        Span(side.doc, words[start].i, words[end - 1].i + 1, "RANDOM")
        for start, end in pairwise([0, *cuts, len(words)])
    ]


def random_matches(similarity: Floats) -> Matches:
    """As many partners as equation 3.2 finds, chosen at random."""
    count = len(mutual_best(similarity))
    # Rounded, because an encoder's last digits vary with its batch.
    generator = random.Random((similarity * 10).round().astype(int).tobytes())
    premises, hypotheses = (generator.sample(range(size), count) for size in similarity.shape)
    return list(zip(premises, hypotheses, strict=True))
