"""The position as a net's inputs. All risks are those that the chooser sees.

Seats are counted from the chooser, and with three players the neutral colour is the fourth. A house
rule is shown as the printed game that is most like it, in which the leader holds the marker and the
last floor is red. The *stakes* add what that leaves out, as the rules in force work it out.
All points are shown on the printed game's scale.
"""

import math

from paletti_sim.engine.game import MAX_SEATS, NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    WIDE,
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
from paletti_sim.engine.machine.sets import EMPTY, count, lowest, members
from paletti_sim.engine.players.choices import colours_in, lanes_of, points_of
from paletti_sim.engine.players.eyes import pull_errors_mm, sight_of
from paletti_sim.engine.players.pulling import UNTOUCHED_LANE, WHOLE_COLOUR, pull_efforts, pulls_of
from paletti_sim.engine.players.reserve import seen_fragility
from paletti_sim.engine.players.scoring import OptionKind
from paletti_sim.engine.players.values import scaled
from paletti_sim.engine.position import movable, mover, seat_after, supports_needed
from paletti_sim.engine.standings import (
    leader,
    may_tie,
    points_needed,
    rank_totals,
    runner_up,
    winner,
)
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.tower import FLOORS
from paletti_sim.scenario.layout import COLOURS
from paletti_sim.scenario.net_shape import INPUTS, POSITION, SECOND_TRY_AT, STAKES, STAKES_AT
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.policies import Denial
from paletti_sim.scenario.rules import FirstHolderTopples, WinRule

PER_OWNER = 18
TABLE = MAX_SEATS * PER_OWNER
STAKES_PER_OWNER = STAKES // MAX_SEATS
# The risks at which a pillar counts as half safe, to a careful and to a desperate player.
CAREFUL_RISK, DESPERATE_RISK = 0.04, 0.25
# Times a set of places in one colour, it gives those places in all.
IN_EVERY_COLOUR = sum(1 << colour * PER_COLOUR for colour in range(COLOURS))
# About what a holder has on one floor.
_LEADING_SCORE = 4
# The most that the stakes show of the score at which a floor starts.
_MOST_START = 2 * _LEADING_SCORE
_KINDS = tuple(
    kind.value
    for kind in (
        OptionKind.OBJECTION,
        OptionKind.FORFEIT,
        OptionKind.DUTY,
        OptionKind.INTERRUPT,
        OptionKind.FLOOR,
        OptionKind.COLOUR,
    )
)


@compiled
def look(game: Game, seat: int, kind: int, other: int) -> None:
    """Fill in the mind's inputs, and its sight of every pillar that anybody could move."""
    inputs = game.mind.inputs
    for first in range(0, POSITION, WIDE):
        store(inputs, first, spread(0.0, WIDE))
    for first in range(0, INPUTS - POSITION, WIDE):
        store(inputs, POSITION + first, load(game.players[seat].setting, first, WIDE))
    can_move, standing_danger = movable(game, ~denied_pillars(game, seat)), 0.0
    at_turn = mover(game) if game.turn > 0 else NOBODY
    loose, seen = can_move & ~_touching(game), game.neutrals
    for each in range(game.seat_count):
        seen |= game.players[each].pillars
    _look_at_colours(game, seat, colours_in(seen & can_move), can_move)
    for place in range(MAX_SEATS):
        owner, pillars = owner_at(game, seat, place)
        at, needed = place * PER_OWNER, points_needed(game, owner)
        shown_need = _shown_need(game, owner, needed)
        if pillars != EMPTY:
            danger = _describe_owner(game, at, needed, shown_need, pillars, can_move)
            inputs[at + 10] = count(pillars & loose) / 2
            standing_danger = max(standing_danger, danger)
        if owner != NOBODY:
            _describe_standing(game, at, shown_need, owner, at_turn, other)
            _describe_stakes(game, STAKES_AT + place * STAKES_PER_OWNER, owner)
    _describe_table(game, kind, standing_danger)


