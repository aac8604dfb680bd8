"""Part files are built from bare buffers, and must hold what pyarrow's own conversions would."""

import io

import numpy as np
import pandas as pd
import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.model import Scenario
from paletti_sim.store.columns import SCENARIO_COLUMN, columns_named
from paletti_sim.store.parquet import decode, encode, pandas_dtype, stored_rows


@pytest.mark.parametrize("games", [1, 9, 300])
def test_pandas_reads_the_stored_rows_with_their_dtypes(games):
    rows = play_games(Scenario(), 1, 0, games, weighted=True)
    content, columns = encode("größer", rows, "part.parquet"), columns_named(rows.dtype.names)
    dtypes = {column.name: pandas_dtype(column) for column in (SCENARIO_COLUMN, *columns)}
    expected = pd.DataFrame(stored_rows("größer", rows)).astype(dtypes)
    pd.testing.assert_frame_equal(pd.read_parquet(io.BytesIO(content)), expected, check_exact=True)
    assert np.array_equal(decode(content, rows.dtype.names), rows)
