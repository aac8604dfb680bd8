"""How a player lays a floor, which decides whose pillars it traps."""

from typing import NamedTuple

import numpy as np

from paletti_sim.engine.chance import Purpose, below, direction, draw, in_disc
from paletti_sim.engine.game import NOBODY, Game, NoFloor
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    Ints,
    Lanes,
    counts,
    equal,
    floats,
    lane_set,
    lesser,
    spread,
    spread_int,
    where,
    with_lane,
)
from paletti_sim.engine.machine.picking import best_lane, mask_of
from paletti_sim.engine.machine.sets import EMPTY, count, has, members, only
from paletti_sim.engine.players.consulting import is_answered
from paletti_sim.engine.players.eyes import Sight, look_at_poses
from paletti_sim.engine.players.scoring import Offer, OptionKind, scored
from paletti_sim.engine.players.values import Topic, scaled, value_of_sight, whims
from paletti_sim.engine.position import overhang_is_allowed, supports_needed
from paletti_sim.engine.statics.hull import add_disc, empty, essential_discs, shortlist_for, wrap
from paletti_sim.engine.statics.shape import Pose, Poses, length, spread_pose, to_table
from paletti_sim.engine.statics.tower import Tower, pillars_under
from paletti_sim.scenario.rules import USUAL_SUPPORTS, SupportRule
from paletti_sim.scenario.spots import PLAY_MM

# Each lane centres the floor over this many pillars picked at random; 0 stands for all of them.
# Pairs are tried under every rule, so that `upper_supports` changes only what is legal.
CENTRED_OVER = (0, 0, 0, 3, 3, 3, 2, 2)
ROUNDS = 3
# How far a pose over three or more pillars strays from their centre, in floor radii.
STRAY = 0.2
# A pillar is trapped if pulling it would leave less margin than this.
TRAPPED_BELOW_MM = 5.0


class FloorAim(NamedTuple):
    pose: Pose
    supports: int
    risk: float


NO_FLOOR_AIM = FloorAim(Pose(0.0, 0.0, 1.0, 0.0), 0, 1.0)


@compiled
def choose_pose(game: Game, seat: int) -> FloorAim:
    """The best pose on offer. If there is none, NO_FLOOR_AIM, and `game.no_floor` says why."""
    tower, game.no_floor = game.tower, NoFloor.NO_POSITION
    if count(tower.standing[tower.top]) < supports_needed(game, tower.top + 1):
        return NO_FLOOR_AIM
    _survey_top(tower)
    if is_answered(game, seat, OptionKind.FLOOR, NOBODY):
        answer = game.answer
        return FloorAim(
            Pose(answer.x, answer.y, answer.cosine, answer.sine), answer.supports, answer.risk
        )
    for attempt in range(ROUNDS):
        poses, under, offered, sight = next_poses(game, seat, attempt)
        if lane_set(offered) != EMPTY:
            values = value_of_sight(game, seat, sight, spread_int(0))
            values += _trapping_values(game, seat, poses, under)
            values += whims(game, seat, Topic.POSE, attempt)
            offer = Offer(OptionKind.FLOOR, offered, sight, spread(0.0), spread_int(0))
            lane = best_lane(scored(game, seat, offer, values), offered)
            pose = Pose(poses.x[lane], poses.y[lane], poses.cosine[lane], poses.sine[lane])
            return FloorAim(pose, count(under[lane]), sight.risk[lane])
    return NO_FLOOR_AIM


@compiled
def next_poses(game: Game, seat: int, attempt: int) -> tuple[Poses, Ints, Ints, Sight]:
    """Eight poses, the pillars under each, which are on offer, and how the player sees them.

    On offer are those that are legal and do not look hopeless. Every player must take one.
    """
    tower = game.tower
    poses, allowed = _candidates(game, seat, attempt)
    under = pillars_under(tower, poses)
    legal = allowed & (counts(under) > supports_needed(game, tower.top + 1) - 1)
    if lane_set(legal) == EMPTY:
        return poses, under, legal, Sight(spread(1.0), spread(0.0))
    shortlist_for(tower.storeys[tower.top].hull, under & legal)
    sight, game.no_floor = look_at_poses(game, seat, poses, under), NoFloor.HOPELESS
    return poses, under, legal & (sight.risk <= game.players[seat].hopeless), sight


