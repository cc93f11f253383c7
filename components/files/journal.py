"""The results so far, kept beside the output so that a killed run can be resumed.

The first line holds the format and the run's settings. Each later line is one row's record and a
digest of that row, which shows on resuming that the input has not changed.
"""

import hashlib
import json
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from .. import InputError
from .output import check_output, sole_writer
from .rows import InputRow

JOURNAL_FORMAT = 1


class Journal:
    """A file of the records written so far. Iterating gives them in order."""

    def __init__(self, path: Path, file: IO[bytes], settings: Mapping[str, Any]) -> None:
        self.path = path
        self._file = file
        self._header = _line({"format": JOURNAL_FORMAT, "settings": settings})
        # Where each record starts, and where the last one ends.
        self._offsets = array("q", [len(self._header)])

    def resume(self, rows: Iterable[InputRow]) -> None:
        """Take over the whole records that an earlier run left."""
        self._file.seek(0)
        header = self._file.readline()
        if header.endswith(b"\n") and header != self._header:
            raise self._mismatch("another command, pipeline or options")
        remaining = iter(rows)
        for line in self._file:
            digest = _digest_in(line)
            if digest is None:
                break
            row = next(remaining, None)
            if row is None or _digest(row) != digest:
                raise self._mismatch(f"other input (record {len(self) + 1} differs)")
            self._offsets.append(self._offsets[-1] + len(line))
        if len(self):
            self._file.truncate(self._offsets[-1])

    def append(self, row: InputRow, record: Mapping[str, Any]) -> None:
        if not len(self):  # Clear the file only now, so that a failed start spoils no earlier run.
            self._file.truncate(0)
            self._file.write(self._header)
        line = _line({"input": _digest(row), "record": record})
        self._file.write(line)
        self._file.flush()
        self._offsets.append(self._offsets[-1] + len(line))

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: int) -> dict[str, Any]:
        self._file.seek(self._offsets[index])
        record: dict[str, Any] = json.loads(self._file.readline())["record"]
        return record

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(self.__getitem__, range(len(self)))

    def _mismatch(self, cause: str) -> InputError:
        return InputError(
            f"cannot resume: {self.path} was written with {cause}. "
            "Repeat the first command with --resume, or leave --resume out to start again."
        )


@contextmanager
def open_journal(output: Path, source: Path, settings: Mapping[str, Any]) -> Iterator[Journal]:
    """Open an output's journal. It is deleted if the block succeeds, or if it is empty."""
    path = output.with_name(f"{output.name}.partial")
    check_output(path, source)
    with sole_writer(output, output.with_name(f".{output.name}.lock")):
        try:
            with path.open("a+b") as file:
                yield Journal(path, file, settings)
            path.unlink()
        finally:
            if path.exists() and not path.stat().st_size:
                path.unlink()


def _line(value: Mapping[str, Any]) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _digest(row: InputRow) -> str:
    content = json.dumps([row.number, *row.inputs, row.meta, row.error])
    return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()


def _digest_in(line: bytes) -> str | None:
    """A journal line's input digest. None if a kill or a power cut left the line unfinished."""
    try:
        return str(json.loads(line)["input"]) if line.endswith(b"\n") else None
    except (ValueError, KeyError, TypeError):
        return None
