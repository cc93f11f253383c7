"""Parquet, with the label names that Hugging Face Datasets stores in it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow
import pyarrow.parquet

from ..errors import InputError
from .input_file import InputFile
from .rows import Table


def parquet_table(source: InputFile) -> Table:
    def records() -> Iterator[dict[str, Any]]:
        with _open(source) as file:
            for batch in file.iter_batches(batch_size=1024, use_threads=False):
                yield from batch.to_pylist()

    with _open(source) as file:
        schema = file.schema_arrow
    return Table(schema.names, records, _class_names(schema.metadata or {}))


@contextmanager
def _open(source: InputFile) -> Iterator[pyarrow.parquet.ParquetFile]:
    with source.binary() as stream:
        try:
            yield pyarrow.parquet.ParquetFile(stream)
        except (pyarrow.ArrowException, UnicodeError) as error:
            raise InputError(f"{source.name} is not a readable Parquet file: {error}") from None


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, list[str]]:
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        return {
            column: [str(name) for name in feature["names"]]
            for column, feature in features.items()
            if isinstance(feature, dict) and feature.get("_type") == "ClassLabel"
        }
    except (KeyError, TypeError, AttributeError, ValueError):
        return {}  # Integer labels are then refused, with a message that names --labels.
