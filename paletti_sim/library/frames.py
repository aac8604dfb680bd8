"""Stored games as one DataFrame."""

from collections.abc import Iterable, Sequence

import pandas as pd
import pyarrow as pa

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parquet import to_table
from paletti_sim.store.results import Results

MAX_ROWS = 10_000_000


def check_rows(manifest: Manifest, names: Iterable[str], advice: str) -> None:
    rows = sum(manifest.batch_of(name).games * manifest.scenarios[name].rotations for name in names)
    if rows > MAX_ROWS:
        raise BadInputError(f"That is {rows:,} rows, and the limit is {MAX_ROWS:,}. {advice}")


def games_frame(results: Results, names: Sequence[str]) -> pd.DataFrame:
    tables = [to_table(name, rows.ravel()) for name in names for rows in results.blocks(name)]
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame
