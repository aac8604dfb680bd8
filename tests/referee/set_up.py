"""The pillars before blue is laid."""

import math
from collections import Counter
from itertools import combinations

from tests.referee.checks import TOLERANCE_MM, Check, require


def check_set_up(tower, players, counts):
    pillars = list(tower.pillars.values())
    colours = [[pillar for pillar in pillars if pillar.colour == colour] for colour in (1, 2, 3, 4)]
    require(len(pillars) == 4 * sum(counts), Check.PIECES, f"{len(pillars)} pillars")
    _check_pieces(colours, tower.rules["points"], counts)
    _check_owners(colours, players, tower.rules["two_player"])
    for pillar in pillars:
        reach = math.hypot(pillar.x, pillar.y) + pillar.radius
        require(reach <= tower.base_radius + TOLERANCE_MM, Check.LAYOUT, pillar)
    for one, other in combinations(pillars, 2):
        require(one.gap_to(other) >= -TOLERANCE_MM, Check.LAYOUT, (one, other))


def _check_pieces(colours, points, counts):
    wanted = sorted(
        worth for worth, count in zip(points, counts, strict=True) for _ in range(count)
    )
    sets = [sorted((each.points, each.radius, each.mass) for each in colour) for colour in colours]
    for pieces in sets:
        worth = [points for points, _, _ in pieces]
        require(worth == wanted, Check.PIECES, pieces)
        kinds = zip(points, counts, strict=True)
        alike = all(any(pieces.count(p) >= n and p[0] == w for p in pieces) for w, n in kinds if n)
        require(alike and pieces == sets[0], Check.PIECES, pieces)


def _check_owners(colours, players, two_player):
    owners = [{pillar.owner for pillar in colour} for colour in colours]
    require(all(len(owner) == 1 for owner in owners), Check.OWNERS, owners)
    each = 2 if players == 2 and two_player == "two-colours" else 1
    owned = Counter(seat for (seat,) in owners if seat is not None)
    require(owned == dict.fromkeys(range(1, players + 1), each), Check.OWNERS, owners)
