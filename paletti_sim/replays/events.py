"""Games as a table with a row for each event."""

from collections.abc import Iterable, Iterator
from itertools import islice

import pandas as pd
import pyarrow as pa

from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import Document, StoredGame, replay_stored
from paletti_sim.store.stored_games import StoredGames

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
        "on_purpose": pa.bool_(),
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
# What is held in memory at once.
_GAMES_AT_ONCE = 200


def stored_games(stored: StoredGames, name: str, games: range) -> Iterator[StoredGame]:
    """Replay these games of a scenario, each in all its rotations."""
    rotations = range(stored.scenario(name).rotations)
    for first in games[::_GAMES_AT_ONCE]:
        some = range(first, min(first + _GAMES_AT_ONCE, games.stop))
        for game in zip(*(replay_stored(stored, name, some, r) for r in rotations), strict=True):
            yield from game


def event_tables(games: Iterable[StoredGame]) -> Iterator[pa.Table]:
    left = iter(games)
    while rows := [row for game in islice(left, _GAMES_AT_ONCE) for row in _rows(game)]:
        yield pa.Table.from_pylist(rows, SCHEMA)


def _rows(game: StoredGame) -> Iterator[Document]:
    which = {key: game.row[key] for key in ("scenario", "game", "rotation")}
    position = Position.before_blue(game)
    for event in game.events:
        position = position.after(event)
        scores = {f"score_{seat}": score for seat, score in position.scores.items()}
        yield which | event | scores | {"holder": position.holder}
