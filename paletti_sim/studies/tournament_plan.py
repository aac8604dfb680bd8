"""The plan of a tournament: who sits alone among whom, at each number of players."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from paletti_sim.design.habits import PLAIN, RESTRICTIONS, TRICKS, Habit
from paletti_sim.design.lone_player import CAREFUL, CARELESS, USUAL, Seating
from paletti_sim.design.plan import Group, Plan, StudySpec, Variant
from paletti_sim.report import titles
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.built_in_policies import POLICIES, SCRIPTED_POLICIES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.layers import Layers, stated
from paletti_sim.scenario.learned import LEARNED, with_shipped
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.runs import LOOKAHEAD_GAMES, TOURNAMENT_GAMES
from paletti_sim.scenario.text import fold
from paletti_sim.studies.command_plans import ask

# The tables grow with its square.
MAX_POLICIES = 12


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
    field, seating = _field_of(bases[0], policies), Seating()
    for policy in field:  # A seat checks a policy, and readies its function if it has one.
        for count in counts:
            build_scenario(*layers, count, {"seats": policy})

    def at_each_count(seat: Callable[..., Iterable[Variant]], who: object) -> list[Group]:
        return [_group(base, seat(seating, base, who)) for base in bases]

    questions = [
        ask("tournament", *at_each_count(_pairings, field), policies=field),
        ask("hands", *at_each_count(_contenders, field)),
        ask("restricted", *at_each_count(_habit_tables, RESTRICTIONS)),
        ask("tricks", *at_each_count(_habit_tables, TRICKS)),
    ]
    own_games: dict[str, int] = {}
    if budgets:
        group = _group(bases[-1], _budgets(seating, bases[-1], budgets))
        questions.append(ask("lookahead", group))
        own_games = {variant.scenario: lookahead_games for variant in group.variants[1:]}
    agenda = StudySpec(title=titles.TOURNAMENT, questions=tuple(questions))
    return Plan(seating.scenarios, agenda, games=TOURNAMENT_GAMES, own_games=own_games)


def _field_of(base: Scenario, wanted: Sequence[str]) -> list[str]:
    """Choose the policies that meet: by default the scripts, `learned` and the user's own."""
    own = [name for name in base.policies if name not in POLICIES]
    usual = [name for name in (*SCRIPTED_POLICIES, *own) if not base.policies[name].playouts]
    field = list(dict.fromkeys(map(fold, wanted))) or usual
    for name in field:
        if name not in base.policies:
            raise BadInputError(
                f"--policies: unknown policy '{name}'. {suggest(name, [*usual, LEARNED])}"
            )
        if base.policies[name].playouts:
            raise BadInputError(
                f"--policies: '{name}' looks ahead, which is too dear for a whole table. "
                "To measure looking ahead, give --lookahead 32,128,512."
            )
    if len(field) < 2 or len(set(field) - {LEARNED}) > MAX_POLICIES:
        raise BadInputError(
            f"A tournament takes 2 to {MAX_POLICIES} policies, not {len(field)}. "
            "Name them as in --policies greedy,tactician."
        )
    return field


def _pairings(seating: Seating, base: Scenario, field: Sequence[str]) -> Iterator[Variant]:
    for odd in field:
        for others in field:
            label = f"{odd} among {others}"
            yield seating.alone(base, Seat(policy=odd), Seat(policy=others), label)


def _contenders(seating: Seating, base: Scenario, field: Sequence[str]) -> Iterator[Variant]:
    """Seat all hands, all policies, and each policy as a child."""
    policies = dict.fromkeys((CARELESS, CAREFUL, *field))
    seats = [Seat(policy=CAREFUL, hands=hands) for hands in base.hands]
    seats += [Seat(policy=policy) for policy in policies]
    seats += [Seat(policy=policy, hands=CHILD) for policy in policies]
    return (seating.alone(base, seat, USUAL) for seat in dict.fromkeys([USUAL, *seats]))


def _habit_tables(seating: Seating, base: Scenario, habits: Sequence[Habit]) -> Iterator[Variant]:
    yield seating.alone(base, USUAL, USUAL, PLAIN)
    for habit in habits:
        if habit.rules:
            yield seating.alone(habit.ruled(base), USUAL, USUAL, habit.baseline)
        yield seating.alone(*habit.taken_on(base, USUAL), USUAL, habit.key)


def _budgets(seating: Seating, base: Scenario, budgets: Sequence[int]) -> Iterator[Variant]:
    """Seat the tactician among careless players, then each budget among tacticians."""
    yield seating.alone(base, USUAL, Seat(policy=CARELESS))
    for budget in sorted(set(budgets)):
        # From this run's tactician, so that looking ahead is all that sets the two apart.
        name = f"lookahead-{budget}"
        policy = base.policies[CAREFUL].model_copy(update={"playouts": budget})
        table = base.model_copy(update={"policies": base.policies | {name: policy}})
        yield seating.alone(table, Seat(policy=name), USUAL)


def _group(base: Scenario, variants: Iterable[Variant]) -> Group:
    return Group(label=f"{base.players} players", variants=tuple(variants))
