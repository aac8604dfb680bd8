"""What is searched for, and the tables at which a set of rules is tried.

A search is for one table, or *whole*: for every table of the scorecard. Either way it changes one
scenario for each number of players, which in a whole search is the family's table.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pydantic import Field, ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.experiments.scorecards import aims_of, goals_of, rulebooks_of, tables_in
from paletti_sim.judge.goals import Aims, Goal
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.learned import all_seated
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import FIRST_LOOK, LOOKS, first_look
from paletti_sim.scorecard.tables import CAREFUL, CARELESS, Entry, Play, Table, beside
from paletti_sim.store.manifest import Manifest

# Raise it whenever the same settings would search differently, so that no folder mixes the two.
METHOD_VERSION = 2
AS_GIVEN, SKILL = "the given rules", "skill"
# Each of the other tables has this share of the games of the given players' own.
_OTHERS_SHARE = 3
# A rulebook: the scenario to be changed, by its number of players.
Book = Mapping[int, Scenario]


class Recipe(Section):
    method: int
    games: int
    keys: tuple[str, ...]
    most_changes: int
    margin_percent: float
    learned: dict[str, str]  # each training's weights; none if it would make the players alike
    is_auto: bool = False  # whether its stored tables stop when the answer is known
    goals: list[str] = Field(default=[])  # as they were typed
    ignore: list[str] = Field(default=[])

    def strong(self, table: Scenario) -> dict[str, Scenario]:
        """Seat each training at a table. Hands and handicaps are kept."""
        trainings = self.learned.items()
        return {name: all_seated(table, name, Policy(weights=own)) for name, own in trainings}

    def trial(self, label: str, table: Scenario) -> dict[str, Scenario]:
        """Name the stored tables of a search for one: its own players', and the others'."""
        lone = (Seat(policy=CAREFUL), *[Seat(policy=CARELESS)] * (table.players - 1))
        skill = table.model_copy(update={"seats": lone, "rotate": True})
        others = self.strong(table) | {SKILL: skill}
        return {label: table} | {f"{label}, {name}": each for name, each in others.items()}

    def tables(self, label: str, table: Scenario) -> list[Table]:
        """Group those scenarios as a scorecard judges them."""
        own = Table.as_given(table, label).model_copy(update={"lone": f"{label}, {SKILL}"})
        names = tuple(f"{label}, {name}" for name in self.learned)
        strong = own.model_copy(update={"play": Play.STRONG, "scenarios": names, "lone": None})
        return [own, strong] if names else [own]

    def indices(self, table: Scenario, *, is_own: bool) -> int:
        games = FIRST_LOOK if self.is_auto else self.games
        return max(1, games // (1 if is_own else _OTHERS_SHARE) // table.rotations)

    def ceiling(self, indices: int) -> int:
        return (indices << LOOKS - 1) * self.is_auto


class Stage(NamedTuple):
    """A finalist's scenario, with the games that it starts with and the most that it may get."""

    scenario: Scenario
    games: int
    ceiling: int


@dataclass(frozen=True)
class Search:
    """`given` names the scenario to change at each count, and `printed` its baseline."""

    recipe: Recipe
    aims: Aims
    goals: list[Goal]
    planned: dict[str, Scenario]
    given: dict[int, str]
    printed: dict[int, str]
    entries: list[Entry]  # of the given rules
    ceilings: dict[str, int]
    is_whole: bool

    @classmethod
    def read(cls, question: Question, manifest: Manifest) -> "Search":
        planned, aims, is_whole = manifest.planned, aims_of(question), bool(tables_in(question))
        try:
            recipe = Recipe.model_validate(manifest.recipe)
            if is_whole:
                ((sides, entries),) = rulebooks_of(question, planned).values()
            else:
                sides = [(AS_GIVEN,)]
                entries = list(map(Entry, recipe.tables(AS_GIVEN, planned[AS_GIVEN])))
        except (ValidationError, KeyError, ValueError):
            raise damaged_plan() from None
        printed, given = ({planned[s[at]].players: s[at] for s in sides} for at in (0, -1))
        goals, ceilings = goals_of(aims, manifest), manifest.ceilings
        return cls(recipe, aims, goals, planned, given, printed, entries, ceilings, is_whole)

    @property
    def book(self) -> Book:
        return {players: self.planned[name] for players, name in self.given.items()}

    @property
    def table(self) -> Scenario:
        """The one table, or else the largest."""
        return self.book[max(self.given)]

    @property
    def margin(self) -> float:
        return self.recipe.margin_percent / 100 / self.table.players

    @property
    def seeks_gap(self) -> bool:
        """Whether it evens out one table's shares, of seats or of unlike players."""
        goal = "players" if self.table.is_mixed else "seats"
        return not self.is_whole and goal not in self.aims.ignored

    def is_sought(self, goal: Goal) -> bool:
        """Any other goal counts only if it is harmed."""
        return self.is_whole or goal in self.aims.own

    def companies(self, table: Scenario) -> list[Scenario]:
        """Give the tables at which a candidate races: in a whole search, the adults' too."""
        adults = {"seats": (Seat(),) * table.players, "rotate": False, "handicaps": HANDICAPS}
        return [table.model_copy(update=adults), table] if self.is_whole else [table]

    def seat(self, label: str, book: Book, stages: dict[str, Stage]) -> list[Entry]:
        """Give a finalist's tables, and add to `stages` those that nobody has yet."""
        if not self.is_whole:
            (table,), recipe = book.values(), self.recipe
            for name, each in recipe.trial(label, table).items():
                games = recipe.indices(each, is_own=name == label)
                stages[name] = Stage(each, games, recipe.ceiling(games))
            sides = (recipe.tables(label, table), (entry.table for entry in self.entries))
            return list(map(Entry, *sides))

        def enrol(players: int, scenario: Scenario, table: str) -> str:
            known = self.planned | {name: each.scenario for name, each in stages.items()}
            name = f"{label}, players={players}, {table}"
            if (name := next((n for n in known if known[n] == scenario), name)) not in known:
                stages[name] = Stage(scenario, 0, 0)
            return name

        printed = [entry.printed or entry.table for entry in self.entries]
        own = [
            table
            for players, each in book.items()
            for table in beside(
                self.planned[self.printed[players]], each, *[partial(enrol, players)] * 2
            )
        ]
        for seated, usual in zip(own, printed, strict=True):
            for name, twin in zip(seated.names, usual.names, strict=True):
                if name in stages:
                    scenario, ceiling = stages[name].scenario, self.ceilings[twin]
                    first = first_look(seated.games_an_index(name, scenario), ceiling)
                    stages[name] = Stage(scenario, first, ceiling)
        return list(map(Entry, own, printed))


def can_be_learned(table: Scenario) -> bool:
    """Whether the players would still differ, if they do, with one policy for all."""
    return not table.is_mixed or len({(seat.hands, seat.handicap) for seat in table.seats}) > 1
