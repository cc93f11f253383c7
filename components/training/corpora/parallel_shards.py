"""Preparing a corpus a shard at a time, so that the work streams, runs in parallel and resumes."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from joblib import Parallel, delayed
from spacy.util import minibatch
from tqdm import tqdm

from ...errors import InputError
from ...files.output import replacing
from ..quick_msgpack import remember_msgpack_extensions
from .shards import SHARD_SIZE, Labelled, count_pairs

# Writes some pairs to a folder, whole or not at all, as `write_shards` does. It may leave some out.
PartWriter = Callable[[list[Labelled], Path], object]


def build_shards(pairs: Iterable[Labelled], folder: Path, write: PartWriter, jobs: int) -> int:
    """The number of Docs in `folder`, once it is complete. Its name must identify its content."""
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
