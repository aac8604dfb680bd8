"""Stored games as one DataFrame."""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa

from paletti_sim.design.factors import PLAYERS
from paletti_sim.design.scenario_table import factor_columns
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parquet import to_table
from paletti_sim.store.stored_games import StoredGames

MAX_ROWS = 10_000_000


def check_rows(rows: int, advice: str) -> None:
    if rows > MAX_ROWS:
        raise BadInputError(f"That is {rows:,} rows, and the limit is {MAX_ROWS:,}. {advice}")


def with_design(games: pd.DataFrame, stored: StoredGames) -> pd.DataFrame:
    """Add each game's winning player, and the settings in which the folder's scenarios differ."""
    factors = pd.DataFrame(factor_columns(stored), index=list(stored.manifest.scenarios))
    own = factors.drop(columns=PLAYERS, errors="ignore")
    winning = (games["winner"] - 1 - games["rotation"]) % games["players"] + 1
    return games.assign(winning_player=winning).join(own, on="scenario")


def games_frame(stored: StoredGames, names: Sequence[str]) -> pd.DataFrame:
    tables = [to_table(name, rows.ravel()) for name in names for rows in stored.blocks(name)]
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame
