"""Tables with one odd player, who starts in seat 1 and is taken through every seat."""

from collections import Counter
from collections.abc import Iterable

from paletti_sim.experiments.plans import Group, Variant
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import MAX_NAME_LENGTH

CARELESS, CAREFUL = "random", "tactician"
CHILD, EXPERT = "child", "expert"

# All of a study's tables on skill together play as many games as this many other scenarios.
_SCENARIOS_WORTH = 3


class Seating:
    """Names the tables that questions ask for. One that several need is played once."""

    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix
        self.scenarios: dict[str, Scenario] = {}
        self._names: dict[str, str] = {}

    def alone(self, base: Scenario, odd: Seat, others: Seat, label: str = "") -> Variant:
        if base.policies[others.policy].playouts:
            raise BadInputError(
                f"'{others.policy}' looks ahead, which is too dear for a whole table."
            )
        seats = (odd, *[others] * (base.players - 1))
        scenario = base.model_copy(update={"seats": seats, "rotate": True})
        content = scenario.model_dump_json()
        if content not in self._names:
            self._names[content] = self._name(scenario)
            self.scenarios[self._names[content]] = scenario
        return Variant(label=label or show_seat(odd), scenario=self._names[content])

    def _name(self, scenario: Scenario) -> str:
        odd, others = map(show_seat, scenario.seats[:2])
        name = f"{self.prefix}players={scenario.players}, {odd} among {others}"
        if name in self.scenarios or len(name) > MAX_NAME_LENGTH:
            return f"{name[: MAX_NAME_LENGTH - 10]} ({len(self.scenarios) + 1})"
        return name


def group_of(base: Scenario, variants: Iterable[Variant]) -> Group:
    return Group(label=f"{base.players} players", variants=tuple(variants))


def skill_group(seating: Seating, base: Scenario, label: str) -> Group:
    """The others play as most of the scenario's seats do; of equals, as the last."""
    scripted = (seat for seat in reversed(base.seats) if not base.policies[seat.policy].playouts)
    ((usual, _),) = Counter(scripted).most_common(1)
    seats = (
        usual,
        Seat(policy=CAREFUL, hands=usual.hands),
        Seat(policy=CARELESS, hands=usual.hands),
        Seat(policy=usual.policy, hands=EXPERT),
        Seat(policy=usual.policy, hands=CHILD),
        Seat(policy=CARELESS, hands=CHILD),
    )
    variants = tuple(seating.alone(base, seat, usual) for seat in dict.fromkeys(seats))
    return Group(label=label or f"{base.players} players", variants=variants)


def skill_games(seating: Seating, games: int) -> dict[str, int]:
    """The game indices of each table, in a study of `games` for each of its other scenarios."""
    rotations = sum(scenario.rotations for scenario in seating.scenarios.values())
    return dict.fromkeys(seating.scenarios, max(1, _SCENARIOS_WORTH * games // max(1, rotations)))