@compiled
def _survey_top(tower: Tower) -> None:
    """Wrap the pillars on top, whole, in the hull of the storey that is not yet built."""
    if tower.surveyed == tower.standing[tower.top]:
        return
    hull, tower.surveyed = tower.storeys[tower.top].hull, tower.standing[tower.top]
    empty(hull)
    for index in members(tower.standing[tower.top]):
        pillar = tower.pillars[index]
        add_disc(hull, index, pillar.x, pillar.y, pillar.radius)
    wrap(hull)


@compiled
def _candidates(game: Game, seat: int, attempt: int) -> tuple[Poses, Ints]:
    """Eight poses, and which of them keep to the rule on overhang."""
    x, y, cosine, sine = spread_pose(NO_FLOOR_AIM.pose)
    allowed = EMPTY
    for lane in range(LANES):
        pose = _candidate(game, seat, attempt * LANES + lane)
        if not overhang_is_allowed(game, pose):
            pose = _drawn_in(game, pose)
        allowed |= int(overhang_is_allowed(game, pose)) << lane
        x, y = with_lane(x, lane, pose.x), with_lane(y, lane, pose.y)
        cosine, sine = with_lane(cosine, lane, pose.cosine), with_lane(sine, lane, pose.sine)
    return Poses(x, y, cosine, sine), mask_of(allowed)


@compiled
def _candidate(game: Game, seat: int, attempt: int) -> Pose:
    hull, wanted = game.tower.storeys[game.tower.top].hull, CENTRED_OVER[attempt % LANES]
    if 0 < wanted < hull.disc_count:
        bits = draw(game.key, Purpose.POSE_PILLARS, game.turn, seat, attempt)
        chosen = _pick(bits, wanted, hull.disc_count)
    else:
        chosen = only(hull.disc_count) - 1
    x = y = 0.0
    for slot in members(chosen):
        x, y = x + np.float64(hull.x[slot]), y + np.float64(hull.y[slot])

    bits = draw(game.key, Purpose.POSE, game.turn, seat, attempt)
    strays = attempt > 0 and count(chosen) > 2
    off_x, off_y = in_disc(bits, STRAY * game.tower.shapes[game.tower.top].radius * strays)
    cosine, sine = direction(bits, 3)
    return Pose(x / count(chosen) + off_x, y / count(chosen) + off_y, cosine, sine)


@compiled
def _pick(bits: int, wanted: int, among: int) -> int:
    """A random set of `wanted` numbers below `among`, by Floyd's method."""
    chosen = EMPTY
    for part in range(wanted):
        last = among - wanted + part
        pick = below(bits, part, last + 1)
        chosen |= only(last if has(chosen, pick) else pick)
    return chosen


@compiled
def _drawn_in(game: Game, pose: Pose) -> Pose:
    """The pose moved towards the centre, until the circle around the floor is inside the base."""
    shape = game.tower.shapes[game.tower.top]
    x, y = to_table(pose, shape.middle_x, shape.middle_y)
    leeway, distance = max(game.kit.base_radius - shape.reach - PLAY_MM, 0.0), length(x, y)
    excess = 1 - leeway / distance if distance > leeway else 0.0
    return Pose(pose.x - excess * x, pose.y - excess * y, pose.cosine, pose.sine)


@compiled
def trapped_under(game: Game, poses: Poses, under: Ints) -> tuple[Ints, Lanes]:
    """The pillars that each pose traps, and the chance that another under it has to stay."""
    top = game.tower.top
    hull = game.tower.storeys[top].hull
    trapped = essential_discs(hull, under, poses.x, poses.y, TRAPPED_BELOW_MM)
    if game.rules.support_rule == SupportRule.ALWAYS:
        trapped |= under & equal(counts(under), supports_needed(game, top + 1))
    # The other covered pillars share the chance of being among the last ones left.
    return trapped, lesser(USUAL_SUPPORTS / floats(counts(under)), 1.0)


@compiled
def _trapping_values(game: Game, seat: int, poses: Poses, under: Ints) -> Lanes:
    player, top = game.players[seat], game.tower.top
    trapped, chance_of_staying = trapped_under(game, poses, under)
    values = spread(0.0)
    for index in members(game.tower.standing[top] & ~game.neutrals):
        weight = -player.policy.keep_free if has(player.pillars, index) else player.policy.trap
        stays = where((trapped & only(index)) > 0, 1.0, chance_of_staying)
        points = scaled(game, game.kit.points[index])
        values += where((under & only(index)) > 0, stays, 0.0) * weight * points
    return values