@compiled
def look_as_judge(game: Game, seat: int, kind: int, other: int) -> None:
    """Look for a replay's chances, without two things that mislead a net about a bonus.

    Only builders are ranked by totals, so a head start would seem to come from a first build. On
    blue all can still build, so all are ranked. And a score holds no more bonus than the stakes do.
    """
    richest, has_bonus = game.richest, False
    first, second = richest.first, richest.second
    most_start = int(_MOST_START * game.point_unit.numerator / game.point_unit.denominator)
    for each in range(game.seat_count):
        player = game.players[each]
        player.score -= max(player.handicap.bonus - most_start, 0)
        has_bonus |= player.handicap.bonus > 0
    if has_bonus and game.tower.top == 1:
        rank_totals(game, False)
    look(game, seat, kind, other)
    richest.first, richest.second = first, second
    for each in range(game.seat_count):
        game.players[each].score += max(game.players[each].handicap.bonus - most_start, 0)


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
    ratio = risk * (1 / half_at)
    return 1 / (1 + ratio * ratio)


@compiled
def _look_at_colours(game: Game, seat: int, colours: int, can_move: int) -> None:
    """Do what `look_at_pulls` does, a step at a time, so that the slow divisions overlap."""
    mind = game.mind
    for colour in members(colours):
        store(mind.error_mm, colour * LANES, pull_errors_mm(game, seat, colour))
        pulls_of(game, colour)
    for colour in members(colours):
        error_mm = load(mind.error_mm, colour * LANES)
        effort = pull_efforts(game, seat, game.pulls[colour], error_mm, 1.0)
        store(mind.effort, colour * LANES, effort)
    for colour in members(colours):
        at, reserves = colour * LANES, game.pulls[colour].reserves
        fragility = seen_fragility(reserves, game.tower.top, load(mind.error_mm, at))
        sight = sight_of(game, seat, load(mind.effort, at), fragility)
        store(mind.risk, at, sight.risk)
        store(mind.danger, at, sight.danger)
    for colour in members(colours):
        at, offered = colour * LANES, lanes_of(can_move, colour)
        store(mind.careful, at, where(offered, safety(load(mind.risk, at), CAREFUL_RISK), 0.0))
        store(mind.desperate, at, where(offered, safety(load(mind.risk, at), DESPERATE_RISK), 0.0))


@compiled
def _describe_owner(
    game: Game, at: int, needed: float, shown_need: float, pillars: int, can_move: int
) -> float:
    """Describe somebody's pillars, and return the danger of the tower as it stands."""
    mind, danger, left = game.mind, 0.0, pillars & can_move
    safe = safe_points = fair = fair_points = best = taking = spread(0.0)
    least = spread(1.0)
    while left != EMPTY:
        colour = lowest(left) // PER_COLOUR
        left &= ~(WHOLE_COLOUR << colour * PER_COLOUR)
        first, points = colour * LANES, scaled(game, points_of(game, colour))
        risk = where(lanes_of(can_move, colour), load(mind.risk, first), 1.0)
        careful, desperate = load(mind.careful, first), load(mind.desperate, first)
        safe, safe_points = safe + careful, safe_points + careful * points
        fair, fair_points = fair + desperate, fair_points + desperate * points
        best, least = greater(best, desperate * points), lesser(least, risk)
        taking = greater(taking, where(points_of(game, colour) > needed, 1 - root(risk), 0.0))
        danger = mind.danger[first + UNTOUCHED_LANE]
    inputs, tower, reach = game.mind.inputs, game.tower, total(fair_points)
    inputs[at] = count(pillars & can_move) / 4
    inputs[at + 1], inputs[at + 2] = total(safe) / 3, total(safe_points) / 5
    inputs[at + 3], inputs[at + 4] = total(fair) / 3, reach / 5
    inputs[at + 5], inputs[at + 6] = largest(1 - root(least)), largest(best) / 3
    inputs[at + 7], inputs[at + 8] = largest(taking), count(pillars & game.locked) / 2
    inputs[at + 9] = count(pillars & tower.standing[tower.top]) / 3
    inputs[at + 11] = min(max(reach - shown_need + 1, 0.0), 4.0) / 3
    return danger


