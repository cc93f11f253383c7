"""Getting the public corpora of a manifest into one folder, verified."""

import filecmp
import gzip
import json
import shutil
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch

from ... import InputError
from ...files.output import drafted
from ...files.pair_file import read_pairs
from ...files.rows import ReadOptions
from ...files.workflow_files import read_listing


@dataclass(frozen=True)
class CorpusSource:
    """A manifest's entry. `columns` names the sentences of a table to rewrite as JSON Lines.

    A source with `by_hand` is not downloaded. That says how its files are made.
    """

    credit: str
    url: str
    files: Mapping[str, str | None]
    sha256: str | None = None
    optional: bool = False
    columns: tuple[str, str] | None = None
    by_hand: str | None = None


def read_manifest(path: Path) -> list[CorpusSource]:
    manifest = read_listing(path, "manifest", "sources")
    return [CorpusSource(**source) for source in manifest["sources"]]


def copy_local(source: CorpusSource, local: Path, assets: Path) -> None:
    """Copy local files in, with no checksum, since they may be samples or conversions."""
    for name in source.files:
        origin, target = local / name, assets / name
        if not origin.is_file():
            if source.optional:
                continue
            raise InputError(f"EPR_DATA is {local}, which has no {name}")
        if not (target.exists() and filecmp.cmp(origin, target, shallow=False)):
            target.parent.mkdir(parents=True, exist_ok=True)
            with drafted(target, exclusive=True) as draft:
                shutil.copyfile(origin, draft)


def download(source: CorpusSource, assets: Path) -> None:
    """Download a source, unless its files exist. They are only written once whole and verified."""
    if all((assets / name).exists() for name in source.files):
        return
    if source.by_hand and source.optional:
        return
    if source.by_hand:
        raise InputError(
            f"{', '.join(source.files)} must be made from {source.url}: {source.by_hand} "
            f"Put them in {assets}, or set EPR_DATA to a folder that has them."
        )
    assets.mkdir(parents=True, exist_ok=True)
    name = source.url.rpartition("/")[2]
    with TemporaryDirectory(dir=assets) as folder:
        try:
            fetched = Path(
                pooch.retrieve(source.url, source.sha256, name, folder, progressbar=True)
            )
        except ValueError as error:
            raise InputError(f"{source.url} is not the expected file: {error}") from None
        except OSError as error:
            raise InputError(
                f"could not download {source.url} ({error}). "
                "If you have the corpora already, set EPR_DATA to their folder."
            ) from error
        for name, member in source.files.items():
            target = assets / name
            target.parent.mkdir(parents=True, exist_ok=True)
            with drafted(target, exclusive=True) as draft:
                if member:
                    _unpack(fetched, member, draft)
                elif source.columns:
                    _rewrite(fetched, source.columns, draft)
                elif target.suffix == ".gz" != fetched.suffix:
                    draft.write_bytes(gzip.compress(fetched.read_bytes()))
                else:
                    shutil.copyfile(fetched, draft)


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
