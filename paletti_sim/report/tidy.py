"""Results in tidy form, for analysts: a row for each fact, and a column for each factor."""

from collections.abc import Iterable, Iterator

from paletti_sim.design.plan import Question
from paletti_sim.design.scenario_table import factor_columns
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.report.content import DataTable, Datum
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import show_value
from paletti_sim.scenario.worlds import without_idle_factors


def estimates_table(
    questions: Iterable[Question], pairs: Iterable[tuple[str, str, str]], estimates: Estimates
) -> DataTable:
    """List every metric of every scenario, and of each (question, baseline, variant) of `pairs`.

    A row stands under the first question that has it.
    """
    scenarios = estimates.stored.scenarios
    titles = {name: each.title for each in reversed([*questions]) for name in each.scenario_names}
    asked = {(baseline, name): title for title, baseline, name in reversed([*pairs])}
    factors = factor_columns(estimates.stored)
    places = {name: place for place, name in enumerate(estimates.stored.manifest.scenarios)}

    def rows() -> Iterator[tuple[str, Row]]:
        for name in scenarios:
            for row in (*estimates.levels(name), estimates.split(name).gap):
                yield titles.get(name, ""), row
        for pair in reversed(asked):
            yield from ((asked[pair], row) for row in estimates.differences(*pair))

    def cells(title: str, row: Row) -> tuple[Datum, ...]:
        settings = (_cell(column[places[row.scenario]]) for column in factors.values())
        figure = (row.value, row.estimate.low, row.estimate.high) if row.estimate else ("",) * 3
        names = title, row.scenario, row.baseline
        return *names, *settings, row.metric.key, *figure, str(row.status or "")

    columns = (
        "question",
        "scenario",
        "baseline",
        *factors,
        "metric",
        "value",
        "low",
        "high",
        "status",
    )
    return DataTable("estimates", "Every estimate", columns, tuple(cells(*each) for each in rows()))


def worlds_table(scenarios: Iterable[Scenario]) -> DataTable | None:
    """List the worlds, with all that `run` needs to play one."""
    tables = list(scenarios)
    recipes = [without_idle_factors(each.worlds, tables) for each in tables if each.worlds]
    if not recipes:
        return None
    recipe = max(recipes, key=lambda own: (own.count, len(own.careful), len(own.strong)))
    worlds = [recipe.world(number + 1) for number in range(recipe.count)]
    rows = tuple((w.number, w.careful, w.strong, *w.settings.values()) for w in worlds)
    return DataTable(
        "worlds", "Every world", ("world", "careful", "strong", *worlds[0].settings), rows
    )


def _cell(value: object) -> Datum:
    if value is None:
        return ""
    return value if isinstance(value, int | float | str) else show_value(value)
