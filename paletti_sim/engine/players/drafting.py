"""Which colour a player picks, in view of the layout."""

import math

from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import has, members
from paletti_sim.engine.players.consulting import is_answered
from paletti_sim.engine.players.scoring import OptionKind, scored_alone
from paletti_sim.engine.players.values import Topic, whims
from paletti_sim.engine.statics.shape import length
from paletti_sim.scenario.pieces import PER_COLOUR


@compiled
def choose_colour(game: Game, seat: int, colours_left: int, by_lot: int) -> int:
    """The colour that the policy values most; `by_lot` if it sees none that is better."""
    if is_answered(game, seat, OptionKind.COLOUR, colours_left):
        return game.answer.pillar
    best, best_value = by_lot, -math.inf
    for colour in members(colours_left):
        value = _colour_value(game, seat, colour)
        if value > best_value or (value == best_value and colour == by_lot):
            best, best_value = colour, value
    return best


@compiled
def _colour_value(game: Game, seat: int, colour: int) -> float:
    policy, blue = game.players[seat].policy, game.tower.storeys[0]
    value = whims(game, seat, Topic.COLOUR, 0)[colour]
    for index in members(game.kit.ranks << colour * PER_COLOUR):
        pillar = game.tower.pillars[index]
        if has(blue.touching, index):
            outwards = length(pillar.x - blue.x, pillar.y - blue.y) / game.tower.shapes[0].radius
            value += policy.draft_inner * (1 - outwards)
        else:
            value += policy.draft_free
    return scored_alone(game, seat, OptionKind.COLOUR, value, 0)
