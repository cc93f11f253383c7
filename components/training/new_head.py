"""Giving a link head to a pipeline whose encoder has none."""

from io import BytesIO
from typing import Any

import srsly
import torch
from spacy.language import Language
from spacy.util import load_config
from thinc.api import fix_random_seed

from ..pipeline.loading import DEFAULT

_REASONER = "epr_reasoner"


def lacks_head(nlp: Language) -> bool:
    return "verdicts" in nlp.get_pipe(_REASONER).model.attrs  # type: ignore[attr-defined]


def add_head(nlp: Language, seed: int) -> None:
    """It starts as the default pipeline's head, so that a few hundred pairs are enough.

    Only the projections of the encoder's states are new: the rest reads verdicts and the parse.
    """
    settings = nlp.config.interpolate()["components"][_REASONER]
    architecture = load_config(DEFAULT / "config.cfg")["components"][_REASONER]["model"]
    settings["model"] = architecture | {"encoder": settings["model"]["encoder"]}
    fix_random_seed(seed)
    reasoner: Any = nlp.replace_pipe(_REASONER, settings.pop("factory"), config=settings)
    ((shim,),) = srsly.read_msgpack(DEFAULT / _REASONER / "model")["shims"]
    weights = torch.load(BytesIO(srsly.msgpack_loads(shim)["state"]), weights_only=True)
    portable = {name: value for name, value in weights.items() if not name.startswith("project")}
    reasoner.model.shims[0]._model.load_state_dict(portable, strict=False)
