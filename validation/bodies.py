"""A tower as rigid bodies with true outlines, by shapely. Nothing here comes from the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

# A tower as in a tower file.
Tower = dict[str, list[dict[str, Any]]]

# The polygon falls short of a thick pillar's rim by under 0.0001 mm.
DISC_CORNERS = 1024


@dataclass(frozen=True)
class Body:
    shape: Polygon
    mass: float
    level: int  # a floor's own, or that of the floor which a pillar stands on


@dataclass(frozen=True)
class Contact:
    """Bodies are numbered floors first, then pillars. A `lower` of None is the base."""

    lower: int | None
    upper: int
    patch: BaseGeometry


def bodies_of(tower: Tower) -> list[Body]:
    floors = [
        Body(Polygon(floor["outline"]), floor["mass"], level)
        for level, floor in enumerate(tower["floors"], start=1)
    ]
    return floors + [Body(disc(each), each["mass"], each["level"]) for each in tower["pillars"]]


def disc(pillar: dict[str, Any], corners: int = DISC_CORNERS) -> Polygon:
    return Point(pillar["x"], pillar["y"]).buffer(pillar["radius"], quad_segs=corners // 4)


def contacts_of(tower: Tower, bodies: list[Body]) -> Iterator[Contact]:
    floor_count = len(tower["floors"])
    for body, pillar in enumerate(tower["pillars"], start=floor_count):
        level = pillar["level"]
        pairs = [(body, level)] if level < floor_count else []
        if pillar.get("on") is not None:
            pairs.append((floor_count + pillar["on"], body))
        elif level > 0:
            pairs.append((level - 1, body))
        else:
            yield Contact(None, body, bodies[body].shape)
        for lower, upper in pairs:
            patch = bodies[lower].shape.intersection(bodies[upper].shape)
            if not patch.is_empty:
                yield Contact(lower, upper, patch)
