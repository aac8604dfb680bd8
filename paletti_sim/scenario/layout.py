"""Whether a set of pieces can be set up at all, shown by finding one layout that works."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from paletti_sim.scenario.outlines import (
    Points,
    area,
    cross,
    depth_inside,
    enclosing_circle,
    floor_outline,
    grid,
    length,
)
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor
from paletti_sim.scenario.spots import PLAY_MM

COLOURS = 4


@lru_cache(maxsize=256)
def fallback_layout(pieces: Pieces) -> Points:
    """Pillar positions, four for each pillar of a colour, on which blue stands when centred.

    Raises ValueError, with the cause, for pieces that cannot be set up.
    """
    outlines = {floor: floor_outline(pieces, floor) for floor in Floor}
    for lower, upper in pairwise(list(Floor)[: pieces.floors]):
        if area(outlines[upper]) >= area(outlines[lower]):
            is_cut = lower is Floor.BLUE and pieces.blue_outline is None and pieces.blue_cut
            cut = f" after its cut (blue_cut = {pieces.blue_cut:g})" if is_cut else ""
            raise ValueError(
                f"the {upper.word} floor must be smaller than the {lower.word} one, but it covers "
                f"{area(outlines[upper]):,.0f} mm2, and {lower.word} "
                f"{area(outlines[lower]):,.0f}{cut}"
            )
    radii = np.repeat([pieces.pillar_radii[size] for size in pieces.sizes], COLOURS)
    layouts = [_pack(radii, pieces.base_radius_mm, tightly) for tightly in (False, True)]
    if all(layout is None for layout in layouts):
        given = ", ".join(f"{radius:g}" for radius in pieces.pillar_radii)
        raise ValueError(
            f"{len(radii)} pillars with radii {given} mm "
            f"cannot fit a base of radius {pieces.base_radius_mm:g} mm"
        )
    middle, reach = enclosing_circle(outlines[Floor.BLUE])
    if reach + PLAY_MM > pieces.base_radius_mm:
        raise ValueError(
            f"the blue floor needs a base of radius {reach + 0.1:.1f} mm, "
            f"but the base has {pieces.base_radius_mm:g} mm"
        )
    for layout in (*layouts, _pack(radii, reach, tightly=False)):
        if layout is not None and _carries(outlines[Floor.BLUE], layout + middle):
            return layout
    raise ValueError("the blue floor cannot be made to stand on three of these pillars")


def _pack(radii: Points, base_radius: float, tightly: bool) -> Points | None:
    """Stand the widest pillars first, each in the widest gap left or else the tightest."""
    candidates = grid(-base_radius, base_radius, 81)
    room = base_radius - length(candidates) - PLAY_MM
    layout = np.zeros((len(radii), 2))
    for pillar in np.argsort(-radii, kind="stable"):
        fits = room >= radii[pillar]
        if not fits.any():
            return None
        best = np.where(fits, room, np.inf).argmin() if tightly else room.argmax()
        layout[pillar] = candidates[best]
        room = np.minimum(room, length(candidates - layout[pillar]) - radii[pillar] - PLAY_MM)
    return layout


def _carries(outline: Points, centres: Points) -> bool:
    """Whether the pillars under a floor surround its centre of mass, the origin."""
    under = centres[(depth_inside(outline, centres) > PLAY_MM) & (length(centres) > 0)]
    has_one_to_the_left = (cross(under[:, None], under) > 0).any(axis=1)
    return len(under) >= 3 and bool(has_one_to_the_left.all())
