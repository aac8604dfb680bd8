"""A floor's support hull as a polygon. Only for drawing: margins are the engine's own."""

from collections.abc import Iterable
from functools import lru_cache

import shapely

from paletti_sim.scenario.outlines import Points

# Corners that stray less than this from a straight line are left out.
TOLERANCE_MM = 0.1


def support_hull(outline: Points, supports: Iterable[tuple[float, float, float]]) -> Points:
    """Around the patches where pillars, given as (x, y, radius), lie under the outline."""
    return _hull(tuple(map(tuple, outline)), tuple(supports)).copy()


@lru_cache(maxsize=64)  # A turn changes the supports of one floor at most.
def _hull(
    outline: tuple[tuple[float, ...], ...], supports: tuple[tuple[float, float, float], ...]
) -> Points:
    floor = shapely.Polygon(outline)
    patches = [floor & shapely.Point(x, y).buffer(radius) for x, y, radius in supports]
    hull = shapely.GeometryCollection(patches).convex_hull.simplify(TOLERANCE_MM)
    return shapely.get_coordinates(hull)
