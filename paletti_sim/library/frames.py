"""Stored games as one DataFrame."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from paletti_sim.design.factors import PLAYERS
from paletti_sim.design.scenario_table import factor_columns
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parquet import to_table
from paletti_sim.store.stored_games import StoredGames

MAX_ROWS = 10_000_000
_DTYPES = {bool: "boolean", int: "Int64", float: "float64", str: "string"}


def check_rows(rows: int, advice: str) -> None:
    if rows > MAX_ROWS:
        raise BadInputError(f"That is {rows:,} rows, and the limit is {MAX_ROWS:,}. {advice}")


def with_design(games: pd.DataFrame, stored: StoredGames) -> pd.DataFrame:
    """Add each game's winning player, and the settings in which the folder's scenarios differ."""
    names, factors = list(stored.manifest.scenarios), factor_columns(stored)
    factors.pop(PLAYERS, None)  # Every game has it already.
    places = pd.Index(names).get_indexer(pd.Index(games["scenario"]))
    own = {key: _typed(values).array.take(places) for key, values in factors.items()}
    winning = (games["winner"] - 1 - games["rotation"]) % games["players"] + 1
    added = pd.DataFrame({"winning_player": winning, **own}, index=games.index)
    return pd.concat([games, added], axis=1)


def _typed(values: list[Any]) -> "pd.Series[Any]":
    """Keep a setting's own type beside a None, which would turn whole numbers into floats."""
    kind = next(type(value) for value in values if value is not None)
    return pd.Series(values, dtype=_DTYPES.get(kind, "object"))


def games_frame(stored: StoredGames, names: Sequence[str]) -> pd.DataFrame:
    tables = [to_table(name, rows.ravel()) for name in names for rows in stored.blocks(name)]
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame
