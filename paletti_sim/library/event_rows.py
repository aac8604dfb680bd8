"""Every event of some games, as a DataFrame or streamed to a file."""

from __future__ import annotations  # So that help() shows types by their names.

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from paletti_sim.library import arguments
from paletti_sim.library.arguments import Seed, Text, checked
from paletti_sim.library.reading import folder_of_source, seed_of_scenario
from paletti_sim.library.scenarios import Scenario, resolved
from paletti_sim.replays.events import SCHEMA, played_events, stored_events
from paletti_sim.replays.stored import check_model, load_plugin_of
from paletti_sim.runner.progress import game_counter
from paletti_sim.runner.stopping import if_stopped_say
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import MAX_GAMES, RUN_NAME, parse_games
from paletti_sim.store.disk import open_atomically, scratch_path
from paletti_sim.store.parts import GAMES_FOLDER
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.agenda import scenarios_to_replay

# Some three million events.
MAX_GAMES_IN_MEMORY = 50_000
# A dictionary would only slow down the columns whose values never repeat.
_REPEATING = [field.name for field in SCHEMA if field.type != pa.float64()]


@checked
def events(
    source: Scenario | str | PathLike[str],
    *,
    games: int | range | str,
    seed: Seed | None = None,
    scenario: Text | None = None,
) -> pd.DataFrame:
    """Give a row for each event of the first `games` games, or of a range, in every rotation.

    `source` is a `Scenario`, with the `seed` that `simulate` had, or else a results folder: all
    its scenarios, or the one named.
    """
    is_range = isinstance(games, range) or (isinstance(games, str) and ":" in games)
    wanted = game_range(games) if is_range else range(parse_games(str(games)))
    if isinstance(source, Scenario):
        table = resolved(source)
        count = len(wanted) * table.rotations
        tables = played_events(table, RUN_NAME, seed_of_scenario(seed, scenario), wanted)
    else:
        names = [] if scenario is None else [scenario]
        count, tables = _of_folder(folder_of_source(source, seed), names, wanted, None)
    if count > MAX_GAMES_IN_MEMORY:
        raise BadInputError(
            f"That is {count:,} games, and the limit is {MAX_GAMES_IN_MEMORY:,}. "
            "'paletti events' streams any number to a file."
        )
    frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return frame


def write_events(
    folder: Path, out: Path, games: range | None, scenarios: Sequence[str], plugin: Path | None
) -> tuple[int, int]:
    """Write the whole file or none, and count its games and events."""
    if_stopped_say(lambda: "Events are written whole or not at all.", goes_on=False)
    _check_place(out)
    count, tables = _of_folder(folder, scenarios, games, plugin)
    out.parent.mkdir(parents=True, exist_ok=True)
    rows = 0
    # Pyarrow gets open files, as it takes a path with a colon for a URI.
    with (
        scratch_path(out.parent) as temporary,
        open_atomically(temporary, out) as file,
        pq.ParquetWriter(file, SCHEMA, compression="zstd", use_dictionary=_REPEATING) as writer,
        game_counter(count, shown=True, label="Replaying") as advance,
    ):
        for table in tables:
            writer.write_table(table)
            rows += len(table)
            advance(int((table["turn"].to_numpy() == 0).sum()))
    return count, rows


def game_range(given: object) -> range:
    """Read games from a range, or from text: one index, or `FIRST:STOP`."""
    games = given if isinstance(given, range) else range(0)
    if isinstance(given, str) and (found := re.fullmatch(r"(\d{1,12})(?::(\d{1,12}))?", given)):
        games = range(int(found[1]), int(found[2] or int(found[1]) + 1))
    if not games or games.step != 1 or games.start < 0 or games.stop > MAX_GAMES:
        raise arguments.refusal("The games", "FIRST:STOP, as in 0:200 for the first 200", given)
    return games


def _of_folder(
    folder: Path, written: Sequence[str], games: range | None, plugin: Path | None
) -> tuple[int, Iterator[pa.Table]]:
    stored = StoredGames.open(folder)
    check_model(stored)
    names = [scenarios_to_replay(stored, [each])[0] for each in written]
    asked = {n: stored.manifest.batch_of(n).games for n in names or stored.manifest.scenarios}
    # A scenario with fewer games than the others gives those that it has.
    longest, wanted = max(asked, key=asked.__getitem__), games or range(max(asked.values()))
    stored.rows(longest, wanted[-1:])
    ranges = {name: range(wanted.start, min(wanted.stop, asked[name])) for name in asked}
    load_plugin_of(stored, list(ranges), plugin)
    count = sum(len(own) * stored.scenario(name).rotations for name, own in ranges.items())
    return count, (t for name, own in ranges.items() for t in stored_events(stored, name, own))


def _check_place(out: Path) -> None:
    """Earlier events may be replaced, and nothing else."""
    place = out.resolve()
    if out.suffix.lower() != ".parquet":
        raise BadInputError(f"--out needs a file that ends in .parquet, not {out}.")
    if any(p.name == GAMES_FOLDER and (p.parent / "manifest.json").exists() for p in place.parents):
        raise BadInputError(f"{out.parent} is for games only. Put the events elsewhere.")
    if obstacle := next((p for p in place.parents if p.exists() and not p.is_dir()), None):
        raise BadInputError(f"{out} cannot be written, because {obstacle} is not a folder.")
    if not out.exists():
        return
    with suppress(OSError, pa.ArrowException), out.open("rb") as file:
        if (pq.read_schema(file).metadata or {}).get(b"paletti") == b"events":
            return
    raise BadInputError(f"{out} exists and holds no events. Choose another name, or delete it.")
