"""The default link model: a small head on the frozen cross-encoder's one pass over the pair."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v2
from thinc.types import Floats2d
from thinc.util import get_torch_default_device

from ...links import candidate_links, pair_text
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import Floats
from ..torch_updates import updated_in_place
from .cause_head import CauseHead
from .encoder_stamp import EncoderStamp, wrong_encoder
from .first_facts import first_facts
from .link_facts import CAUSE_FACT_COUNT, FACT_COUNT, cause_facts
from .link_head import LinkHead
from .phrases_alone import phrases_alone
from .repaired_links import repaired_links

_NAME, _STAMP = "cross_encoder_head", "trained_for"


Facts = Callable[[Doc], Floats]


@registry.architectures("spacy_epr.CrossEncoderHead.v1")
def build_cross_encoder_head(
    encoder: Any, phrase_width: int = 64, hidden_width: int = 128, dropout: float = 0.1
) -> Model[list[Doc], Floats2d]:
    head = LinkHead(_state_width(encoder), FACT_COUNT, phrase_width, hidden_width, dropout)
    head.register_load_state_dict_pre_hook(partial(_check_width, encoder))
    return _wrapped(head, encoder, first_facts)


@registry.architectures("spacy_epr.CrossEncoderHead.v2")
def build_cause_head(
    encoder: Any, phrase_width: int = 64, hidden_width: int = 128, dropout: float = 0.1
) -> Model[list[Doc], Floats2d]:
    head = CauseHead(_state_width(encoder), CAUSE_FACT_COUNT, phrase_width, hidden_width, dropout)
    model = _wrapped(head, encoder, cause_facts)
    model.attrs["causes"] = partial(repaired_links, encoder)
    return model


def _state_width(encoder: CrossEncoder) -> int:
    return len(encoder.layers) * encoder.width


def _wrapped(head: LinkHead, encoder: CrossEncoder, facts: Facts) -> Model[list[Doc], Floats2d]:
    model: Model[list[Doc], Floats2d] = PyTorchWrapper_v2(
        head, convert_inputs=partial(_to_tensors, encoder, facts)
    )
    model.name = _NAME
    # Training holds the head near these, or it would paint the pair's verdict on every link.
    model.attrs["anchors"] = partial(phrases_alone, encoder)
    model.attrs[_STAMP] = EncoderStamp(encoder)
    return updated_in_place(model)


def is_unstamped_link_head(saved: Path) -> bool:
    model = srsly.read_msgpack(saved)
    return model["nodes"][0]["name"] == _NAME and _STAMP not in model["attrs"][0]


def _check_width(encoder: CrossEncoder, head: LinkHead, weights: dict[str, Any], *_: Any) -> None:
    """For a head without a stamp."""
    saved = weights.get("project.1.weight")
    if saved is not None and saved.shape[1] != _state_width(encoder):
        raise wrong_encoder(f"of width {saved.shape[1] // len(encoder.layers)}", encoder.name)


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
