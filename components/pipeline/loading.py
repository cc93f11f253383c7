"""`spacy_epr.load`."""

from pathlib import Path
from typing import Any, cast

import spacy
from spacy.util import (
    get_package_path,
    is_package,
    load_config,
    load_model_from_config,
)

from .. import InputError, MissingComponentError, MissingModelError
from ..doc.records.parts import Reasoner
from ..models.encoders.hub import BASE_CROSS_ENCODER, CROSS_ENCODER, LARGE_CROSS_ENCODER
from ..stored.first_link_head import check_unstamped_head
from .claims.answer_language import answers_like, for_answers
from .encoder_settings import bundled_encoder, encoder_blocks, encoder_overrides, pinned
from .language import TupleEnglish

BUNDLED = Path(__file__).parent.parent / "bundled"
BUNDLED_ENCODERS = {
    "small": CROSS_ENCODER,
    "base": BASE_CROSS_ENCODER,
    "large": LARGE_CROSS_ENCODER,
}
DEFAULT, DEFAULT_FOR_CLAIMS = BUNDLED / "small", BUNDLED / "base"
# docs/architecture.md says how these were chosen.
_SECOND_OPINION = {"low": 0.15, "high": 0.55, "own": 0.8, "other": 0.2, "bias": 0.25}


def load(
    path: str | Path | None = None,
    *,
    task: str | None = None,
    encoder: str | Path | None = None,
    reasoner: str | None = None,
    strict: bool | None = None,
    tuned: bool | None = None,
    verify: bool | None = None,
) -> TupleEnglish:
    """A trained pipeline: a folder, an installed package, or "small", "base" or "large".

    `task` is "pairs" or "check". Without it the pipeline takes pairs, unless it was saved from
    one for "check". The default pipeline is "small" for pairs, and for "check" it is "base" with
    a second opinion from "large".

    `encoder` is any NLI classifier, by hub name or folder. Alone, it is explained as it is, with no
    training. With `path`, it says where that pipeline's own encoder lies.

    `reasoner` is "auto", "epr" or "natlog". With `strict`, sentences about unrelated things are
    neutral. With `tuned=False`, the cross-encoder runs in float32. With `verify`, each
    reason is tested by repairing the pair. None keeps the pipeline's own setting.

    Returns a spaCy `Language` that is called on tuples. Its models are downloaded if need be.
    Raises `MissingModelError` for a pipeline or model that cannot be found, and `InputError` for
    a setting that it cannot take.
    """
    if task not in (None, "pairs", "check"):
        raise InputError(f"task must be pairs or check, got {task!r}")
    default = DEFAULT_FOR_CLAIMS if task == "check" and encoder is None else DEFAULT
    source, config_file = _locate(default if path is None else path)
    config = load_config(config_file, interpolate=False)
    names = {block.get("factory"): name for name, block in config["components"].items()}
    if "answer_verdict" not in names:
        overrides = _reasoning_overrides(source, names, reasoner, strict=strict, verify=verify)
    elif task == "pairs":
        raise InputError(f"{source} checks answers, and does not take pairs")
    else:
        setting = f"components.{names['answer_verdict']}.reasoner"
        overrides = {setting: str(reasoner)} if reasoner else {}
    if tuned is not None:
        overrides |= encoder_overrides(config, tuned=tuned)
    if encoder is not None:
        if path is not None:
            blocks = encoder_blocks(config.interpolate()["components"])
            if not blocks:
                raise InputError(f"{source} has no cross-encoder for {encoder} to replace")
            check_unstamped_head(config_file.parent, blocks, str(encoder))
        settings = pinned(encoder) | ({"adapter": None} if path is None else {})
        moved = encoder_overrides(config, **settings)
        overrides |= {key: value for key, value in moved.items() if ".second_opinion." not in key}
    if encoder is not None and path is None:
        nlp = _without_link_head(overrides)
    else:
        nlp = cast(TupleEnglish, spacy.load(source, config=overrides))
    if task == "check" and path is None and encoder is None:
        nlp = answers_like(nlp, _second_opinion(tuned is not False))
    elif task == "check":
        nlp = for_answers(nlp)
    for _, component in nlp.pipeline:
        # A missing model is reported now, and `n_process` workers inherit what is loaded.
        if hasattr(component, "prepare"):
            component.prepare()
    return nlp


def _second_opinion(tuned: bool) -> dict[str, Any]:
    """The config block that asks the encoder of "large"."""
    encoder = {"@misc": "spacy_epr.CrossEncoder.v1", **bundled_encoder("large"), "tuned": tuned}
    return {"@misc": "spacy_epr.SecondOpinion.v1", "encoder": encoder, **_SECOND_OPINION}


def _locate(path: str | Path) -> tuple[str | Path, Path]:
    """What `spacy.load` is to open, and its config file."""
    name = str(path)
    is_folder = (Path(path) / "config.cfg").is_file()
    if name.isidentifier() and is_package(name) and (isinstance(path, str) or not is_folder):
        for config_file in get_package_path(name).glob("*/config.cfg"):
            return name, config_file
    if is_folder:
        return Path(path), Path(path) / "config.cfg"
    if name in BUNDLED_ENCODERS:
        return BUNDLED / name, BUNDLED / name / "config.cfg"
    raise MissingModelError(
        f"no trained pipeline at {path}: expected small, base, large, or a folder with a "
        "config.cfg, such as the one that `epr train FILE -o DIR` writes. A model from "
        "transformers is an encoder: give it as encoder=... or --encoder."
    )


def _reasoning_overrides(
    source: str | Path, names: dict[str, str], reasoner: str | None, **flags: bool | None
) -> dict[str, Any]:
    if "verdict" not in names:
        raise InputError(f"{source} is not a spacy-epr pipeline: it has no 'verdict' component")
    if reasoner in tuple(Reasoner) and f"{reasoner}_reasoner" not in names:
        raise MissingComponentError(f"{source} has no '{reasoner}_reasoner' component")
    overrides: dict[str, Any] = {}
    if reasoner is not None:
        overrides[f"components.{names['verdict']}.reasoner"] = str(reasoner)
    if reasoner == Reasoner.NATLOG:
        overrides[f"components.{names['natlog_reasoner']}.always"] = True
    for flag, value in flags.items():
        if value is not None:
            overrides[f"components.{names['verdict']}.{flag}"] = value
    return overrides


def _without_link_head(overrides: dict[str, Any]) -> TupleEnglish:
    """The default pipeline, where the encoder reads the links itself.

    The relation head stays: it reads only verdicts, which mean the same for every encoder.
    """
    config = load_config(DEFAULT / "config.cfg", overrides=overrides, interpolate=False)
    reasoner = config["components"]["epr_reasoner"]
    encoder = reasoner["model"]["encoder"]
    reasoner["model"] = {"@architectures": "spacy_epr.PhrasesAlone.v1", "encoder": encoder}
    nlp = load_model_from_config(config).from_disk(DEFAULT, exclude=["epr_reasoner", "meta.json"])
    return cast(TupleEnglish, nlp)
