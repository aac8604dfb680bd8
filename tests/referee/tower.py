"""Where the pieces are. A tower believes every event; judging them is done elsewhere."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

from shapely import Point, Polygon

FLOORS = ("blue", "green", "yellow", "orange", "red")
BLUE, GREEN, YELLOW, ORANGE, RED = range(1, 6)


@dataclass(frozen=True)
class Pillar:
    id: int
    colour: int
    owner: int | None
    points: int
    radius: float
    mass: float
    x: float
    y: float
    level: int = 0
    on: int | None = None

    @cached_property
    def centre(self):
        return Point(self.x, self.y)

    def gap_to(self, other):
        return math.hypot(self.x - other.x, self.y - other.y) - self.radius - other.radius


@dataclass(frozen=True, eq=False)
class Floor:
    outline: Polygon
    mass: float


@dataclass(frozen=True)
class Tower:
    rules: dict
    base_radius: float
    pillars: dict[int, Pillar]
    floors: dict[int, Floor] = field(default_factory=dict)
    locked: frozenset[int] = frozenset()
    last_floor: int = RED
    handicaps: tuple[dict, ...] = ()

    @classmethod
    def as_set_up(cls, game):
        pillars = {pillar["id"]: Pillar(**pillar) for pillar in game["pillars"]}
        house = {"last_floor": game["pieces"]["floors"], "handicaps": tuple(game["handicaps"])}
        return cls(game["rules"], game["base_radius"], pillars, **house)

    def enjoys(self, seat, privilege):
        return seat is not None and self.handicaps[seat - 1][privilege]

    def head_start(self, seat):
        return self.rules["seat_bonus"][seat - 1] + self.handicaps[seat - 1]["bonus"]

    def after(self, event):
        match event["kind"]:
            case "move":
                place = {key: event[key] for key in ("level", "x", "y", "on")}
                moved = replace(self.pillars[event["pillar"]], **place)
                return replace(self, pillars=self.pillars | {moved.id: moved})
            case "abort":
                return replace(self, locked=self.locked | {event["pillar"]})
            case "remove":
                return self.without(self.pillars[event["pillar"]])
            case "floor":
                floor = Floor(Polygon(event["outline"]), event["mass"])
                locked = self.locked if self.rules["abort_lock"] == "for-good" else frozenset()
                return replace(self, floors=self.floors | {event["level"]: floor}, locked=locked)
        return self

    def without(self, pillar):
        others = {key: other for key, other in self.pillars.items() if key != pillar.id}
        return replace(self, pillars=others)

    @property
    def top(self):
        return len(self.floors)

    def on_level(self, level):
        return [pillar for pillar in self.pillars.values() if pillar.level == level]

    def owned_by(self, seat):
        return [pillar for pillar in self.pillars.values() if pillar.owner == seat]

    def score(self, seat):
        own = (self.worth(pillar) for pillar in self.on_level(self.top) if pillar.owner == seat)
        return sum(own, self.head_start(seat))

    def worth(self, pillar):
        return pillar.points + self.handicaps[pillar.owner - 1]["pillar_bonus"]

    def height(self, pillar):
        """How many pillars are under this one in its stack."""
        return 0 if pillar.on is None else 1 + self.height(self.pillars[pillar.on])

    def stacked_on(self, pillar):
        """The pillars above this one in its stack, from the bottom up."""
        for other in self.pillars.values():
            if other.on == pillar.id:
                return [other, *self.stacked_on(other)]
        return []

    def supports(self, level):
        """The pillars that count for a floor: those with their centre under it."""
        outline = self.floors[level].outline
        return [pillar for pillar in self.on_level(level - 1) if outline.covers(pillar.centre)]

    def supports_needed(self, level):
        return (
            self.rules["upper_supports"] if level in (self.last_floor - 1, self.last_floor) else 3
        )

    def is_needed_as_support(self, pillar):
        if self.rules["support_rule"] != "always":
            return False
        supports = self.supports(pillar.level + 1)
        return pillar in supports and len(supports) - 1 < self.supports_needed(pillar.level + 1)

    def is_takeable(self, pillar):
        return (
            pillar.level < self.top
            and pillar.id not in self.locked
            and not self.is_needed_as_support(pillar)
        )

    def is_last_on_its_level(self, pillar):
        return sum(other.colour == pillar.colour for other in self.on_level(pillar.level)) == 1
