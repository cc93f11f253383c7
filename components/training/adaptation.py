"""Adapting a trained pipeline's link labeller to a user's own labelled pairs."""

import hashlib
import json
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import IO, Any, TypeVar

import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import load_config, load_model_from_config
from thinc.api import Config, fix_random_seed

from .. import InputError, MissingComponentError
from ..files.rows import Row
from ..pipeline.encoder_settings import encoder_overrides, name_encoder_once
from ..pipeline.loading import DEFAULT
from ..scoring.suspicion import text_key
from .corpora.shards import parsing_pipeline, write_shards
from .features import keep_features
from .resuming import train_pipeline

R = TypeVar("R")

TRAINED = "epr_reasoner"
MIN_STEPS = 20
_EVALUATIONS = 4


def split_by_premise(
    rows: Sequence[Row], dev_share: float, seed: int
) -> tuple[list[Row], list[Row]]:
    """(train, dev), with no premise in both: a shared one would flatter the dev score."""
    return split_by(rows, lambda row: text_key(row.premise), "premises", dev_share, seed)


def split_by(
    rows: Sequence[R], key: Callable[[R], Hashable], keys_name: str, dev_share: float, seed: int
) -> tuple[list[R], list[R]]:
    by_key = defaultdict(list)
    for row in rows:
        by_key[key(row)].append(row)
    if len(by_key) < 2:
        raise InputError(
            f"training needs usable rows with at least two different {keys_name}, "
            "so that the dev split shares none with the rest"
        )
    groups = list(by_key.values())
    random.Random(seed).shuffle(groups)
    wanted = dev_share * len(rows)
    train: list[R] = []
    dev: list[R] = []
    smallest = min(groups, key=len)
    for group in groups:
        (dev if len(dev) + len(group) <= wanted else train).extend(group)
    if not dev:
        dev = smallest
        train = [row for group in groups if group is not smallest for row in group]
    return train, dev


def trained_component(nlp: Language) -> TrainablePipe:
    if TRAINED not in nlp.pipe_names:
        raise MissingComponentError(f"this pipeline has no {TRAINED!r} component to train")
    component: TrainablePipe = nlp.get_pipe(TRAINED)
    return component


def adapt(
    nlp: Language,
    train: Sequence[Row],
    dev: Sequence[Row],
    work: Path,
    *,
    epochs: int,
    seed: int,
    log: IO[str],
) -> None:
    """Give `nlp` the weights that do best on `dev`. A rerun resumes from what is in `work`."""
    component = trained_component(nlp)
    digest = hashlib.sha256(component.model.to_bytes())
    nlp.to_disk(work / "base")
    parser = parsing_pipeline()
    for name, rows in (("train", train), ("dev", dev)):
        items = [((row.premise, row.hypothesis), row.label.cats) for row in rows if row.label]
        digest.update(json.dumps(items).encode())
        write_shards(parser, items, work / name)
    config = _config(nlp, work, len(train) * epochs, seed)
    try:
        best = train_pipeline(
            config, work / "run", overwrite=True, data_id=digest.hexdigest(), stdout=log
        )
    finally:
        # The encoder is shared, and must not go on answering from the store in `work`.
        keep_features(nlp, None)
    component.from_disk(best / TRAINED, exclude=["vocab"])


def _config(nlp: Language, work: Path, examples: int, seed: int) -> Config:
    """The training config. Components start from the pipeline's weights, and one is trained."""
    base = nlp.config.interpolate()
    with_weights = [name for name, pipe in nlp.pipeline if isinstance(pipe, TrainablePipe)]
    config = load_config(Path(__file__).with_name("adaptation.cfg"), interpolate=False)
    config["nlp"] = base["nlp"]
    config["components"] = base["components"] | {
        name: {"source": str(work / "base")} for name in with_weights
    }
    config["initialize"] = {
        "components": {
            name: {"features": str(work / "features.sqlite")}
            for name in nlp.pipe_names
            if nlp.get_pipe_meta(name).factory == "phrase_aligner"
        }
    }
    config["paths"] = {"train": str(work / "train"), "dev": str(work / "dev")}
    config["system"]["seed"] = seed
    training = config["training"]
    steps = max(MIN_STEPS, ceil(examples / training["batcher"]["size"]))
    training |= {
        "max_steps": steps,
        "eval_frequency": ceil(steps / _EVALUATIONS),
        "frozen_components": [name for name in with_weights if name != TRAINED],
        "annotating_components": base["training"]["annotating_components"],
    }
    return config


def lacks_head(nlp: Language) -> bool:
    return "verdicts" in nlp.get_pipe(TRAINED).model.attrs  # type: ignore[attr-defined]


def add_head(nlp: Language, seed: int) -> None:
    """Add a link head that starts as the default pipeline's, so a few hundred pairs are enough.

    Only the projections of the encoder's states are new: the rest reads verdicts and the parse.
    """
    settings = nlp.config.interpolate()["components"][TRAINED]
    architecture = load_config(DEFAULT / "config.cfg")["components"][TRAINED]["model"]
    settings["model"] = architecture | {"encoder": settings["model"]["encoder"]}
    fix_random_seed(seed)
    reasoner: Any = nlp.replace_pipe(TRAINED, settings.pop("factory"), config=settings)
    weights = _head_weights(DEFAULT)
    portable = {name: value for name, value in weights.items() if not name.startswith("project")}
    reasoner.model.shims[0]._model.load_state_dict(portable, strict=False)


def with_adapter(pipeline: Path, adapter: Path) -> Language:
    """Load a saved pipeline with another adapter, so that its link head can be trained on that."""
    file = pipeline / "config.cfg"
    overrides = encoder_overrides(load_config(file), adapter=str(adapter.resolve()))
    nlp = load_model_from_config(load_config(file, overrides), auto_fill=True)
    nlp.from_disk(pipeline, exclude=[TRAINED])
    if not lacks_head(nlp):
        trained_component(nlp).model.shims[0]._model.load_state_dict(_head_weights(pipeline))
    return name_encoder_once(nlp)


def _head_weights(pipeline: Path) -> dict[str, torch.Tensor]:
    ((shim,),) = srsly.read_msgpack(pipeline / TRAINED / "model")["shims"]
    return dict(torch.load(BytesIO(srsly.msgpack_loads(shim)["state"]), weights_only=True))
