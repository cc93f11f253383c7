"""Frozen models' outputs, kept so that each distinct text is encoded once."""

import sqlite3
import struct
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from ...doc.storage import check_format

Floats = NDArray[np.float32]

STORE_FORMAT = 1


class FeatureStore:
    """Arrays on disk in half precision, keyed by model and text.

    Each batch is one transaction, so an interrupted extraction loses one batch at most.
    """

    def __init__(self, path: str | Path) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, timeout=600)
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        check_format(found, STORE_FORMAT, f"the feature store {path}")
        if not found:
            self._db.executescript(
                "PRAGMA journal_mode = WAL;"
                "CREATE TABLE IF NOT EXISTS features (key BLOB PRIMARY KEY, array BLOB NOT NULL);"
                f"PRAGMA user_version = {STORE_FORMAT};"
            )
        self._db.execute("PRAGMA synchronous = NORMAL")

    def get(self, model: str, text: str) -> Floats | None:
        query = "SELECT array FROM features WHERE key = ?"
        row = self._db.execute(query, (_key(model, text),)).fetchone()
        return _from_bytes(row[0]) if row else None

    def put(self, model: str, arrays: Mapping[str, Floats]) -> None:
        rows = [(_key(model, text), _to_bytes(array)) for text, array in arrays.items()]
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO features VALUES (?, ?)", rows)


class FeatureCache:
    """The most recent arrays in memory, in front of a store if training has attached one."""

    def __init__(self, model: str, entries: int) -> None:
        self.model = model
        self.store: FeatureStore | None = None
        self._recent: LRUCache[str, Floats] = LRUCache(entries)

    def attach(self, store: FeatureStore | None) -> None:
        self.store = store
        # What is in memory has not reached this store, or was rounded by the last one.
        self._recent.clear()

    def __contains__(self, key: str) -> bool:
        return key in self._recent

    def remember(self, arrays: Mapping[str, Floats]) -> None:
        self._recent.update(arrays)

    def keep(self, arrays: Mapping[str, Floats]) -> None:
        """Cache the arrays in memory, and write them to the store if there is one."""
        if self.store:
            self.store.put(self.model, arrays)
        self.remember(arrays)

    def fetch(
        self, keys: Sequence[str], compute: Callable[[list[int]], Sequence[Floats]]
    ) -> list[Floats]:
        """The array for each key. `compute` is given the indices of the missing keys, once each."""
        found: dict[str, Floats] = {}
        missing: dict[str, int] = {}
        for index, key in enumerate(keys):
            array = self._recent.get(key)
            if array is None and self.store:
                array = self.store.get(self.model, key)
            if array is None:
                missing[key] = index
            else:
                found[key] = array
        if missing:
            computed = dict(zip(missing, compute(list(missing.values())), strict=True))
            self.keep(computed)
            found |= computed
        self.remember(found)
        return [found[key] for key in keys]


def _key(model: str, text: str) -> bytes:
    return blake2b(f"{model}\0{text}".encode(), digest_size=16).digest()


def _to_bytes(array: Floats) -> bytes:
    """Pack an array's rank, shape and numbers. `np.save`'s header would take too long to parse."""
    header = struct.pack(f"<{array.ndim + 1}I", array.ndim, *array.shape)
    return header + array.astype("<f2").tobytes()


def _from_bytes(data: bytes) -> Floats:
    (rank,) = struct.unpack_from("<I", data)
    shape = struct.unpack_from(f"<{rank}I", data, 4)
    return np.frombuffer(data, "<f2", offset=4 * (rank + 1)).astype(np.float32).reshape(shape)
