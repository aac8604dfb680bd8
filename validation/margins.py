"""True margins, from the patches and hulls that shapely finds."""

import numpy as np
from shapely import GeometryCollection, Point

from validation.bodies import Tower, bodies_of, contacts_of


def true_margins(tower: Tower) -> list[float | None]:
    """For each floor from the bottom: negative outside the hull, and None with no support."""
    bodies = bodies_of(tower)
    contacts = list(contacts_of(tower, bodies))
    centres = np.array([body.shape.centroid.coords[0] for body in bodies])
    margins: list[float | None] = []
    for floor in range(len(tower["floors"])):
        weights = [body.mass if body.level > floor else 0 for body in bodies]
        centre = Point(np.average(centres, axis=0, weights=weights))
        hull = GeometryCollection([c.patch for c in contacts if c.upper == floor]).convex_hull
        if hull.is_empty:
            margins.append(None)
        elif hull.contains(centre):
            margins.append(hull.boundary.distance(centre))
        else:
            margins.append(-hull.distance(centre))
    return margins


def has_partly_covered_pillar(tower: Tower) -> bool:
    bodies, floor_count = bodies_of(tower), len(tower["floors"])
    return any(
        pillar.shape.overlaps(bodies[pillar.level].shape)
        for pillar in bodies[floor_count:]
        if pillar.level < floor_count
    )
