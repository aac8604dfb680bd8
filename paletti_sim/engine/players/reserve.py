"""How easily the tower gives way.

A storey's reserve is how hard it can be nudged before it tips (its margin against the floor's
radius) or racks over (its pillars' width against their height). It grows with the square root of
its load. The tower's fragility is the sum of 1 / reserve^3 over both ways of failing and all
storeys, and is infinite for a tower that cannot stand.

Players judge by the same formulas as fate does, but through a `View` that shifts every margin.
"""

import math
from typing import NamedTuple

from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import Game
from paletti_sim.engine.sets import count, members, only
from paletti_sim.engine.statics.margins import (
    NO_WEIGHT,
    Weight,
    joint_margin,
    margin,
    together_with,
)
from paletti_sim.engine.statics.tower import NO_PILLAR

# The load at which reserves and efforts are stated.
REFERENCE_G = 100.0


class View(NamedTuple):
    error_mm: float
    is_true: bool


TRUTH = View(0.0, True)


@compiled
def cube(value: float) -> float:
    return value * value * value


@compiled
def storey_fragility(game: Game, level: int, supports: int, margin_mm: float, load: float) -> float:
    if margin_mm <= 0:
        return math.inf
    widths = 0.0
    for index in members(supports):
        widths += 2 * game.tower.pillars[index].radius
    tipping = game.tower.shapes[level].radius / margin_mm
    racking = game.kit.pillar_height * count(supports) / (game.effort.racking * widths)
    return (cube(tipping) + cube(racking)) * cube(math.sqrt(REFERENCE_G / load))


@compiled
def loaded_fragility(game: Game, first: int, last: int, extra: Weight, view: View) -> float:
    """Of the storeys from `first` up to but not including `last`, each carrying `extra` too."""
    total = 0.0
    for level in range(first, last):
        storey = game.tower.storeys[level]
        supports = storey.hull.present
        margin_mm = margin(game.tower, level, supports, extra, view.is_true) + view.error_mm
        total += storey_fragility(game, level, supports, margin_mm, storey.load + extra.mass)
    return total


@compiled
def margin_without(game: Game, index: int, view: View) -> float:
    """Of the storey that a pillar belongs to, once it is pulled."""
    level = game.tower.pillars[index].level
    supports = game.tower.storeys[level].hull.present & ~only(index)
    return margin(game.tower, level, supports, NO_WEIGHT, view.is_true) + view.error_mm


@compiled
def fragility_without(game: Game, index: int, margin_mm: float, view: View) -> float:
    """Of the tower with a pillar in hand, given `margin_without` it."""
    pillar = game.tower.pillars[index]
    storey = game.tower.storeys[pillar.level]
    supports = storey.hull.present & ~only(index)
    return (
        loaded_fragility(game, 0, pillar.level, Weight(-pillar.mass, pillar.x, pillar.y), view)
        + storey_fragility(game, pillar.level, supports, margin_mm, storey.load)
        + loaded_fragility(game, pillar.level + 1, game.tower.top, NO_WEIGHT, view)
    )


@compiled
def fragility_with(game: Game, index: int, x: float, y: float, on: int, view: View) -> float:
    """Of the tower once the pillar in hand stands at (x, y), on the top floor or a pillar."""
    pillar = game.tower.pillars[index]
    carried = Weight(pillar.mass, x, y)
    total = loaded_fragility(game, 0, game.tower.top, carried, view)
    radius, height = pillar.radius, game.kit.pillar_height
    while on != NO_PILLAR:
        under = game.tower.pillars[on]
        # A joint is a few millimetres wide and in plain sight: the eye errs in proportion.
        error_mm = view.error_mm * under.radius / game.tower.shapes[game.tower.top - 1].radius
        margin_mm = joint_margin(carried, x, y, radius, under) + error_mm
        total += cube(height / margin_mm) if margin_mm > 0 else math.inf
        carried, height = together_with(carried, under), height + game.kit.pillar_height
        x, y, radius, on = under.x, under.y, under.radius, under.on
    return total
