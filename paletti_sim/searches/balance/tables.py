"""What is searched for, and the tables at which a set of rules is tried.

A search is for one table, or *whole*: for every table of the scorecard, in its worlds. Either way
it changes one scenario for each number of players, which in a whole search is the family's table.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pydantic import Field, ValidationError

from paletti_sim.design.lone_player import CAREFUL, CARELESS
from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.judge.goals import Aims, Goal
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.learned import all_seated
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import FIRST_LOOK, LOOKS, looks_of
from paletti_sim.scorecard.asked import aims_of, goals_of, rulebooks_of, tables_in
from paletti_sim.scorecard.tables import Entry, Play, Table, beside, tables_of
from paletti_sim.searches.balance.changes import Edits, changed
from paletti_sim.store.manifest import Manifest

# Raise it whenever the same settings would search differently, so that no folder mixes the two.
METHOD_VERSION = 3
AS_GIVEN, FINALIST, SKILL = "the given rules", "finalist", "skill"
# Each of the other tables has this share of the games of the given players' own.
_OTHERS_SHARE = 3
# A rulebook: the scenario to be changed, by its number of players.
Book = Mapping[int, Scenario]


class RaceRecipe(Section):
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
        """Give those scenarios as a scorecard judges them, with a table for each training."""
        own = Table.as_given(table, label)
        strong = ({"play": Play.STRONG, "scenario": f"{label}, {name}"} for name in self.learned)
        return [own.model_copy(update=each) for each in ({"lone": f"{label}, {SKILL}"}, *strong)]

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
class BalanceSpec:
    """`book` has the scenario to change at each count, and `printed` its baseline."""

    recipe: RaceRecipe
    aims: Aims
    goals: list[Goal]
    planned: dict[str, Scenario]
    names: dict[int, str]  # of the book's scenarios
    printed: Book
    entries: list[Entry]  # of the given rules
    is_whole: bool

    @classmethod
    def read(cls, question: Question, manifest: Manifest) -> "BalanceSpec":
        planned, aims, is_whole = manifest.planned, aims_of(question), bool(tables_in(question))
        try:
            recipe = RaceRecipe.model_validate(manifest.recipe)
            if is_whole:
                ((sides, entries),) = rulebooks_of(question, planned).values()
            else:
                sides = [(AS_GIVEN,)]
                entries = list(map(Entry, recipe.tables(AS_GIVEN, planned[AS_GIVEN])))
        except (ValidationError, KeyError, ValueError):
            raise damaged_plan() from None
        names = {planned[each[-1]].players: each[-1] for each in sides}
        printed = {planned[each[0]].players: planned[each[0]] for each in sides}
        goals = goals_of(aims, manifest)
        return cls(recipe, aims, goals, planned, names, printed, entries, is_whole)

    @property
    def book(self) -> Book:
        return {players: self.planned[name] for players, name in self.names.items()}

    @property
    def table(self) -> Scenario:
        """The one table, or else the largest."""
        return self.book[max(self.names)]

    @property
    def margin(self) -> float:
        return self.recipe.margin_percent / 100 / self.table.players

    @property
    def evens_out(self) -> str:
        """Name the goal that makes one table fair."""
        return "players" if self.table.is_mixed else "seats"

    def is_sought(self, goal: Goal) -> bool:
        """Any other goal counts only if it is harmed."""
        return self.is_whole or goal.name == self.evens_out or goal in self.aims.own

    def edited(self, edits: Edits, helped: int) -> Book:
        """Make some changes to the given rules, with any handicap for the player `helped`."""
        book = {}
        for players, changes in edits.items():
            given = self.book.get(players)
            if not (table := given and changed(given, changes, given.seats[helped])):
                raise damaged_plan()
            book[players] = table
        return book

    def beside_printed(self, tables: Sequence[Table]) -> list[Entry]:
        return list(map(Entry, tables, (each.printed or each.table for each in self.entries)))

    def raced_at(self, table: Scenario) -> tuple[list[Table], dict[str, list[Scenario]]]:
        """Give the tables at which a candidate races, and what plays under each of their names.

        The skill of a lone player is left to the finalists, and trainings share one table's games.
        """
        played: dict[str, list[Scenario]] = {}

        def enrol(scenario: Scenario, name: str) -> str:
            played[name] = [scenario]
            return name

        if self.is_whole:
            tables = list(tables_of(table, enrol))
        else:
            tables = self.recipe.tables(enrol(table, AS_GIVEN), table)[:2]
            played |= {each.scenario: [*self.recipe.strong(table).values()] for each in tables[1:]}
        return [each.model_copy(update={"lone": None}) for each in tables], played

    def seat(self, label: str, book: Book, stages: dict[str, Stage]) -> list[Table]:
        """Give a finalist's tables, and add to `stages` those that nobody has yet."""
        recipe = self.recipe
        if not self.is_whole:
            (table,) = book.values()
            for name, each in recipe.trial(label, table).items():
                games = recipe.indices(each, is_own=name == label)
                stages[name] = Stage(each, games, recipe.ceiling(games))
            return recipe.tables(label, table)

        def enrol(players: int, scenario: Scenario, table: str) -> str:
            known = self.planned | {name: each.scenario for name, each in stages.items()}
            name = f"{label}, players={players}, {table}"
            if (name := next((n for n in known if known[n] == scenario), name)) not in known:
                most = None if recipe.is_auto else recipe.games
                stages[name] = Stage(scenario, *looks_of(scenario, scenario.rotations, most))
            return name

        own = (beside(self.printed[n], each, *[partial(enrol, n)] * 2) for n, each in book.items())
        return [table for tables in own for table in tables]


def can_be_learned(table: Scenario) -> bool:
    """Whether the players would still differ, if they do, with one policy for all."""
    return not table.is_mixed or len({(seat.hands, seat.handicap) for seat in table.seats}) > 1
