"""The one loop over games. Whatever is to be estimated is a set of columns to tally together."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from paletti_sim.estimate.metrics import Metric, unit_counts
from paletti_sim.estimate.tally import Floats, Tally, WorldTally
from paletti_sim.scenario.policies import trick_place
from paletti_sim.store.columns import FIRST_COLUMNS, Rows
from paletti_sim.store.stored_games import StoredGames

# The same game indices of several scenarios, by name.
Block = Mapping[str, Rows]
Sums = TypeVar("Sums", Tally, WorldTally)


class MetricColumn(NamedTuple):
    """A metric in one scenario. With `as_played`, weighted games count as they really ended.

    With `trick`, a place among the tricks, only the game indices that `each` gives to it count.
    """

    scenario: str
    metric: Metric
    as_played: bool = False
    trick: int | None = None


class Changed(NamedTuple):
    """The games of a scenario that differ from the baseline's in any of these columns."""

    scenario: str
    baseline: str
    # The same events can have another winner, under `first_holder_topples`.
    columns: tuple[str, ...] = ("players", "trace", "winner")


class WorldOf(NamedTuple):
    """The world in which each of a scenario's game indices was played."""

    scenario: str


Counted = MetricColumn | Changed | WorldOf
Columns = Sequence[Counted]


def tally_games(
    blocks: Iterable[Block], wanted: Sequence[Columns], empty: Callable[[int], Sums]
) -> list[Sums]:
    """Give a tally for each set of columns, from one pass over the games."""
    tallies = [empty(len(columns)) for columns in wanted]
    for block in blocks:
        counts = _counts(block, {column for columns in wanted for column in columns})
        for tally, columns in zip(tallies, wanted, strict=True):
            tally.add(*(counts[column] for column in columns))
    return tallies


def blocks_of(stored: StoredGames, names: Sequence[str]) -> Iterator[Block]:
    """Read the games that these scenarios share, a block at a time."""
    names = list(dict.fromkeys(names))
    for rows in zip(*map(stored.paired(*names).blocks, names), strict=True):
        yield dict(zip(names, rows, strict=True))


def _counts(block: Block, columns: set[Counted]) -> dict[Counted, Floats]:
    counts: dict[Counted, Floats] = {}
    together: dict[tuple[str, bool], list[MetricColumn]] = {}
    for column in columns:
        if isinstance(column, Changed):
            counts[column] = _changed_games(block, column)
        elif isinstance(column, WorldOf):
            counts[column] = block[column.scenario]["world"][:, 0]
        else:
            together.setdefault((column.scenario, column.as_played), []).append(column)
    for (name, as_played), own in together.items():
        rows = block[name][list(FIRST_COLUMNS)] if as_played else block[name]
        counts |= zip(own, unit_counts(rows, (column.metric for column in own)), strict=True)
        for column in (each for each in own if each.trick is not None):
            counts[column] *= trick_place(rows["game"][:, 0].astype(np.int64)) == column.trick
    return counts


def _changed_games(block: Block, column: Changed) -> Floats:
    before, after = block[column.baseline], block[column.scenario]
    shared = min(before.shape[1], after.shape[1])
    same = np.ones((len(after), shared), dtype=bool)
    for name in column.columns:
        same &= before[name][:, :shared] == after[name][:, :shared]
    games = np.full(len(after), after.shape[1], dtype=np.float64)
    return np.array([games - same.sum(axis=1), games])
