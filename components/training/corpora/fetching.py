"""Getting the public corpora of a manifest into one folder, verified."""

import filecmp
import gzip
import hashlib
import json
import shutil
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tqdm import tqdm

from ... import InputError
from ...files.pair_file import read_pairs
from ...files.rows import ReadOptions
from ...files.workflow_files import read_listing

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class CorpusSource:
    """`columns` names the sentences of a table that is rewritten as JSON Lines."""

    credit: str
    url: str
    files: Mapping[str, str | None]
    sha256: str | None = None
    optional: bool = False
    columns: tuple[str, str] | None = None


def read_manifest(path: Path) -> list[CorpusSource]:
    manifest = read_listing(path, "manifest", "sources")
    return [CorpusSource(**source) for source in manifest["sources"]]


def copy_local(source: CorpusSource, local: Path, assets: Path) -> None:
    """Local copies may be samples or conversions, so no checksum applies to them."""
    for name in source.files:
        origin, target = local / name, assets / name
        if not origin.is_file():
            if source.optional:
                continue
            raise InputError(f"EPR_DATA is {local}, which has no {name}")
        if not (target.exists() and filecmp.cmp(origin, target, shallow=False)):
            target.parent.mkdir(parents=True, exist_ok=True)
            Path(shutil.copyfile(origin, _partial(target))).replace(target)


def download(source: CorpusSource, assets: Path) -> None:
    """A file gets its name only when it is whole and verified, so one that exists is kept."""
    if all((assets / name).exists() for name in source.files):
        return
    assets.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=assets) as folder:
        fetched = Path(folder) / source.url.rpartition("/")[2]
        _retrieve(source, fetched)
        for name, member in source.files.items():
            target = assets / name
            target.parent.mkdir(parents=True, exist_ok=True)
            if member:
                _unpack(fetched, member, _partial(target))
            elif source.columns:
                _rewrite(fetched, source.columns, _partial(target))
            elif target.suffix == ".gz" != fetched.suffix:
                _partial(target).write_bytes(gzip.compress(fetched.read_bytes()))
            else:
                fetched.replace(_partial(target))
            _partial(target).replace(target)


def _partial(target: Path) -> Path:
    return target.with_name(f"{target.name}.part")


def _retrieve(source: CorpusSource, target: Path) -> None:
    try:
        with urlopen(source.url, timeout=_TIMEOUT_SECONDS) as response, target.open("wb") as file:
            size = response.length
            with tqdm.wrapattr(file, "write", total=size, desc=target.name) as counted:
                shutil.copyfileobj(response, counted)
    except OSError as error:
        raise InputError(
            f"could not download {source.url} ({error}). "
            "If you have the corpora already, set EPR_DATA to their folder."
        ) from error
    if size is not None and target.stat().st_size != size:
        raise InputError(f"the download of {source.url} broke off: try again")
    with target.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if source.sha256 not in (None, found):
        raise InputError(f"{source.url} has SHA-256 {found}, expected {source.sha256}")


def _unpack(archive: Path, member: str, target: Path) -> None:
    with (
        zipfile.ZipFile(archive) as files,
        files.open(member) as origin,
        gzip.open(target, "wb", compresslevel=3) as packed,
    ):
        shutil.copyfileobj(origin, packed)


def _rewrite(table: Path, columns: tuple[str, str], target: Path) -> None:
    with gzip.open(target, "wt", encoding="utf-8") as file:
        for row in read_pairs(table, ReadOptions(*columns)):
            if row.error:
                raise InputError(f"{table.name}, row {row.number}: {row.error}")
            pair = {"sentence1": row.premise, "sentence2": row.hypothesis}
            print(json.dumps(pair | {"gold_label": row.label or "-"}), file=file)
