"""The default link model: a small head on the frozen cross-encoder's one pass over the pair."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v2
from thinc.types import Floats2d
from thinc.util import get_torch_default_device

from ...links import pair_text, phrase_links
from ...logic.labels import LABELS, Label
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats
from .link_facts import FACT_COUNT, link_facts
from .link_head import LinkHead

_SAME_PHRASE = [0.98 if label is Label.ENTAILMENT else 0.01 for label in LABELS]


@registry.architectures("spacy_epr.CrossEncoderHead.v1")
def build_cross_encoder_head(
    encoder: Any, phrase_width: int = 64, hidden_width: int = 128, dropout: float = 0.1
) -> Model[list[Doc], Floats2d]:
    head = LinkHead(
        len(encoder.layers) * encoder.width,
        FACT_COUNT,
        phrase_width,
        hidden_width,
        dropout,
    )
    model: Model[list[Doc], Floats2d] = PyTorchWrapper_v2(
        head, convert_inputs=partial(_to_tensors, encoder)
    )
    model.name = "cross_encoder_head"
    model.attrs["anchors"] = partial(phrases_alone, encoder)
    return model


def _to_tensors(
    encoder: CrossEncoder, model: Model[Any, Any], docs: Sequence[Doc], is_train: bool
) -> tuple[ArgsKwargs, Callable[[Any], list[Doc]]]:
    readings = encoder.read([pair_text(doc) for doc in docs])
    partners, pairs, start = [], [], 0
    for number, (doc, reading) in enumerate(zip(docs, readings, strict=True)):
        for p, h, _ in phrase_links(doc):
            partners.append((-2 if p is None else start + p, -1 if h is None else start + h))
            pairs.append(number)
        start += len(reading.states)
    arrays = (
        np.vstack([reading.states for reading in readings]),
        np.array(partners),
        np.vstack([link_facts(doc) for doc in docs]),
        np.array(pairs),
        np.stack([reading.log_probs for reading in readings]),
    )
    tensors = tuple(torch.as_tensor(array, device=get_torch_default_device()) for array in arrays)
    return ArgsKwargs(tensors, {}), lambda _: []


def phrases_alone(encoder: CrossEncoder, docs: Sequence[Doc]) -> Floats:
    """(links, 3): the cross-encoder's verdict on each link's two phrases, without context.

    Training holds the head near it, or the head would paint the pair's verdict on every link.
    An unaligned phrase has a row of zeros.
    """
    partners: list[tuple[str, str] | None] = []
    for doc in docs:
        texts = [text.lower() for side in pair_text(doc) for text in side.phrase_texts()]
        partners += [
            None if p is None or h is None else (texts[p], texts[h])
            for p, h, _ in phrase_links(doc)
        ]
    different = {row: pair for row, pair in enumerate(partners) if pair and pair[0] != pair[1]}
    anchors = np.zeros((len(partners), len(LABELS)), dtype=np.float32)
    anchors[[pair is not None for pair in partners]] = _SAME_PHRASE
    anchors[list(different)] = np.exp(encoder.classify(list(different.values())))
    return anchors
