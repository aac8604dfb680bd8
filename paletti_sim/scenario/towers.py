"""A described tower, and the checks that make it well-formed. Millimetres and grams."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.outlines import Points, depth_inside

# What rounding coordinates and radii to 0.01 mm can do to the gap between two pieces.
ROUNDING_MM = 0.025


@dataclass(frozen=True)
class DescribedFloor:
    outline: Points
    mass: float


@dataclass(frozen=True)
class DescribedPillar:
    level: int
    x: float
    y: float
    radius: float
    mass: float
    on: int | None

    def gap_to(self, other: "DescribedPillar") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) - self.radius - other.radius


@dataclass(frozen=True)
class DescribedTower:
    """Floors are named by level, from 1, and pillars by index, from 0."""

    floors: list[DescribedFloor]
    pillars: list[DescribedPillar]

    def overhangs(self) -> Iterator[tuple[int, float]]:
        """The pillars that reach beyond the floor they stand on, and by how much."""
        for index, pillar in enumerate(self.pillars):
            if pillar.level > 0 and pillar.on is None:
                outline = self.floors[pillar.level - 1].outline
                depth = float(depth_inside(outline, np.array([[pillar.x, pillar.y]]))[0])
                if pillar.radius - depth > ROUNDING_MM:
                    yield index, pillar.radius - depth


def check_placing(tower: DescribedTower) -> None:
    """Refuses pillars that could not be where they are said to be, even for an instant."""
    _check_levels(tower)
    tiers = [_tier(tower.pillars, index) for index in range(len(tower.pillars))]
    _check_stacks(tower)
    for index, overhang in tower.overhangs():
        pillar = tower.pillars[index]
        if overhang > pillar.radius + ROUNDING_MM:
            raise BadInputError(
                f"pillar {index} is off its floor: its centre is "
                f"{overhang - pillar.radius:.2f} mm outside floor {pillar.level}"
            )
    for (first, one), (second, other) in combinations(enumerate(tower.pillars), 2):
        side_by_side = (one.level, tiers[first]) == (other.level, tiers[second])
        if side_by_side and -one.gap_to(other) > min(ROUNDING_MM, one.radius, other.radius):
            raise BadInputError(
                f"pillars {first} and {second} overlap by {-one.gap_to(other):.3g} mm "
                f"on level {one.level}"
            )


def _check_levels(tower: DescribedTower) -> None:
    for index, pillar in enumerate(tower.pillars):
        if pillar.level > len(tower.floors):
            raise BadInputError(
                f"pillar {index} stands on floor {pillar.level}, which is missing: "
                f"the top floor is {len(tower.floors)}"
            )
        if pillar.on is not None and pillar.on >= len(tower.pillars):
            raise BadInputError(
                f"pillar {index} is 'on' pillar {pillar.on}, which is missing: "
                f"the pillars are numbered 0 to {len(tower.pillars) - 1}"
            )


def _tier(pillars: list[DescribedPillar], index: int) -> int:
    chain = [index]
    while (under := pillars[chain[-1]].on) is not None:
        if under in chain:
            path = " on ".join(str(each) for each in [*chain, under])
            raise BadInputError(f"pillar {index} has a circular 'on': {path}")
        chain.append(under)
    return len(chain) - 1


def _check_stacks(tower: DescribedTower) -> None:
    carrying: dict[int, int] = {}
    for index, pillar in enumerate(tower.pillars):
        if pillar.on is None:
            continue
        under, claim = tower.pillars[pillar.on], f"pillar {index} is 'on' pillar {pillar.on}"
        if under.level < len(tower.floors):
            raise BadInputError(f"{claim}, which is below the top floor; stacks stand only there")
        if pillar.level != under.level:
            raise BadInputError(f"{claim}, so its level must be {under.level}, not {pillar.level}")
        if pillar.on in carrying:
            raise BadInputError(f"{claim}, which already carries pillar {carrying[pillar.on]}")
        if pillar.gap_to(under) > ROUNDING_MM:
            raise BadInputError(f"{claim}, but misses it by {pillar.gap_to(under):.2f} mm")
        carrying[pillar.on] = index
