"""Setting up: the pillars, the blue floor and the colours."""

import numpy as np

from paletti_sim.engine.chance import Purpose, below, direction, draw, game_key, in_disc
from paletti_sim.engine.custom import clear_records
from paletti_sim.engine.events import begin_action, fold_events
from paletti_sim.engine.game import MAX_SEATS, NOBODY, NOT_BUILT, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import LANES, lane_set, load
from paletti_sim.engine.machine.picking import nth_member
from paletti_sim.engine.machine.sets import EMPTY, count, only
from paletti_sim.engine.outcome import OUTCOME
from paletti_sim.engine.play.actions import settle_floor
from paletti_sim.engine.play.fate import clear_odds
from paletti_sim.engine.players.drafting import choose_colour
from paletti_sim.engine.players.pulling import forget_pulls
from paletti_sim.engine.position import seat_after
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.margins import NEAR_EDGE_MM, standing_margin
from paletti_sim.engine.statics.shape import Pose, to_table
from paletti_sim.engine.statics.tower import NO_PILLAR, clear, lower_floor, stand
from paletti_sim.scenario.layout import COLOURS
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.rules import USUAL_SUPPORTS, ColourChoice, TwoPlayer
from paletti_sim.scenario.spots import PLAY_MM

ALL_COLOURS = (1 << COLOURS) - 1
TRIES_FOR_A_PILLAR = 200
TRIES_FOR_BLUE = 20
BLANK_OUTCOME = np.zeros(1, dtype=OUTCOME)


@compiled
def set_up(game: Game, seed: int, index: int) -> None:
    """Start game `index`, whatever was played in this record before."""
    reset(game, seed, index)
    if not (_stand_pillars(game, True) and _lower_blue(game)):
        clear(game.tower)
        _stand_pillars(game, False)
        lower_floor(game.tower, _blue_pose(game, 0.0, 0.0, 1.0, 0.0))
    game.clock += game.timing.set_up_s
    settle_floor(game, NOBODY)
    _deal_colours(game)
    fold_events(game, NOBODY)


@compiled
def reset(game: Game, seed: int, index: int) -> None:
    """An empty base. Whatever is not cleared here is written before it is read."""
    game.key, game.digest = game_key(seed, index), np.uint64(0)
    game.turn = game.stuck = game.event_count = game.total_changes = 0
    game.clock, game.is_over, game.is_second_try = 0.0, False, False
    game.holder = game.previous_holder = NOBODY
    game.latest.first = game.latest.second = game.richest.first = game.richest.second = NOBODY
    game.neutrals = game.locked = EMPTY
    for seat in range(MAX_SEATS):
        player = game.players[seat]
        player.pillars, player.total, player.reached = EMPTY, player.handicap.bonus, NOT_BUILT
    game.outcome = BLANK_OUTCOME[0]
    game.outcome.game, game.outcome.players = index, game.seat_count
    game.weighing.is_past_end = False
    clear_odds(game)
    clear_records(game)
    begin_action(game)
    forget_pulls(game)
    clear(game.tower)


@compiled
def pillars_of(game: Game, colour: int) -> int:
    return game.kit.ranks << (colour * PER_COLOUR)


@compiled
def _stand_pillars(game: Game, at_random: bool) -> bool:
    """Stand them thickest first, with the colours in a fresh order for each size."""
    for rank in range(count(game.kit.ranks)):
        bits, colours_left = draw(game.key, Purpose.SHUFFLE, 0, 0, rank), ALL_COLOURS
        for pick in range(COLOURS):
            colour = nth_member(colours_left, below(bits, pick, COLOURS - pick))
            colours_left &= ~only(colour)
            index, slot = colour * PER_COLOUR + rank, rank * COLOURS + pick
            if not at_random:
                x, y = game.kit.fallback_x[slot], game.kit.fallback_y[slot]
                stand(game.tower, index, x, y, NO_PILLAR)
            elif not _stand_at_random(game, index):
                return False
    return True


@compiled
def _stand_at_random(game: Game, index: int) -> bool:
    tower = game.tower
    keep_out = tower.pillars[index].radius + PLAY_MM
    for attempt in range(TRIES_FOR_A_PILLAR):
        bits = draw(game.key, Purpose.STAND, 0, 0, attempt * PILLARS + index)
        x, y = in_disc(bits, game.kit.base_radius - keep_out)
        in_the_way = EMPTY
        for first in range(0, PILLARS, LANES):
            off_x, off_y = load(tower.columns.x, first) - x, load(tower.columns.y, first) - y
            apart = load(tower.columns.radius, first) + keep_out
            in_the_way |= lane_set(off_x * off_x + off_y * off_y < apart * apart) << first
        if in_the_way & tower.standing[0] == EMPTY:
            stand(tower, index, x, y, NO_PILLAR)
            return True
    return False


@compiled
def _lower_blue(game: Game) -> bool:
    leeway = game.kit.base_radius - game.tower.shapes[0].reach - PLAY_MM
    blue = game.tower.storeys[0]
    for attempt in range(TRIES_FOR_BLUE):
        bits = draw(game.key, Purpose.BLUE, 0, 0, attempt)
        x, y = in_disc(bits, leeway)
        cosine, sine = direction(bits, 3)
        lower_floor(game.tower, _blue_pose(game, x, y, cosine, sine))
        stands = standing_margin(game.tower, 0) > NEAR_EDGE_MM
        if stands and count(blue.counting) >= USUAL_SUPPORTS:
            return True
    return False


@compiled
def _blue_pose(game: Game, x: float, y: float, cosine: float, sine: float) -> Pose:
    """The pose in which the circle around blue is centred on (x, y)."""
    shape = game.tower.shapes[0]
    x, y = to_table(Pose(x, y, cosine, sine), -shape.middle_x, -shape.middle_y)
    return Pose(x, y, cosine, sine)


@compiled
def _deal_colours(game: Game) -> None:
    """Seat 2 draws a colour, and the following seats choose in turn, so seat 1 is served last."""
    two_each = game.seat_count == 2 and game.rules.two_player == TwoPlayer.TWO_COLOURS
    bits, colours_left = draw(game.key, Purpose.COLOUR, 0, 0, 0), ALL_COLOURS
    seat = 0
    for pick in range(COLOURS if two_each else game.seat_count):
        seat = seat_after(game, seat, 1)
        colour = nth_member(colours_left, below(bits, pick, COLOURS - pick))
        if pick > 0 and game.rules.colour_choice == ColourChoice.DRAFT:
            colour = choose_colour(game, seat, colours_left, colour)
        colours_left &= ~only(colour)
        player = game.players[seat]
        if player.pillars == EMPTY:
            player.first_colour = colour
        player.pillars |= pillars_of(game, colour)
    if game.seat_count == 3:
        game.neutrals = pillars_of(game, nth_member(colours_left, 0))
