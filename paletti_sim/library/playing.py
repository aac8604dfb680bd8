"""The functions that play games and return a DataFrame. They keep a folder only if given `out`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import gettempdir
from typing import Any, Literal

import pandas as pd

from paletti_sim.library import arguments
from paletti_sim.library.commands import run_scenario, run_variants
from paletti_sim.library.execution import held_in
from paletti_sim.library.frames import check_rows, games_frame
from paletti_sim.library.request import Options, Request, request_of
from paletti_sim.library.results import stored_games_of
from paletti_sim.library.scenarios import Scenario, resolved
from paletti_sim.scenario.counts import MAX_GAMES
from paletti_sim.scenario.runs import (
    AUTO,
    DEFAULT_GAMES,
    DEFAULT_SEED,
    MAX_SEED,
    RUN_NAME,
)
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


def simulate(
    scenario: Scenario,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    weighted: bool | None = None,
    out: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """Play a scenario. One row is one game, exactly as `paletti run` would store it."""
    arguments.whole_number("games", games, 1, MAX_GAMES)
    options = Options(games=games, seed=seed, threads=threads, scheduler=scheduler)
    with _request(
        scenario, options | Options(progress=progress, weighted=weighted, out=out)
    ) as request:
        advice = "Ask for fewer games, or store them with 'paletti run'."
        check_rows((request.games or 0) * resolved(scenario).rotations, advice)
        if request.weighted is None and held_in(request.out) is None:
            request = replace(request, weighted=False)  # It estimates nothing.
        return games_frame(stored_games_of(run_scenario(request)), [RUN_NAME])


def seat_shares(
    scenario: Scenario,
    *,
    games: int | Literal["auto"] = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    margin_percent: float | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    weighted: bool | None = None,
    out: str | PathLike[str] | None = None,
) -> pd.DataFrame:
    """Play a scenario. One row is a seat's share of the decided games, as in `paletti run`."""
    options = Options(games=games, seed=seed, margin_percent=margin_percent, threads=threads)
    options |= Options(scheduler=scheduler, progress=progress, weighted=weighted, out=out)
    with _request(scenario, options) as request:
        summary = run_scenario(request).to_dict()
    rows = [row | {"table_verdict": summary["verdict"]} for row in summary["seats"]]
    return _frame(rows, _SEAT_COLUMNS)


def compare(
    scenario: Scenario,
    *,
    vary: Mapping[str, object],
    each: bool = False,
    games: int | Literal["auto"] = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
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
    options |= Options(scheduler=scheduler, progress=progress, weighted=weighted, out=out)
    with _request(scenario, options) as request:
        axes, each = arguments.mapping("vary", vary), arguments.switch("each", each)
        summary = run_variants(request, axes, each=each).to_dict()
    rows = [
        row | {"games_changed": pair["games_changed"]}
        for pair in summary["comparisons"]
        for row in pair["differences"]
    ]
    return _frame(rows, _DIFFERENCE_COLUMNS)


@contextmanager
def _request(scenario: Scenario, options: Options) -> Iterator[Request]:
    """Check the arguments, and find a folder if there is none."""
    resolved(scenario)
    if options["games"] != AUTO:
        arguments.whole_number("games", options["games"], 1, MAX_GAMES)
    arguments.whole_number("seed", options["seed"], 0, MAX_SEED)
    request = request_of(scenario, options)
    if request.out:
        yield request
        return
    with scratch_path(Path(gettempdir())) as folder:
        folder.mkdir(mode=0o700)
        yield replace(request, out=folder, is_temporary=True)


def _frame(rows: list[dict[str, Any]], dtypes: dict[str, str]) -> pd.DataFrame:
    """Keep only the columns that are promised, with the same dtypes even where all is unknown."""
    return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)
