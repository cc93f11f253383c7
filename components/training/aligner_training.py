"""Training the word aligner on the links and highlights that people made."""

import random
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from ..doc.pair import sides
from ..models.heads.word_aligner import WordAligner
from ..models.heads.word_pairs import WordPairs
from .corpora.word_corpora import MarkedPair
from .fitting import fit

_BATCH, _RATE, _DECAY = 16, 0.01, 0.01


class Lesson(NamedTuple):
    """A training pair. `links` is (premise words, hypothesis words); `exact` is MarkedPair's."""

    words: WordPairs
    links: Tensor
    exact: bool


def lesson(doc: Doc, words: WordPairs, marked: MarkedPair) -> Lesson:
    numbers = []
    for side, own in zip(sides(doc), (words.premise, words.hypothesis), strict=True):
        ends = [side.start_char + word.end() for word in re.finditer(r"\S+", side.text)]
        numbers.append(np.searchsorted(ends, [doc[i].idx for i in own.tokens], "right").tolist())
    links = torch.tensor([[(p, h) in marked.links for h in numbers[1]] for p in numbers[0]])
    if not marked.exact:
        links &= torch.from_numpy(words.premise.telling[:, None] & words.hypothesis.telling)
    return Lesson(words, links, marked.exact)


def train_aligner(lessons: Sequence[Lesson], epochs: int, seed: int) -> WordAligner:
    torch.manual_seed(seed)
    rng, aligner = random.Random(seed), WordAligner()
    order = [each for _ in range(epochs) for each in rng.sample(lessons, len(lessons))]
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    fit(
        torch.optim.AdamW(aligner.parameters(), _RATE, weight_decay=_DECAY),
        batches,
        lambda batch: torch.stack([_loss(aligner(each.words), each) for each in batch]).mean(),
    )
    return aligner


def _loss(logits: Tensor, taught: Lesson) -> Tensor:
    """The aligner's loss: yes or no for each link, and a choice of premise word for each place."""
    links, marked = taught.links, taught.links.any(dim=0)
    places = logits[:, marked, 2].log_softmax(dim=0)
    missed = -places.masked_fill(~links[:, marked], -torch.inf).logsumexp(dim=0)
    if not taught.exact:
        return 2 * missed.sum()
    wanted = links[..., None].expand(-1, -1, 2).float()
    cells = binary_cross_entropy_with_logits(logits[..., :2], wanted, reduction="sum")
    return cells / 2 + missed.sum() / 2
