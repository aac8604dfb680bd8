"""The floors' outlines, and the plane geometry that is done once, before any game."""

import math

import numpy as np
from numpy.typing import NDArray

from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor

Points = NDArray[np.float64]

MAX_CORNERS = 64
MAX_COORDINATE_MM = 10_000
_ROUNDING_MM = 0.05
LOBED_CORNERS = 16
# Each floor's number of lobes, and the phase of the stretch that makes it irregular.
LOBES = {
    Floor.BLUE: (4, 0.9),
    Floor.GREEN: (3, 2.1),
    Floor.YELLOW: (4, 4.0),
    Floor.ORANGE: (3, 0.5),
    Floor.RED: (3, 5.2),
}


def floor_outline(pieces: Pieces, floor: Floor) -> Points:
    """A floor's corners, anticlockwise around its centre of mass."""
    measured = getattr(pieces, f"{floor.word}_outline")
    corners = _lobed(pieces, floor) if measured is None else measured
    outline = checked_outline(np.array(corners, dtype=float), f"the outline of {floor.word}")
    return outline - centroid(outline)


def checked_outline(corners: Points, name: str) -> Points:
    """The corners of a simple polygon, anticlockwise, or a ValueError that says what is wrong."""
    repeated = (corners == np.roll(corners, -1, axis=0)).all(axis=-1)
    corners = corners[~repeated]
    if 3 <= len(corners) <= MAX_CORNERS + 1 and (np.abs(corners) <= MAX_COORDINATE_MM).all():
        # A drawing program may repeat a corner but for rounding. An outline that is sound stays.
        is_near = length(corners - np.roll(corners, -1, axis=0)) < _ROUNDING_MM
        if len(corners) > MAX_CORNERS or _crosses_itself(corners):
            corners = corners[~is_near]
    if not 3 <= len(corners) <= MAX_CORNERS:
        raise ValueError(f"{name} has {len(corners)} distinct corners; it needs 3 to {MAX_CORNERS}")
    if not (np.abs(corners) <= MAX_COORDINATE_MM).all():
        raise ValueError(f"{name} has a corner that is not within {MAX_COORDINATE_MM} mm")
    if _crosses_itself(corners):
        raise ValueError(f"{name} crosses or touches itself")
    if abs(area(corners)) < 1e-6:
        raise ValueError(f"{name} encloses no area")
    return np.asarray(corners if area(corners) > 0 else corners[::-1])


def area(outline: Points) -> float:
    """Positive for an anticlockwise outline."""
    return math.fsum(cross(outline, np.roll(outline, -1, axis=0))) / 2


def centroid(outline: Points) -> Points:
    following = np.roll(outline, -1, axis=0)
    moments = (outline + following) * cross(outline, following)[:, None]
    # fsum, because the order in which NumPy adds depends on the processor.
    return np.array([math.fsum(column) / (6 * area(outline)) for column in moments.T])


def depth_inside(outline: Points, points: Points) -> Points:
    """Each point's distance from the outline: positive inside it, negative outside."""
    run_x, run_y = (np.roll(outline, -1, axis=0) - outline).T[..., None]
    x, y = _offsets(points, outline)
    along = np.clip((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y), 0, 1)
    distance = np.sqrt(((x - along * run_x) ** 2 + (y - along * run_y) ** 2).min(axis=0))
    straddles = (y < 0) != np.roll(y < 0, -1, axis=0)
    crossings = straddles & ((run_x * y > run_y * x) == (run_y > 0))
    return np.asarray(np.where(np.logical_xor.reduce(crossings), distance, -distance))


def enclosing_circle(outline: Points) -> tuple[Points, float]:
    """Centre and radius of a circle around the outline, within 0.5% of the smallest."""
    centre, span = np.zeros(2), float(length(outline).max())
    for _ in range(4):
        centres = centre + grid(-span, span, 17)
        x, y = _offsets(centres, outline)
        radii = np.sqrt((x * x + y * y).max(axis=0))
        centre, span = centres[radii.argmin()], span / 6
    return centre, float(radii.min())


def grid(low: float | Points, high: float | Points, steps: int) -> Points:
    """The points of a square grid between two corners."""
    ticks = np.arange(steps) / (steps - 1)
    # All the x and then all the y in memory, which NumPy goes through several times faster.
    unit_square = np.array(np.meshgrid(ticks, ticks)).reshape(2, -1).T
    return low + unit_square * (high - low)


def length(vectors: Points) -> Points:
    return np.sqrt(_dot(vectors, vectors))


def cross(first: Points, second: Points) -> Points:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def _offsets(points: Points, corners: Points) -> tuple[Points, Points]:
    """The x and the y of every point, with a row for each corner that it is seen from."""
    return points[:, 0] - corners[:, :1], points[:, 1] - corners[:, 1:]


def _dot(first: Points, second: Points) -> Points:
    return first[..., 0] * second[..., 0] + first[..., 1] * second[..., 1]


def _lobed(pieces: Pieces, floor: Floor) -> list[tuple[float, float]]:
    lobes, phase = LOBES[floor]
    mean_radius = getattr(pieces, f"{floor.word}_radius_mm")
    is_blue = floor == Floor.BLUE
    depth = pieces.lobe_depth / 2 if is_blue else pieces.lobe_depth
    cut_at = mean_radius * (1 - pieces.blue_cut) if is_blue else math.inf
    corners = []
    for corner in range(LOBED_CORNERS):
        angle = 2 * math.pi * corner / LOBED_CORNERS
        wave = 0.7 * math.cos(lobes * angle + phase) + 0.3 * math.cos(2 * angle - phase)
        radius = mean_radius * (1 + depth * wave)
        if radius * math.cos(angle) > cut_at:
            radius = cut_at / math.cos(angle)
        # Rounded, so that the last bits of `cos` and `sin` cannot differ between machines.
        corners.append((round(radius * math.cos(angle), 3), round(radius * math.sin(angle), 3)))
    return corners


def _crosses_itself(outline: Points) -> bool:
    starts, ends = outline, np.roll(outline, -1, axis=0)
    edges = (ends - starts)[:, None]
    reaches_line = (
        cross(edges, starts - starts[:, None]) * cross(edges, ends - starts[:, None]) <= 0
    )
    # Edges on one line reach each other's line without meeting; their boxes tell them apart.
    boxes_meet = (np.minimum(starts, ends)[:, None] <= np.maximum(starts, ends)).all(axis=-1)
    meets = reaches_line & boxes_meet
    gap = np.subtract.outer(np.arange(len(outline)), np.arange(len(outline))) % len(outline)
    return bool((meets & meets.T)[(gap > 1) & (gap < len(outline) - 1)].any())
