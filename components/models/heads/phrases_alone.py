"""The link model that needs no training: the cross-encoder reads each link itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ...doc.links import candidate_links, pair_text
from ...logic.labels import LABELS, Label
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats

_E, _C, _N = map(LABELS.index, (Label.ENTAILMENT, Label.CONTRADICTION, Label.NEUTRAL))
_SAME_PHRASE = [0.98 if label is Label.ENTAILMENT else 0.01 for label in LABELS]
_NEVER = 1e-13


@registry.architectures("spacy_epr.PhrasesAlone.v1")
def build_phrases_alone(encoder: Any) -> Model[list[Doc], Floats2d]:
    attrs = {"encoder": encoder, "verdicts": partial(_verdicts, encoder)}
    return Model("phrases_alone", _forward, attrs=attrs)


def phrases_alone(encoder: CrossEncoder, docs: Sequence[Doc]) -> Floats:
    """(links, 3): the cross-encoder's verdict on each link's two phrases, without context.

    An unaligned phrase has a row of zeros.
    """
    partners: list[tuple[str, str] | None] = []
    for doc in docs:
        texts = [text.lower() for side in pair_text(doc) for text in side.phrase_texts()]
        partners += [
            None if p is None or h is None else (texts[p], texts[h])
            for p, h, *_ in candidate_links(doc)
        ]
    different = {row: pair for row, pair in enumerate(partners) if pair and pair[0] != pair[1]}
    shares = np.zeros((len(partners), len(LABELS)), dtype=np.float32)
    shares[[pair is not None for pair in partners]] = _SAME_PHRASE
    shares[list(different)] = np.exp(encoder.classify(list(different.values())))
    return shares


def _forward(
    model: Model[list[Doc], Floats2d], docs: list[Doc], is_train: bool
) -> tuple[Floats2d, Callable[[Any], list[Doc]]]:
    encoder: CrossEncoder = model.attrs["encoder"]
    shares = phrases_alone(encoder, docs)
    links = [(pair_text(doc), link) for doc in docs for link in candidate_links(doc)]
    added = {}
    for row, ((premise, hypothesis), link) in enumerate(links):
        if link.hypothesis is None:
            shares[row, _E] = 1  # Leaving words out keeps a sentence true.
        elif link.premise is None or not link.sure:
            phrase = hypothesis.phrase_texts()[link.hypothesis - len(premise.phrases)]
            added[row] = (premise.text, phrase)
    # A phrase without a sure partner is read against the whole premise. It can contradict only
    # the phrase in its place.
    follows = np.exp(encoder.classify(list(added.values()))[:, _E])
    rest = 1 - shares[list(added), _C]
    shares[list(added), _E], shares[list(added), _N] = rest * follows, rest * (1 - follows)
    logits: Any = np.log(np.maximum(shares, _NEVER))
    return model.ops.asarray2f(logits), lambda _: []


def _verdicts(encoder: CrossEncoder, docs: Sequence[Doc]) -> Floats:
    """The encoder's log-probabilities, (pairs, 3), from the pass that the aligner made."""
    return np.stack([reading.log_probs for reading in encoder.read(list(map(pair_text, docs)))])
