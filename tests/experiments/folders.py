"""Results folders of made-up games that follow a plan."""

from paletti_sim.experiments.plans import plan_comparison
from paletti_sim.scenario.variants import cross_variants
from tests.made_up import made_up_rows, write_results


def comparison(**vary):
    return plan_comparison(cross_variants([], vary))


def stored(folder, plan, games=200, *, rows=None, **kinds):
    """Every scenario gets the same games as far as its table allows, unless `rows` are given."""
    rows = rows or [
        made_up_rows(games, scenario.players, rotations=scenario.rotations, **kinds)
        for scenario in plan.scenarios.values()
    ]
    by_name = dict(zip(plan.scenarios, rows, strict=True))
    return write_results(folder, by_name, scenarios=plan.scenarios, plan=plan.to_json())


def prose(findings):
    """Every sentence that is generated from the numbers."""
    for answer in findings.answers:
        yield from (answer.headline, *answer.paragraphs)
        for chart in answer.charts:
            yield from (chart.title, chart.caption)
