"""Margins on true outlines: how far a load's centre of mass is inside what carries it."""

import math
from functools import lru_cache

from shapely import GeometryCollection, Point


@lru_cache(maxsize=1000)
def disc(x, y, radius):
    """Within 0.01 mm of a circle, up to a radius of 33 mm."""
    return Point(x, y).buffer(radius, quad_segs=32)


def footprint(pillar):
    return disc(pillar.x, pillar.y, pillar.radius)


def depth(point, shape):
    """Distance from a shape's edge: positive inside, negative outside."""
    if shape.area == 0:
        return -math.inf
    return shape.boundary.distance(point) * (1 if shape.covers(point) else -1)


def floor_margins(tower):
    return {
        level: depth(_load_on(tower, level), _support_hull(floor, tuple(tower.on_level(level - 1))))
        for level, floor in tower.floors.items()
    }


def stack_margins(tower):
    margins = {}
    for pillar in tower.pillars.values():
        if pillar.on is not None:
            load = [(each.x, each.y, each.mass) for each in (pillar, *tower.stacked_on(pillar))]
            contact = footprint(pillar) & footprint(tower.pillars[pillar.on])
            margins[pillar.id] = depth(_centre_of_mass(load), contact)
    return margins


def _load_on(tower, level):
    """The centre of mass of a floor and all that it carries."""
    floors = [_weight(floor) for above, floor in tower.floors.items() if above >= level]
    pillars = [
        (each.x, each.y, each.mass) for each in tower.pillars.values() if each.level >= level
    ]
    return _centre_of_mass(floors + pillars)


def _centre_of_mass(weights):
    total = sum(mass for _, _, mass in weights)
    return Point(
        sum(x * mass for x, _, mass in weights) / total,
        sum(y * mass for _, y, mass in weights) / total,
    )


@lru_cache(maxsize=100)
def _weight(floor):
    centre = floor.outline.centroid
    return centre.x, centre.y, floor.mass


@lru_cache(maxsize=100)
def _support_hull(floor, pillars):
    return GeometryCollection([_contact(floor, pillar) for pillar in pillars]).convex_hull


@lru_cache(maxsize=200)
def _contact(floor, pillar):
    return floor.outline & footprint(pillar)
