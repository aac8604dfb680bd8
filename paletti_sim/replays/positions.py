"""The position on the table, carried forward from one logged event to the next."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import shapely

from paletti_sim.replays.stakes import marker_matters
from paletti_sim.replays.stored import Document, StoredGame
from paletti_sim.scenario.rules import (
    USUAL_SUPPORTS,
    AbortLock,
    FirstHolderTopples,
    SupportRule,
    WinRule,
)


@dataclass(frozen=True)
class Spot:
    """Where a pillar stands; `on` is the pillar under it."""

    level: int
    x: float
    y: float
    on: int | None = None


@dataclass(frozen=True)
class Position:
    """The tower, the scores and the standings: for the words, the page and the events alike."""

    game: StoredGame
    spots: dict[int, Spot]
    starts: dict[int, int]  # by seat, the score at which a new floor starts
    scores: dict[int, int]
    totals: dict[int, int]  # of the whole game, in the order in which they were reached
    floors: tuple[Document, ...] = ()
    locked: frozenset[int] = frozenset()
    holder: int | None = None
    previous_holder: int | None = None
    builders: tuple[int, ...] = ()  # the seats that have built, the latest first

    @classmethod
    def before_blue(cls, game: StoredGame) -> Self:
        bonus = {seat: game.handicap_of(seat).bonus for seat in range(1, game.scenario.players + 1)}
        spots = {p["id"]: Spot(0, p["x"], p["y"]) for p in game.pillars}
        return cls(game, spots, bonus, bonus, bonus)

    @property
    def top(self) -> int:
        return len(self.floors)

    @property
    def totals_count(self) -> bool:
        rules = self.game.scenario.rules
        if rules.win_rule is WinRule.MARKER:
            return rules.first_holder_topples is FirstHolderTopples.RUNNER_UP
        return rules.win_rule is WinRule.MOST_POINTS

    @property
    def shows_totals(self) -> bool:
        """Once the marker has changed hands, it names a winner whatever happens."""
        by_marker = self.game.scenario.rules.win_rule is WinRule.MARKER and self.previous_holder
        return self.totals_count and not by_marker

    @property
    def deciding_scores(self) -> dict[int, int]:
        """The scores on the top floor, or else the totals, or none if points decide nothing."""
        if marker_matters(self.game.scenario):
            return self.scores
        return dict(sorted(self.totals.items())) if self.totals_count else {}

    @property
    def by_total(self) -> list[int]:
        """The builders, from the highest total down. Of equals, the first to reach it is ahead."""
        return sorted((s for s in self.totals if s in self.builders), key=lambda s: -self.totals[s])

    @property
    def leader(self) -> int | None:
        """Who would win if the game were blocked now."""
        rule = self.game.scenario.rules.win_rule
        if rule is WinRule.MARKER and (self.holder or not self.totals_count):
            return self.holder
        return next(iter(self.builders if rule is WinRule.LAST_BUILDER else self.by_total), None)

    @cached_property
    def needed_by_floors(self) -> set[int]:
        """The pillars that the support rule forbids anybody to pull."""
        scenario, needed = self.game.scenario, set()
        for level in range(self.top * (scenario.rules.support_rule is SupportRule.ALWAYS)):
            is_upper, under = level + 2 >= scenario.pieces.floors, self.under_floor(level)
            if len(under) <= (scenario.rules.upper_supports if is_upper else USUAL_SUPPORTS):
                needed.update(under)
        return needed

    def under_floor(self, level: int) -> list[int]:
        """The pillars on a level that have their centre under the next floor."""
        floor = shapely.Polygon(self.floors[level]["outline"])
        here = {pillar: spot for pillar, spot in self.spots.items() if spot.level == level}
        return [each for each, spot in here.items() if shapely.intersects_xy(floor, spot.x, spot.y)]

    def tier(self, pillar: int) -> int:
        """How many pillars are stacked under this one."""
        on = self.spots[pillar].on
        return 0 if on is None else 1 + self.tier(on)

    def without(self, pillar: int) -> Self:
        return replace(self, spots={i: spot for i, spot in self.spots.items() if i != pillar})

    def after(self, event: Document) -> Self:
        """A collapse leaves the tower as it was at that moment, with any pillar in hand."""
        seat = event["seat"]
        match event["kind"]:
            case "move":
                spot = Spot(event["level"], event["x"], event["y"], event["on"])
                moved = replace(self, spots=self.spots | {event["pillar"]: spot})
                pillar = self.game.pillars[event["pillar"]]
                if pillar["owner"] != seat:
                    return moved
                builders = (seat, *(each for each in self.builders if each != seat))
                points = pillar["points"] + self.game.handicap_of(seat).pillar_bonus
                return replace(moved._scoring(seat, points), builders=builders)
            case "rule" if event["amount"]:
                lasting = event["amount"] * (event["then"] == "lasting-points")
                starts = self.starts | {seat: self.starts[seat] + lasting}
                return replace(self._scoring(seat, event["amount"]), starts=starts)
            case "abort":
                return replace(self, locked=self.locked | {event["pillar"]})
            case "remove" | "collapse":
                return self.without(event["pillar"])
            case "floor":
                lasts = self.game.scenario.rules.abort_lock == AbortLock.FOR_GOOD
                locked = self.locked if lasts else frozenset()
                return replace(
                    self, floors=(*self.floors, event), locked=locked, scores=self.starts
                )
            case "marker":
                return replace(self, holder=seat, previous_holder=self.holder)
        return self

    def _scoring(self, seat: int, points: int) -> Self:
        others = {each: total for each, total in self.totals.items() if each != seat}
        scores = self.scores | {seat: self.scores[seat] + points}
        return replace(self, scores=scores, totals=others | {seat: self.totals[seat] + points})
