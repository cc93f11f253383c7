"""Parsed pairs in DocBin shards, and the reader that streams them to `spacy train`."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import count, islice
from pathlib import Path
from typing import Any

import catalogue
from joblib import Parallel, delayed
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import minibatch, registry
from srsly.msgpack import msgpack_decoders, msgpack_encoders
from tqdm import tqdm

from ... import InputError
from ...doc.pair import copy_parse, mark_sides, sides
from ...files.output import drafted, replacing
from ...pipeline.pairs.pair_language import blank_pair_pipeline


@cache
def remember_msgpack_extensions() -> None:
    """Keep srsly's lists of extensions until something new is registered, for the whole process.

    It lists them anew from every entry point, three times a Doc, which took half of an epoch.
    """
    for extensions in (msgpack_decoders, msgpack_encoders):
        extensions.get_all = _until_next_registration(extensions.get_all)


def _until_next_registration(listing: Callable[[], Any]) -> Callable[[], Any]:
    remembered = lru_cache(maxsize=1)(lambda registrations: listing())
    return lambda: remembered(len(catalogue.REGISTRY))


SHARD_SIZE = 2000
_SHARDS_MIXED = 4
_ATTRIBUTES = ["ORTH", "NORM", "TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]

Labelled = tuple[tuple[str, str], dict[str, float]]


def parsing_pipeline() -> Language:
    nlp = blank_pair_pipeline()
    nlp.add_pipe("pair_parser")
    return nlp


def write_shards(nlp: Language, pairs: Iterable[Labelled | Doc], folder: Path) -> int:
    """Parse ((premise, hypothesis), cats) items, or Docs with `cats`, and return their number.

    The folder is replaced once all is written, so it is never half of one corpus.
    """
    remember_msgpack_extensions()
    total = 0
    with drafted(folder, exclusive=True) as draft:
        draft.mkdir(parents=True)
        for number, batch in enumerate(minibatch(pairs, SHARD_SIZE)):
            items = ((item, dict(item.cats)) if isinstance(item, Doc) else item for item in batch)
            shard = DocBin(attrs=_ATTRIBUTES)
            for doc, cats in nlp.pipe(items, as_tuples=True):
                doc.cats = cats
                shard.add(doc)
            shard.to_disk(draft / f"{number:05}.spacy")
            total += len(shard)
    return total


def shard_files(path: str | Path) -> list[Path]:
    """The DocBin at `path`, or all DocBins at any depth in that folder."""
    path = Path(path)
    files = [path] if path.is_file() else sorted(path.rglob("*.spacy"))
    if not files:
        raise InputError(f"no .spacy files at {path}. Run: spacy project run preprocess")
    return files


def count_pairs(files: Iterable[Path]) -> int:
    return sum(len(DocBin().from_disk(file)) for file in files)


def read_docs(nlp: Language, files: Iterable[Path]) -> Iterator[Doc]:
    remember_msgpack_extensions()
    for file in files:
        yield from DocBin().from_disk(file).get_docs(nlp.vocab)


def to_example(reference: Doc) -> Example:
    """A training Example whose predicted Doc has the stored parse and phrases, and no label."""
    predicted = Doc(
        reference.vocab,
        words=[token.text for token in reference],
        spaces=[bool(token.whitespace_) for token in reference],
    )
    copy_parse(reference, predicted)
    if "phrases" in reference.spans:
        predicted.spans["phrases"] = reference.spans["phrases"].copy(doc=predicted)
    return Example(mark_sides(predicted, sides(reference)[0].end), reference)


@registry.readers("spacy_epr.PairCorpus.v1")
def create_pair_corpus(
    path: str | None, shuffle: bool = False, limit: int = 0, seed: int = 0
) -> Callable[[Language], Iterator[Example]]:
    """A reader of sharded pairs, with at most four shards in memory.

    Each call is one epoch, in a new order if shuffled. A `limit` takes the first pairs, the same
    ones in every epoch.
    """
    epochs = count()

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise InputError("the corpus has no path: set paths.train and paths.dev")
        files = shard_files(path)
        if shuffle:
            docs = _shuffled(nlp, files, limit, random.Random(f"{seed}:{next(epochs)}"))
        else:
            docs = islice(read_docs(nlp, files), limit or None)
        return map(to_example, docs)

    return read


def _shuffled(nlp: Language, files: list[Path], limit: int, rng: random.Random) -> Iterator[Doc]:
    remember_msgpack_extensions()
    shards = _within_limit(files, limit) if limit else [(file, None) for file in files]
    rng.shuffle(shards)
    for group in minibatch(shards, _SHARDS_MIXED):
        readers = []
        for file, size in group:
            shard = DocBin().from_disk(file)
            order = list(range(size or len(shard)))
            rng.shuffle(order)
            _reorder(shard, order)
            readers += [shard.get_docs(nlp.vocab)] * len(order)
        rng.shuffle(readers)
        yield from map(next, readers)


def _reorder(shard: DocBin, order: list[int]) -> None:
    """Reorder a shard's packed rows, so that each Doc is built only when it is read."""
    for column in ("tokens", "spaces", "cats", "span_groups", "flags", "user_data"):
        rows = getattr(shard, column)
        setattr(shard, column, [rows[index] for index in order])


def _within_limit(files: list[Path], limit: int) -> list[tuple[Path, int | None]]:
    shards: list[tuple[Path, int | None]] = []
    for file in files:
        size = min(limit, count_pairs([file]))
        if size:
            shards.append((file, size))
        limit -= size
        if not limit:
            break
    return shards


# Writes some pairs to a folder, whole or not at all, as `write_shards` does. It may leave some out.
PartWriter = Callable[[list[Labelled], Path], object]


def build_shards(pairs: Iterable[Labelled], folder: Path, write: PartWriter, jobs: int) -> int:
    """Write the shards that `folder` still lacks, and return its number of Docs.

    The folder's name must identify its content.
    """
    count_file = folder / "pairs.txt"
    if count_file.exists():
        return int(count_file.read_text(encoding="utf-8"))
    parts = enumerate(minibatch(pairs, SHARD_SIZE))
    work = (delayed(_part)(write, part, folder / f"{number:05}") for number, part in parts)
    offered = written = 0
    with tqdm(desc=f"{folder.parent.name}/{folder.name}", unit=" pairs") as progress:
        for given, taken in Parallel(jobs, return_as="generator", batch_size=1)(work):
            offered, written = offered + given, written + taken
            progress.update(given)
    if not written:
        raise InputError(f"there are no usable pairs for {folder.name}")
    if written < offered:
        print(f"{folder.name}: left out {offered - written} unusable pairs", file=sys.stderr)
    with replacing(count_file) as file:
        file.write(str(written))
    return written


def _part(write: PartWriter, pairs: list[Labelled], folder: Path) -> tuple[int, int]:
    remember_msgpack_extensions()
    if not folder.exists():
        write(pairs, folder)
    return len(pairs), count_pairs(folder.glob("*.spacy"))
