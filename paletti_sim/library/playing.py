"""The functions that play games and return a DataFrame. They keep a folder only if given `out`."""

from __future__ import annotations  # So that help() shows types by their names.

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import gettempdir
from typing import Any

import pandas as pd

from paletti_sim.library.arguments import Games, GamesOrAuto, Options, Seed, Switch, checked, path
from paletti_sim.library.commands import run_scenario, run_variants
from paletti_sim.library.execution import held_in
from paletti_sim.library.reading import check_rows, games_frame
from paletti_sim.library.results import stored_games_of
from paletti_sim.library.scenarios import Scenario, as_scenario, resolved
from paletti_sim.scenario.runs import DEFAULT_GAMES, DEFAULT_SEED, RUN_NAME
from paletti_sim.store.disk import scratch_path

_SEAT_COLUMNS = {
    "seat": "Int8",
    "wins": "Int64",
    "share": "float64",
    "low": "float64",
    "high": "float64",
    "table_verdict": "string",
}
_DIFFERENCE_COLUMNS = {
    "scenario": "string",
    "metric": "string",
    "difference": "float64",
    "low": "float64",
    "high": "float64",
    "margin": "float64",
    "verdict": "string",
    "variance_saved": "float64",
    "games_changed": "Int64",
}


@checked
def simulate(
    scenario: Scenario,
    *,
    games: Games = DEFAULT_GAMES,
    seed: Seed = DEFAULT_SEED,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    weighted: bool | None = None,
    out: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """Play a scenario. One row is one game, exactly as `paletti run` would store it."""
    advice = "Ask for fewer games, or store them with 'paletti run'."
    check_rows(games * resolved(scenario).rotations, advice)
    options = Options(games=games, seed=seed, threads=threads, scheduler=scheduler)
    with _folder(out) as folder:
        if weighted is None and held_in(folder) is None:
            weighted = False  # It estimates nothing.
        options |= Options(progress=progress, weighted=weighted, out=folder)
        return games_frame(stored_games_of(run_scenario(scenario, **options)), [RUN_NAME])


@checked
def seat_shares(
    scenario: Scenario,
    *,
    games: GamesOrAuto = DEFAULT_GAMES,
    seed: Seed = DEFAULT_SEED,
    margin_percent: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    weighted: bool | None = None,
    out: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """Play a scenario. One row is a seat's share of the decided games, as in `paletti run`."""
    options = Options(games=games, seed=seed, margin_percent=margin_percent, threads=threads)
    options |= Options(scheduler=scheduler, progress=progress, weighted=weighted)
    with _folder(out) as options["out"]:
        summary = run_scenario(as_scenario(scenario), **options).to_dict()
    rows = [row | {"table_verdict": summary["verdict"]} for row in summary["seats"]]
    return _frame(rows, _SEAT_COLUMNS)


@checked
def compare(
    scenario: Scenario,
    *,
    vary: Mapping[str, object],
    each: Switch = False,
    games: GamesOrAuto = DEFAULT_GAMES,
    seed: Seed = DEFAULT_SEED,
    margin_percent: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    weighted: bool | None = None,
    out: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """Play variants of a scenario on the same seeds, as `paletti compare` does.

    `vary` gives each key's values, as in `{"upper_supports": [3, 2]}`. Several keys are crossed,
    and the first variant is the baseline; with `each`, every value is tried alone. One row is one
    metric of a variant, minus its baseline's.
    """
    options = Options(games=games, seed=seed, margin_percent=margin_percent, threads=threads)
    options |= Options(scheduler=scheduler, progress=progress, weighted=weighted)
    with _folder(out) as options["out"]:
        summary = run_variants(as_scenario(scenario), vary=vary, each=each, **options).to_dict()
    rows = [
        row | {"games_changed": pair["games_changed"]}
        for pair in summary["comparisons"]
        for row in pair["differences"]
    ]
    return _frame(rows, _DIFFERENCE_COLUMNS)


@contextmanager
def _folder(out: object) -> Iterator[Path]:
    """Give the caller's folder, or else one that is deleted afterwards."""
    if out is not None:
        yield path("out", out, "the path of a folder")
        return
    with scratch_path(Path(gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        try:
            yield folder
        except KeyboardInterrupt as stop:
            stop.__notes__ = []  # They would say that its games are saved.
            raise


def _frame(rows: list[dict[str, Any]], dtypes: dict[str, str]) -> pd.DataFrame:
    """Keep only the columns that are promised, with the same dtypes even where all is unknown."""
    return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)
