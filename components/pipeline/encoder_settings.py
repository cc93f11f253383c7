"""The cross-encoder's blocks in a pipeline's config. One names it, and the others refer to that."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_config, registry
from thinc.api import Config

from ..models.encoders.cross_encoder import CrossEncoder
from ..models.encoders.hub import model_folder

_SETTINGS = ("name", "revision", "tuned", "adapter")


def bundled_encoder(pipeline: str) -> dict[str, Any]:
    """The settings of a bundled pipeline's encoder."""
    config = load_config(Path(__file__).parents[1] / "bundled" / pipeline / "config.cfg")
    block = next(iter(encoder_blocks(config.interpolate()["components"]).values()))
    return {name: value for name, value in block.items() if name != "@misc"}


def encoder_blocks(section: Mapping[str, Any], path: str = "components") -> dict[str, Any]:
    """Each cross-encoder's block by its dotted path, the least nested first."""

    def walk(section: Mapping[str, Any], path: str) -> Iterator[tuple[str, Any]]:
        if section.get("@misc") == "spacy_epr.CrossEncoder.v1":
            yield path, section
        for key, value in section.items():
            if isinstance(value, Mapping):
                yield from walk(value, f"{path}.{key}")

    return dict(sorted(walk(section, path), key=lambda found: found[0].count(".")))


def encoder_overrides(config: Mapping[str, Any], **settings: Any) -> dict[str, Any]:
    """Overrides for `config` that give every cross-encoder these settings."""
    return {
        f"{path}.{key}": value
        for path, block in encoder_blocks(config["components"]).items()
        for key, value in settings.items()
        if not _is_reference(block.get(key))
    }


def pinned(encoder: str | Path) -> dict[str, str | None]:
    """The `name` and `revision` that find this very model again, from any directory."""
    folder = model_folder(str(encoder))
    if Path(encoder).is_dir():
        return {"name": str(folder.resolve()), "revision": None}
    return {"name": str(encoder), "revision": folder.name}


def config_for_encoder(path: Path, encoder: str, overrides: dict[str, Any]) -> Config:
    """A training config, uninterpolated, with `encoder` in place of its own unless that is ""."""
    if encoder:
        overrides = overrides | encoder_overrides(
            load_config(path), **pinned(encoder), adapter=None
        )
    return load_config(path, overrides=overrides)


def name_encoder_once(nlp: Language) -> Language:
    """A sourced component brings its own copy of the encoder's settings."""
    blocks = encoder_blocks({name: nlp.get_pipe_config(name) for name in nlp.component_names})
    if blocks:
        (path, first), *others = blocks.items()
        for _, block in others:
            if all(_is_reference(block.get(k)) or block.get(k) == first.get(k) for k in _SETTINGS):
                block |= {key: f"${{{path}.{key}}}" for key in _SETTINGS if key in first}
    return nlp


@registry.callbacks("spacy_epr.name_encoder_once.v1")
def create_name_encoder_once() -> Callable[[Language], Language]:
    return name_encoder_once


def _is_reference(value: object) -> bool:
    return isinstance(value, str) and value.startswith("${components.")


def cross_encoder_of(nlp: Language) -> CrossEncoder | None:
    encoders = (getattr(component, "encoder", None) for _, component in nlp.pipeline)
    return next((each for each in encoders if isinstance(each, CrossEncoder)), None)
