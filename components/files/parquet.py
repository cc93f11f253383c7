"""Parquet: its rows, the label names that Hugging Face Datasets stores, and changed cells."""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import pyarrow
import pyarrow.compute
import pyarrow.parquet

from .. import InputError
from ..reading.input_file import InputFile
from .rows import Table


def parquet_table(source: InputFile) -> Table:
    def records() -> Iterator[dict[str, Any]]:
        with _open(source) as file, _open(source, "us") as coarse:
            batches = _batches(file)
            if _int96_count(file):
                batches = map(partial(_with_true_times, source.name), batches, _batches(coarse))
            for batch in batches:
                columns = [list(map(_value, column)) for column in batch.columns]
                for row in zip(*columns, strict=True):
                    yield dict(zip(batch.schema.names, row, strict=True))

    with _open(source) as file:
        schema = file.schema_arrow
    return Table(schema.names, records, _class_names(schema.metadata or {}))


def _batches(file: pyarrow.parquet.ParquetFile) -> Iterator[pyarrow.RecordBatch]:
    yield from file.iter_batches(batch_size=1024, use_threads=False)


def _int96_count(file: pyarrow.parquet.ParquetFile) -> int:
    return sum(column.physical_type == "INT96" for column in file.schema)


def _with_true_times(name: str, in_nanoseconds: Any, in_microseconds: Any) -> Any:
    """Each column of a table or a batch, in the unit that holds its INT96 times exactly.

    In nanoseconds, a time before 1677 or after 2262 wraps around without an error.
    """
    fields, columns = list(in_nanoseconds.schema), list(in_nanoseconds.columns)
    for index, coarse in enumerate(in_microseconds.columns):
        try:
            coarse.cast(fields[index].type)
        except pyarrow.ArrowInvalid:
            if not coarse.cast(fields[index].type, safe=False).equals(columns[index]):
                if _has_negative_hours(coarse):
                    continue
                raise InputError(
                    f"the column {fields[index].name!r} of {name} has INT96 times with "
                    "nanoseconds, and years outside 1678 to 2261. Save them in microseconds."
                ) from None
            fields[index], columns[index] = in_microseconds.schema.field(index), coarse
    schema = pyarrow.schema(fields, in_nanoseconds.schema.metadata)
    return type(in_nanoseconds).from_arrays(columns, schema=schema)


def _has_negative_hours(coarse: Any) -> bool:
    """Whether a column has INT96 times before 1970 as pyarrow before 23 wrote them.

    Read in microseconds, those are 584 years late.
    """
    if not pyarrow.types.is_timestamp(coarse.type):
        return False
    years = pyarrow.compute.min_max(pyarrow.compute.year(coarse)).as_py()
    return bool(years["min"] >= 1678 and years["max"] <= 2554)


def _value(scalar: pyarrow.Scalar) -> Any:
    """A scalar as a Python value, or as text for a time that Python cannot hold.

    Examples are times with nanoseconds, and the year 10000.
    """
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
def _open(source: InputFile, int96_unit: str = "ns") -> Iterator[pyarrow.parquet.ParquetFile]:
    with source.binary() as stream:
        try:
            yield pyarrow.parquet.ParquetFile(stream, coerce_int96_timestamp_unit=int96_unit)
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
    with _open(source) as file, _open(source, "us") as coarse:
        table, group = file.read(use_threads=False), file.metadata.row_group(0)
        if int96_count := _int96_count(file):
            table = _with_true_times(source.name, table, coarse.read(use_threads=False))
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
    out = io.BytesIO()
    pyarrow.parquet.write_table(
        table.set_column(index, field, column),
        out,
        row_group_size=group.num_rows or None,
        compression=group.column(0).compression.replace("UNCOMPRESSED", "NONE"),
        use_deprecated_int96_timestamps=bool(int96_count),
    )
    if _int96_count(pyarrow.parquet.ParquetFile(out)) != int96_count:
        raise InputError(
            f"{source.name} cannot be relabelled in its own format: it has both INT96 and INT64 "
            "timestamps, and only one kind can be written to a file"
        )
    return out.getvalue()
