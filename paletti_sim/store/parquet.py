"""The engine's outcomes as parquet, and back: 0 becomes null, and numbered choices words."""

from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from paletti_sim.engine.outcome import COLUMNS, NULL, OUTCOME, Column
from paletti_sim.store.seal import BLANK_SEAL

Rows = NDArray[np.void]
StoredRow = dict[str, str | int | float | None]
SCENARIO_COLUMN = Column("string", "The scenario's name, as in the manifest", name="scenario")
STORED_COLUMNS = (SCENARIO_COLUMN, *COLUMNS)
_WORD_COLUMNS = [column.name for column in COLUMNS if column.words]
# A dictionary would only slow down the columns whose values never repeat.
_REPEATING = [c.name for c in STORED_COLUMNS if c.name not in ("game", "minutes", "trace")]
# What comes of reading a file that is broken, or has other columns.
_DAMAGE = (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError)


def pandas_dtype(column: Column) -> str:
    """`Int8` rather than `int8`, or pandas would turn a seat into a float beside a null."""
    return "string" if column.words else column.dtype.replace("int", "Int")


def encode(scenario: str, rows: Rows) -> bytes:
    """A part file, with its seal still blank."""
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink, _schema(), use_dictionary=_REPEATING, write_page_checksum=True
    ) as writer:
        writer.write_table(to_table(scenario, rows))
        writer.add_key_value_metadata(BLANK_SEAL)
    return bytes(sink.getvalue())


def decode(content: bytes) -> Rows:
    """The rows of a part file. Raises ValueError if it is damaged."""
    try:
        return _decode(pa.BufferReader(content))
    except _DAMAGE as error:
        raise ValueError(str(error)) from error


def is_all_of(scenario: str, content: bytes) -> bool:
    """Whether every row of a part file bears this scenario's name."""
    try:
        file = pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True)
        names = file.read(columns=[SCENARIO_COLUMN.name], use_threads=False).column(0)
        return bool(names.unique().to_pylist() == [scenario])
    except _DAMAGE:
        return False


def stored_rows(scenario: str, rows: Rows) -> list[StoredRow]:
    """Outcomes as a part file holds them, ready for JSON."""
    return list(to_table(scenario, rows).to_pylist())


def _decode(source: pa.BufferReader) -> Rows:
    file = pq.ParquetFile(source, read_dictionary=_WORD_COLUMNS, page_checksum_verification=True)
    table = file.read(columns=OUTCOME.names, use_threads=False)
    rows = np.zeros(table.num_rows, OUTCOME)
    for column in COLUMNS:
        values = table[column.name].combine_chunks()
        if column.words:
            codes = [column.words.parse(word).value for word in values.dictionary.to_pylist()]
            values = pa.array(codes, column.dtype).take(values.indices)
        rows[column.name] = (values.fill_null(NULL) if column.nullable else values).to_numpy()
    return rows


def to_table(scenario: str, rows: Rows) -> pa.Table:
    """Outcomes as a part file holds them, with the dtypes that pandas reads from one."""
    arrays = [pa.repeat(scenario, len(rows)), *(_to_arrow(rows, column) for column in COLUMNS)]
    return pa.Table.from_arrays(arrays, schema=_schema())


def _to_arrow(rows: Rows, column: Column) -> pa.Array:
    values = np.ascontiguousarray(rows[column.name])
    array = pa.array(values, mask=values == NULL if column.nullable else None)
    if column.words is None:
        return array
    words = {choice.value: choice.word for choice in column.words}
    return pa.array([words.get(code) for code in range(max(words) + 1)]).take(array)


@cache
def _schema() -> pa.Schema:
    """Made from a frame, so that it carries the metadata from which pandas takes its dtypes."""
    empty = {column.name: pd.Series(dtype=pandas_dtype(column)) for column in STORED_COLUMNS}
    return pa.Schema.from_pandas(pd.DataFrame(empty), preserve_index=False)
