"""Whole distributions: the log beside the stored games of the assumed and the fitted tables."""

from collections.abc import Sequence

import numpy as np

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import Chart, Panel, Series
from paletti_sim.experiments.fitting.phrases import logged_games, the_log
from paletti_sim.experiments.fitting.record import Fit
from paletti_sim.experiments.fitting.tallies import RED, sheet_of
from paletti_sim.stats.moments import Floats
from paletti_sim.store.results import Results

_TITLES = ("Minutes", "Turns", "Top floor")
_STEPS = 10


def shape_chart(fit: Fit) -> list[Chart]:
    """Empty until the fitted tables are played, and for a log of nothing but endings."""
    cohorts = fit.design.cohorts
    if not fit.is_played or any(c.assumed not in fit.results.scenarios for c in cohorts):
        return []
    log = the_log(fit.design).removeprefix("the ").capitalize()
    panels, nearer = [], 0
    for column, heading in enumerate(_TITLES):
        cells = [cohort.sheet[np.isfinite(cohort.sheet[:, column]), column] for cohort in cohorts]
        if not (logged := np.concatenate(cells)).size:
            continue
        steps = np.linspace(0, logged.max(), _STEPS + 1)[1:]
        steps = np.arange(1.0, RED + 1) if heading == _TITLES[-1] else steps
        weights = [len(own) for own in cells]
        fitted, assumed = (
            np.average([_stored(fit.results, n, column, steps) for n in names], 0, weights)
            for names in zip(*((c.fitted, c.assumed) for c in cohorts), strict=True)
        )
        observed = _at_most(logged, steps) / len(logged)
        nearer += bool(np.abs(fitted - observed).max() < np.abs(assumed - observed).max())
        curves = {"Fitted": fitted, log: observed, "Assumed so far": assumed}
        series = tuple(Series(name, _shares(curve.tolist())) for name, curve in curves.items())
        labels, unit = tuple(f"{step:g}" for step in steps), "Games with at most this"
        panels.append(Panel(heading, unit, labels, series, positions=tuple(steps.tolist())))
    title = (
        f"Fitting brings {nearer} of {len(panels)} distributions nearer to {the_log(fit.design)}"
    )
    caption = (
        f"{logged_games(fit.design)}, and the stored games of each table, mixed in the same "
        "proportions. Nearer means that the largest gap between two curves is smaller."
    )
    return [Chart("shapes", "curve", title, caption, tuple(panels))] if panels else []


def _at_most(values: Floats, steps: Floats) -> Floats:
    return np.searchsorted(np.sort(values), steps, side="right").astype(float)


def _stored(results: Results, name: str, column: int, steps: Floats) -> Floats:
    counts = [_at_most(sheet_of(block)[:, column], steps) for block in results.blocks(name)]
    return np.asarray(np.sum(counts, axis=0) / results.games_of(name))


def _shares(curve: Sequence[float]) -> tuple[Amount, ...]:
    return tuple(Amount(100 * share, unit="%") for share in curve)
