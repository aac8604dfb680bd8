"""The columns of stored games. A folder keeps those that it began with, whatever comes later."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from paletti_sim.engine.outcome import CHANCE_COLUMNS, COLUMNS, Column

Rows = NDArray[np.void]
SCENARIO_COLUMN = Column("string", "The scenario's name, as in the manifest", name="scenario")
# Those of a folder whose manifest names none. Every later folder has them too.
FIRST_COLUMNS = (
    "game", "rotation", "players", "winner", "culprit", "holder", "previous_holder",
    "first_holder", "winner_colour", "ending", "collapse_during", "turns", "minutes", "top_floor",
    "ground_pillars", "marker_changes", "aborts", "challenges", "pillars_removed", "neutral_moves",
    "neutral_moves_1", "neutral_moves_2", "neutral_moves_3", "two_pillar_floors", "trace",
)  # fmt: skip


def played_columns(*, weighted: bool = False) -> tuple[str, ...]:
    """Name the columns that this version's engine fills in."""
    return tuple(column.name for column in (*COLUMNS, *CHANCE_COLUMNS * weighted))


def columns_named(names: Collection[str]) -> tuple[Column, ...]:
    """Look up columns by name, leaving out any that only a later version knows."""
    return tuple(column for column in (*COLUMNS, *CHANCE_COLUMNS) if column.name in names)


def are_weighted(names: Collection[str] | None) -> bool:
    return CHANCE_COLUMNS[0].name in (names or ())
