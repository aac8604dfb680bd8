"""Drawing points, and keeping those at which the default table still looks like the real game.

The bands are the published playing time and players' anecdotes. Screening depends on neither the
claims nor the study's size, so a folder can be extended without playing anything twice.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from paletti_sim.engine.outcome import NULL, Ending
from paletti_sim.estimate.tally import Floats
from paletti_sim.experiments.sensitivity.assumptions import (
    HAND_MODEL,
    AssumptionSpace,
    Span,
    Values,
    keeps_order,
    moved,
)
from paletti_sim.experiments.sensitivity.design import METHOD_VERSION
from paletti_sim.runner.run import Job, Run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.layout import fallback_layout
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import Floor
from paletti_sim.store.columns import Rows
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Batch

SCREEN_GAMES = 300
_OWN_TABLE_GAMES = 4_000
DRAWS_IN_A_BATCH = 16
MOST_DRAWS_FOR_A_POINT = 40
# Why a point can be rejected unplayed.
MISORDERED, UNBUILDABLE = "order_of_hands", "pieces"


@dataclass(frozen=True)
class Band:
    key: str
    low: float
    high: float
    measure: Callable[[Rows], Any]
    unit: str = ""

    def admits(self, figure: float) -> bool:
        return self.low <= figure <= self.high

    def around(self, figure: float) -> "Band":
        """Centre the band on a figure, as nearly as its unit allows."""
        width = self.high - self.low
        low: float = max(0, round(figure - width / 2))
        low = min(low, 100 - width) if self.unit == "%" else low
        return replace(self, low=low, high=low + width)


def _median(column: str, low: float, high: float) -> Band:
    return Band(column, low, high, lambda rows: np.median(rows[column]))


def _percent(key: str, low: float, high: float, column: str, value: int) -> Band:
    return Band(key, low, high, lambda rows: 100 * np.mean(rows[column] == value), "%")


BANDS = (
    _median("minutes", 20, 30),
    _median("turns", 30, 60),
    _percent("collapse", 70, 95, "ending", Ending.COLLAPSE.value),
    _percent("red_laid", 10, 50, "top_floor", Floor.RED.value),
    _percent("no_winner", 0, 20, "winner", NULL),
    _median("ground_pillars", 3, 5),
)


def band_figures(rows: Rows) -> dict[str, float]:
    return {band.key: round(float(band.measure(rows)), 3) for band in BANDS}


def bands_for(own: Mapping[str, float]) -> tuple[Band, ...]:
    """Move each band that the study's own table misses to that table, the better guess."""
    return tuple(b if b.admits(own[b.key]) else b.around(own[b.key]) for b in BANDS)


class Draw(Section):
    """A point. `figures` are those of the default table, unless the point has a `fault`."""

    number: int
    values: dict[str, float]
    figures: dict[str, float]
    fault: str = ""


class Draws(Section):
    draws: tuple[Draw, ...]


@dataclass
class Screen:
    """The draws under one hand model, up to the last that was needed."""

    spans: list[Span]
    own: dict[str, float]  # the default table's figures at the study's own assumptions
    drawn: int = 0
    kept: list[Draw] = field(default_factory=list)
    rejected: Counter[str] = field(default_factory=Counter)
    is_finished: bool = False

    def take(self, batch: Draws, wanted: int) -> None:
        bands = bands_for(self.own)
        for draw in batch.draws:
            self.drawn += 1
            outside = (band.key for band in bands if not band.admits(draw.figures[band.key]))
            missed = [draw.fault] if draw.fault else list(outside)
            self.rejected.update(missed)
            self.kept += [] if missed else [draw]
            if len(self.kept) == wanted or self.drawn == MOST_DRAWS_FOR_A_POINT * wanted:
                self.is_finished = True
                return

    @cached_property
    def places(self) -> Floats:
        """Where each kept point lies in each span. To be asked for once the screen is finished."""
        rows = [[span.place_of(draw.values[span.key]) for span in self.spans] for draw in self.kept]
        return np.array(rows).reshape(len(self.kept), len(self.spans))


def screen_points(space: AssumptionSpace, model: HandModel, wanted: int, run: Run) -> Screen:
    """Draw points under one hand model until `wanted` are kept, or too many have been drawn."""
    table, spans = _default_table(space, run), space.spans_under(model)

    def own_figures() -> dict[str, float]:
        batch = Batch(run.fresh_seed("own table"), _OWN_TABLE_GAMES)
        (rows,) = run.trials([Job(table, batch, counts_wins=False)])
        return band_figures(rows)

    def next_batch() -> Draws:
        points = _points(spans, run.fresh_seed("points", model.word), screen.drawn)
        return _screened(run, table, model, points)

    own = run.step(f"sensitivity-{METHOD_VERSION}/own-table", dict[str, float], own_figures)
    screen = Screen(spans, own)
    folder = f"screen-{model.word}-{digest([METHOD_VERSION, [s.model_dump() for s in spans]])}"
    while not screen.is_finished:
        label = f"Finding point {len(screen.kept) + 1} of {wanted}:"
        with run.counting(DRAWS_IN_A_BATCH * SCREEN_GAMES, label):
            screen.take(run.step(f"{folder}/from-{screen.drawn}", Draws, next_batch), wanted)
    return screen


def _default_table(space: AssumptionSpace, run: Run) -> Scenario:
    settings = space.table
    try:
        return build_scenario(settings)
    except BadInputError:  # Each scenario's pieces fit together, but a mixture of them may not.
        others = {key: value for key, value in settings.items() if not key.startswith("pieces.")}
        first = next(iter(run.manifest.planned.values()))
        return build_scenario(others).model_copy(update={"pieces": first.pieces})


def _points(spans: list[Span], seed: int, first: int) -> dict[int, dict[str, float]]:
    """Draw one batch of a scrambled Sobol sequence, by number."""
    from scipy.stats import qmc  # Slow to load.

    sequence = qmc.Sobol(len(spans), seed=seed)
    if first:
        sequence.fast_forward(first)
    return {
        number: {span.key: span.value_at(at) for span, at in zip(spans, places, strict=True)}
        for number, places in enumerate(sequence.random(DRAWS_IN_A_BATCH).tolist(), first)
    }


def _screened(
    run: Run, table: Scenario, model: HandModel, points: dict[int, dict[str, float]]
) -> Draws:
    scenarios = list(run.manifest.planned.values())
    seated = {seat.hands for scenario in scenarios for seat in scenario.seats}
    unlike = list({each.pieces: each for each in (table, *scenarios)}.values())
    draws: dict[int, Draw] = {}

    def jobs() -> Iterator[Job]:
        for number, values in points.items():
            if not keeps_order(scenarios[0], seated, values):
                draws[number] = Draw(number=number, values={}, figures={}, fault=MISORDERED)
            elif not _can_be_set_up(unlike, values):
                draws[number] = Draw(number=number, values={}, figures={}, fault=UNBUILDABLE)
            else:
                seed = run.fresh_seed("screen", model.word, number)
                (there,) = moved([table], {**values, HAND_MODEL: model})
                yield Job(there, Batch(seed, SCREEN_GAMES), counts_wins=False)

    found = list(map(band_figures, run.trials(jobs())))
    for number, figures in zip(sorted(points.keys() - draws.keys()), found, strict=True):
        draws[number] = Draw(number=number, values=points[number], figures=figures)
    return Draws(draws=tuple(draws[number] for number in points))


def _can_be_set_up(scenarios: list[Scenario], values: Values) -> bool:
    try:
        for scenario in moved(scenarios, values):
            fallback_layout(scenario.pieces)
    except ValueError:
        return False
    return True
