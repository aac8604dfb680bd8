"""The plan of a tournament: who sits alone among whom, at each number of players."""

from collections.abc import Callable, Iterable, Sequence

from paletti_sim.design.lone_player import Seating
from paletti_sim.design.plan import Group, Plan, StudySpec, Variant
from paletti_sim.experiments.habits import RESTRICTIONS, TRICKS, habit_tables
from paletti_sim.experiments.lone_player import group_of
from paletti_sim.experiments.lookahead import lookahead_group
from paletti_sim.experiments.skill import contender_tables
from paletti_sim.experiments.tournament import field_of, pairings
from paletti_sim.report import titles
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.layers import Layers, stated
from paletti_sim.scenario.learned import LEARNED, with_shipped
from paletti_sim.scenario.runs import (
    LOOKAHEAD_GAMES,
    TOURNAMENT_GAMES,
)
from paletti_sim.scenario.text import fold
from paletti_sim.scorecard.tables import CAREFUL
from paletti_sim.studies.command_plans import ask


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
