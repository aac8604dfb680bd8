"""Room on the top floor. The game's search "may miss a tight spot, never an open floor"."""

import math

from shapely import union_all

from tests.referee.checks import TOLERANCE_MM
from tests.referee.statics import disc
from tests.referee.tower import RED

# The rules do not say where tight ends. Here a floor is open if a pillar could stand on it with
# this share of the floor's mean radius to spare all round.
SPARE_ON_AN_EMPTY_FLOOR = 0.05
SPARE_AMONG_PILLARS = 0.25


def has_any_room(tower, pillar):
    return _can_stack(tower) or fits(tower, pillar.radius - TOLERANCE_MM)


def has_open_room(tower, pillar):
    mean_radius = math.sqrt(tower.floors[tower.top].outline.area / math.pi)
    spare = SPARE_AMONG_PILLARS if tower.on_level(tower.top) else SPARE_ON_AN_EMPTY_FLOOR
    return _can_stack(tower) or fits(tower, pillar.radius + spare * mean_radius)


def fits(tower, radius):
    """Whether a disc can lie on the top floor, clear of the pillars there."""
    standing = [pillar for pillar in tower.on_level(tower.top) if pillar.on is None]
    inside = tower.floors[tower.top].outline.buffer(-radius)
    taken = union_all([disc(pillar.x, pillar.y, pillar.radius + radius) for pillar in standing])
    return not (inside - taken).is_empty


def _can_stack(tower):
    """Nothing can be in the way on top of the highest stack."""
    return tower.rules["red_stacking"] and bool(tower.on_level(RED))
