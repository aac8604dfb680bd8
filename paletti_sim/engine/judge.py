"""Whether a described tower stands, by the statics that games use."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.records import layout_of
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.statics.margins import (
    Weight,
    joint_margin,
    standing_margin,
    together_with,
)
from paletti_sim.engine.statics.patches import exact_margin
from paletti_sim.engine.statics.shape import Pose
from paletti_sim.engine.statics.tower import (
    NO_PILLAR,
    Tower,
    let_go_floor,
    lower_floor,
    size_pillar,
    stand,
)
from paletti_sim.engine.table import cut_shape
from paletti_sim.scenario.outlines import centroid, checked_outline
from paletti_sim.scenario.towers import DescribedTower

Description = Mapping[str, Any]

TOWER = layout_of(Tower)


@dataclass(frozen=True)
class FloorVerdict:
    stands: bool
    margin_mm: float | None  # None with no support at all
    centre: tuple[float, float]  # of the mass of the floor and all that it carries
    supports: list[int]  # the pillars that touch it from below


@dataclass(frozen=True)
class Verdict:
    floors: list[FloorVerdict]
    stacks_stand: bool

    @property
    def stands(self) -> bool:
        return self.stacks_stand and all(floor.stands for floor in self.floors)

    @property
    def margin_mm(self) -> float | None:
        """The smallest of any floor; None if one has no support."""
        margins = [floor.margin_mm for floor in self.floors if floor.margin_mm is not None]
        return min(margins) if margins and len(margins) == len(self.floors) else None


def judge_tower(floors: Sequence[Description], pillars: Sequence[Description]) -> Verdict:
    """Judge a well-formed tower, described as in a tower file. Stacks are on the top floor."""
    tower = build_tower(floors, pillars)
    verdicts = []
    for level, storey in enumerate(tower.storeys[: tower.top]):
        centre = float(storey.moment_x / storey.load), float(storey.moment_y / storey.load)
        supports = int(storey.hull.present)
        stands = bool(standing_margin(tower, level) > 0)
        exact = float(exact_margin(tower, level, supports, *centre, math.inf))
        margin_mm = exact if math.isfinite(exact) else None
        verdicts.append(FloorVerdict(stands, margin_mm, centre, list(members(supports))))
    return Verdict(verdicts, bool(_stacks_stand(tower)))


def build_tower(floors: Sequence[Description], pillars: Sequence[Description]) -> Tower:
    tower: Tower = np.zeros(1, TOWER)[0]
    for index, pillar in enumerate(pillars):
        size_pillar(tower, index, pillar["radius"], pillar["mass"])
    for level in range(len(floors) + 1):
        if level > 0:
            outline = checked_outline(np.array(floors[level - 1]["outline"], float), "an outline")
            x, y = centre = centroid(outline)
            cut_shape(tower.shapes[level - 1], outline - centre, floors[level - 1]["mass"])
            lower_floor(tower, Pose(x, y, 1.0, 0.0))
            let_go_floor(tower)
        for index in sorted(range(len(pillars)), key=lambda each: _tier(pillars, each)):
            pillar = pillars[index]
            if pillar["level"] == level:
                on = NO_PILLAR if pillar.get("on") is None else pillar["on"]
                stand(tower, index, float(pillar["x"]), float(pillar["y"]), on)
    return tower


def _tier(pillars: Sequence[Description], index: int) -> int:
    on = pillars[index].get("on")
    return 0 if on is None else 1 + _tier(pillars, on)


@compiled
def _stacks_stand(tower: Tower) -> bool:
    """Each joint must hold the centre of mass of everything above it."""
    on_top = tower.standing[tower.top]
    for joint in members(on_top):
        upper = tower.pillars[joint]
        if upper.on == NO_PILLAR:
            continue
        carried = Weight(upper.mass, upper.x, upper.y)
        for index in members(on_top):
            if _rests_on(tower, index, joint):
                carried = together_with(carried, tower.pillars[index])
        if joint_margin(carried, upper.x, upper.y, upper.radius, tower.pillars[upper.on]) <= 0:
            return False
    return True


@compiled
def _rests_on(tower: Tower, index: int, lower: int) -> bool:
    while index != NO_PILLAR:
        index = tower.pillars[index].on
        if index == lower:
            return True
    return False


def judge_described(tower: DescribedTower) -> Verdict:
    return judge_tower(
        [asdict(floor) for floor in tower.floors], [asdict(pillar) for pillar in tower.pillars]
    )
