"""The plan of a tournament: its tables, and the questions that they answer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from paletti_sim.experiments.plans import Agenda, Group, Kind, Plan, Question, Variant
from paletti_sim.experiments.strategy import LOOKAHEAD_GAMES, TOURNAMENT_GAMES
from paletti_sim.experiments.strategy.habits import PLAIN, RESTRICTIONS, TRICKS, Habit
from paletti_sim.experiments.strategy.seating import CAREFUL, CARELESS, CHILD, Seating, group_of
from paletti_sim.scenario.building import PLAYER_COUNTS, build_scenario
from paletti_sim.scenario.built_in_policies import POLICIES, SCRIPTED_POLICIES
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.keys import flatten
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.text import fold

# The tables grow with its square.
MAX_POLICIES = 12
LOOKAHEAD = "lookahead"

_USUAL = Seat(policy=CAREFUL)


def plan_tournament(
    layers: Sequence[Mapping[str, Any]],
    policies: Sequence[str] = (),
    budgets: Sequence[int] = (),
    lookahead_games: int = LOOKAHEAD_GAMES,
) -> Plan:
    """Layers that give the number of players narrow it to that. Their seats are not used."""
    is_narrowed = any(("players",) in flatten(layer) for layer in layers)
    counts = [{}] if is_narrowed else [{"players": count} for count in PLAYER_COUNTS]
    bases = [build_scenario(*layers, count, {"seats": CAREFUL}) for count in counts]
    field, seating = _field(bases[0], policies), Seating()
    for policy in field:  # A seat checks a policy, and readies its function if it has one.
        build_scenario(*layers, {"seats": policy})

    def question(
        kind: Kind, title: str, tables: list[Iterator[Variant]], **details: Any
    ) -> Question:
        groups = tuple(map(group_of, bases, tables))
        return Question(kind=kind, title=title, groups=groups, details=details)

    questions = [
        question(
            "tournament",
            "Which policy wins?",
            [_pairings(seating, base, field) for base in bases],
            policies=field,
        ),
        question(
            "hands",
            "Do hands or choices win, and can a child compete?",
            [_contenders(seating, base, field) for base in bases],
        ),
        question(
            "restricted",
            "Which rules earn their place?",
            [_habits(seating, base, RESTRICTIONS) for base in bases],
        ),
        question(
            "tricks",
            "Does a cheap trick break the game?",
            [_habits(seating, base, TRICKS) for base in bases],
        ),
    ]
    own_games: dict[str, int] = {}
    if budgets:
        group = _yardstick(seating, bases[-1], budgets)
        title = "Does looking ahead beat the tactician?"
        questions.append(Question(kind="lookahead", title=title, groups=(group,)))
        own_games = {variant.scenario: lookahead_games for variant in group.variants[1:]}
    agenda = Agenda(title="Strategy, skill and luck in Villa Paletti", questions=tuple(questions))
    return Plan(seating.scenarios, agenda, games=TOURNAMENT_GAMES, own_games=own_games)


def _field(base: Scenario, wanted: Sequence[str]) -> list[str]:
    """The policies that meet: by default the built-in scripts, and the user's own."""
    own = [name for name in base.policies if name not in POLICIES]
    scripts = [name for name in (*SCRIPTED_POLICIES, *own) if not base.policies[name].playouts]
    field = list(dict.fromkeys(map(fold, wanted))) or scripts
    for name in field:
        if name not in base.policies:
            raise BadInputError(f"--policies: unknown policy '{name}'. {suggest(name, scripts)}")
        if base.policies[name].playouts:
            raise BadInputError(
                f"--policies: '{name}' looks ahead, which is too dear for a whole table. "
                "To measure looking ahead, give --lookahead 32,128,512."
            )
    if not 2 <= len(field) <= MAX_POLICIES:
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
    """At one table: every kind of hands, every policy, and every policy with a child's hands."""
    policies = dict.fromkeys((CARELESS, CAREFUL, *field))
    seats = [Seat(policy=CAREFUL, hands=hands) for hands in base.hands]
    seats += [Seat(policy=policy) for policy in policies]
    seats += [Seat(policy=policy, hands=CHILD) for policy in policies]
    return (seating.alone(base, seat, _USUAL) for seat in dict.fromkeys([_USUAL, *seats]))


def _habits(seating: Seating, base: Scenario, habits: Sequence[Habit]) -> Iterator[Variant]:
    yield seating.alone(base, _USUAL, _USUAL, PLAIN)
    for habit in habits:
        if habit.rules:
            yield seating.alone(habit.ruled(base), _USUAL, _USUAL, habit.baseline)
        yield seating.alone(*habit.taken_on(base, _USUAL), _USUAL, habit.key)


def _yardstick(seating: Seating, base: Scenario, budgets: Sequence[int]) -> Group:
    """First the tactician among careless players, then each budget among tacticians."""
    variants = [seating.alone(base, _USUAL, Seat(policy=CARELESS))]
    for budget in sorted(set(budgets)):
        # From this run's tactician, so that looking ahead is all that sets the two apart.
        name = f"{LOOKAHEAD}-{budget}"
        policy = base.policies[CAREFUL].model_copy(update={"playouts": budget})
        table = base.model_copy(update={"policies": base.policies | {name: policy}})
        variants.append(seating.alone(table, Seat(policy=name), _USUAL))
    return group_of(base, variants)
