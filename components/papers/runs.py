"""Run lists: each experiment of a paper as data, a name for some overrides of a config."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.util import load_config
from thinc.api import Config, ConfigValidationError

from .. import InputError
from ..files.workflow_files import read_listing

_KEYS = {
    *("config", "overrides", "options", "epochs", "seeds", "encoder", "limit", "train_limit"),
    *("whole", "prepare", "evaluate", "measure"),
}

# Test set -> score -> a percentage, an interval or a count.
Scores = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Settings:
    """What the command line chooses for all runs. `changes` are config overrides."""

    data: Path = Path("assets")
    shards: Path = Path("corpus/shards")
    output: Path = Path("training")
    metrics: Path = Path("metrics")
    gpu_id: int = -1
    limit: int | None = None
    train_limit: int | None = None
    epochs: float | None = None
    seeds: Sequence[int] = (0, 1, 2, 3, 4)
    encoder: str | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    jobs: int = 1
    overwrite: bool = False
    note: str = ""
    test_limit: int | None = None


@dataclass(frozen=True)
class Prepared:
    """The overrides that point a config at its prepared corpora.

    `added_pairs`, from augmentation, lengthen an epoch but not the reported training size.
    """

    overrides: Mapping[str, Any]
    train_pairs: int
    added_pairs: int = 0


@dataclass(frozen=True)
class Run:
    """One entry of a run list, with one seed.

    An entry names its functions as `module:function`. One that trains has `prepare(run)` and
    `evaluate(nlp, run)`. One that does not has `measure(run)`.
    """

    workflow: str
    name: str
    seed: int
    entry: Mapping[str, Any]
    settings: Settings

    @property
    def epochs(self) -> float:
        return float(self.settings.epochs or self.entry.get("epochs", 1))

    @property
    def options(self) -> Mapping[str, Any]:
        return dict(self.entry["options"])

    @property
    def limit(self) -> int | None:
        """The most pairs to take from any split. An entry with `whole` is never cut."""
        if self.entry.get("whole"):
            return None
        return smallest_limit(self.settings.limit, self.entry.get("limit"))

    @property
    def train_limit(self) -> int | None:
        return smallest_limit(self.limit, self.settings.train_limit, self.entry.get("train_limit"))

    @property
    def test_limit(self) -> int | None:
        """The most pairs to take from a dev or test set."""
        if self.entry.get("whole"):
            return None
        return smallest_limit(self.limit, self.settings.test_limit)

    @property
    def encoder(self) -> str:
        return str(self.config.get("vars", {}).get("encoder", "")) if self.has_config else ""

    @property
    def has_config(self) -> bool:
        return bool(self.entry.get("config"))

    @property
    def config(self) -> Config:
        return self.configured({})

    def configured(self, more: Mapping[str, Any]) -> Config:
        encoder = self.entry.get("encoder") or self.settings.encoder
        overrides = {
            "system.seed": self.seed,
            **({"vars.encoder": encoder} if encoder else {}),
            **self.entry["overrides"],
            **self.settings.changes,
            **more,
        }
        try:
            # spaCy would take a misspelt variable as a new one, and run with the old value.
            known = {f"vars.{name}" for name in load_config(self.entry["config"]).get("vars", {})}
            for name in overrides.keys() - known:
                if name.startswith("vars."):
                    raise InputError(f"run {self.name!r}: its config has no {name}")
            return load_config(self.entry["config"], overrides=overrides, interpolate=False)
        except (ConfigValidationError, OSError) as error:
            raise InputError(f"run {self.name!r}: {str(error).strip()}") from None

    def setup(self, train_pairs: int) -> str:
        """A hash of all settings that matter except the seed, so changed runs never clash."""
        config = self.configured({"system.seed": 0}) if self.has_config else None
        facts = [config, self.epochs, self.options, self.test_limit, train_pairs]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:8]


def read_runs(path: Path, settings: Settings, only: Sequence[str] = ()) -> list[Run]:
    """A list's runs, or those named in `only` in that order. All first seeds precede any second."""
    listing = read_listing(path, "run list", "runs")
    for name in only:
        if name not in listing["runs"]:
            raise InputError(f"{path} has no run {name!r}. It has: {', '.join(listing['runs'])}")
    defaults = {key: listing[key] for key in _KEYS & listing.keys()} | listing.get("defaults", {})
    entries = {
        name: _entry(name, defaults, listing["runs"][name] or {})
        for name in only or listing["runs"]
    }
    return [
        Run(listing["workflow"], name, seed, entry, settings)
        for index, seed in enumerate(settings.seeds)
        for name, entry in entries.items()
        if index < entry.get("seeds", 1)
    ]


def _entry(name: str, defaults: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    entry = {**defaults, **own}
    if unknown := sorted(entry.keys() - _KEYS):
        raise InputError(
            f"run {name!r} has the unknown key {unknown[0]!r}. Known: {', '.join(sorted(_KEYS))}"
        )
    for key in ("overrides", "options"):
        entry[key] = {**defaults.get(key, {}), **own.get(key, {})}
    return entry


def smallest_limit(*limits: int | None) -> int | None:
    return min(filter(None, limits), default=None)
