"""Writing files and folders without ever harming an input or an earlier result."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import TextIO

from filelock import FileLock, Timeout

from .. import InputError
from ..reading.input_file import STANDARD_INPUT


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
def drafted(path: Path, *, exclusive: bool = False) -> Iterator[Path]:
    """Yield a temporary path to write a file or folder to, and move it to `path` on success.

    A caller that is `exclusive`, the only one to write `path`, always gets the same draft, so
    that a killed run's is cleared by the next.
    """
    target = path.resolve()
    draft = target.with_name(f"{target.name}.partial" if exclusive else f".epr-{token_hex(6)}.tmp")
    _remove(draft)
    try:
        yield draft
        if draft.is_dir():
            _remove(target)
        else:
            with draft.open("ab") as file:
                os.fsync(file.fileno())
        draft.replace(target)
    finally:
        _remove(draft)


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A `drafted` UTF-8 file, with the permissions of the one that it replaces."""
    with (
        drafted(path) as draft,
        draft.open("x", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        if path.exists():
            shutil.copymode(path, draft)
        yield file


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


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


_WORK = ".unfinished"
_LOCK = ".lock"


def check_pipeline_folder(folder: Path, *, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and the pipeline needs a folder")
    if not folder.exists() or all(entry.name in (_WORK, _LOCK) for entry in folder.iterdir()):
        return
    if not all((folder / name).is_file() for name in ("config.cfg", "meta.json")):
        raise InputError(f"{folder} holds other files: choose a new or empty folder")
    if not overwrite:
        raise InputError(f"{folder} holds a pipeline: choose another folder, or add --overwrite")


@contextmanager
def work_folder(folder: Path) -> Iterator[Path]:
    """Yield a locked working folder. It is kept after a failure, so the next run can resume."""
    work = folder / _WORK
    work.mkdir(parents=True, exist_ok=True)
    with sole_writer(folder, folder / _LOCK):
        yield work.resolve()
        shutil.rmtree(work)


def publish(save: Callable[[Path], None], folder: Path) -> None:
    """Save the whole pipeline aside, then move it in. Files that are not part of it stay."""
    staged, replaced = folder / _WORK / "new", folder / _WORK / "old"
    with drafted(staged, exclusive=True) as draft:
        save(draft)
    _remove(replaced)
    replaced.mkdir()
    for entry in sorted(staged.iterdir()):
        target = folder / entry.name
        if target.exists():
            target.rename(replaced / entry.name)
        entry.rename(target)
