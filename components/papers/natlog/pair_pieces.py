"""Pairs of word lists as word pieces, for a transformer that is fine-tuned on them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ... import TooLongError
from ...doc.pair import LONG_TEXT_ADVICE

# A piece's segment: one of these, or the number of its hypothesis chunk, from 0.
PREMISE, UNCHUNKED = -1, -2
# The owner of the pieces that fill up a row.
PADDING = -1

# Pairs share rows of about this many pieces: with a row each, 40% of an SNLI batch is padding.
_ROW = 80


class PairWords(NamedTuple):
    """A pair's words. `chunks` index the hypothesis; `tags` is empty or has a number per word."""

    premise: Sequence[str]
    hypothesis: Sequence[str]
    chunks: Sequence[range] = ()
    tags: Sequence[int] = ()


class PieceBatch(NamedTuple):
    """Pairs packed into rows. The first five tensors are (rows, pieces).

    `owners` has the number of each piece's pair. `pairs` and `chunks` have a line for each pair or
    chunk: its row, and its first and last piece.
    """

    ids: Tensor
    owners: Tensor
    positions: Tensor
    segments: Tensor
    tags: Tensor
    pairs: Tensor
    chunks: Tensor


class PairPieces:
    """Turns pairs of word lists into batches of word pieces.

    GPT-2 reads premise, end-of-text, hypothesis. BERT has [CLS] and [SEP] in their usual places.
    """

    def __init__(self, folder: Path, max_pieces: int, start_token: bool = False) -> None:
        from transformers import AutoTokenizer

        self._tokenizer = tokenizer = AutoTokenizer.from_pretrained(folder)
        self._max_pieces = max_pieces
        self._closing = [tokenizer.sep_token_id if tokenizer.sep_token else tokenizer.eos_token_id]
        self._opening = self._closing if start_token else []
        if tokenizer.cls_token is not None:
            self._opening = [tokenizer.cls_token_id]
        self._pieces = lru_cache(maxsize=100_000)(self._split)

    def batch(self, pairs: Sequence[PairWords], device: torch.device) -> PieceBatch:
        split = [self._words(pair) for pair in pairs]
        places, filled = _pack([sum(map(len, words)) for words in split])
        table = np.zeros((5, len(filled), max(filled)), dtype=np.int64)
        table[1] = PADDING
        spans, chunks = [], []
        for owner, (pair, words, place) in enumerate(zip(pairs, split, places, strict=True)):
            ids, owners, positions, segments, tags = table[:, place.row]
            starts = list(accumulate(map(len, words), initial=place.start))
            own, hypothesis = slice(starts[0], starts[-1]), starts[len(pair.premise) + 2 :]
            ids[own], owners[own] = list(chain.from_iterable(words)), owner
            positions[own] = range(own.stop - own.start)
            segments[own.start : hypothesis[0]] = PREMISE
            segments[hypothesis[0] : own.stop] = UNCHUNKED
            spans.append((place.row, own.start, own.stop - 1))
            for number, chunk in enumerate(pair.chunks):
                first, end = hypothesis[chunk.start], hypothesis[chunk.stop]
                segments[first:end] = number
                chunks.append((place.row, first, end - 1))
            if pair.tags:
                cut = len(pair.premise)
                by_word = [0, *pair.tags[:cut], 0, *pair.tags[cut:], 0]
                tags[own] = np.repeat(by_word, np.diff(starts))
        lines = (torch.tensor(each, dtype=torch.long).reshape(-1, 3) for each in (spans, chunks))
        return PieceBatch(*(part.to(device) for part in (*torch.from_numpy(table), *lines)))

    def check_length(self, pair: PairWords) -> None:
        self._words(pair)

    def _words(self, pair: PairWords) -> list[list[int]]:
        premise, hypothesis = (map(self._pieces, side) for side in pair[:2])
        words = [self._opening, *premise, self._closing, *hypothesis, self._closing]
        if (count := sum(map(len, words))) > self._max_pieces:
            raise TooLongError(
                f"the pair is too long: it takes {count} word pieces, and the limit is "
                f"{self._max_pieces}. {LONG_TEXT_ADVICE}"
            )
        return words

    def _split(self, word: str) -> list[int]:
        """A word's piece ids, at least one. The leading space makes GPT-2 cut it alike anywhere."""
        ids: list[int] = self._tokenizer.encode(
            f" {word}", add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return ids or [self._tokenizer.unk_token_id]


class _Place(NamedTuple):
    row: int
    start: int


def _pack(lengths: Sequence[int]) -> tuple[list[_Place], list[int]]:
    """Each pair's place, and each row's length. The longest pair goes to the emptiest row."""
    filled = [0] * ceil(sum(lengths) / max(_ROW, *lengths))
    places = {}
    for pair in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        row = filled.index(min(filled))
        places[pair] = _Place(row, filled[row])
        filled[row] += lengths[pair]
    return [places[pair] for pair in range(len(lengths))], filled
