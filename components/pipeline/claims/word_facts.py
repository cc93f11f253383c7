"""What the claim head is told about each word, besides the encoder's states.

A head is tied to these facts and their order: a change needs a new `CLAIM_HEAD_FORMAT`.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import log
from typing import Any

import numpy as np

from ...models.encoders.feature_store import Floats
from ...reading.sources.source import Source
from ...reading.sources.statements import Stance, stance_of
from ...reading.terms import Word, content_terms, find_words
from ...reading.text.ticks import NEGATION
from ...reading.text.traced import Traced
from .windows import Windows

# A claim may repeat every word of its evidence, and leave out the one that matters.
_QUALIFIERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(if|unless|except|provided|long as|only when|on condition|subject to)\b",
        NEGATION.pattern,
        r"\b(may|might|could|whether|alleged\w*|reportedly|possibl\w+|likely|expected|claim\w*"
        r"|suggest\w*)\b",
    )
]
_LEAST_LOG_PROB = -10
_VERDICT_COLUMNS = slice(33, 45)
_DENIES = re.compile(rf"{NEGATION.pattern}|\b(?:lack\w*|unavailable|absent|negative|false)\b", re.I)
_CLAUSE_BREAK = re.compile(r";|\b(?:but|while|although|whereas|though)\b", re.IGNORECASE)


def word_facts(source: Source, part: Traced, found: Windows, verdicts: Floats) -> Floats:
    """(words, facts). `verdicts` has the log-probabilities for the wide and the close evidence."""
    sentence, words = part.text, find_words(part.text)
    borrowed = np.array([part.is_added(word.start, word.end) for word in words])
    any_content = np.array([word.is_content for word in words])
    content = any_content & ~borrowed
    numbers = content & np.array([word.is_number for word in words])
    names = content & np.array([n > 0 and word.text[0].isupper() for n, word in enumerate(words)])

    def absent_from(read: Sequence[int]) -> Any:
        return np.array([all(w.term not in source.terms[n] for n in read) for w in words])

    is_stated = np.array([word.term in source.postings for word in words])
    nowhere = ~is_stated & ~borrowed
    unread, distant, off_best = (
        absent_from(read) & ~borrowed for read in (found.wide, found.close, [found.best])
    )
    columns: list[Any] = [content, numbers, names, nowhere & numbers, nowhere & names]
    for absent in (nowhere, unread, distant, off_best):
        columns += [absent, absent & content, (absent & content).sum() / max(content.sum(), 1)]
    on_best = 1 - columns[-1]
    columns += [
        min((a & kind).sum(), 2) / 2 for a in (nowhere, unread) for kind in (numbers, names)
    ]
    beside = np.pad(unread & content, 1).astype(float)
    columns += [(beside[:-2] + beside[2:]) / 2, *_seams(source, words, any_content & is_stated)]
    best, close = source.statements[found.best].reading, source.read(found.close)
    for pattern in _QUALIFIERS:
        is_claimed = bool(pattern.search(sentence))
        columns.append((not is_claimed and bool(pattern.search(best))) * on_best**2)
        columns.append(is_claimed and not pattern.search(close))
    columns += _verdict_facts(verdicts)
    columns += [log(len(words)) / 3, len(found.wide) == len(source.statements)]
    columns += [borrowed, borrowed.mean(), borrowed & any_content & ~is_stated]
    estranged, by_title = _estranged(source, words, any_content & is_stated)
    columns += [estranged, estranged & numbers, by_title, by_title & numbers, by_title.any()]
    columns += _stances(source, sentence, words, found.wide)
    facts = np.stack([np.broadcast_to(column, len(words)) for column in columns], axis=1)
    return facts.astype(np.float32)


def undecided(facts: Floats) -> Floats:
    """The same facts, had the encoder found all labels equally likely."""
    changed = facts.copy()
    changed[:, _VERDICT_COLUMNS] = _verdict_facts(np.full((2, 3), -log(3), dtype=np.float32))
    return changed


def _verdict_facts(verdicts: Floats) -> list[float]:
    return [*verdicts.ravel().clip(min=_LEAST_LOG_PROB) / 4, *np.exp(verdicts.ravel())]


def _seams(source: Source, words: Sequence[Word], stated: Any) -> list[Any]:
    """Where the claim joins words that are not side by side in the source, or not together."""
    terms = [word.term for word in words]
    joined = np.array([pair in source.bigrams for pair in pairwise(terms)], dtype=float)
    apart = np.zeros(len(words))
    for first, second in pairwise(np.flatnonzero(stated)):
        if set(source.postings[terms[first]]).isdisjoint(source.postings[terms[second]]):
            apart[[first, second]] = 1
    share = joined.mean() if len(joined) else 1
    return [np.append(1, joined), np.append(joined, 1), share, apart, apart.mean()]


def _estranged(source: Source, words: Sequence[Word], stated: Any) -> tuple[Any, Any]:
    """Words that the source has, but in no section with the name that they are said of.

    The second array has those for which that name is in a section's title.
    """
    rows = np.flatnonzero(stated).tolist()
    sections = {row: source.sections_with(words[row].term) for row in rows}
    titles = [row for row in rows if words[row].term in source.sections.title_terms]
    names = sorted({*titles, *(row for row in rows if words[row].text[0].isupper())})
    estranged, by_title = np.zeros((2, len(words)), dtype=bool)
    for marks, anchors in ((estranged, names), (by_title, titles)):
        runs = [
            [row for _, row in run] for _, run in groupby(enumerate(anchors), lambda e: e[1] - e[0])
        ]
        for row in rows if runs else []:
            run = next((run for run in reversed(runs) if run[0] <= row), runs[0])
            marks[row] = any(sections[row].isdisjoint(sections[each]) for each in run)
    return estranged, by_title


def _stances(
    source: Source, sentence: str, words: Sequence[Word], read: Sequence[int]
) -> list[Any]:
    """How far each word is of a thing that the source says yes or no to, and the claim denies."""
    claimed = {word.term for word in words}
    shares = np.zeros(len(words))
    stances: list[Stance | None] = [None] * len(words)
    for stance, topic in filter(None, (stance_of(source.statements, number) for number in read)):
        terms = content_terms(topic)
        share = sum(map(source.rarity, terms & claimed)) / (sum(map(source.rarity, terms)) or 1)
        for row, word in enumerate(words):
            if word.term in terms and share > shares[row]:
                shares[row], stances[row] = share, stance
    edges = [0, *(match.start() for match in _CLAUSE_BREAK.finditer(sentence)), len(sentence)]
    denying = [range(a, b) for a, b in pairwise(edges) if _DENIES.search(sentence, a, b)]
    is_denied = np.array([any(word.start in clause for clause in denying) for word in words])
    return [
        column
        for stance in Stance
        for side in (is_denied, ~is_denied)
        for share in [shares**2 * side * np.array([each is stance for each in stances])]
        for column in (share, share.max())
    ]
