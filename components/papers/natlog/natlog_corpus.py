"""The corpora of the natural-logic runs: parsed once, in parallel, and shared by every run."""

import hashlib
import json
import random
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from joblib import Parallel, delayed
from spacy.util import load_model_from_config, minibatch
from thinc.api import Config, use_ops

from ... import InputError
from ...files.proof_corpora import PROOF_CORPORA
from ...logic.labels import Gold
from ...models.encoders.cross_encoder import shared_cross_encoder
from ...models.encoders.feature_store import FeatureStore
from ...scoring.proof_scores import ProofItem
from ...training.corpora.public_corpora import Split, read_split
from ...training.corpora.shards import (
    Labelled,
    build_shards,
    parsing_pipeline,
    read_docs,
    shard_files,
    write_shards,
)
from ...training.corpora.wordnet import DEBIAN_WORDNET, fetch_wordnet
from ...training.device import use_device
from ..runs import Prepared, Run, smallest_limit
from .augmentation import with_swapped
from .systematicity import systematicity_splits

# A training corpus, and the sets that its models are scored on.
CORPORA = {
    "snli": ("snli_test", "help", "med", "monli", "two_hop", "esnli_test"),
    "systematicity": tuple(
        f"systematicity_{split}" for split in ("train", "test", "test_adverb", "test_preposition")
    ),
}

_systematicity = cache(systematicity_splits)


def read_set(data: Path, name: str, limit: int | None) -> Iterable[ProofItem]:
    """Read a corpus. `limit` takes SNLI's first rows, but samples sets that are sorted by kind."""
    corpus, _, split = name.partition("_")
    if corpus == "snli":
        rows = read_split(data, Split[name.upper()], limit or 0)
        return (ProofItem(*pair, gold) for pair, gold in rows)
    if corpus == "systematicity":
        pairs = islice(_systematicity()[split], limit)
        return (ProofItem(one.premise, one.hypothesis, Gold(one.label.value)) for one in pairs)
    items = list(PROOF_CORPORA[name](data))
    return random.Random(0).sample(items, limit) if limit and limit < len(items) else items


_DEV_PAIRS = 1000


class Shards(NamedTuple):
    folder: Path
    pairs: int
    swapped: int


def prepare(run: Run) -> Prepared:
    """Parse everything that a run will read, including its test sets."""
    corpus, settings = run.options["corpus"], run.settings
    if corpus not in CORPORA:
        raise InputError(f"run {run.name!r}: corpus must be one of {', '.join(CORPORA)}")
    wanted = [
        (f"{corpus}_train", run.train_limit, corpus == "snli"),
        (f"{corpus}_dev", smallest_limit(run.test_limit, _DEV_PAIRS), False),
        *((name, scored_limit(run, name), False) for name in CORPORA[corpus]),
    ]
    # Most sets are too small to keep all the processes busy, so they are handed over together.
    with ThreadPoolExecutor(settings.jobs) as threads:
        train, dev, *tests = threads.map(lambda one: shards_of(run, *one), wanted)
    paths = {"train": train.folder, "dev": dev.folder}
    if "wordnet" in run.config["paths"]:
        paths["wordnet"] = settings.shards / "natlog" / "wordnet"
        with FileLock(f"{paths['wordnet']}.lock"):
            fetch_wordnet(paths["wordnet"], (settings.data / "wordnet", DEBIAN_WORDNET))
    if store := feature_store_of(run):
        paths["features"] = store
        _store_features(run, tuple(shards.folder for shards in (train, dev, *tests)), store)
    added = train.swapped if run.config["vars"].get("augment") else 0
    return Prepared({f"paths.{key}": str(path) for key, path in paths.items()}, train.pairs, added)


def feature_store_of(run: Run) -> Path | None:
    store = run.settings.shards / "natlog" / "features.sqlite"
    return store if run.options.get("store_features") else None


def scored_limit(run: Run, name: str) -> int | None:
    """The most pairs to score in a test set. `options.samples` may set that for a large one."""
    return smallest_limit(run.test_limit, run.options.get("samples", {}).get(name))


def shards_of(run: Run, name: str, limit: int | None, swap: bool = False) -> Shards:
    """A set's parsed pairs, in order. `swap` adds relation augmentation's swapped pairs."""
    settings = run.settings
    return _shards(settings.data, settings.shards / "natlog", settings.jobs, name, limit, swap)


@cache
def _shards(data: Path, root: Path, jobs: int, name: str, limit: int | None, swap: bool) -> Shards:
    def pairs() -> Iterable[Labelled]:
        items = read_set(data, name, limit)
        return (((item.premise, item.hypothesis), item.gold.cats) for item in items)

    digest, count = hashlib.sha256(bytes([swap])), 0
    for item in pairs():
        digest.update(json.dumps(item).encode())
        count += 1
    folder = root / f"{name}-{count}-{digest.hexdigest()[:8]}"
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        written = build_shards(pairs(), folder, partial(_write, swap), jobs)
    return Shards(folder, count, written - count)


def _write(swap: bool, pairs: list[Labelled], folder: Path) -> None:
    with use_ops("numpy"):
        nlp, docs = _parser(), []
        for doc, cats in nlp.pipe(pairs, as_tuples=True):  # type: ignore[call-overload]
            doc.cats = cats
            docs.append(doc)
        judge = shared_cross_encoder(tuned=False).classify if swap else None
        write_shards(nlp, with_swapped(docs, judge) if swap else docs, folder)


_parser = cache(parsing_pipeline)
_stored: set[tuple[object, ...]] = set()


def _store_features(run: Run, folders: tuple[Path, ...], store: Path) -> None:
    """Store the frozen encoder's outputs once, for all runs with the same relation model."""
    key = (json.dumps(run.config.interpolate()["components"]), folders, store)
    if key in _stored:
        return
    FeatureStore(store)  # made here, since workers would race to make it
    work = partial(_read_shard, run.config.to_str(interpolate=False), store, run.settings.gpu_id)
    files = [file for folder in folders for file in shard_files(folder)]
    Parallel(run.settings.jobs, batch_size=1)(delayed(work)(file) for file in files)
    _stored.add(key)


def _read_shard(config: str, store: Path, gpu_id: int, file: Path) -> None:
    use_device(gpu_id)
    nlp = load_model_from_config(Config().from_str(config, interpolate=False), auto_fill=True)
    reasoner = nlp.get_pipe("natlog_reasoner")
    reasoner.initialize(list, features=str(store))  # type: ignore[attr-defined]
    for docs in minibatch(read_docs(nlp, [file]), 2000):
        reasoner.predict(docs)  # type: ignore[attr-defined]
