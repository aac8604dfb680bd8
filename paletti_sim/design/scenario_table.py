"""A folder's design as `scenarios.parquet`, to be joined with its games."""

import json
from typing import Any

import pyarrow as pa
import pyarrow.json as pj
import pyarrow.parquet as pq

from paletti_sim.design.factors import Design
from paletti_sim.store.disk import write_atomically
from paletti_sim.store.stored_games import StoredGames

SCENARIOS_FILE = "scenarios.parquet"


def factor_columns(stored: StoredGames) -> dict[str, list[Any]]:
    """Give each factor's values, in the order of the manifest's scenarios."""
    columns = {}
    for key, column in Design(stored.manifest.scenarios).factors.items():
        # One entry for all seats is text, and a column can have only one type.
        is_seats = key == "seats"
        columns[key] = [
            ",".join(v) if is_seats and isinstance(v, tuple) else v for v in column.values()
        ]
    return columns


def write_scenario_table(stored: StoredGames) -> None:
    table = _table({"scenario": list(stored.manifest.scenarios), **factor_columns(stored)})
    sink = pa.BufferOutputStream()
    pq.write_table(table, sink)
    write_atomically(stored.path, stored.path / SCENARIOS_FILE, bytes(sink.getvalue()))


def _table(columns: dict[str, list[Any]]) -> pa.Table:
    """Go by way of JSON, because pyarrow loads pandas to convert any list."""
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    lines = "\n".join(map(json.dumps, rows)).encode()
    # Text that looks like a date would otherwise become one.
    texts = [key for key, own in columns.items() if any(isinstance(each, str) for each in own)]
    schema = pa.schema((key, pa.string()) for key in texts)
    whole = pj.ReadOptions(use_threads=False, block_size=len(lines) + 1)
    table = pj.read_json(pa.BufferReader(lines), whole, pj.ParseOptions(explicit_schema=schema))
    return table.select(list(columns))
