"""Stored games as one DataFrame."""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.parquet import to_table
from paletti_sim.store.stored_games import StoredGames

MAX_ROWS = 10_000_000


def check_rows(rows: int, advice: str) -> None:
    if rows > MAX_ROWS:
        raise BadInputError(f"That is {rows:,} rows, and the limit is {MAX_ROWS:,}. {advice}")


def games_frame(stored: StoredGames, names: Sequence[str]) -> pd.DataFrame:
    tables = [to_table(name, rows.ravel()) for name in names for rows in stored.blocks(name)]
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame
