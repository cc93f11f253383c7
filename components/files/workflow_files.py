"""The lists that the workflows read and the metrics that they write, each with its version."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import srsly

from .. import InputError

LISTING_FORMAT = 1
METRICS_FORMAT = 1


def read_listing(path: Path, kind: str, key: str) -> dict[str, Any]:
    """A YAML file whose entries are under `key`. One that names no format is in the first."""
    try:
        listing = srsly.read_yaml(path)
    except (ValueError, srsly.ruamel_yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read as a {kind}: {error}") from None
    is_listing = isinstance(listing, dict) and key in listing
    if not is_listing or listing.get("format", 1) != LISTING_FORMAT:
        raise InputError(f"{path} is not a {kind}: it needs `format: {LISTING_FORMAT}` and `{key}`")
    return dict(listing)


def write_metrics(path: Path, scores: Mapping[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(path, {"format": METRICS_FORMAT, **scores})