@compiled
def _describe_standing(
    game: Game, at: int, shown_need: float, owner: int, at_turn: int, other: int
) -> None:
    inputs = game.mind.inputs
    inputs[at + 12], inputs[at + 13] = owner == leader(game), owner == runner_up(game)
    inputs[at + 14] = _shown_score(game, owner) / 5
    inputs[at + 15] = max(shown_need, 0.0) / 4 if shown_need < math.inf else 0.0
    inputs[at + 16] = owner == at_turn
    inputs[at + 17] = owner == other


@compiled
def _describe_stakes(game: Game, at: int, owner: int) -> None:
    """Under the printed rules these are all 0."""
    inputs, rules, player = game.mind.inputs, game.rules, game.players[owner]
    start = scaled(game, player.handicap.bonus + game.custom.records[owner].lasting)
    inputs[at] = min(max(start, -_MOST_START), _MOST_START) / _LEADING_SCORE
    is_usual = rules.first_holder_topples == FirstHolderTopples.NO_WINNER
    if is_usual and rules.win_rule == WinRule.MARKER and not player.handicap.wins_toppling:
        return
    inputs[at + 1] = (winner(game, owner) == owner) + player.handicap.wins_toppling / 2
    first, richest = leader(game), game.richest
    inputs[at + 2] = int(winner(game, first) == owner) - int(runner_up(game) == owner)
    has_fallback = rules.first_holder_topples == FirstHolderTopples.RUNNER_UP
    rival = richest.second if richest.first == owner else richest.first
    if (has_fallback or rules.win_rule == WinRule.MOST_POINTS) and rival != NOBODY:
        lead = scaled(game, player.total - game.players[rival].total)
        inputs[at + 3] = min(max(lead / 5, -2.0), 2.0)


@compiled
def _shown_score(game: Game, owner: int) -> float:
    if game.rules.win_rule == WinRule.MARKER:
        return scaled(game, game.players[owner].score)
    if game.rules.win_rule == WinRule.LAST_BUILDER or leader(game) == NOBODY:
        return 0.0
    behind = scaled(game, game.players[leader(game)].total - game.players[owner].total)
    return max(_LEADING_SCORE - behind, 0.0)


@compiled
def _shown_need(game: Game, owner: int, needed: float) -> float:
    """Scale `points_needed`, in which the right to tie counts as one point on any scale."""
    has_holder = game.rules.win_rule == WinRule.MARKER and game.holder != NOBODY
    tie = int(needed < math.inf and has_holder and may_tie(game, owner))
    return scaled(game, needed + tie) - tie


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
    stuck = count(game.stuck)
    inputs[TABLE + 12], inputs[TABLE + 13] = stuck / 2, stuck == game.seat_count - 1
    inputs[TABLE + 14] = leader(game) == NOBODY
    inputs[TABLE + 15] = top >= game.rules.marker_from or game.rules.win_rule != WinRule.MARKER
    inputs[TABLE + 16] = leader(game) != NOBODY and runner_up(game) == NOBODY
    inputs[TABLE + 17] = 3 * math.sqrt(standing_danger)
    if game.is_second_try:
        inputs[SECOND_TRY_AT] = 1.0
    for index, each in enumerate(_KINDS):
        inputs[TABLE + 18 + index] = kind == each


@compiled
def _touching(game: Game) -> int:
    """Find the pillars that have a floor on them."""
    touching = EMPTY
    for level in range(game.tower.top):
        touching |= game.tower.standing[level] & game.tower.storeys[level].touching
    return touching
