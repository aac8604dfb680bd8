"""A scorecard: a rulebook's cells, and the advice that follows from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Self

from paletti_sim.judge.goals import Aims
from paletti_sim.judge.status import Status
from paletti_sim.judge.worlds import FEWEST_GAMES
from paletti_sim.questions.dividers import Divider, dividers_of
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import Rules
from paletti_sim.scenario.world_recipe import Worlds
from paletti_sim.scenario.worlds import without_idle_factors
from paletti_sim.scorecard.advice import Confidence, Judgement, Recommendation, verdict_on
from paletti_sim.scorecard.cells import Cell, Effect


class Doubt(StrEnum):
    """Why there is no advice yet."""

    UNPLAYED = "unplayed"
    UNFIRED = "unfired"
    FEW_TABLES = "few_tables"
    NO_WORLDS = "no_worlds"
    FEW_GAMES = "few_games"


@dataclass(frozen=True, eq=False)
class Scorecard:
    """It `is_whole` if its cells are of all the rulebook's tables, and not only of those asked.

    `sides` has a scenario of the rulebook, and before it one of the rules that it is set beside.
    `unfired` names the custom rules that it changes, and that neither fired nor deterred.
    """

    label: str
    sides: tuple[Scenario, ...]
    cells: Sequence[Cell]
    is_whole: bool
    is_played: bool
    is_same_game: bool = False
    pairs: Sequence[tuple[Scenario, Scenario]] = ()  # `sides`, at each careful table
    unfired: tuple[str, ...] = ()
    is_unfired: bool = False  # whether it changes nothing but those
    aims: Aims = field(default_factory=Aims)
    worlds: Worlds | None = None  # those of its tables

    @property
    def has_printed_rules(self) -> bool:
        """Whether its baseline is the game as we play it by default."""
        return self.sides[0].rules == Rules()

    @property
    def is_change(self) -> bool:
        return len(self.sides) > 1

    @property
    def score(self) -> float:
        """Lower is better. It is known only across worlds."""
        return sum(cell.own.score for cell in self.cells)

    def about(self, *goals: str) -> Self:
        return replace(self, cells=[cell for cell in self.cells if cell.goal.name in goals])

    def shown(self, effect: Effect) -> list[Cell]:
        """List the cells that it mends, or harms, from the one that matters most."""
        cells = (cell for cell in self.cells if cell.effect is effect)
        return sorted(cells, key=lambda cell: (not cell.is_grave, -cell.size))

    def with_status(self, status: Status) -> list[Cell]:
        """List cells from the furthest beyond their bound, or the nearest to it."""
        cells = (cell for cell in self.cells if cell.own.status is status)
        return sorted(cells, key=lambda cell: -cell.own.excess)

    @cached_property
    def best_guess(self) -> Judgement | None:
        """The verdict on the games so far, however few."""
        is_judged = self.is_change and self.is_whole and not self.is_unfired
        return verdict_on(self.cells, self.worlds.count) if is_judged and self.worlds else None

    @property
    def verdict(self) -> Judgement | None:
        """None for the printed rules, and while there is a doubt."""
        return None if self.doubt else self.best_guess

    @property
    def advice(self) -> Recommendation | None:
        return self.verdict.advice if self.verdict else None

    @property
    def is_worth_printing(self) -> bool:
        return bool(self.verdict and self.verdict.worth_printing)

    @property
    def doubt(self) -> Doubt | None:
        if not self.is_played:
            return Doubt.UNPLAYED
        if self.is_unfired:
            return Doubt.UNFIRED
        if not self.is_whole:
            return Doubt.FEW_TABLES
        if not self.worlds:
            return Doubt.NO_WORLDS
        is_grave = any(cell.is_grave for cell in self.cells)
        if any(c.own.games < (self.worlds.count if is_grave else FEWEST_GAMES) for c in self.cells):
            return Doubt.FEW_GAMES
        is_vague = any(cell.own.wants_games for cell in self.with_status(Status.OPEN))
        is_guess = self.best_guess.is_guess if self.best_guess else is_vague
        return Doubt.FEW_GAMES if is_guess else None

    @property
    def confidence(self) -> Confidence:
        if self.doubt:
            return Confidence.OPEN
        return Confidence.DEPENDS if self.verdict and not self.verdict.is_firm else Confidence.FIRM

    @cached_property
    def dividers(self) -> list[Divider]:
        """What sets apart the worlds where the advice is wrong. An effect is for the advice."""
        if not (self.verdict and self.worlds):
            return []
        leaning, gains = self.verdict.worth_printing, self.verdict.gains
        support = -abs(gains) if leaning is None else gains if leaning else -gains
        worlds = without_idle_factors(self.worlds, chain(self.sides, *self.pairs))
        return dividers_of(worlds, self.verdict.rightness) or dividers_of(worlds, support)

    def unsettled(self) -> Iterator[tuple[str, ...]]:
        """Name the scenarios that need more games together: for a status, or for the advice."""
        for cell in self.cells:
            yield from [cell.own.names] * cell.own.wants_games
            # The baseline needs a status, but its share of the worlds decides nothing.
            if cell.printed and cell.printed.wants_games and cell.printed.status is Status.OPEN:
                yield cell.printed.names
        yield from (cell.names for cell in (self.best_guess.doubts if self.best_guess else ()))


def ranked(cards: Sequence[Scorecard]) -> list[Scorecard]:
    """Put first what is worth printing, and last what is not. Within each, the score decides."""

    def rank(card: Scorecard) -> tuple[int, bool, float]:
        if not (verdict := card.verdict):
            mends, harms = (len(card.shown(effect)) for effect in (Effect.MENDS, Effect.HARMS))
            return 2, card.is_unfired, harms - mends
        place = {True: 0, None: 1, False: 3}[verdict.worth_printing]
        return place, any(cell.is_grave for cell in card.cells), -float(verdict.gains.mean())

    return sorted(cards, key=rank)
