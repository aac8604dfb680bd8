"""The position on the table, carried forward from one logged event to the next."""

from dataclasses import dataclass, replace
from typing import Self

from paletti_sim.replays.stored import Document, StoredGame
from paletti_sim.scenario.rules import AbortLock


@dataclass(frozen=True)
class Spot:
    """Where a pillar stands; `on` is the pillar under it."""

    level: int
    x: float
    y: float
    on: int | None = None


@dataclass(frozen=True)
class Position:
    game: StoredGame
    spots: dict[int, Spot]
    floors: tuple[Document, ...] = ()
    locked: frozenset[int] = frozenset()
    holder: int | None = None
    previous_holder: int | None = None
    builds: tuple[tuple[int, int], ...] = ()  # each one's seat and points

    @classmethod
    def before_blue(cls, game: StoredGame) -> Self:
        return cls(game, {p["id"]: Spot(0, p["x"], p["y"]) for p in game.pillars})

    @property
    def top(self) -> int:
        return len(self.floors)

    def score(self, seat: int) -> int:
        on_top = (self.game.pillars[i] for i, spot in self.spots.items() if spot.level == self.top)
        points = sum(pillar["points"] for pillar in on_top if pillar["owner"] == seat)
        return int(points) + self.game.handicap_of(seat).bonus

    def total(self, seat: int) -> int:
        """Add up the points of all a seat's builds, and its bonus once."""
        points = sum(points for builder, points in self.builds if builder == seat)
        return points + self.game.handicap_of(seat).bonus

    def tier(self, pillar: int) -> int:
        """How many pillars are stacked under this one."""
        on = self.spots[pillar].on
        return 0 if on is None else 1 + self.tier(on)

    def without(self, pillar: int) -> Self:
        return replace(self, spots={i: spot for i, spot in self.spots.items() if i != pillar})

    def after(self, event: Document) -> Self:
        """A collapse leaves the tower as it was at that moment, with any pillar in hand."""
        match event["kind"]:
            case "move":
                spot = Spot(event["level"], event["x"], event["y"], event["on"])
                pillar, builds = self.game.pillars[event["pillar"]], self.builds
                if pillar["owner"] == event["seat"]:
                    builds += ((event["seat"], pillar["points"]),)
                return replace(self, spots=self.spots | {event["pillar"]: spot}, builds=builds)
            case "abort":
                return replace(self, locked=self.locked | {event["pillar"]})
            case "remove" | "collapse":
                return self.without(event["pillar"])
            case "floor":
                lasts = self.game.scenario.rules.abort_lock == AbortLock.FOR_GOOD
                locked = self.locked if lasts else frozenset()
                return replace(self, floors=(*self.floors, event), locked=locked)
            case "marker":
                return replace(self, holder=event["seat"], previous_holder=self.holder)
        return self
