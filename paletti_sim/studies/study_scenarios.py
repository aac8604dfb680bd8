"""The scenarios of a study as it is planned. One that several questions need is played once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from paletti_sim.design.lone_player import Seating
from paletti_sim.judge.goals import Aims
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import short_key
from paletti_sim.scenario.layers import assumptions_set, settings_at, stated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import MAX_NAME_LENGTH, show_value
from paletti_sim.scenario.variants import MAX_VARIANTS
from paletti_sim.scenario.world_recipe import Worlds
from paletti_sim.scenario.worlds import with_worlds

Settings = Mapping[str, Any]
# Where a study gives a number of games, a table that only retries a question with other players
# has this share of it, and all the tables with a lone player together have this many times it.
_RETRY_SHARE, _LONE_TIMES = 6, 3


class StudyScenarios:
    """Every scenario has the `shared` settings, and is judged by the study's `aims`. `draw` gives
    worlds that suit some scenarios.
    """

    def __init__(self, shared: Sequence[Settings], aims: Aims, draw: Callable[..., Worlds]) -> None:
        self.shared, self.aims, self.draw = shared, aims, draw
        self.worlds: Worlds | None = None  # in which the question in hand is played
        self.given: set[str] = set()  # the assumptions that any question sets
        self.main: dict[str, Scenario] = {}
        # Apart from those, because they play fewer games.
        self.seating = Seating(prefix="skill, ")
        self.retries: dict[str, Scenario] = {}

    @property
    def every(self) -> dict[str, Scenario]:
        return self.main | self.seating.scenarios | self.retries

    def own_games(self, games: int) -> dict[str, int]:
        """Give the game indices of the tables apart, where a main one has `games`."""
        lone, retried = self.seating.scenarios, games // _RETRY_SHARE
        rotations = max(1, sum(each.rotations for each in lone.values()))
        own = dict.fromkeys(lone, _LONE_TIMES * games // rotations)
        own |= {name: retried // each.rotations for name, each in self.retries.items()}
        return {name: max(1, count) for name, count in own.items()}

    def build(self, layers: Sequence[Settings]) -> Scenario:
        scenario = build_scenario(*self.shared, *layers)
        self.given |= self._assumptions(layers, scenario)
        return with_worlds(scenario, self.worlds) if self.worlds else scenario

    def given_in(self, cases: Iterable[Sequence[Settings]]) -> set[str]:
        """Name the assumptions that are set in any of these."""
        return {key for layers in cases for key in self._assumptions(layers, self.build(layers))}

    def add(self, layers: Sequence[Settings]) -> str:
        """Give the name of the scenario that these layers make."""
        scenario = self.build(layers)
        return _name_in(self.main, scenario) or self._enter(
            self.main, _name(scenario, layers), scenario
        )

    def retry(self, scenario: Scenario, layers: Sequence[Settings]) -> str:
        """Add the table that these layers make, but with other players."""
        first, other = (seat.policy for seat in scenario.seats[:2])
        name = f"{_name(scenario, layers)}, {'all' if first == other else 'one'} {first}"
        known = _name_in(self.main | self.retries, scenario)
        return known or self._enter(self.retries, name, scenario)

    def enrol(self, of: str, scenario: Scenario, table: str = "") -> str:
        """Add a table of a scorecard."""
        kept = self.retries if scenario.nets or scenario.is_mixed else self.main
        known = _name_in(self.main | self.retries, scenario)
        return known or self._enter(kept, ", ".join(filter(None, (of, table))), scenario)

    def _assumptions(self, layers: Sequence[Settings], scenario: Scenario) -> set[str]:
        return set(assumptions_set(settings_at([*self.shared, *layers], scenario.players)))

    def _enter(self, kept: dict[str, Scenario], name: str, scenario: Scenario) -> str:
        """Keep one more scenario, under a name that is short and not taken."""
        taken = self.main | self.retries
        check_count(len(self.every) + 1)
        if name in taken or len(name) > MAX_NAME_LENGTH:
            name = f"{name[: MAX_NAME_LENGTH - 10]} ({len(taken) + 1})"
        kept[name] = scenario
        return name


def check_count(scenarios: int) -> None:
    if scenarios > MAX_VARIANTS:
        raise BadInputError(f"A study may play at most {MAX_VARIANTS} scenarios.")


def _name_in(known: Mapping[str, Scenario], scenario: Scenario) -> str | None:
    return next((name for name, each in known.items() if each == scenario), None)


def _name(scenario: Scenario, layers: Sequence[Settings]) -> str:
    settings = {("players",): None} | stated(layers) | {("players",): scenario.players}
    return ", ".join(f"{short_key(k)}={show_value(v)}" for k, v in settings.items()).lower()
