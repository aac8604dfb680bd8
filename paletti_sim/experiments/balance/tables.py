"""What is searched for, and the tables at which a set of rules is tried."""

from dataclasses import dataclass

from pydantic import ValidationError

from paletti_sim.experiments.plan import Question, damaged_plan
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.learned import all_seated
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import FIRST_LOOK, LOOKS
from paletti_sim.scorecard.goals import Goal, Reading, our_goals
from paletti_sim.scorecard.tables import CAREFUL, CARELESS, Play, Table
from paletti_sim.store.manifest import Manifest

# Raise it whenever the same settings would search differently, so that no folder mixes the two.
METHOD_VERSION = 2
AS_GIVEN, SKILL = "the given rules", "skill"
# Each of the other tables has this share of the games of the given players' own.
_OTHERS_SHARE = 3


class Recipe(Section):
    method: int
    games: int
    keys: tuple[str, ...]
    most_changes: int
    margin_percent: float
    learned: dict[str, str]  # each training's weights; none if it would make the players alike
    is_auto: bool = False  # whether its stored tables stop when the answer is known


@dataclass(frozen=True)
class Search:
    table: Scenario
    recipe: Recipe

    @classmethod
    def read(cls, _question: Question, manifest: Manifest) -> "Search":
        try:
            return cls(manifest.scenarios[AS_GIVEN], Recipe.model_validate(manifest.recipe))
        except (ValidationError, KeyError):
            raise damaged_plan() from None

    @property
    def margin(self) -> float:
        return self.recipe.margin_percent / 100 / self.table.players

    @property
    def goals(self) -> tuple[Goal, ...]:
        return our_goals(self.recipe.margin_percent, self.recipe.margin_percent)

    @property
    def watched(self) -> list[Goal]:
        """The goals that the games of its own table can tell of."""
        company = Table.as_given(self.table, AS_GIVEN).company
        return [g for g in self.goals if company in g.at and g.reading is not Reading.LONE]

    def strong(self, table: Scenario) -> dict[str, Scenario]:
        """Seat each training at a table. Hands and handicaps are kept."""
        trainings = self.recipe.learned.items()
        return {name: all_seated(table, name, Policy(weights=own)) for name, own in trainings}

    def trial(self, label: str, table: Scenario) -> dict[str, Scenario]:
        """Name the stored tables of one set of rules: its own players', and the others'."""
        lone = (Seat(policy=CAREFUL), *[Seat(policy=CARELESS)] * (table.players - 1))
        skill = table.model_copy(update={"seats": lone, "rotate": True})
        others = self.strong(table) | {SKILL: skill}
        return {label: table} | {f"{label}, {name}": each for name, each in others.items()}

    def tables(self, label: str) -> list[Table]:
        """Group those scenarios as a scorecard judges them."""
        own = Table.as_given(self.table, label).model_copy(update={"lone": f"{label}, {SKILL}"})
        names = tuple(f"{label}, {name}" for name in self.recipe.learned)
        strong = own.model_copy(update={"play": Play.STRONG, "scenarios": names, "lone": None})
        return [own, strong] if names else [own]

    def indices(self, table: Scenario, *, is_own: bool) -> int:
        games = FIRST_LOOK if self.recipe.is_auto else self.recipe.games
        return max(1, games // (1 if is_own else _OTHERS_SHARE) // table.rotations)

    def ceiling(self, indices: int) -> int:
        return (indices << LOOKS - 1) * self.recipe.is_auto


def can_be_learned(table: Scenario) -> bool:
    """Whether the players would still differ, if they do, with one policy for all."""
    return not table.is_mixed or len({(seat.hands, seat.handicap) for seat in table.seats}) > 1
