"""The word aligner's features for each pair of a premise word and a hypothesis word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy import symbols
from spacy.tokens import Doc

from ...doc.links import cut_pair, pair_text
from ...doc.pair import sides
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats

Indices = NDArray[np.intp]

_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "PRON", "AUX", "ADP", "DET")
_CLASS_IDS = np.array([symbols.IDS[name] for name in _CLASSES], dtype=np.uint64)
_JOINING = np.array([symbols.IDS[name] for name in ("AUX", "ADP", "DET", "PART", "CCONJ", "SYM")])
_COLUMNS: list[int | str] = ["LOWER", "LEMMA", "POS", "DEP", "HEAD", "IDX", "LENGTH", "IS_PUNCT"]
_LAYERS, _PREFIX = 3, 4
FEATURE_COUNT = 3 * _LAYERS + 8 + 2 * len(_CLASSES) + 3


class Words(NamedTuple):
    """The words of one side that are in a phrase.

    `heads` is (words, words), with a 1 at each word's head. `telling` marks the words that
    link their phrase: not its "the" or "in", unless it has nothing else.
    """

    tokens: Indices
    phrases: Indices
    heads: Floats
    telling: NDArray[np.bool_]


class WordPairs(NamedTuple):
    """The word aligner's input for one pair.

    `features` is (premise words, hypothesis words, FEATURE_COUNT). `twins` marks the nouns that
    each side has exactly once.
    """

    premise: Words
    hypothesis: Words
    features: Floats
    twins: NDArray[np.bool_]


def word_pairs(encoder: CrossEncoder, docs: Sequence[Doc]) -> list[WordPairs]:
    tables = [np.asarray(doc.to_array(_COLUMNS)) for doc in docs]
    words = [_words(doc, table) for doc, table in zip(docs, tables, strict=True)]
    cut = []
    for doc, table, (premise, hypothesis) in zip(docs, tables, words, strict=True):
        rows = table[np.concatenate([premise.tokens, hypothesis.tokens]), 5:7].tolist()
        cut.append(cut_pair(doc, [(start, start + length) for start, length in rows]))
    pairs = [pair_text(doc) for doc in docs]
    cosines, readings = encoder.compare_words(pairs, cut), encoder.read(pairs)
    return [
        WordPairs(
            *both, _features(doc, table, *both, each, reading.log_probs), _twins(table, *both)
        )
        for doc, table, both, each, reading in zip(
            docs, tables, words, cosines, readings, strict=True
        )
    ]


def _words(doc: Doc, table: NDArray[np.uint64]) -> tuple[Words, Words]:
    owners = np.full(len(doc), -1)
    for number, phrase in enumerate(doc.spans["phrases"]):
        inside = np.arange(phrase.start, phrase.end)
        spoken = (table[inside, 7] == 0) & (table[inside, 2] != symbols.SPACE)
        owners[inside[spoken] if spoken.any() else phrase.start] = number
    heads = np.arange(len(doc)) + table[:, 4].astype(np.int64)
    joining = (table[:, 2, None] == _JOINING).any(axis=1)

    def words_of(start: int, end: int) -> Words:
        tokens = start + np.flatnonzero(owners[start:end] >= 0)
        phrases = owners[tokens] - owners[tokens[0]]
        telling = ~joining[tokens]
        telling |= np.bincount(phrases, telling)[phrases] == 0
        above = (heads[tokens, None] == tokens) & (tokens[:, None] != tokens)
        return Words(tokens, phrases, above.astype(np.float32), telling)

    premise, hypothesis = sides(doc)
    return words_of(0, premise.end), words_of(hypothesis.start, hypothesis.end)


def _twins(table: NDArray[np.uint64], premise: Words, hypothesis: Words) -> NDArray[np.bool_]:
    first, second = table[premise.tokens], table[hypothesis.tokens]
    same = first[:, None, 0] == second[:, 0]
    nouns = (second[:, 2] == symbols.NOUN) | (second[:, 2] == symbols.PROPN)
    twins: NDArray[np.bool_] = same & nouns & (same.sum(axis=0) == 1)
    twins &= same.sum(axis=1, keepdims=True) == 1
    return twins


def _features(
    doc: Doc,
    table: NDArray[np.uint64],
    premise: Words,
    hypothesis: Words,
    cosines: Floats,
    log_probs: Floats,
) -> Floats:
    first, second = table[premise.tokens], table[hypothesis.tokens]
    roles = doc.spans["phrases"].attrs["roles"]
    strings, count = doc.vocab.strings, premise.phrases[-1] + 1
    prefixes = [
        np.array([strings[lower][:_PREFIX] for lower in side[:, 0].tolist()])
        for side in (first, second)
    ]
    places = [np.arange(len(side)) / len(side) for side in (first, second)]
    shape = len(first), len(second)
    parts = [
        cosines,
        cosines - cosines.max(axis=0),
        cosines - cosines.max(axis=1, keepdims=True),
        first[:, None, :4] == second[:, :4],
        (prefixes[0][:, None] == prefixes[1])[..., None],
        (np.take(roles, premise.phrases)[:, None] == np.take(roles, count + hypothesis.phrases))[
            ..., None
        ],
        np.abs(places[0][:, None] - places[1])[..., None],
        np.log1p(shape[:1]) / 4,
        first[:, None, 2:3] == _CLASS_IDS,
        second[:, 2:3] == _CLASS_IDS,
        np.exp(log_probs),
    ]
    features, column = np.empty((*shape, FEATURE_COUNT), dtype=np.float32), 0
    for part in parts:
        features[..., column : (column := column + part.shape[-1])] = part
    return features
