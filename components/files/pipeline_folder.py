"""The folder that `epr train` writes: a pipeline at its top, and a work folder until it is done."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from .output import sole_writer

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
    """It outlives a failure, so that the next run can resume."""
    work = folder / _WORK
    work.mkdir(parents=True, exist_ok=True)
    with sole_writer(folder, folder / _LOCK):
        yield work.resolve()
        shutil.rmtree(work)


def publish(save: Callable[[Path], None], folder: Path) -> None:
    """Save the whole pipeline aside, then move it in. Files that are not part of it stay."""
    staged, replaced = folder / _WORK / "new", folder / _WORK / "old"
    for path in (staged, replaced):
        shutil.rmtree(path, ignore_errors=True)
        path.mkdir()
    save(staged)
    for entry in sorted(staged.iterdir()):
        target = folder / entry.name
        if target.exists():
            target.rename(replaced / entry.name)
        entry.rename(target)
