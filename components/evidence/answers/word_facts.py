"""What the claim head is told about each word, besides the encoder's states.

A head is tied to these facts and their order: a change needs a new `CLAIM_HEAD_FORMAT`.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log
from typing import Any

import numpy as np

from ...models.encoders.feature_store import Floats
from ..documents.source import Source
from ..retrieval import Retrieved
from ..terms import Word

# A claim may repeat every word of its evidence, and leave out the one that matters.
_QUALIFIERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(if|unless|except|provided|long as|only when|on condition|subject to)\b",
        r"\b(not|no|never|none|neither|nor|without|cannot)\b|n['’]t\b",
        r"\b(may|might|could|whether|alleged\w*|reportedly|possibl\w+|likely|expected|claim\w*"
        r"|suggest\w*)\b",
    )
]
_LEAST_LOG_PROB = -10


def word_facts(
    source: Source, sentence: str, words: Sequence[Word], found: Retrieved, verdicts: Floats
) -> Floats:
    """(words, facts). `verdicts` has the log-probabilities for the wide and the close evidence."""
    content = np.array([word.is_content for word in words])
    numbers = np.array([word.is_number for word in words])
    names = content & np.array([n > 0 and word.text[0].isupper() for n, word in enumerate(words)])

    def absent_from(passages: Sequence[int]) -> Any:
        return np.array([all(w.term not in source.terms[n] for n in passages) for w in words])

    nowhere = np.array([word.term not in source.postings for word in words])
    unread, distant, off_best = map(absent_from, (found.wide, found.close, [found.best]))
    columns: list[Any] = [content, numbers, names, nowhere & numbers, nowhere & names]
    for absent in (nowhere, unread, distant, off_best):
        columns += [absent, absent & content, (absent & content).sum() / max(content.sum(), 1)]
    on_best = 1 - columns[-1]
    columns += [
        min((a & kind).sum(), 2) / 2 for a in (nowhere, unread) for kind in (numbers, names)
    ]
    beside = np.pad(unread & content, 1).astype(float)
    columns += [(beside[:-2] + beside[2:]) / 2, *_seams(source, words, content & ~nowhere)]
    best, close = source.passages[found.best].reading, source.read(found.close)
    for pattern in _QUALIFIERS:
        is_claimed = bool(pattern.search(sentence))
        columns.append((not is_claimed and bool(pattern.search(best))) * on_best**2)
        columns.append(is_claimed and not pattern.search(close))
    columns += [*verdicts.ravel().clip(min=_LEAST_LOG_PROB) / 4, *np.exp(verdicts.ravel())]
    columns += [log(len(words)) / 3, len(found.wide) == len(source.passages)]
    facts = np.stack([np.broadcast_to(column, len(words)) for column in columns], axis=1)
    return facts.astype(np.float32)


def _seams(source: Source, words: Sequence[Word], stated: Any) -> list[Any]:
    """Where the claim joins words that the source does not have side by side, or in one passage."""
    terms = [word.term for word in words]
    joined = np.array([pair in source.bigrams for pair in pairwise(terms)], dtype=float)
    apart = np.zeros(len(words))
    for first, second in pairwise(np.flatnonzero(stated)):
        if set(source.postings[terms[first]]).isdisjoint(source.postings[terms[second]]):
            apart[[first, second]] = 1
    share = joined.mean() if len(joined) else 1
    return [np.append(1, joined), np.append(joined, 1), share, apart, apart.mean()]
