"""`spacy_epr.CrossEncoderHead.v1`, the first link head, with the facts that it was trained on."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.tokens import Doc, Span, Token
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats2d

from ..doc.links import candidate_links
from ..english.syntax.roles import predicate_of
from ..models.encoders.classifier import wrong_encoder
from ..models.encoders.cross_encoder import CrossEncoder
from ..models.heads.link_facts import FACT_COUNT, link_facts
from ..models.heads.link_head import LinkHead
from ..models.heads.link_scorer import MODEL_NAME, STAMP, link_model, state_width

_CONDITIONS = frozenset(
    "if unless whether provided providing assuming supposing suppose lest".split()
)
_VERIDICAL = frozenset(
    """admit begin confirm continue demonstrate discover establish find finish forget
    get have help keep know learn let make manage notice observe prove realise
    realize recall recognise recognize regret remember reveal see show sit stand
    start stop understand watch be""".split()
)


def _facts(doc: Doc) -> NDArray[np.float32]:
    stated = [_is_stated(phrase) for phrase in doc.spans["phrases"]]
    lifted = [
        p is not None and h is not None and stated[h] and not stated[p]
        for p, h, *_ in candidate_links(doc)
    ]
    return link_facts(doc, lifted.__getitem__)


def _is_stated(phrase: Span) -> bool:
    for token in (phrase.root, *phrase.root.ancestors):
        if token.dep_ == "ccomp" and token.head.lemma_.lower() not in _VERIDICAL:
            return False
        if token.dep_ != "ROOT" and _is_condition(token):
            return False
    return not any(map(_is_condition, predicate_of(phrase).children))


def _is_condition(clause: Token) -> bool:
    return any(child.lower_ in _CONDITIONS for child in clause.lefts)


@registry.architectures("spacy_epr.CrossEncoderHead.v1")
def build_cross_encoder_head(
    encoder: Any, phrase_width: int = 64, hidden_width: int = 128, dropout: float = 0.1
) -> Model[list[Doc], Floats2d]:
    head = LinkHead(state_width(encoder), FACT_COUNT, phrase_width, hidden_width, dropout)
    head.register_load_state_dict_pre_hook(partial(_check_width, encoder))
    return link_model(head, encoder, _facts)


def _is_unstamped(saved: Path) -> bool:
    model = srsly.read_msgpack(saved)
    return model["nodes"][0]["name"] == MODEL_NAME and STAMP not in model["attrs"][0]


def _check_width(encoder: CrossEncoder, head: LinkHead, weights: dict[str, Any], *_: Any) -> None:
    """Refuse weights for an encoder of another width, as a head may have no encoder stamp."""
    saved = weights.get("project.1.weight")
    if saved is not None and saved.shape[1] != state_width(encoder):
        raise wrong_encoder(f"of width {saved.shape[1] // len(encoder.layers)}", encoder.name)


def check_unstamped_head(folder: Path, blocks: Mapping[str, Any], encoder: str) -> None:
    """Refuse another encoder by name, for a head saved without its encoder's checksum."""
    for path, block in blocks.items():
        model = folder / path.split(".")[1] / "model"
        if block["name"] != encoder and model.exists() and _is_unstamped(model):
            raise wrong_encoder(block["name"], encoder)
