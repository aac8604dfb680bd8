"""The functions that play games. Each takes the commands' own route, through a temporary folder."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from paletti_sim.experiments.plans import Plan, plan_run, plan_variants
from paletti_sim.experiments.summaries import comparison_summary, run_summary
from paletti_sim.library import arguments
from paletti_sim.library.frames import check_rows, games_frame
from paletti_sim.library.scenarios import Scenario, layers_of, resolved
from paletti_sim.runner.play import play
from paletti_sim.scenario.counts import most_games
from paletti_sim.scenario.runs import (
    DEFAULT_GAMES,
    DEFAULT_MARGIN_PERCENT,
    DEFAULT_SEED,
    MAX_SEED,
    MAX_THREADS,
    RUN_NAME,
)
from paletti_sim.scenario.variants import cross_variants, parse_values, unseated
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.results import Results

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
) -> pd.DataFrame:
    """Plays a scenario. One row is one game, exactly as `paletti run` would store it."""
    plan = plan_run(resolved(scenario), RUN_NAME)
    manifest = _manifest(plan, games, seed, DEFAULT_MARGIN_PERCENT)
    advice = "Ask for fewer games, or store them with 'paletti run'."
    check_rows(manifest, [RUN_NAME], advice)
    with _played(manifest, threads, scheduler, progress) as results:
        return games_frame(results, [RUN_NAME])


def seat_shares(
    scenario: Scenario,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    margin_percent: float = DEFAULT_MARGIN_PERCENT,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays a scenario. One row is a seat's share of the decided games, as in `paletti run`."""
    manifest = _manifest(plan_run(resolved(scenario), RUN_NAME), games, seed, margin_percent)
    with _played(manifest, threads, scheduler, progress) as results:
        summary = run_summary(results)
    rows = [row | {"table_verdict": summary["verdict"]} for row in summary["seats"]]
    return _frame(rows, _SEAT_COLUMNS)


def compare(
    scenario: Scenario,
    *,
    vary: Mapping[str, object],
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    margin_percent: float = DEFAULT_MARGIN_PERCENT,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays variants of a scenario on the same seeds, as `paletti compare` does.

    `vary` gives each key's values, as in `{"upper_supports": [3, 2]}`. Several keys are crossed,
    and the first variant is the baseline. One row is one metric of a variant, minus the baseline's.
    """
    variants = cross_variants(layers_of(scenario), _axes(vary))
    plan = plan_variants(variants, "vary", "{'upper_supports': [3, 2]}")
    manifest = _manifest(plan, games, seed, margin_percent)
    for key in unseated(variants):
        warnings.warn(f"No seat has {key}, so varying it changes no game.", stacklevel=2)
    with _played(manifest, threads, scheduler, progress) as results:
        summary = comparison_summary(results)
    changed = {variant["scenario"]: variant["games_changed"] for variant in summary["variants"]}
    rows = [row | {"games_changed": changed[row["scenario"]]} for row in summary["differences"]]
    return _frame(rows, _DIFFERENCE_COLUMNS)


def _axes(vary: object) -> dict[str, list[object]]:
    if not isinstance(vary, Mapping):
        raise arguments.refusal("vary", "a mapping, such as {'upper_supports': [3, 2]}", vary)
    axes = {}
    for key, values in arguments.plain_table(vary).items():
        if not isinstance(values, str | list):
            raise arguments.refusal(f"vary['{key}']", "a list, or text as --vary takes it", values)
        axes[key] = parse_values(values) if isinstance(values, str) else values
    return axes


def _manifest(plan: Plan, games: object, seed: object, margin_percent: object) -> Manifest:
    most = most_games(plan.scenarios.values())
    return Manifest.new(
        scenarios=plan.scenarios,
        seed=arguments.whole_number("seed", seed, 0, MAX_SEED),
        games=arguments.whole_number("games", games, 1, most),
        margin_percent=arguments.percentage("margin_percent", margin_percent),
        plan=plan.to_json(),
        command="the same call from Python",
    )


@contextmanager
def _played(
    manifest: Manifest, threads: int | None, scheduler: object, progress: object
) -> Iterator[Results]:
    if threads is not None:
        threads = arguments.whole_number("threads", threads, 1, MAX_THREADS)
    address = arguments.optional_text("scheduler", scheduler)
    shown = arguments.switch("progress", progress)
    with TemporaryDirectory(prefix="paletti-") as folder:
        yield play(manifest, Path(folder), threads=threads, scheduler=address, progress=shown)


def _frame(rows: list[dict[str, Any]], dtypes: dict[str, str]) -> pd.DataFrame:
    """Only the columns that are promised, with the same dtypes even where all is unknown."""
    return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)
