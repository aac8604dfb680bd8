"""How a player lays a floor, which decides whose pillars it traps."""

import math
from typing import NamedTuple

from paletti_sim.engine.chance import Purpose, below, direction, draw, in_disc
from paletti_sim.engine.compiling import compiled
from paletti_sim.engine.game import Game
from paletti_sim.engine.players.eyes import look_at_floor
from paletti_sim.engine.players.values import Question, value_of_sight, whim
from paletti_sim.engine.position import USUAL_SUPPORTS, overhang_is_allowed, supports_needed
from paletti_sim.engine.sets import EMPTY, count, has, members, nth_member, only
from paletti_sim.engine.statics.hull import essential_discs, wrap
from paletti_sim.engine.statics.shape import Pose, length, to_table
from paletti_sim.engine.statics.tower import Tower, pillars_under
from paletti_sim.scenario.rules import SupportRule
from paletti_sim.scenario.spots import PLAY_MM

# Each round centres the floor over this many pillars picked at random; 0 stands for all of them.
# Pairs are tried under every rule, so that `upper_supports` changes only what is legal.
CENTRED_OVER = (0, 0, 0, 3, 3, 3, 2, 2)
ROUNDS = 3
# How far a pose over three or more pillars strays from their centre, in floor radii.
STRAY = 0.2
# A pillar is trapped if pulling it would leave less margin than this.
TRAPPED_BELOW_MM = 5.0


class Plan(NamedTuple):
    pose: Pose
    risk: float
    value: float


@compiled
def choose_pose(game: Game, seat: int) -> Plan:
    """The best legal pose that the player trusts; its value is minus infinity if there is none."""
    tower = game.tower
    best = Plan(Pose(0.0, 0.0, 1.0, 0.0), 1.0, -math.inf)
    needed = supports_needed(game, tower.top + 1)
    if count(tower.standing[tower.top]) < needed:
        return best
    survey_top(tower)
    for attempt in range(ROUNDS * len(CENTRED_OVER)):
        if attempt % len(CENTRED_OVER) == 0 and best.value > -math.inf:
            break
        pose = _candidate(game, seat, attempt)
        under = pillars_under(tower, pose)
        if count(under) < needed or not overhang_is_allowed(game, pose):
            continue
        sight = look_at_floor(game, seat, pose, under)
        if sight.risk > game.players[seat].policy.trust:
            continue
        value = value_of_sight(game, seat, sight, seat == game.holder)
        value += _trapping_value(game, seat, pose, under) + whim(game, seat, Question.POSE, attempt)
        if value > best.value:
            best = Plan(pose, sight.risk, value)
    return best


@compiled
def survey_top(tower: Tower) -> None:
    """Wrap the pillars on top, whole, in the hull of the storey that is not yet built."""
    hull = tower.storeys[tower.top].hull
    for index in members(tower.standing[tower.top]):
        pillar, disc = tower.pillars[index], hull.discs[index]
        disc.x, disc.y, disc.radius = pillar.x, pillar.y, pillar.radius
    wrap(hull, tower.standing[tower.top])


@compiled
def _candidate(game: Game, seat: int, attempt: int) -> Pose:
    tower = game.tower
    chosen = on_top = tower.standing[tower.top]
    wanted = CENTRED_OVER[attempt % len(CENTRED_OVER)]
    if 0 < wanted < count(on_top):
        bits, chosen = draw(game.key, Purpose.POSE_PILLARS, game.turn, seat, attempt), EMPTY
        for pick in range(wanted):
            left = on_top & ~chosen
            chosen |= only(nth_member(left, below(bits, pick, count(left))))
    x = y = 0.0
    for index in members(chosen):
        x, y = x + tower.pillars[index].x, y + tower.pillars[index].y

    bits = draw(game.key, Purpose.POSE, game.turn, seat, attempt)
    strays = attempt > 0 and count(chosen) > 2
    off_x, off_y = in_disc(bits, STRAY * tower.shapes[tower.top].radius * strays)
    cosine, sine = direction(bits, 3)
    pose = Pose(x / count(chosen) + off_x, y / count(chosen) + off_y, cosine, sine)
    return pose if overhang_is_allowed(game, pose) else _drawn_in(game, pose)


@compiled
def _drawn_in(game: Game, pose: Pose) -> Pose:
    """The pose moved towards the centre, until the circle around the floor is inside the base."""
    shape = game.tower.shapes[game.tower.top]
    x, y = to_table(pose, shape.middle_x, shape.middle_y)
    leeway, distance = max(game.kit.base_radius - shape.reach - PLAY_MM, 0.0), length(x, y)
    excess = 1 - leeway / distance if distance > leeway else 0.0
    return Pose(pose.x - excess * x, pose.y - excess * y, pose.cosine, pose.sine)


@compiled
def _trapping_value(game: Game, seat: int, pose: Pose, under: int) -> float:
    player, top = game.players[seat], game.tower.top
    if player.policy.trap == 0 and player.policy.keep_free == 0:
        return 0.0
    trapped = essential_discs(game.tower.storeys[top].hull, under, pose.x, pose.y, TRAPPED_BELOW_MM)
    is_bound = game.rules.support_rule == SupportRule.ALWAYS
    if is_bound and count(under) == supports_needed(game, top + 1):
        trapped = under
    # The other covered pillars share the chance of being among the last ones left.
    chance_of_staying = min(USUAL_SUPPORTS / count(under), 1.0)
    value = 0.0
    for index in members(under & ~game.neutrals):
        weight = -player.policy.keep_free if has(player.pillars, index) else player.policy.trap
        value += (
            weight * game.kit.points[index] * (1.0 if has(trapped, index) else chance_of_staying)
        )
    return value
