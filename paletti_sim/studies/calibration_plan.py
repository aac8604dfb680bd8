"""The plan of a calibration."""

from paletti_sim.design.plan import Plan, StudySpec, group_of_names
from paletti_sim.playtests.log import Log
from paletti_sim.report import titles
from paletti_sim.scenario.layers import Layers
from paletti_sim.scenario.runs import FITTED_GAMES
from paletti_sim.searches.calibration.design import design_fit
from paletti_sim.studies.command_plans import ask


def plan_calibration(log: Log, layers: Layers, draws: int) -> Plan:
    """Plan the logged tables as assumed. The fitted ones follow the fit."""
    design, scenarios = design_fit(log, layers, draws)
    title = titles.of_calibration(len(design.log), is_simulated=design.simulated)
    has_seats = any(each.winner or each.culprit for each in design.outcomes)
    kinds = ("calibration", "prediction", *["logged-seats"] * has_seats)
    questions = tuple(ask(kind, group_of_names(scenarios)) for kind in kinds)
    agenda = StudySpec(title=title, questions=questions)
    return Plan(scenarios, agenda, games=FITTED_GAMES, recipe=design.recipe)
