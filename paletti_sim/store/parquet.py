"""The engine's outcomes as parquet, and back: 0 becomes null, and numbered choices words.

A file's footer has a checksum of the whole file and its name. Checking that is far quicker than
decoding, and covers what parquet's page checksums leave out.

Arrays cross as bare buffers, because each of pyarrow's own conversions would first load pandas.
"""

import json
import zlib
from collections.abc import Collection
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from paletti_sim.engine.outcome import CHANCE_COLUMNS, NULL, Column, row_type
from paletti_sim.store.columns import SCENARIO_COLUMN, Rows, columns_named

StoredRow = dict[str, str | int | float | None]
# A dictionary would only slow down the columns whose values never repeat.
_UNIQUE = ("game", "minutes", "trace", *(column.name for column in CHANCE_COLUMNS))
# What comes of reading a file that is broken, or has other columns.
_DAMAGE = (pa.ArrowException, OSError, ValueError, LookupError, TypeError, AttributeError)
_CHECKSUM_MARK, _BLANK = b"paletti-crc32:", b"00000000"


def pandas_dtype(column: Column) -> str:
    """Choose `Int8` over `int8`, or pandas would turn a seat into a float beside a null."""
    return "string" if column.words else column.dtype.replace("int", "Int")


def encode(scenario: str, rows: Rows, file_name: str) -> bytes:
    sink, table = pa.BufferOutputStream(), to_table(scenario, rows)
    repeating = [name for name in table.column_names if name not in _UNIQUE]
    with pq.ParquetWriter(
        sink, table.schema, use_dictionary=repeating, write_page_checksum=True
    ) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"seal": (_CHECKSUM_MARK + _BLANK).decode()})
    return _with_checksum(bytes(sink.getvalue()), file_name)


def is_intact(content: bytes, file_name: str) -> bool:
    """Every version has written a checksum, so a file without one was saved by another program."""
    return content.rfind(_CHECKSUM_MARK) >= 0 and _with_checksum(content, file_name) == content


def _with_checksum(content: bytes, file_name: str) -> bytes:
    """Fill in the checksum, which is that of the file while its place is blank."""
    start = content.rindex(_CHECKSUM_MARK) + len(_CHECKSUM_MARK)
    head, tail = content[:start], content[start + len(_BLANK) :]
    checksum = zlib.crc32(head + _BLANK + tail, zlib.crc32(file_name.encode()))
    return b"%b%08x%b" % (head, checksum, tail)


def decode(content: bytes, names: Collection[str]) -> Rows:
    """Read these columns of a part file. Raises ValueError if it is damaged."""
    try:
        return _decode(pa.BufferReader(content), columns_named(names))
    except _DAMAGE as error:
        raise ValueError(str(error)) from error


def stored_rows(scenario: str, rows: Rows) -> list[StoredRow]:
    """Outcomes as a part file holds them, ready for JSON. Arrow would be slower over a few."""
    columns = columns_named(rows.dtype.names or ())
    names = [column.name for column in (SCENARIO_COLUMN, *columns)]
    lists = [[scenario] * len(rows), *(_to_list(rows, column) for column in columns)]
    return [dict(zip(names, values, strict=True)) for values in zip(*lists, strict=True)]


def _to_list(rows: Rows, column: Column) -> list[str | int | float | None]:
    values = rows[column.name].tolist()
    if column.words:
        return [None if code == NULL else column.words(code).word for code in values]
    return [None if column.nullable and each == NULL else each for each in values]


def _decode(source: pa.BufferReader, columns: tuple[Column, ...]) -> Rows:
    words = [column.name for column in columns if column.words]
    file = pq.ParquetFile(source, read_dictionary=words, page_checksum_verification=True)
    table = file.read(columns=[column.name for column in columns], use_threads=False)
    rows = np.zeros(table.num_rows, row_type(columns))
    for column in columns:
        values = table[column.name].combine_chunks()
        if values.null_count and not column.nullable:
            raise ValueError(f"{column.name} has a null")
        if column.words:
            codes = [column.words.parse(word).value for word in values.dictionary.to_pylist()]
            rows[column.name] = np.array([*codes, NULL])[_numbers(values.indices, null=-1)]
        else:
            rows[column.name] = _numbers(values, null=NULL)
    rows.flags.writeable = False  # Readers share them, through a cache.
    return rows


def _numbers(array: pa.Array, null: int) -> NDArray[Any]:
    validity, data = array.buffers()
    own = slice(array.offset, array.offset + len(array))
    values: NDArray[Any] = np.frombuffer(data, str(array.type), own.stop)[own]
    if not array.null_count:
        return values
    is_valid = np.unpackbits(np.frombuffer(validity, np.uint8), bitorder="little")[own]
    return np.where(is_valid, values, null)


def to_table(scenario: str, rows: Rows) -> pa.Table:
    """Convert outcomes to what a part file holds, with the dtypes that pandas reads from one."""
    columns, name = columns_named(rows.dtype.names or ()), scenario.encode()
    names = _strings(name * len(rows), np.full(len(rows), len(name)))
    arrays = [names, *(_to_arrow(rows, column) for column in columns)]
    return pa.Table.from_arrays(arrays, schema=_schema((SCENARIO_COLUMN, *columns)))


def _to_arrow(rows: Rows, column: Column) -> pa.Array:
    values = np.ascontiguousarray(rows[column.name])
    validity = None
    if column.nullable:
        validity = pa.py_buffer(np.packbits(values != NULL, bitorder="little"))
    if column.words is None:
        buffers = [validity, pa.py_buffer(values)]
        return pa.Array.from_buffers(_arrow_type(column), len(values), buffers)
    words = {choice.value: choice.word.encode() for choice in column.words}
    padded = np.array([words.get(code, b"") for code in range(max(words) + 1)])
    letters, lengths = padded[values].view(np.uint8), np.char.str_len(padded)[values]
    return _strings(letters[letters > 0].tobytes(), lengths, validity)


def _strings(letters: bytes, lengths: NDArray[Any], validity: pa.Buffer | None = None) -> pa.Array:
    starts = np.append(0, lengths).cumsum(dtype=np.int64)
    buffers = [validity, pa.py_buffer(starts), pa.py_buffer(letters)]
    return pa.Array.from_buffers(pa.large_string(), len(lengths), buffers)


def _arrow_type(column: Column) -> pa.DataType:
    is_text = pandas_dtype(column) == "string"
    return pa.large_string() if is_text else pa.type_for_alias(column.dtype)


@cache
def _schema(columns: tuple[Column, ...]) -> pa.Schema:
    """Make the schema, with the metadata that gives pandas its dtypes."""
    described = [
        {
            "name": column.name,
            "field_name": column.name,
            "pandas_type": "unicode" if pandas_dtype(column) == "string" else column.dtype,
            "numpy_type": pandas_dtype(column),
            "metadata": None,
        }
        for column in columns
    ]
    metadata = {"index_columns": [], "column_indexes": [], "columns": described}
    fields = [(column.name, _arrow_type(column)) for column in columns]
    return pa.schema(fields, {"pandas": json.dumps(metadata)})
