"""Results folders of made-up games that follow a plan."""

from dataclasses import replace

from paletti_sim.runner.run import Run
from paletti_sim.scenario.variants import cross_variants
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.command_plans import plan_comparison
from paletti_sim.studies.documents import command_document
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
        yield from (answer.headline, answer.reason, *answer.notes)
        yield from (answer.advice.text, answer.advice.why, str(answer.advice.trust))
        for chart in answer.charts:
            yield from (chart.title, chart.caption)


def find(games):
    return Answers(Run(games)).findings


def found(games, kind):
    """What the first question of this kind finds, as data. Wording it shows that it can be."""
    answers = Answers(Run(games))
    assert all(answer.headline for answer in answers.findings.answers)
    return next(each.result for each in answers if each.question.kind == kind)


def templates(statements):
    return [statement.template for statement in statements]


def summary_of(games, command):
    """The JSON of these games, had they been stored by that command."""
    manifest = games.manifest.model_copy(update={"command": f"paletti {command}"})
    return command_document(Answers(Run(replace(games, manifest=manifest))))
