"""The engine's outcomes as parquet, and back: 0 becomes null, and numbered choices words."""

from collections.abc import Collection
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from paletti_sim.engine.outcome import CHANCE_COLUMNS, NULL, Column, row_type
from paletti_sim.store.checksum import BLANK_CHECKSUM
from paletti_sim.store.columns import SCENARIO_COLUMN, Rows, columns_named

StoredRow = dict[str, str | int | float | None]
# A dictionary would only slow down the columns whose values never repeat.
_UNIQUE = ("game", "minutes", "trace", *(column.name for column in CHANCE_COLUMNS))
# What comes of reading a file that is broken, or has other columns.
_DAMAGE = (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError)


def pandas_dtype(column: Column) -> str:
    """Choose `Int8` over `int8`, or pandas would turn a seat into a float beside a null."""
    return "string" if column.words else column.dtype.replace("int", "Int")


def encode(scenario: str, rows: Rows) -> bytes:
    """Write the rows as a part file, with its checksum still blank."""
    sink, table = pa.BufferOutputStream(), to_table(scenario, rows)
    repeating = [name for name in table.column_names if name not in _UNIQUE]
    with pq.ParquetWriter(
        sink, table.schema, use_dictionary=repeating, write_page_checksum=True
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(BLANK_CHECKSUM)
    return bytes(sink.getvalue())


def decode(content: bytes, names: Collection[str]) -> Rows:
    """Read these columns of a part file. Raises ValueError if it is damaged."""
    try:
        return _decode(pa.BufferReader(content), columns_named(names))
    except _DAMAGE as error:
        raise ValueError(str(error)) from error


def stored_rows(scenario: str, rows: Rows) -> list[StoredRow]:
    """Outcomes as a part file holds them, ready for JSON."""
    return list(to_table(scenario, rows).to_pylist())


def _decode(source: pa.BufferReader, columns: tuple[Column, ...]) -> Rows:
    words = [column.name for column in columns if column.words]
    file = pq.ParquetFile(source, read_dictionary=words, page_checksum_verification=True)
    table = file.read(columns=[column.name for column in columns], use_threads=False)
    rows = np.zeros(table.num_rows, row_type(columns))
    for column in columns:
        values = table[column.name].combine_chunks()
        if column.words:
            codes = [column.words.parse(word).value for word in values.dictionary.to_pylist()]
            values = pa.array(codes, column.dtype).take(values.indices)
        rows[column.name] = (values.fill_null(NULL) if column.nullable else values).to_numpy()
    return rows


def to_table(scenario: str, rows: Rows) -> pa.Table:
    """Convert outcomes to what a part file holds, with the dtypes that pandas reads from one."""
    columns = columns_named(rows.dtype.names or ())
    arrays = [pa.repeat(scenario, len(rows)), *(_to_arrow(rows, column) for column in columns)]
    return pa.Table.from_arrays(arrays, schema=_schema((SCENARIO_COLUMN, *columns)))


def _to_arrow(rows: Rows, column: Column) -> pa.Array:
    values = np.ascontiguousarray(rows[column.name])
    array = pa.array(values, mask=values == NULL if column.nullable else None)
    if column.words is None:
        return array
    words = {choice.value: choice.word for choice in column.words}
    return pa.array([words.get(code) for code in range(max(words) + 1)]).take(array)


@cache
def _schema(columns: tuple[Column, ...]) -> pa.Schema:
    """Make the schema from a frame, so that it has the metadata that gives pandas its dtypes."""
    empty = {column.name: pd.Series(dtype=pandas_dtype(column)) for column in columns}
    return pa.Schema.from_pandas(pd.DataFrame(empty), preserve_index=False)
