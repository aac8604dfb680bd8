"""Tables with one odd player, who starts in seat 1 and is taken through every seat."""

from paletti_sim.design.plan import Variant
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario, Seat, show_seat
from paletti_sim.scenario.text import MAX_NAME_LENGTH

CARELESS, CAREFUL, EXPERT = "random", "tactician", "expert"
USUAL = Seat(policy=CAREFUL)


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
