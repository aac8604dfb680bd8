"""The plan of a tuning. It holds only the starting table: the rest depends on what is found."""

from paletti_sim.experiments.plans import Agenda, Group, Plan, Question, Variant
from paletti_sim.experiments.tuning.tables import (
    START,
    own_rules_name,
    player_counts,
    recheck_scenarios,
)
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario

# Raise it whenever the same settings would search differently, so that no folder mixes the two.
METHOD_VERSION = 1


def plan_tuning(start: Scenario, rounds: int, search_games: int, games: int) -> Plan:
    if start.playouts:
        raise BadInputError(
            "A player who looks ahead is too slow for a search of millions of games. "
            "Give --seats a table of scripted policies, such as tactician."
        )
    scenarios = recheck_scenarios(start, START, player_counts(start))
    groups = (Group(variants=tuple(Variant(label=name, scenario=name) for name in scenarios)),)
    details = {"table": own_rules_name(start, START, start.players), "rounds": rounds}
    questions = (
        Question(kind="tuning", title="Can this table be beaten?", groups=groups, details=details),
        Question(
            kind="recheck",
            title="Do the verdicts hold at a tuned table?",
            groups=groups,
            details=details,
        ),
    )
    return Plan(
        scenarios,
        Agenda(title=f"The best reply to a table of {start.players}", questions=questions),
        games=games,
        recipe={"method": METHOD_VERSION, "search_games": search_games, "table": details["table"]},
    )
