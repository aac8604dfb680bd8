"""The position as a net's inputs. All risks are those that the chooser sees.

Seats are counted from the chooser, and with three players the neutral colour is the fourth. A house
rule is shown as the printed game that is most like it: the leader holds the marker, and the last
floor is red.
"""

import math

from paletti_sim.engine.game import MAX_SEATS, NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    Lanes,
    greater,
    largest,
    lesser,
    load,
    root,
    spread,
    store,
    total,
    where,
)
from paletti_sim.engine.machine.sets import EMPTY, count, members
from paletti_sim.engine.players.choices import colours_in, lanes_of, points_of
from paletti_sim.engine.players.eyes import look_at_pulls
from paletti_sim.engine.players.pulling import UNTOUCHED_LANE
from paletti_sim.engine.players.scoring import Kind
from paletti_sim.engine.position import movable, seat_after, supports_needed
from paletti_sim.engine.standings import leader, points_needed, runner_up
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.tower import FLOORS
from paletti_sim.scenario.layout import COLOURS
from paletti_sim.scenario.net_shape import HINTS, POSITION, SETTING
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.policies import Denial
from paletti_sim.scenario.rules import WinRule

PER_OWNER = 18
TABLE = MAX_SEATS * PER_OWNER
# The risks at which a pillar counts as half safe, to a careful and to a desperate player.
CAREFUL_RISK, DESPERATE_RISK = 0.04, 0.25
# Times a set of places in one colour, it gives those places in all.
IN_EVERY_COLOUR = sum(1 << colour * PER_COLOUR for colour in range(COLOURS))
# About what a holder has on one floor.
_LEADING_SCORE = 4
_KINDS = tuple(
    kind.value
    for kind in (Kind.OBJECTION, Kind.FORFEIT, Kind.DUTY, Kind.INTERRUPT, Kind.FLOOR, Kind.COLOUR)
)


@compiled
def look(game: Game, seat: int, kind: int, other: int) -> None:
    """Fill in the mind's inputs, and its sight of every pillar that anybody could move."""
    inputs = game.mind.inputs
    for first in range(0, POSITION, LANES):
        store(inputs, first, spread(0.0))
    for first in range(0, SETTING + HINTS, LANES):
        store(inputs, POSITION + first, load(game.players[seat].setting, first))
    can_move, standing_danger = movable(game, ~denied_pillars(game, seat)), 0.0
    for place in range(MAX_SEATS):
        owner, pillars = owner_at(game, seat, place)
        if pillars != EMPTY:
            danger = _describe_owner(game, seat, place * PER_OWNER, owner, pillars, can_move)
            standing_danger = max(standing_danger, danger)
        if owner != NOBODY:
            _describe_standing(game, place * PER_OWNER, owner, other)
    _describe_table(game, kind, standing_danger)


@compiled
def owner_at(game: Game, seat: int, place: int) -> tuple[int, int]:
    """Give the seat that comes `place` after this one, or NOBODY, and its pillars."""
    if place < game.seat_count:
        owner = seat_after(game, seat, place)
        return owner, game.players[owner].pillars
    return NOBODY, game.neutrals if place == MAX_SEATS - 1 else EMPTY


@compiled
def denied_pillars(game: Game, seat: int) -> int:
    """Find the pillars that a player plays without: one of that size in each of their colours."""
    player = game.players[seat]
    size = player.policy.without - Denial.THICK_PILLAR
    ranks = game.kit.ranks_of_size[size] if size >= 0 else EMPTY
    return player.pillars & (ranks & -ranks) * IN_EVERY_COLOUR


@compiled
def points_in(game: Game, pillars: int) -> int:
    points = 0
    for size in range(3):
        of_size = pillars & game.kit.ranks_of_size[size] * IN_EVERY_COLOUR
        points += count(of_size) * game.rules.points[size]
    return points


@compiled
def safety(risk: Lanes, half_at: float) -> Lanes:
    """Map a risk to 1 for none, and to a half at `half_at`."""
    scaled = risk * (1 / half_at)
    return 1 / (1 + scaled * scaled)


