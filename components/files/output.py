"""Writing a file without ever harming an input or an earlier result."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import TextIO

from filelock import FileLock, Timeout

from ..errors import InputError
from .input_file import STANDARD_INPUT


def check_output(path: Path, *inputs: Path) -> None:
    """Refuse, before any work is done, a path that cannot or must not be written."""
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise InputError(f"cannot write {path}: permission denied")
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {path}: it is not a regular file")
    if any(_is_same_file(path, source) for source in inputs):
        raise InputError(f"{path} is the input file: choose another name for the output")


def _is_same_file(path: Path, source: Path) -> bool:
    with suppress(OSError):
        # Standard input may be redirected from the very file.
        status = os.fstat(sys.stdin.fileno()) if str(source) == STANDARD_INPUT else source.stat()
        return os.path.samestat(path.stat(), status)
    return False


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file that takes the place of `path` only once it is whole."""
    target = path.resolve()
    draft = target.with_name(f".epr-{token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def sole_writer(output: Path, lock_path: Path) -> Iterator[None]:
    lock = FileLock(lock_path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"another process is writing {output}") from None
    try:
        yield
    finally:
        lock.release()
        lock_path.unlink(missing_ok=True)
