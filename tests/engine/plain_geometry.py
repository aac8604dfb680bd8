"""Slow, obvious geometry to test the engine's against. A disc is (x, y, radius)."""

import math

import numpy as np
import shapely

ANGLES = np.linspace(0, 2 * math.pi, 1024, endpoint=False)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
# Covers the sides of that polygon, for radii up to 20 mm, and the rounding of lanes.
CLOSE_MM = 0.002


def rim(disc):
    return disc[:2] + disc[2] * CIRCLE


def hull_of(discs):
    if len(discs) == 0:
        return shapely.Polygon()
    return shapely.linestrings(np.concatenate([rim(disc) for disc in discs])).convex_hull


def depth(shape, x, y):
    """The distance from a shape's edge: positive inside it, negative outside."""
    if shape.is_empty:
        return -math.inf
    point = shapely.Point(x, y)
    return shape.boundary.distance(point) if shape.contains(point) else -shape.distance(point)


def inner_disc(outline, disc):
    """The disc that stands in for a pillar's contact patch, or None if it has none."""
    x, y, radius = disc
    inside = depth(outline, x, y)
    if abs(inside) >= radius:
        return disc if inside > 0 else None
    near = np.array(shapely.shortest_line(outline.boundary, shapely.Point(x, y)).coords[0])
    centre = near + ((x, y) - near) / inside * (radius + inside) / 2
    fitted = min(depth(outline, *centre), radius - math.dist(centre, (x, y)))
    return (*centre, fitted) if fitted > 0 else (*near, 0.0)


def scattered(random, number, radii=(5, 8, 11), reach=90):
    """Discs that do not overlap, as rows."""
    discs = []
    while len(discs) < number:
        disc = (*random.uniform(-reach, reach, 2), random.choice(radii))
        if all(math.dist(disc[:2], other[:2]) > disc[2] + other[2] for other in discs):
            discs.append(disc)
    return np.array(discs)
