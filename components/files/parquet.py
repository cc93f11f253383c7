"""Parquet: its rows, the label names that Hugging Face Datasets stores, and changed cells."""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyarrow
import pyarrow.parquet

from .. import InputError
from ..reading.input_file import InputFile
from .rows import Table


def parquet_table(source: InputFile) -> Table:
    def records() -> Iterator[dict[str, Any]]:
        with _open(source) as file:
            for batch in file.iter_batches(batch_size=1024, use_threads=False):
                columns = [list(map(_value, column)) for column in batch.columns]
                for row in zip(*columns, strict=True):
                    yield dict(zip(batch.schema.names, row, strict=True))

    with _open(source) as file:
        schema = file.schema_arrow
    return Table(schema.names, records, _class_names(schema.metadata or {}))


def _value(scalar: pyarrow.Scalar) -> Any:
    """A time that Python cannot hold, as with nanoseconds or the year 10000, becomes text."""
    try:
        return scalar.as_py()
    except (OverflowError, ValueError):
        if isinstance(scalar, pyarrow.StructScalar):
            return {name: _value(field) for name, field in scalar.items()}
        if isinstance(scalar, pyarrow.ListScalar):
            return list(map(_value, scalar.values))
        if isinstance(scalar, pyarrow.DurationScalar):
            return f"{scalar.value} {scalar.type.unit}"
        if not pyarrow.types.is_temporal(scalar.type):
            raise
        return scalar.cast(pyarrow.string()).as_py().replace(" ", "T")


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


def edit_parquet(source: InputFile, index: int, cells: Mapping[int, Any]) -> bytes:
    with source.binary() as stream:
        file = pyarrow.parquet.ParquetFile(stream)
        table, group = file.read(use_threads=False), file.metadata.row_group(0)
    field, column = table.field(index), table.column(index).combine_chunks()
    # Categories are listed first, so that they keep their codes.
    categories = column.dictionary.to_pylist() if pyarrow.types.is_dictionary(field.type) else []
    values = [cells.get(row, value) for row, value in enumerate(column.to_pylist(), 1)]
    try:
        column = pyarrow.array(categories + values, field.type)[len(categories) :]
    except pyarrow.ArrowException as error:
        raise InputError(
            f"the column {field.name!r} of {source.name} cannot hold a new label: {error}"
        ) from None
    chunks = [group.column(number) for number in range(group.num_columns)]
    out = io.BytesIO()
    pyarrow.parquet.write_table(
        table.set_column(index, field, column),
        out,
        row_group_size=group.num_rows or None,
        compression=chunks[0].compression.replace("UNCOMPRESSED", "NONE"),
        use_deprecated_int96_timestamps=any(chunk.physical_type == "INT96" for chunk in chunks),
    )
    return out.getvalue()
