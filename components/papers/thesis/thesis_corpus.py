"""The corpora of the thesis's runs, parsed once and then chunked and aligned once a variant."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path

from filelock import FileLock
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_model_from_config
from thinc.api import Config, use_ops

from ... import InputError, TooLongError
from ...doc.pair import check_pair, side_texts
from ...files.pair_file import read_pairs
from ...files.proof_corpora import fetched
from ...models.encoders.feature_store import FeatureStore
from ...training.corpora.shards import (
    Labelled,
    build_shards,
    parsing_pipeline,
    read_docs,
    write_shards,
)
from ...training.device import use_device
from ..runs import Prepared, Run, smallest_limit

_DEV_PAIRS = 2000
_STAGES = ("phrase_chunker", "phrase_aligner")


@dataclass(frozen=True)
class CorpusSlice:
    file: str
    skip: int = 0


SPLITS = {
    "snli_train": CorpusSlice("snli/snli_1.0_train.jsonl.gz"),
    "snli_dev": CorpusSlice("snli/snli_1.0_dev.jsonl.gz"),
    "snli_test": CorpusSlice("snli/snli_1.0_test.jsonl.gz"),
    # MNLI's dev sets are its test sets here, so checkpoints are chosen on pairs held out of train.
    "mnli_train": CorpusSlice("mnli/multinli_1.0_train.jsonl.gz", skip=_DEV_PAIRS),
    "mnli_dev": CorpusSlice("mnli/multinli_1.0_train.jsonl.gz"),
    "mnli_matched": CorpusSlice("mnli/multinli_1.0_dev_matched.jsonl.gz"),
    "mnli_mismatched": CorpusSlice("mnli/multinli_1.0_dev_mismatched.jsonl.gz"),
}


def split_file(data: Path, split: str) -> Path:
    if split not in SPLITS:
        raise InputError(f"there is no split {split!r}. Known: {', '.join(SPLITS)}")
    return fetched(data / SPLITS[split].file)


def labelled_pairs(data: Path, split: str, limit: int | None = None) -> Iterator[Labelled]:
    rows = read_pairs(split_file(data, split))
    pairs = (((row.premise, row.hypothesis), row.label.cats) for row in rows if row.label)
    skip = SPLITS[split].skip
    return islice(pairs, skip, skip + limit if limit else None)


def features_of(run: Run) -> Path:
    return run.settings.shards / "thesis" / "features.sqlite"


def prepare(run: Run) -> Prepared:
    settings, config = run.settings, run.config
    features = features_of(run)
    root = features.parent
    FeatureStore(features)  # made here, since workers would race to make it
    stages = [config.interpolate()["components"][name] for name in _STAGES]
    variant = _digest(json.dumps(stages, sort_keys=True).encode())
    write = partial(_write_part, config.to_str(interpolate=False), features, settings.gpu_id)
    limits = {"train": run.train_limit, "dev": smallest_limit(run.test_limit, _DEV_PAIRS)}
    paths, counts = {"paths.features": str(features)}, {}
    for part, limit in limits.items():
        split = f"{run.options['corpus']}_{part}"
        name = f"{split}-{limit or 'all'}-{_file_digest(split_file(settings.data, split))}"
        folder = root / f"aligned-{variant}" / name
        pairs = labelled_pairs(settings.data, split, limit)
        counts[part] = build_shards(pairs, folder, write, settings.jobs)
        paths[f"paths.{part}"] = str(folder)
    return Prepared(paths, counts["train"])


def _write_part(
    config: str, features: Path, gpu_id: int, pairs: list[Labelled], aligned: Path
) -> None:
    parsed = features.parent / "parsed" / _digest(json.dumps(pairs).encode(), length=24)
    parsed.parent.mkdir(exist_ok=True)
    with FileLock(f"{parsed}.lock"), use_ops("numpy"):
        if not parsed.exists():
            write_shards(_parser(), _usable(pairs), parsed)
    use_device(gpu_id)
    nlp = _annotator(config, features)
    docs = read_docs(nlp, sorted(parsed.glob("*.spacy")))
    write_shards(nlp, _short_enough(nlp, docs), aligned)


def _usable(pairs: Iterable[Labelled]) -> Iterator[Labelled]:
    for pair, cats in pairs:
        try:
            check_pair(pair)
        except InputError:
            continue
        yield pair, cats


def _short_enough(nlp: Language, docs: Iterable[Doc]) -> Iterator[Doc]:
    check_texts = nlp.get_pipe("phrase_aligner").check_texts  # type: ignore[attr-defined]
    for doc in docs:
        try:
            check_texts(*side_texts(doc))
        except TooLongError:
            continue
        yield doc


_parser = cache(parsing_pipeline)


@lru_cache(maxsize=1)
def _annotator(config: str, features: Path) -> Language:
    settings = Config().from_str(config, interpolate=False)
    others = [name for name in settings["nlp"]["pipeline"] if name not in _STAGES]
    nlp = load_model_from_config(settings, exclude=others, auto_fill=True)
    nlp.get_pipe("phrase_aligner").initialize(list, features=str(features))  # type: ignore[attr-defined]
    return nlp


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:8]


def _digest(data: bytes, length: int = 8) -> str:
    return hashlib.sha256(data).hexdigest()[:length]
