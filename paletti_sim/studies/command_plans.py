"""The plans that the commands make: their scenarios, and the questions put to those."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from paletti_sim.design.comparing import alike_but_for_rules, by_player_count
from paletti_sim.design.plan import Group, Plan, Question, StudySpec, Variant, group_of_names
from paletti_sim.experiments.habits import RESTRICTIONS, TRICKS, habit_tables
from paletti_sim.experiments.lone_player import Seating, group_of
from paletti_sim.experiments.lookahead import lookahead_group
from paletti_sim.experiments.skill import contender_tables
from paletti_sim.experiments.tournament import field_of, pairings
from paletti_sim.playtests.log import Log
from paletti_sim.report import titles
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.layers import Layers, clause_counts, stated
from paletti_sim.scenario.learned import LEARNED, with_shipped
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import (
    CONFIRMATION_GAMES,
    FITTED_GAMES,
    LOOKAHEAD_GAMES,
    TOURNAMENT_GAMES,
)
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import fold
from paletti_sim.scorecard.tables import CAREFUL
from paletti_sim.searches.calibration.design import design_fit
from paletti_sim.searches.training import lessons
from paletti_sim.searches.training.experiment import BEFORE, Recipe, trial_games
from paletti_sim.searches.tuning import tables
from paletti_sim.searches.tuning.experiment import METHOD_VERSION


def ask(kind: str, *groups: Group, **details: Any) -> Question:
    """Put a kind of question to some groups of scenarios, under its usual title."""
    return Question(kind=kind, title=titles.QUESTIONS[kind], groups=groups, details=details)


def plan_run(scenario: Scenario, name: str) -> Plan:
    alone = Group(variants=(Variant(label=f"{scenario.players} players", scenario=name),))
    questions = (
        *ask_of_mixed({name: scenario}, alone.variants),
        ask("seats", alone),
        ask("course", alone),
    )
    return Plan(
        {name: scenario}, StudySpec(title=titles.of_run(scenario.players), questions=questions)
    )


def plan_comparison(scenarios: dict[str, Scenario]) -> Plan:
    if len(scenarios) == 1:
        ((name, scenario),) = scenarios.items()
        return plan_run(scenario, name)
    group = group_of_names(scenarios)
    questions = (
        ask("compare", *by_player_count(scenarios)),
        *ask_of_mixed(scenarios, group.variants),
        Question(kind="seats", title=titles.SEATS_OF_VARIANTS, groups=(group,)),
        *([ask("fix", *fixes)] if (fixes := alike_but_for_rules(scenarios)) else []),
    )
    return Plan(dict(scenarios), StudySpec(title=titles.COMPARISON, questions=questions))


def ask_of_mixed(scenarios: Mapping[str, Scenario], variants: Iterable[Variant]) -> list[Question]:
    """Ask which player wins at the mixed tables, unless the question of seats will come to that."""
    tables = {each: scenarios[each.scenario] for each in variants}
    mixed = tuple(each for each, table in tables.items() if table.is_mixed)
    is_asked = all(table.is_unrotated_mix for table in tables.values())
    return [ask("players", Group(variants=mixed))] if mixed and not is_asked else []


def plan_tournament(
    layers: Layers,
    policies: Sequence[str] = (),
    budgets: Sequence[int] = (),
    lookahead_games: int = LOOKAHEAD_GAMES,
) -> Plan:
    """Plan a tournament at each number of players, or at the one that `layers` give."""
    is_narrowed = ("players",) in stated(layers)
    counts = [{}] if is_narrowed else [{"players": count} for count in PLAYER_COUNTS]
    bases = [build_scenario(*layers, count, {"seats": CAREFUL}) for count in counts]
    bases = [with_shipped(base, map(fold, policies or [LEARNED])) for base in bases]
    field, seating = field_of(bases[0], policies), Seating()
    for policy in field:  # A seat checks a policy, and readies its function if it has one.
        for count in counts:
            build_scenario(*layers, count, {"seats": policy})

    def at_each_count(seat: Callable[..., Iterable[Variant]], who: object) -> list[Group]:
        return [group_of(base, seat(seating, base, who)) for base in bases]

    questions = [
        ask("tournament", *at_each_count(pairings, field), policies=field),
        ask("hands", *at_each_count(contender_tables, field)),
        ask("restricted", *at_each_count(habit_tables, RESTRICTIONS)),
        ask("tricks", *at_each_count(habit_tables, TRICKS)),
    ]
    own_games: dict[str, int] = {}
    if budgets:
        group = lookahead_group(seating, bases[-1], budgets)
        questions.append(ask("lookahead", group))
        own_games = {variant.scenario: lookahead_games for variant in group.variants[1:]}
    agenda = StudySpec(title=titles.TOURNAMENT, questions=tuple(questions))
    return Plan(seating.scenarios, agenda, games=TOURNAMENT_GAMES, own_games=own_games)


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
    group, table = (
        group_of_names(scenarios),
        tables.own_rules_name(start, tables.START, start.players),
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
