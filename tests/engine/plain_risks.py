"""The model's chances of a slip, worked out afresh from a tower as its events describe it."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from paletti_sim.scenario.model import Scenario
from tests.engine.plain_geometry import depth, hull_of, inner_disc, rim

NEAR_EDGE_MM = 2
REFERENCE_G = 100
REFERENCE_REACH_MM = 100


@dataclass(frozen=True)
class Risks:
    """For pillars that all fit normally. Only fate looks at the true patches near an edge."""

    scenario: Scenario
    jolt: float
    is_true: bool

    def of_move(self, before, after, index):
        pulled, placed = before.pillars[index], after.pillars[index]
        in_hand = before.without(pulled)
        pull = self.slip(self.pull_effort(before, pulled), self.fragility(in_hand))
        effort = self.scenario.effort.place if placed.on is None else self.scenario.effort.stack
        place = self.slip(effort, self.fragility(after) + self.stack_fragility(after, placed))
        return 1 - (1 - pull) * (1 - place)

    def of_floor(self, after):
        if self.is_true:
            return self.slip(self.scenario.effort.floor, self.fragility(after))
        # A player plans with the pillars whose centres will be covered, and takes them whole.
        top, supports = after.top, after.supports(after.top)
        mass, x, y = load_on(after, top)
        margin = depth(hull_of([disc_of(pillar) for pillar in supports]), x, y)
        fragility = self.storey_fragility(after.floors[top], supports, margin, mass)
        fragility += sum(self.fragility_of_level(after, level) for level in range(1, top))
        return self.slip(self.scenario.effort.floor, fragility)

    def slip(self, effort, fragility):
        hazard = (self.jolt * effort) ** 3 * fragility
        return 1.0 if fragility == math.inf else hazard / (1 + hazard)

    def fragility(self, tower):
        return sum(self.fragility_of_level(tower, level) for level in tower.floors)

    def fragility_of_level(self, tower, level):
        floor, supports = tower.floors[level], touching(tower, level)
        mass, x, y = load_on(tower, level)
        margin = quick_margin(tower, level)
        if self.is_true and margin < NEAR_EDGE_MM:
            patches = [floor.outline & shapely.Polygon(rim(disc_of(each))) for each in supports]
            margin = depth(shapely.GeometryCollection(patches).convex_hull, x, y)
        return self.storey_fragility(floor, supports, margin, mass)

    def storey_fragility(self, floor, supports, margin, mass):
        if margin <= 0:
            return math.inf
        width = np.mean([2 * pillar.radius for pillar in supports])
        tipping = margin / math.sqrt(floor.outline.area / math.pi)
        racking = self.scenario.effort.racking * width / self.scenario.pieces.pillar_height_mm
        return sum((each * math.sqrt(mass / REFERENCE_G)) ** -3 for each in (tipping, racking))

    def stack_fragility(self, tower, pillar):
        total, carried = 0.0, [pillar]
        while carried[-1].on is not None:
            joint = carried[-1], tower.pillars[carried[-1].on]
            _, *centre = combined([(each.mass, each.x, each.y) for each in carried])
            margin = min(each.radius - math.dist(centre, (each.x, each.y)) for each in joint)
            height = len(carried) * self.scenario.pieces.pillar_height_mm
            total += (height / margin) ** 3 if margin > 0 else math.inf
            carried.append(joint[1])
        return total

    def pull_effort(self, tower, pillar):
        effort, others = self.scenario.effort, tower.without(pillar).on_level(pillar.level)
        neighbours = sum(pillar.gap_to(other) < effort.finger_mm for other in others)
        reach = max(depth(tower.floors[pillar.level + 1].outline, pillar.x, pillar.y), 0)
        bare = effort.pull + effort.crowding * neighbours
        return bare + effort.reach * reach / REFERENCE_REACH_MM + self.drag(tower, pillar)

    def drag(self, tower, pillar):
        effort, level = self.scenario.effort, pillar.level + 1
        supports = touching(tower, level)
        if pillar not in supports:
            return 0.0
        before, after = quick_margin(tower, level), quick_margin(tower.without(pillar), level)
        dependence = 1 - after / before if after > 0 else 1
        carried = load_on(tower, level)[0] * min((1 + dependence) / len(supports), 1)
        drag = effort.load * self.scenario.pieces.friction * math.sqrt(carried / REFERENCE_G)
        left = {"hand": effort.drag_by_hand, "hook": effort.drag_by_hook, "none": 1}
        return min(drag, effort.lift + left[tower.rules["lifting"]] * drag)


def disc_of(pillar):
    return pillar.x, pillar.y, pillar.radius


def combined(weights):
    """Of several (mass, x, y), the total mass and its centre."""
    masses, *places = np.transpose(weights)
    return masses.sum(), *np.average(places, axis=1, weights=masses)


def load_on(tower, level):
    floors = [floor for above, floor in tower.floors.items() if above >= level]
    pillars = [pillar for pillar in tower.pillars.values() if pillar.level >= level]
    return combined(
        [(floor.mass, *floor.outline.centroid.coords[0]) for floor in floors]
        + [(pillar.mass, pillar.x, pillar.y) for pillar in pillars]
    )


def touching(tower, level):
    return tuple(each for each in tower.on_level(level - 1) if _patch(tower.floors[level], each))


def quick_margin(tower, level):
    return depth(_hull(tower.floors[level], touching(tower, level)), *load_on(tower, level)[1:])


@lru_cache(maxsize=200)
def _patch(floor, pillar):
    return inner_disc(floor.outline, disc_of(pillar))


@lru_cache(maxsize=50)
def _hull(floor, pillars):
    return hull_of([_patch(floor, pillar) for pillar in pillars])
