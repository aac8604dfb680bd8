"""A floor's support hull as a polygon. Only for drawing: margins are the engine's own."""

from collections.abc import Iterable

import shapely

from paletti_sim.scenario.outlines import Points

# Corners that stray less than this from a straight line are left out.
TOLERANCE_MM = 0.1


def support_hull(outline: Points, supports: Iterable[tuple[float, float, float]]) -> Points:
    """Around the patches where pillars, given as (x, y, radius), lie under the outline."""
    floor = shapely.Polygon(outline)
    patches = [floor & shapely.Point(x, y).buffer(radius) for x, y, radius in supports]
    hull = shapely.GeometryCollection(patches).convex_hull.simplify(TOLERANCE_MM)
    return shapely.get_coordinates(hull)
