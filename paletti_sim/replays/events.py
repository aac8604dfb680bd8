"""Games as a table with a row for each event."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa

from paletti_sim.replays.stored import check_model, check_row, check_weights, prepare_engine
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.columns import Rows
from paletti_sim.store.parquet import stored_rows
from paletti_sim.store.stored_games import StoredGames

if TYPE_CHECKING:
    from paletti_sim.engine.recording import Array, Field

SEATS = range(1, 5)
_FIELDS = pa.schema(
    {
        "scenario": pa.string(),
        "game": pa.int64(),
        "rotation": pa.int8(),
        "turn": pa.int16(),
        "time": pa.float64(),
        "seat": pa.int8(),
        "kind": pa.string(),
        **dict.fromkeys(("pillar", "level", "on"), pa.int8()),
        **dict.fromkeys(("x", "y", "seen_risk", "true_risk", "mass"), pa.float64()),
        "outline": pa.list_(pa.list_(pa.float64())),
        "during": pa.string(),
        **dict.fromkeys(("on_purpose", "second_try"), pa.bool_()),
        **dict.fromkeys(("no_floor", "rule", "then"), pa.string()),
        "amount": pa.int8(),
        "barred": pa.list_(pa.int8()),
        **dict.fromkeys((f"score_{seat}" for seat in SEATS), pa.int16()),
        "holder": pa.int8(),
    }
)
# The dtypes of stored games. Without them, pandas turns a seat into a float beside a null.
_DTYPES = {
    pa.int8(): pd.Int8Dtype(),
    pa.int16(): pd.Int16Dtype(),
    pa.int64(): pd.Int64Dtype(),
    pa.bool_(): pd.BooleanDtype(),
    pa.string(): pd.StringDtype(),
}
_EMPTY = _FIELDS.empty_table().to_pandas(types_mapper=_DTYPES.get)
SCHEMA = _FIELDS.with_metadata(
    pa.Schema.from_pandas(_EMPTY, preserve_index=False).metadata | {b"paletti": b"events"}
)
# What is held in memory at once, rotations included.
_GAMES_AT_ONCE = 500


def played_events(scenario: Scenario, name: str, seed: int, games: range) -> Iterator[pa.Table]:
    """Play these games, each in all its rotations."""
    return (table for _, table in _blocks(scenario, name, seed, games))


def stored_events(stored: StoredGames, name: str, games: range) -> Iterator[pa.Table]:
    """Never yields an event of a game other than the one that is stored."""
    check_model(stored)
    scenario, seed = stored.scenario(name), stored.manifest.batch_of(name).seed
    done = games.start
    for piece in stored.pieces(name, games):
        check_weights(stored, name)
        left = piece.ravel()
        for played, table in _blocks(scenario, name, seed, range(done, done + len(piece))):
            rows, left = left[: len(played)], left[len(played) :]
            shared = [each for each in rows.dtype.names or () if each in (played.dtype.names or ())]
            for at in np.flatnonzero(rows[shared] != played[shared]):
                check_row(stored, *(stored_rows(name, side[[at]])[0] for side in (rows, played)))
            yield table
        done += len(piece)


def _blocks(
    scenario: Scenario, name: str, seed: int, games: range
) -> Iterator[tuple[Rows, pa.Table]]:
    # Imported late, so that a refusal does not wait for numba.
    from paletti_sim.engine.batch import record_games
    from paletti_sim.engine.recording import Field, event_fields, standing_fields
    from paletti_sim.engine.table import lay_tables
    from paletti_sim.engine.worlds import tables_for

    prepare_engine(with_nets=bool(scenario.nets), chances=False)
    pieces, step = lay_tables(scenario)[0], _GAMES_AT_ONCE // scenario.rotations
    worlds = games[: scenario.world_count]
    shapes = np.ravel([each[0].tower.shapes.copy() for _, each in tables_for(scenario, worlds)])
    for first in games[::step]:
        played, log = record_games(scenario, seed, first, min(step, games.stop - first))
        row, every = np.cumsum(log["turn"] == 0) - 1, np.ones(len(log), bool)
        world = (played["game"][row] - games.start) % len(worlds)
        fields = {
            "scenario": Field(every, np.zeros_like(row), [name]),
            **{key: Field(every, played[key][row]) for key in ("game", "rotation")},
            **event_fields(log, pieces, scenario.custom_rules, shapes, world),
            **standing_fields(log, scenario),
        }
        columns = [
            _column(fields[key], kind) if key in fields else pa.nulls(len(log), kind)
            for key, kind in zip(SCHEMA.names, SCHEMA.types, strict=True)
        ]
        yield played, pa.Table.from_arrays(columns, schema=SCHEMA)


def _column(field: "Field", kind: pa.DataType) -> pa.Array:
    applies, values, meanings, lengths = field
    if not applies.any():
        return pa.nulls(len(applies), kind)
    if meanings is not None:
        indices = values.astype(np.int8)
        indices[indices < 0] += len(meanings)
        return pa.array(meanings, kind).take(_masked(indices, applies))
    if lengths is None:
        return _masked(values.astype(kind.to_pandas_dtype()), applies)
    items = pa.array(values.ravel())
    if values.ndim == 2:
        items = pa.ListArray.from_arrays(np.arange(0, values.size + 1, values.shape[1]), items)
    offsets = np.append(0, lengths.cumsum())
    return pa.ListArray.from_arrays(offsets, items.cast(kind.value_type), mask=pa.array(~applies))


def _masked(values: "Array", applies: "Array") -> pa.Array:
    """Several times faster than the `mask` of `pa.array`."""
    array, valid = pa.array(values), pa.py_buffer(np.packbits(applies, bitorder="little"))
    return pa.Array.from_buffers(array.type, len(array), [valid, array.buffers()[1]])
