"""The functions that go back to games already played."""

from __future__ import annotations  # So that help() shows types by their names.

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
import pyarrow as pa

from paletti_sim.design.factors import PLAYERS
from paletti_sim.design.scenario_table import factor_columns
from paletti_sim.library import arguments
from paletti_sim.library.arguments import Seed, Switch, Text, checked, whole
from paletti_sim.library.scenarios import Scenario, resolved
from paletti_sim.replays.finding import scenario_names
from paletti_sim.replays.stored import play_again, replay_stored
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import DEFAULT_SEED, MAX_GAMES, RUN_NAME
from paletti_sim.store.parquet import to_table
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.agenda import scenarios_to_replay

MAX_ROWS = 10_000_000
_DTYPES = {bool: "boolean", int: "Int64", float: "float64", str: "string"}


@checked
def load(folder: str | PathLike[str], *, scenario: Text | None = None) -> pd.DataFrame:
    """The games of a finished results folder, one a row: all, or those of the scenario named."""
    stored = StoredGames.open(arguments.path("folder", folder, "the path of a results folder"))
    names = (
        list(stored.manifest.scenarios) if scenario is None else scenario_names(stored, [scenario])
    )
    advice = "Load one scenario, or give pandas.read_parquet the columns or filters that you need."
    rows = (stored.manifest.batch_of(n).games * stored.scenario(n).rotations for n in names)
    check_rows(sum(rows), advice)
    if scenario is not None:
        stored = stored.among(names)
    if any(stored.games_of(each) < stored.manifest.batch_of(each).games for each in names):
        cause = f" {stored.faults[0]}" if stored.faults else ""
        raise BadInputError(
            f"{stored.path} is unfinished or damaged.{cause} "
            f"To play what is missing, run: {stored.command_to_finish}"
        )
    return _with_design(games_frame(stored, names), stored)


@checked
def replay(
    source: Scenario | str | PathLike[str],
    *,
    game: Annotated[int, whole(0, MAX_GAMES - 1)],
    rotation: int = 0,
    seed: Seed | None = None,
    scenario: Text | None = None,
    chances: Switch = False,
) -> dict[str, Any]:
    """Plays one game again, and returns the document that `paletti replay --json` prints.

    `source` is a `Scenario`, with the `seed` that `simulate` had, or else a results folder, with
    the name of a `scenario` in it. The defaults are those of `simulate` and `paletti replay`.
    With `chances`, each event also has every seat's chance to win.
    """
    if isinstance(source, Scenario):
        table, seed = resolved(source), seed_of_scenario(seed, scenario)
        rotation = arguments.whole_number("rotation", rotation, 0, table.rotations - 1)
        return play_again(table, RUN_NAME, seed, game, rotation, chances=chances).to_json()
    stored = StoredGames.open(folder_of_source(source, seed))
    name = scenarios_to_replay(stored, [] if scenario is None else [scenario])[0]
    rotation = arguments.whole_number("rotation", rotation, 0, stored.scenario(name).rotations - 1)
    replays = replay_stored(stored, name, range(game, game + 1), rotation, chances=chances)
    return next(replays).to_json()


def seed_of_scenario(seed: int | None, name: str | None) -> int:
    """Give the seed for a source that is a `Scenario`, which has no others to name."""
    if name is not None:
        raise BadInputError("scenario chooses among those of a results folder. Leave it out.")
    return DEFAULT_SEED if seed is None else seed


def folder_of_source(source: object, seed: int | None) -> Path:
    folder = arguments.path("source", source, "a Scenario or the path of a results folder")
    if seed is not None:
        raise BadInputError("A results folder has its own seed. Leave seed out.")
    return folder


def check_rows(rows: int, advice: str) -> None:
    if rows > MAX_ROWS:
        raise BadInputError(f"That is {rows:,} rows, and the limit is {MAX_ROWS:,}. {advice}")


def _with_design(games: pd.DataFrame, stored: StoredGames) -> pd.DataFrame:
    """Add each game's winning player, and the settings in which the folder's scenarios differ."""
    names, factors = list(stored.manifest.scenarios), factor_columns(stored)
    factors.pop(PLAYERS, None)  # Every game has it already.
    places = pd.Index(names).get_indexer(pd.Index(games["scenario"]))
    own = {key: _typed(values).array.take(places) for key, values in factors.items()}
    winning = (games["winner"] - 1 - games["rotation"]) % games["players"] + 1
    added = pd.DataFrame({"winning_player": winning, **own}, index=games.index)
    return pd.concat([games, added], axis=1)


def _typed(values: list[Any]) -> pd.Series[Any]:
    """Keep a setting's own type beside a None, which would turn whole numbers into floats."""
    kind = next(type(value) for value in values if value is not None)
    return pd.Series(values, dtype=_DTYPES.get(kind, "object"))


def games_frame(stored: StoredGames, names: Sequence[str]) -> pd.DataFrame:
    tables = [to_table(name, rows.ravel()) for name in names for rows in stored.blocks(name)]
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame
