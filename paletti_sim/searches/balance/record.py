"""What a race found, as its folder keeps it, and the same from the folders of earlier releases."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from pydantic import Field

from paletti_sim.judge.goals import PlayerGroup
from paletti_sim.runner.run import Run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.including import read_layers
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.tables import Entry, Table
from paletti_sim.searches.balance.changes import (
    HANDICAP_KEYS,
    Changes,
    changes_between,
    single_changes,
)
from paletti_sim.searches.balance.tables import FINALIST, Search
from paletti_sim.store.output_files import find_unchanged_file

FILE, FILE_ENTRY = "balanced.toml", "balanced-files"
# The changes in force at each number of players.
Edits = dict[int, Changes]


class Ran(Section):
    """A candidate at one number of players, with its score in the last heat that it played."""

    players: int
    changes: Changes
    heats: int
    score: float | None = None


class Price(Section):
    """The fewest goals to give up for one that a rulebook misses. None if nothing met it."""

    rulebook: str
    players: int
    goal: str
    rivals: list[str] | None


class Record(Section):
    helped: int  # the player who gets any handicap, from 0
    runners: list[Ran] = Field(default=[])
    finalists: dict[str, Edits] = Field(default={})
    prices: list[Price] = Field(default=[])


class EarlierSearch:
    """Releases 0.2 and 0.3 kept no record, so it is pieced together from what they did keep."""

    def __init__(self, search: Search, run: Run, helped: int) -> None:
        self._search, self._run = search, run
        self.outcome, self.chosen = self._handed_over()
        finalists = dict(self._finalists())
        if any(self.chosen.values()) and self.chosen not in finalists.values():
            finalists["the chosen finalist"] = self.chosen
        self.record = Record(helped=helped, runners=self._runners(helped), finalists=finalists)

    def entries(self, label: str, edits: Edits) -> list[Entry]:
        """Find a finalist's stored tables. It shared those that another had played already."""
        search, stored = self._search, self._run.manifest.scenarios
        if not search.is_whole:
            return search.seat(label, search.book, {})

        def twin(name: str, table: Table) -> str:
            is_family, given = table.company is PlayerGroup.FAMILY, stored[name]
            felt = tuple(c for c in edits[table.players] if is_family or c.key not in HANDICAP_KEYS)
            alike = (n for n, each in stored.items() if _seating(each) == _seating(given))
            return next((n for n in alike if changes_between(given, stored[n]) == felt), name)

        def own(table: Table) -> Table:
            names = {"scenario": table.scenario, "lone": table.lone}
            return table.model_copy(update={k: n and twin(n, table) for k, n in names.items()})

        return [Entry(own(entry.table), entry.printed or entry.table) for entry in search.entries]

    def _handed_over(self) -> tuple[str | None, Edits]:
        """Read the outcome and the chosen changes from the file, unless it has been edited."""
        search, edits = self._search, Edits()
        if not (path := find_unchanged_file(self._run.stored.ledger, FILE_ENTRY, FILE)):
            return None, {}
        with suppress(BadInputError):
            for players, given in search.book.items():
                table = build_scenario(*read_layers(path), {"players": players})
                if search.is_whole:
                    tables, played = search.raced_at(table)
                    (table,) = played[next(each for each in tables if each.has_child).scenario]
                edits[players] = changes_between(given, table)
            if said := re.search(r"^# Outcome: (.+)\.$", path.read_text("utf-8"), re.MULTILINE):
                return said[1], edits
        return None, {}

    def _finalists(self) -> Iterator[tuple[str, Edits]]:
        """Where a finalist has no table of its own, it kept the given rules or shared an earlier
        one's. If it may have done either, it is left out.
        """
        search, stored, taken = self._search, self._run.manifest.scenarios, set[int]()
        for label in (f"{FINALIST} {place}" for place in (1, 2, 3)):
            names = {n: f"{label}, players={n}, family" for n in search.book}
            names = names if search.is_whole else dict.fromkeys(names, label)
            own: Mapping[int, Scenario] = {n: stored[s] for n, s in names.items() if s in stored}
            if own and taken <= own.keys():
                book = search.book.items()
                yield label, {n: changes_between(each, own.get(n, each)) for n, each in book}
            taken |= own.keys()

    def _runners(self, helped: int) -> list[Ran]:
        """A heat's entry is named by a hash of its changes, so look for all that may have run."""
        search, held, found = self._search, set(self._run.stored.ledger.names()), list[Ran]()
        for size in range(search.recipe.most_changes):
            shorter = {repr(r.changes): r.changes for r in found if len(r.changes) == size}
            for players, table in search.book.items():
                singles = list(single_changes(table, search.recipe.keys, table.seats[helped]))
                starts, base = shorter.values() or [()], [search.names[players]]
                longer = (
                    sorted((*s, c), key=lambda each: each.key) for s in starts for c in singles
                )
                for changes in {repr(each): tuple(each) for each in longer}.values():
                    steps = {self._run.step_name("race", base, n, changes) for n in range(3)}
                    if heats := len(steps & held):
                        found.append(Ran(players=players, changes=changes, heats=heats))
        return sorted(found, key=lambda each: (each.players, -each.heats))


def _seating(table: Scenario) -> list[tuple[str, str]]:
    return [(seat.policy, seat.hands) for seat in table.seats]
