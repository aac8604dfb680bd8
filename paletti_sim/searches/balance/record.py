"""What a search for rules has found, as its folder keeps it."""

from pydantic import Field

from paletti_sim.judge.status import Status
from paletti_sim.scenario.fields import Section
from paletti_sim.scorecard.tables import Table
from paletti_sim.searches.balance.changes import Changes, Edits
from paletti_sim.searches.findings import SearchRecord

FILE, FILE_ENTRY = "balanced.toml", "balanced-files"


class Ran(Section):
    """A candidate at one number of players, with its score in the last heat that it played."""

    players: int
    changes: Changes
    heats: int
    score: float | None = None


class Finalist(Section):
    label: str
    edits: Edits
    tables: list[Table] = Field(default=[])  # once they are played


class Price(Section):
    """The fewest goals to give up for one that a rulebook misses. None if nothing met it."""

    rulebook: str
    players: int
    goal: str
    rivals: list[str] | None


class RaceRecord(SearchRecord):
    """Once it is finished, the finalists are in order, and the first is the best if `is_changed`.

    Otherwise the given rules are. `status` is whether the best meet all that is sought.
    """

    helped: int  # the player who gets any help, from 0
    runners: list[Ran] = Field(default=[])
    finalists: list[Finalist] = Field(default=[])
    prices: list[Price] = Field(default=[])
    is_changed: bool = False
    status: Status = Status.OPEN

    @property
    def outcome(self) -> str:
        """The documented word."""
        if not self.is_finished:
            return "unfinished"
        if self.is_changed:
            return self.status.word("fair", "narrower", "undecided")
        return self.status.word("already fair", "nothing works", "undecided")
