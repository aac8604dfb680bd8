"""The harmonic stack: n equal floors can overhang by half the n-th harmonic number, and no more."""

from collections.abc import Callable, Sequence
from itertools import accumulate, product

from validation.bodies import Tower
from validation.comparison import Check

LENGTH_MM = 120
WIDTH_MM = 40
FLOOR_GRAMS = 40
PILLAR_RADIUS_MM = 0.01
PILLAR_GRAMS = 1e-6
TOLERANCE = 1e-4  # in floor lengths
MOST_FLOORS = 5
_BISECTIONS = 22

Stands = Callable[[Tower], bool]


def harmonic_steps(floors: int) -> list[float]:
    """How far each floor reaches beyond the one below, from the bottom, in floor lengths."""
    return [1 / (2 * carried) for carried in range(floors, 0, -1)]


def stack(steps: Sequence[float]) -> Tower:
    """The table ends at x = 0. Each floor has a pillar in each corner of its overlap."""
    tower: Tower = {"floors": [], "pillars": []}
    ends = [LENGTH_MM * end for end in accumulate(steps, initial=0.0)]
    side, inset = WIDTH_MM / 2, PILLAR_RADIUS_MM
    for level, end in enumerate(ends[1:]):
        start = end - LENGTH_MM
        outline = [[start, -side], [end, -side], [end, side], [start, side]]
        tower["floors"].append({"outline": outline, "mass": FLOOR_GRAMS})
        tower["pillars"] += [
            {"level": level, "x": x, "y": y, "radius": PILLAR_RADIUS_MM, "mass": PILLAR_GRAMS}
            for x, y in product((start + inset, ends[level] - inset), (inset - side, side - inset))
        ]
    return tower


def greatest_overhang(floors: int, stands: Stands) -> float:
    """In floor lengths, found by stretching all the steps until the stack falls."""
    steps = harmonic_steps(floors)
    low, high = 0.5, 1.7
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (middle, high) if stands(stack([s * middle for s in steps])) else (low, middle)
    return low * sum(steps)


def every_floor_is_at_its_limit(floors: int, stands: Stands) -> bool:
    """A stack just short of harmonic falls when any one step goes just beyond."""
    for far in range(floors):
        steps = [step - TOLERANCE / 10 for step in harmonic_steps(floors)]
        steps[far] += TOLERANCE
        if far > 0:
            steps[far - 1] -= TOLERANCE  # So that no lower floor is the one to tip.
        if stands(stack(steps)):
            return False
    return True


def harmonic_check(floors: int, stands: Stands) -> Check:
    found, known = greatest_overhang(floors, stands), sum(harmonic_steps(floors))
    at_limit = every_floor_is_at_its_limit(floors, stands)
    return Check(
        f"Harmonic stack of {floors}",
        f"overhangs by {found:.5f} lengths" + ("" if at_limit else ", but one floor goes further"),
        f"{known:.5f}, within {TOLERANCE:g}",
        abs(found - known) <= TOLERANCE and at_limit,
    )