@compiled
def _describe_owner(
    game: Game, seat: int, at: int, owner: int, pillars: int, can_move: int
) -> float:
    """Describe somebody's pillars, and return the danger of the tower as it stands."""
    needed, danger = points_needed(game, owner), 0.0
    safe = safe_points = fair = fair_points = best = taking = spread(0.0)
    least = spread(1.0)
    for colour in members(colours_in(pillars & can_move)):
        sight, offered = look_at_pulls(game, seat, colour), lanes_of(pillars & can_move, colour)
        store(game.mind.risk, colour * LANES, sight.risk)
        store(game.mind.danger, colour * LANES, sight.danger)
        risk, points = where(offered, sight.risk, 1.0), points_of(game, colour)
        careful = where(offered, safety(risk, CAREFUL_RISK), 0.0)
        desperate = where(offered, safety(risk, DESPERATE_RISK), 0.0)
        safe, safe_points = safe + careful, safe_points + careful * points
        fair, fair_points = fair + desperate, fair_points + desperate * points
        best, least = greater(best, desperate * points), lesser(least, risk)
        taking = greater(taking, where(points > needed, 1 - root(risk), 0.0))
        danger = sight.danger[UNTOUCHED_LANE]
    inputs, tower, reach = game.mind.inputs, game.tower, total(fair_points)
    inputs[at] = count(pillars & can_move) / 4
    inputs[at + 1], inputs[at + 2] = total(safe) / 3, total(safe_points) / 5
    inputs[at + 3], inputs[at + 4] = total(fair) / 3, reach / 5
    inputs[at + 5], inputs[at + 6] = largest(1 - root(least)), largest(best) / 3
    inputs[at + 7], inputs[at + 8] = largest(taking), count(pillars & game.locked) / 2
    inputs[at + 9] = count(pillars & tower.standing[tower.top]) / 3
    inputs[at + 10] = count(pillars & can_move & ~_touching(game)) / 2
    inputs[at + 11] = min(max(reach - needed + 1, 0.0), 4.0) / 3
    return danger


@compiled
def _describe_standing(game: Game, at: int, owner: int, other: int) -> None:
    inputs, needed = game.mind.inputs, points_needed(game, owner)
    inputs[at + 12], inputs[at + 13] = owner == leader(game), owner == runner_up(game)
    inputs[at + 14] = _shown_score(game, owner) / 5
    inputs[at + 15] = max(needed, 0.0) / 4 if needed < math.inf else 0.0
    inputs[at + 16] = game.turn > 0 and owner == (game.turn - 1) % game.seat_count
    inputs[at + 17] = owner == other


@compiled
def _shown_score(game: Game, owner: int) -> int:
    if game.rules.win_rule == WinRule.MARKER:
        return game.players[owner].score
    if game.rules.win_rule == WinRule.LAST_BUILDER or leader(game) == NOBODY:
        return 0
    return max(game.players[owner].total - game.players[leader(game)].total + _LEADING_SCORE, 0)


@compiled
def _describe_table(game: Game, kind: int, standing_danger: float) -> None:
    inputs, tower, top = game.mind.inputs, game.tower, game.tower.top
    on_top = count(tower.standing[top])
    is_last = top == game.kit.floors
    spare = -PILLARS if is_last else on_top - supports_needed(game, top + 1)
    inputs[TABLE + (FLOORS if is_last else top) - 1] = 1.0
    inputs[TABLE + 5], inputs[TABLE + 6], inputs[TABLE + 7] = on_top / 6, spare >= 0, spare == -1
    inputs[TABLE + 8], inputs[TABLE + 9] = spare == 0, count(tower.standing[top - 1]) / 6
    inputs[TABLE + 10] = count(tower.standing[0]) / 10
    inputs[TABLE + 11] = count(game.spots.fitting) < PILLARS
    inputs[TABLE + 12], inputs[TABLE + 13] = (
        game.idle_turns / 2,
        game.idle_turns == game.seat_count - 1,
    )
    inputs[TABLE + 14] = leader(game) == NOBODY
    inputs[TABLE + 15] = top >= game.rules.marker_from or game.rules.win_rule != WinRule.MARKER
    inputs[TABLE + 16] = leader(game) != NOBODY and runner_up(game) == NOBODY
    inputs[TABLE + 17] = 3 * math.sqrt(standing_danger)
    for index, each in enumerate(_KINDS):
        inputs[TABLE + 18 + index] = kind == each


@compiled
def _touching(game: Game) -> int:
    """Find the pillars that have a floor on them."""
    touching = EMPTY
    for level in range(game.tower.top):
        touching |= game.tower.standing[level] & game.tower.storeys[level].touching
    return touching
