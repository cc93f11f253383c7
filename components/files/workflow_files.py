"""The lists that the workflows read and the metrics that they write, each with its version."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import srsly

from .. import InputError
from ..doc.storage import check_format
from .output import drafted

LISTING_FORMAT = 1
METRICS_FORMAT = 1


def read_listing(path: Path, kind: str, key: str) -> dict[str, Any]:
    """Read a versioned YAML file whose entries are under `key`."""
    try:
        listing = srsly.read_yaml(path)
    except (ValueError, srsly.ruamel_yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read as a {kind}: {error}") from None
    if not (isinstance(listing, dict) and key in listing):
        raise InputError(f"{path} is not a {kind}: it needs `format: {LISTING_FORMAT}` and `{key}`")
    check_format(listing.get("format"), LISTING_FORMAT, path)
    return dict(listing)


def write_metrics(path: Path, scores: Mapping[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafted(path) as draft:
        srsly.write_json(draft, {"format": METRICS_FORMAT, **scores})
