"""The one judge of a figure across worlds. Arrays are of (draws, worlds)."""

from dataclasses import dataclass

import numpy as np

from paletti_sim.estimate.across_worlds import Figure
from paletti_sim.estimate.intervals import Estimate, tail
from paletti_sim.estimate.metrics import Metric
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.status import Status

_MET_IN = 0.8
# A finding can be relied on if it is true in this share of the worlds.
HOLDS_IN = 0.9
# Standard deviations of the share of worlds: precise enough, and too vague to give any status.
_PRECISE, _VAGUE = 0.07, 0.15
# How often a status may be the opposite of what most worlds show.
_CONTRADICTED = 0.02
_USUAL = (0.1, 0.9)
# With fewer games, noise passes for a spread of the worlds, so only an average can show a fault.
FEWEST_GAMES = 900


@dataclass(frozen=True)
class Standing:
    """In what share of the worlds a bound is kept."""

    met_in: float
    status: Status
    wants_games: bool


def figure_of(metric: Metric, players: int | None = None, trick: int | None = None) -> Figure:
    """A share is drawn with those of all the `players`, if they are given, so that they add up."""
    keys = metric.family.keys(players) if metric.family and players else [metric.key]
    return Figure(tuple(keys), trick)


def standing_of(excess: Floats) -> Standing:
    """Judge a figure that should be at most 0."""
    shares = (excess <= 0).mean(axis=1)
    met_in, doubt = float(shares.mean()), float(shares.std())
    if max(met_in, 1 - met_in) < _MET_IN:
        status, is_shaky = Status.BORDERLINE, False
    else:
        status = Status.MET if met_in >= _MET_IN else Status.MISSED
        is_shaky = bool(np.mean((shares > 0.5) != (status is Status.MET)) > _CONTRADICTED)
    is_open = is_shaky or doubt > _VAGUE
    return Standing(met_in, Status.OPEN if is_open else status, is_open or doubt > _PRECISE)


def average_of(figure: Floats) -> Estimate:
    """Estimate the average over the worlds."""
    averages = figure.mean(axis=1)
    low, high = np.quantile(averages, (tail(1), 1 - tail(1))).tolist()
    value = float(averages.mean())
    return Estimate(value, min(low, value), max(high, value))


def usual_range(figure: Floats) -> tuple[float, float]:
    """Give the figure at the tenth and at the ninetieth percentile of the worlds."""
    places = [round(share * (figure.shape[1] - 1)) for share in _USUAL]
    low, high = np.sort(figure, axis=1)[:, places].mean(axis=0).tolist()
    return low, high
