"""`spacy_epr.load`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.util import get_package_path, is_package, load_config

from ..errors import InputError, MissingComponentError, MissingModelError
from ..records import Reasoner
from .language import PairEnglish

BUNDLED = Path(__file__).parent.parent / "bundled"


def load(
    path: str | Path | None = None,
    *,
    reasoner: str | None = None,
    strict: bool | None = None,
    tuned: bool | None = None,
) -> PairEnglish:
    """The bundled pipeline, or the trained one in a folder or an installed package.

    `reasoner` is "auto", "epr" or "natlog". With `strict`, sentences about unrelated things are
    neutral. With `tuned=False`, the cross-encoder runs in float32 as published. None keeps the
    pipeline's own setting.
    """
    source = BUNDLED if path is None else path
    components = load_config(_config_file(source), interpolate=False)["components"]
    names = {block.get("factory"): name for name, block in components.items()}
    if "verdict" not in names:
        raise InputError(f"{source} is not a spacy-epr pipeline: it has no 'verdict' component")
    if reasoner in tuple(Reasoner) and f"{reasoner}_reasoner" not in names:
        raise MissingComponentError(f"{source} has no '{reasoner}_reasoner' component")

    overrides: dict[str, Any] = {}
    if reasoner is not None:
        overrides[f"components.{names['verdict']}.reasoner"] = str(reasoner)
    if reasoner == Reasoner.NATLOG:
        overrides[f"components.{names['natlog_reasoner']}.always"] = True
    if strict is not None:
        overrides[f"components.{names['verdict']}.strict"] = strict
    if tuned is not None:
        overrides |= {
            f"{block}.tuned": tuned for block in _cross_encoders(components, "components")
        }
    nlp = cast(PairEnglish, spacy.load(source, config=overrides))
    for _, component in nlp.pipeline:
        # A missing model is reported now, and `n_process` workers inherit what is loaded.
        if hasattr(component, "prepare"):
            component.prepare()
    return nlp


def _config_file(source: str | Path) -> Path:
    if isinstance(source, str) and source.isidentifier() and is_package(source):
        candidates = list(get_package_path(source).glob("*/config.cfg"))
    else:
        candidates = list(Path(source).glob("config.cfg"))
    if not candidates:
        raise MissingModelError(
            f"no trained pipeline at {source}: expected a folder with a config.cfg, such as the "
            "one that `epr train FILE -o DIR` writes"
        )
    return candidates[0]


def _cross_encoders(section: Mapping[str, Any], name: str) -> Iterator[str]:
    if section.get("@misc") == "spacy_epr.CrossEncoder.v1":
        yield name
    for key, value in section.items():
        if isinstance(value, Mapping):
            yield from _cross_encoders(value, f"{name}.{key}")
