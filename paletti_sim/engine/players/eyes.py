"""What a player makes of an action before trying it. Policies learn of risk only from here."""

from typing import NamedTuple

from paletti_sim.engine.chance import Purpose, bell, draw
from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import Game
from paletti_sim.engine.players.hands import place_effort, pull_effort, slip_chance
from paletti_sim.engine.players.reserve import (
    View,
    fragility_with,
    fragility_without,
    loaded_fragility,
    margin_without,
    storey_fragility,
)
from paletti_sim.engine.statics.hull import PILLARS, hull_margin
from paletti_sim.engine.statics.margins import Weight
from paletti_sim.engine.statics.shape import Pose

# Stands in for a pillar wherever a draw concerns the next floor.
THE_FLOOR = PILLARS
# What the next player's pull is taken to need, when judging the danger left to them.
NEXT_EFFORT = 1.5


class Sight(NamedTuple):
    risk: float  # of slipping now
    danger: float  # of the next player slipping on the tower that is left


@compiled
def view_of(game: Game, seat: int, subject: int) -> View:
    """A player's error is the same for as long as the tower is: looking again does not help."""
    bits = draw(game.key, Purpose.EYE, game.tower.changes, seat, subject)
    return View(game.players[seat].hands.eye_mm * bell(bits, 0), False)


@compiled
def look_at_pull(game: Game, seat: int, index: int) -> Sight:
    view = view_of(game, seat, index)
    margin_mm = margin_without(game, index, view)
    effort = pull_effort(game, index, margin_mm, view)
    return _sight(game, seat, effort, fragility_without(game, index, margin_mm, view))


@compiled
def look_at_place(game: Game, seat: int, index: int, x: float, y: float, on: int) -> Sight:
    fragility = fragility_with(game, index, x, y, on, view_of(game, seat, index))
    return _sight(game, seat, place_effort(game, on), fragility)


@compiled
def look_at_floor(game: Game, seat: int, pose: Pose, under: int) -> Sight:
    """The next storey's hull must hold the whole pillars on top, as `survey_top` leaves it."""
    view, top = view_of(game, seat, THE_FLOOR), game.tower.top
    mass = game.tower.shapes[top].mass
    margin_mm = hull_margin(game.tower.storeys[top].hull, under, pose.x, pose.y) + view.error_mm
    fragility = storey_fragility(game, top, under, margin_mm, mass)
    fragility += loaded_fragility(game, 0, top, Weight(mass, pose.x, pose.y), view)
    return _sight(game, seat, game.effort.floor, fragility)


@compiled
def _sight(game: Game, seat: int, effort: float, fragility: float) -> Sight:
    risk = slip_chance(game, seat, effort, fragility)
    return Sight(risk, (1 - risk) * slip_chance(game, seat, NEXT_EFFORT, fragility))
