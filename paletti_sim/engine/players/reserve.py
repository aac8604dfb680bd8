"""How easily the tower gives way.

A storey's reserve is how hard it can be nudged before it tips (its margin against the floor's
radius) or racks over (its pillars' width against their height). It grows with the square root of
its load. The tower's fragility is the sum of 1 / reserve^3 over both ways of failing and all
storeys, and is infinite for a tower that cannot stand.

Players judge from the same reserves as fate does, but with an error added to every margin.
"""

import math

from paletti_sim.engine.game import Game, Reserves
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Lanes, load, root, spread, spread_int, store, where
from paletti_sim.engine.machine.sets import EMPTY, count
from paletti_sim.engine.statics.margins import (
    NO_WEIGHT,
    LaneWeights,
    Weight,
    joint_margin,
    quick_margins,
    together_with,
    true_margin,
)
from paletti_sim.engine.statics.tower import NO_PILLAR

# The load at which reserves and efforts are stated.
REFERENCE_G = 100.0


@compiled
def rate_storey(
    game: Game, reserves: Reserves, level: int, margin: Lanes, thinness: Lanes, weight: Lanes
) -> None:
    """Enter a storey, given 1 / the mean radius of its supports. Level 0 must come first."""
    lightness = REFERENCE_G * (1 / weight)
    lightness *= root(lightness)
    size = game.tower.shapes[level].radius
    store(reserves.storeys[level].margin, 0, margin + game.playout.misjudged_mm[level])
    store(reserves.storeys[level].tipping, 0, size * size * size * lightness)
    slenderness = game.kit.pillar_height / (2 * game.effort.racking) * thinness
    racking = slenderness * slenderness * slenderness * lightness
    store(reserves.racking, 0, racking + load(reserves.racking, 0) if level > 0 else racking)


@compiled
def rate_loaded(game: Game, level: int, extra: LaneWeights) -> None:
    """Enter a storey that keeps its supports, and carries `extra` too, in the game's reserves."""
    storey = game.tower.storeys[level]
    margin = quick_margins(storey, spread_int(EMPTY), extra)
    thinness = count(storey.hull.present) / spread(storey.girth)
    rate_storey(game, game.reserves, level, margin, thinness, storey.load + extra.mass)


@compiled
def rate_placing(game: Game, extra: LaneWeights) -> None:
    """Fill the game's reserves for eight ways of putting a weight on top."""
    for level in range(game.tower.top):
        rate_loaded(game, level, extra)


@compiled
def seen_fragility(reserves: Reserves, storeys: int, error_mm: Lanes) -> Lanes:
    total, stands = load(reserves.racking, 0), spread_int(-1)
    for level in range(storeys):
        margin = load(reserves.storeys[level].margin, 0) + error_mm
        total += load(reserves.storeys[level].tipping, 0) / (margin * margin * margin)
        stands &= margin > 0
    return where(stands, total, math.inf)


@compiled
def true_fragility(
    game: Game, reserves: Reserves, storeys: int, lane: int, without: int, extra: Weight, at: int
) -> float:
    """Of one lane, whose action takes `without` away and adds `extra` on level `at`."""
    total = load(reserves.racking, 0)[lane]
    for level in range(storeys):
        quick = load(reserves.storeys[level].margin, 0)[lane]
        weight, misjudged = extra if level < at else NO_WEIGHT, game.playout.misjudged_mm[level]
        margin = true_margin(game.tower, level, without, weight, quick - misjudged) + misjudged
        if margin <= 0:
            return math.inf
        total += load(reserves.storeys[level].tipping, 0)[lane] / (margin * margin * margin)
    return total


@compiled
def stack_fragility(game: Game, index: int, x: float, y: float, on: int, error_mm: float) -> float:
    """Of the joints under the pillar in hand, once it stands at (x, y) on the pillar `on`."""
    pillar = game.tower.pillars[index]
    carried, radius, height = Weight(pillar.mass, x, y), pillar.radius, game.kit.pillar_height
    total = 0.0
    while on != NO_PILLAR:
        under = game.tower.pillars[on]
        # A joint is a few millimetres wide and in plain sight: the eye errs in proportion.
        scale = under.radius / game.tower.shapes[game.tower.top - 1].radius
        margin = joint_margin(carried, x, y, radius, under) + scale * error_mm
        if margin <= 0:
            return math.inf
        total += height * height * height / (margin * margin * margin)
        carried, height = together_with(carried, under), height + game.kit.pillar_height
        x, y, radius, on = under.x, under.y, under.radius, under.on
    return total
