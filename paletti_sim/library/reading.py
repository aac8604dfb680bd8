"""The functions that go back to games already played."""

from os import PathLike
from typing import Any

import pandas as pd

from paletti_sim.library import arguments
from paletti_sim.library.frames import check_rows, games_frame, with_design
from paletti_sim.library.scenarios import Scenario, resolved
from paletti_sim.replays.finding import scenario_names
from paletti_sim.replays.stored import play_again, replay_stored
from paletti_sim.scenario import model
from paletti_sim.scenario.counts import MAX_GAMES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import DEFAULT_SEED, MAX_SEED, RUN_NAME
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.agenda import scenarios_to_replay


def load(folder: str | PathLike[str], *, scenario: str | None = None) -> pd.DataFrame:
    """The games of a finished results folder, one a row: all, or those of the scenario named."""
    name = arguments.optional_text("scenario", scenario)
    stored = StoredGames.open(arguments.path("folder", folder, "the path of a results folder"))
    names = list(stored.manifest.scenarios) if name is None else scenario_names(stored, [name])
    advice = "Load one scenario, or give pandas.read_parquet the columns or filters that you need."
    rows = (stored.manifest.batch_of(n).games * stored.scenario(n).rotations for n in names)
    check_rows(sum(rows), advice)
    if name is not None:
        stored = stored.among(names)
    if any(stored.games_of(each) < stored.manifest.batch_of(each).games for each in names):
        cause = f" {stored.faults[0]}" if stored.faults else ""
        raise BadInputError(
            f"{stored.path} is unfinished or damaged.{cause} "
            f"To play what is missing, run: {stored.command_to_finish}"
        )
    return with_design(games_frame(stored, names), stored)


def replay(
    source: Scenario | str | PathLike[str],
    *,
    game: int,
    rotation: int = 0,
    seed: int | None = None,
    scenario: str | None = None,
    chances: bool = False,
) -> dict[str, Any]:
    """Plays one game again, and returns the document that `paletti replay --json` prints.

    `source` is a `Scenario`, with the `seed` that `simulate` had, or else a results folder, with
    the name of a `scenario` in it. The defaults are those of `simulate` and `paletti replay`.
    With `chances`, each event also has every seat's chance to win.
    """
    chances = arguments.switch("chances", chances)
    game = arguments.whole_number("game", game, 0, MAX_GAMES - 1)
    name = arguments.optional_text("scenario", scenario)
    if isinstance(source, Scenario):
        if name is not None:
            raise BadInputError("scenario chooses among those of a results folder. Leave it out.")
        table = resolved(source)
        seed = arguments.whole_number("seed", DEFAULT_SEED if seed is None else seed, 0, MAX_SEED)
        rotation = _rotation(rotation, table)
        return play_again(table, RUN_NAME, seed, game, rotation, chances=chances).to_json()
    folder = arguments.path("source", source, "a Scenario or the path of a results folder")
    if seed is not None:
        raise BadInputError("A results folder has its own seed. Leave seed out.")
    stored = StoredGames.open(folder)
    name = scenarios_to_replay(stored, [] if name is None else [name])[0]
    rotation = _rotation(rotation, stored.scenario(name))
    return next(
        replay_stored(stored, name, range(game, game + 1), rotation, chances=chances)
    ).to_json()


def _rotation(rotation: object, scenario: model.Scenario) -> int:
    return arguments.whole_number("rotation", rotation, 0, scenario.rotations - 1)
