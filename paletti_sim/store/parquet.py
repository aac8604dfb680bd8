"""The engine's outcomes as parquet, and back: 0 becomes null, and numbered choices words."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from paletti_sim.engine.outcome import COLUMNS, NULL, OUTCOME, Column

Rows = NDArray[np.void]
StoredRow = dict[str, str | int | float | None]
SCENARIO_COLUMN = Column("string", "The scenario's name, as in the manifest", name="scenario")
STORED_COLUMNS = (SCENARIO_COLUMN, *COLUMNS)
_WORD_COLUMNS = [column.name for column in COLUMNS if column.words]
# A dictionary would only slow down the columns whose values never repeat.
_REPEATING = [c.name for c in STORED_COLUMNS if c.name not in ("game", "minutes", "trace")]


def pandas_dtype(column: Column) -> str:
    """`Int8` rather than `int8`, or pandas would turn a seat into a float beside a null."""
    return "string" if column.words else column.dtype.replace("int", "Int")


def encode(scenario: str, rows: Rows) -> bytes:
    sink = pa.BufferOutputStream()
    table = _to_table(scenario, rows)
    pq.write_table(table, sink, use_dictionary=_REPEATING, write_page_checksum=True)
    return bytes(sink.getvalue())


def decode(path: Path) -> Rows:
    """The rows of a part file. Raises OSError or ValueError if it is damaged."""
    source = pa.BufferReader(path.read_bytes())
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


def stored_rows(scenario: str, rows: Rows) -> list[StoredRow]:
    """Outcomes as a part file holds them, ready for JSON."""
    return list(_to_table(scenario, rows).to_pylist())


def _to_table(scenario: str, rows: Rows) -> pa.Table:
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
