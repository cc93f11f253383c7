"""The default link model: a small head on the frozen cross-encoder's one pass over the pair."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import srsly
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v2, deserialize_attr, serialize_attr
from thinc.types import Floats2d
from thinc.util import get_torch_default_device

from ...doc.links import candidate_links, pair_text
from ..encoders.classifier import wrong_encoder
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats
from ..torch_updates import updated_in_place
from .link_facts import CAUSE_FACT_COUNT, cause_facts
from .link_head import CauseHead, LinkHead
from .link_repairs import repaired_links
from .phrases_alone import phrases_alone


@dataclass(frozen=True)
class EncoderStamp:
    """Records in a Thinc model's `attrs` which encoder it was trained for, and checks it at load.

    A copy of the same weights counts as the same encoder.
    """

    encoder: CrossEncoder


@serialize_attr.register(EncoderStamp)
def _save(_: EncoderStamp, stamp: EncoderStamp, *__: Any) -> bytes:
    model = stamp.encoder.model
    saved: bytes = srsly.msgpack_dumps({"name": model.name, "digest": model.digest})
    return saved


@deserialize_attr.register(EncoderStamp)
def _check(stamp: EncoderStamp, data: bytes, *_: Any) -> EncoderStamp:
    saved, model = srsly.msgpack_loads(data), stamp.encoder.model
    if saved["digest"] != model.digest:
        raise wrong_encoder(saved["name"], model.name)
    return stamp


MODEL_NAME, STAMP = "cross_encoder_head", "trained_for"


Facts = Callable[[Doc], Floats]


@registry.architectures("spacy_epr.CrossEncoderHead.v2")
def build_cause_head(
    encoder: Any, phrase_width: int = 64, hidden_width: int = 128, dropout: float = 0.1
) -> Model[list[Doc], Floats2d]:
    head = CauseHead(state_width(encoder), CAUSE_FACT_COUNT, phrase_width, hidden_width, dropout)
    model = link_model(head, encoder, cause_facts)
    model.attrs["causes"] = partial(repaired_links, encoder)
    return model


def state_width(encoder: CrossEncoder) -> int:
    return len(encoder.layers) * encoder.width


def link_model(head: LinkHead, encoder: CrossEncoder, facts: Facts) -> Model[list[Doc], Floats2d]:
    model: Model[list[Doc], Floats2d] = PyTorchWrapper_v2(
        head, convert_inputs=partial(_to_tensors, encoder, facts)
    )
    model.name = MODEL_NAME
    # Training holds the head near these targets, or it would give every link the pair's verdict.
    model.attrs["anchors"] = partial(phrases_alone, encoder)
    model.attrs[STAMP] = EncoderStamp(encoder)
    return updated_in_place(model)


def _to_tensors(
    encoder: CrossEncoder, facts: Facts, model: Model[Any, Any], docs: Sequence[Doc], is_train: bool
) -> tuple[ArgsKwargs, Callable[[Any], list[Doc]]]:
    readings = encoder.read([pair_text(doc) for doc in docs])
    partners, pairs, start = [], [], 0
    for number, (doc, reading) in enumerate(zip(docs, readings, strict=True)):
        for p, h, *_ in candidate_links(doc):
            partners.append((-2 if p is None else start + p, -1 if h is None else start + h))
            pairs.append(number)
        start += len(reading.states)
    arrays = (
        np.vstack([reading.states for reading in readings]),
        np.array(partners),
        np.vstack([facts(doc) for doc in docs]),
        np.array(pairs),
        np.stack([reading.log_probs for reading in readings]),
    )
    tensors = tuple(torch.as_tensor(array, device=get_torch_default_device()) for array in arrays)
    return ArgsKwargs(tensors, {}), lambda _: []
