"""Changes cells of a Parquet file. Its types, metadata and compression stay."""

import io
from collections.abc import Mapping
from typing import Any

import pyarrow
import pyarrow.parquet

from ... import InputError
from ...reading.input_file import InputFile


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
