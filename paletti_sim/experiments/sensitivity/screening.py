"""Drawing points, and keeping those at which the default table still looks like the real game."""

from collections.abc import Iterator

from paletti_sim.experiments.sensitivity.bands import band_figures, bands_for
from paletti_sim.experiments.sensitivity.record import (
    DRAWS_IN_A_BATCH,
    MISORDERED,
    MOST_DRAWS_FOR_A_POINT,
    OWN_TABLE,
    UNBUILDABLE,
    Draw,
    Draws,
    Record,
    Screen,
)
from paletti_sim.experiments.sensitivity.space import HAND_MODEL, Span, Values, keeps_order, moved
from paletti_sim.runner.play import Run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layout import fallback_layout
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.store.manifest import Batch

SCREEN_GAMES = 300
_OWN_TABLE_GAMES = 4_000


def screen_points(run: Run, record: Record, model: HandModel) -> Screen:
    table, seed = _default_table(run, record), run.manifest.seed
    own = record.own_figures()
    if own is None:
        (rows,) = run.rows([(table, Batch(fresh_seed(seed, "own table"), _OWN_TABLE_GAMES))])
        own = band_figures(rows)
        run.ledger.write(OWN_TABLE, own)
    screen = record.screen(model)
    most_games = (MOST_DRAWS_FOR_A_POINT * record.points - screen.drawn) * SCREEN_GAMES
    with run.counting(most_games, f"Screening until {record.points} points pass ({model.word})"):
        while not screen.is_finished:
            name = record.draws_name(model, screen.drawn)
            batch = record.read(name, Draws)
            if batch is None:
                points = _points(screen.spans, fresh_seed(seed, "points", model.word), screen.drawn)
                batch = _screened(run, table, model, points)
                run.ledger.write(name, batch.model_dump(mode="json"))
            screen.take(batch, bands_for(own), record.points)
    return screen


def _default_table(run: Run, record: Record) -> Scenario:
    settings = record.design.space.table
    try:
        return build_scenario(settings)
    except BadInputError:  # Each scenario's pieces fit together, but a mixture of them may not.
        others = {key: value for key, value in settings.items() if not key.startswith("pieces.")}
        first = next(iter(run.manifest.planned.values()))
        return build_scenario(others).model_copy(update={"pieces": first.pieces})


def _points(spans: list[Span], seed: int, first: int) -> dict[int, dict[str, float]]:
    """One batch of a scrambled Sobol sequence, by number."""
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

    def jobs() -> Iterator[tuple[Scenario, Batch]]:
        for number, values in points.items():
            if not keeps_order(scenarios[0], seated, values):
                draws[number] = Draw(number=number, values={}, figures={}, fault=MISORDERED)
            elif not _can_be_set_up(unlike, values):
                draws[number] = Draw(number=number, values={}, figures={}, fault=UNBUILDABLE)
            else:
                seed = fresh_seed(run.manifest.seed, "screen", model.word, number)
                yield moved([table], {**values, HAND_MODEL: model})[0], Batch(seed, SCREEN_GAMES)

    found = list(map(band_figures, run.rows(jobs())))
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
