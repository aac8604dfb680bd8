"""The plans of three searches: tuning a script, training a net, and fitting the assumptions."""

from paletti_sim.design.lone_player import CAREFUL
from paletti_sim.design.plan import Plan, StudySpec, group_of_names
from paletti_sim.playtests.log import Log
from paletti_sim.report import titles
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.layers import Layers, clause_counts
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.model import show_seat
from paletti_sim.scenario.runs import CONFIRMATION_GAMES, FITTED_GAMES
from paletti_sim.searches.calibration.design import design_fit
from paletti_sim.searches.training import lessons
from paletti_sim.searches.training.search import BEFORE, Recipe, trial_games
from paletti_sim.searches.tuning import tables
from paletti_sim.searches.tuning.search import METHOD_VERSION
from paletti_sim.studies.command_plans import ask


def plan_tuning(layers: Layers, rounds: int, search_games: int) -> Plan:
    """Plan the starting side of the recheck. All other games depend on what the search finds."""
    start = build_scenario(*layers)
    if start.playouts:
        raise BadInputError(
            "A player who looks ahead is too slow for a search of millions of games. "
            "Give --seats a table of scripted policies, such as tactician."
        )
    if tables.replier(start).weights:
        raise BadInputError(
            "Player 1 is a learned player, which has no script to tune. For its best reply, run: "
            f"paletti train --from {start.seats[0].policy} --against {start.seats[1].policy}"
        )
    # A mixed table has no counterpart at another count, and nor have the rules of a clause.
    counts = (start.players,) if start.is_mixed or clause_counts(layers) else PLAYER_COUNTS
    scenarios = tables.recheck_scenarios(start, tables.START, counts)
    group, rules = group_of_names(scenarios), start.rules
    table = tables.recheck_name(
        tables.START, start.players, rules.support_rule, rules.upper_supports
    )
    questions = tuple(
        ask(kind, group, table=table, rounds=rounds) for kind in ("tuning", "recheck")
    )
    return Plan(
        scenarios,
        StudySpec(title=titles.of_tuning(start.players), questions=questions),
        games=CONFIRMATION_GAMES,
        recipe={"method": METHOD_VERSION, "search_games": search_games, "table": table},
    )


def plan_training(
    layers: Layers,
    games: int,
    name: str,
    start: str | None = None,
    against: str | None = None,
    *,
    is_general: bool = False,
) -> Plan:
    """Plan the trial of whoever the net is to replace. The net's own follows its practice."""
    given, others = build_scenario(*layers), against or start or CAREFUL
    if others in given.policies and given.policies[others].playouts:
        raise BadInputError(f"'{others}' looks ahead, which is too dear to practise against.")
    policies = [start or others, *[others] * (given.players - 1)]
    seats = [
        seat.model_copy(update={"policy": p}) for p, seat in zip(policies, given.seats, strict=True)
    ]
    table = build_scenario(*layers, {"seats": list(map(show_seat, seats)), "rotate": True})
    if start and not table.policies[start].weights:
        raise BadInputError(
            f"--from takes a learned policy, such as {LEARNED}, and '{start}' is a script. "
            f"To learn to beat it, give --against {start}."
        )
    recipe = Recipe(
        method=lessons.METHOD_VERSION,
        games=games,
        is_adapted=bool(start),
        is_reply=bool(against),
        is_general=is_general,
    )
    question = ask("training", group_of_names([BEFORE]), name=name)
    return Plan(
        {BEFORE: table},
        StudySpec(title=titles.of_training(table.players), questions=(question,)),
        games=games,
        own_games={BEFORE: trial_games(games, table.players)},
        recipe=recipe.model_dump(),
    )


def plan_calibration(log: Log, layers: Layers, draws: int) -> Plan:
    """Plan the logged tables as assumed. The fitted ones follow the fit."""
    design, scenarios = design_fit(log, layers, draws)
    title = titles.of_calibration(len(design.log), is_simulated=design.simulated)
    has_seats = any(each.winner or each.culprit for each in design.outcomes)
    kinds = ("calibration", "prediction", *["logged-seats"] * has_seats)
    questions = tuple(ask(kind, group_of_names(scenarios)) for kind in kinds)
    agenda = StudySpec(title=title, questions=questions)
    return Plan(scenarios, agenda, games=FITTED_GAMES, recipe=design.recipe)
