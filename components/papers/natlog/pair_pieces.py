"""Pairs of word lists as padded word pieces, for a transformer that is fine-tuned on them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...errors import TooLongError
from ...pair import LONG_TEXT_ADVICE

# A piece's segment: one of these, or the number of its hypothesis chunk, from 0.
PREMISE, PADDING, UNCHUNKED = -1, -2, -3


class PairWords(NamedTuple):
    """`chunks` index the hypothesis. `tags` has a number for each word of both sides, or none."""

    premise: Sequence[str]
    hypothesis: Sequence[str]
    chunks: Sequence[range] = ()
    tags: Sequence[int] = ()


class PieceBatch(NamedTuple):
    """The first three are (pairs, pieces). `chunks` is (chunks, 3): pair, first and last piece."""

    ids: Tensor
    segments: Tensor
    tags: Tensor
    chunks: Tensor


class PairPieces:
    """GPT-2 reads premise, end-of-text, hypothesis; BERT has [CLS] and [SEP] in their places."""

    def __init__(self, folder: Path, max_pieces: int) -> None:
        from transformers import AutoTokenizer

        self._tokenizer = tokenizer = AutoTokenizer.from_pretrained(folder)
        self._max_pieces = max_pieces
        self._opening = [] if tokenizer.cls_token is None else [tokenizer.cls_token_id]
        self._closing = [tokenizer.sep_token_id if tokenizer.sep_token else tokenizer.eos_token_id]
        self._pieces = lru_cache(maxsize=100_000)(self._split)

    def batch(self, pairs: Sequence[PairWords], device: torch.device) -> PieceBatch:
        split = [self._words(pair) for pair in pairs]
        width = max(sum(map(len, words)) for words in split)
        ids, segments, tags = table = np.zeros((3, len(pairs), width), dtype=np.int64)
        segments[:] = PADDING
        chunks = []
        for row, (pair, words) in enumerate(zip(pairs, split, strict=True)):
            starts = [0, *accumulate(map(len, words))]
            hypothesis = starts[len(pair.premise) + 2 :]
            ids[row, : starts[-1]] = list(chain.from_iterable(words))
            segments[row, : hypothesis[0]] = PREMISE
            segments[row, hypothesis[0] : starts[-1]] = UNCHUNKED
            for number, chunk in enumerate(pair.chunks):
                first, end = hypothesis[chunk.start], hypothesis[chunk.stop]
                segments[row, first:end] = number
                chunks.append((row, first, end - 1))
            if pair.tags:
                cut = len(pair.premise)
                by_word = [0, *pair.tags[:cut], 0, *pair.tags[cut:], 0]
                tags[row, : starts[-1]] = np.repeat(by_word, np.diff(starts))
        places = torch.tensor(chunks, dtype=torch.long, device=device).reshape(-1, 3)
        return PieceBatch(*torch.from_numpy(table).to(device), places)  # type: ignore[call-arg]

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
        """The space makes GPT-2 cut a word alike wherever it stands. No word is left pieceless."""
        ids: list[int] = self._tokenizer.encode(
            f" {word}", add_special_tokens=False, split_special_tokens=True, verbose=False
        )
        return ids or [self._tokenizer.unk_token_id]
