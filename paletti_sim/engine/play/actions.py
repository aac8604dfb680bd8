"""Hands on the tower: moving a pillar and laying a floor, either of which may fail."""

import math

from paletti_sim.engine.chance import Purpose
from paletti_sim.engine.custom import ABORTING, AS_OBJECTOR, LAYING
from paletti_sim.engine.events import begin_action, log, log_floor, log_move, run_risk
from paletti_sim.engine.game import EventKind, Game, NoFloor, Phase
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import total
from paletti_sim.engine.machine.sets import EMPTY, count, only
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.effects import apply_rules, rules_after
from paletti_sim.engine.play.ending import collapse
from paletti_sim.engine.play.fate import fate
from paletti_sim.engine.players.choices import Intent, Option
from paletti_sim.engine.players.eyes import THE_FLOOR
from paletti_sim.engine.players.foreseeing import outlooks
from paletti_sim.engine.players.hands import (
    Attempt,
    aim_error,
    place_effort,
    slip_chance,
    true_laying,
    true_placing,
    true_pull,
)
from paletti_sim.engine.players.laying import FloorAim, choose_pose
from paletti_sim.engine.players.placing import Aim, choose_aim
from paletti_sim.engine.players.pulling import note_neighbours
from paletti_sim.engine.position import overhang_is_allowed
from paletti_sim.engine.statics.room import crowd_spots, open_spots
from paletti_sim.engine.statics.shape import Pose
from paletti_sim.engine.statics.tower import (
    NO_PILLAR,
    let_go_floor,
    lower_floor,
    put_back,
    stand,
    take_out,
)
from paletti_sim.scenario.custom_rules import When
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.rules import USUAL_SUPPORTS, AbortLock


@compiled
def handle_pillar(game: Game, seat: int, choice: Option, action: Action) -> Attempt:
    """Pull a pillar and stand it on top. The tower must stand in between, and afterwards."""
    index = choice.pillar
    begin_action(game)
    game.clock += game.timing.pull_s
    if game.custom.events & ABORTING:
        colour, lane = divmod(index, PER_COLOUR)
        seen = outlooks(game, seat, _abort_in(action), colour, only(lane))
        game.custom.is_fatal = total(seen.ending) < 0
    if choice.intent == Intent.ABORT:
        _lock(game, seat, index, action, True)
        return Attempt.ABORTED
    if choice.intent == Intent.TOPPLE:
        run_risk(game, 1.0, 1.0)
        collapse(game, seat, action, Phase.TOPPLE, index)
        return Attempt.COLLAPSED
    effort, fragility = true_pull(game, seat, index)
    risk = slip_chance(game, seat, effort, fragility)
    run_risk(game, choice.risk, risk)
    attempt = fate(game, seat, action, Purpose.PULL, index, risk)
    phase, on_purpose = Phase.PULL, False
    if attempt == Attempt.DONE:
        take_out(game.tower, index)
        aim = choose_aim(game, seat, index)
        attempt, phase = _place(game, seat, index, aim, action), Phase.PLACE
        on_purpose = aim.is_refusal
        if attempt == Attempt.DONE:
            return attempt
        put_back(game.tower, index)
        if attempt == Attempt.ABORTED:
            risk = slip_chance(game, seat, effort * game.effort.put_back, fragility)
            if fate(game, seat, action, Purpose.PUT_BACK, index, risk) == Attempt.COLLAPSED:
                attempt, phase = Attempt.COLLAPSED, Phase.PULL
    if attempt == Attempt.ABORTED:
        _lock(game, seat, index, action, on_purpose)
    else:
        collapse(game, seat, action, phase, index)
    return attempt


@compiled
def lay_floor(game: Game, seat: int) -> int:
    """Lay the next floor, which is a duty, or else say why not."""
    if game.tower.top == game.kit.floors:
        return NoFloor.NONE_LEFT.value
    aim = choose_pose(game, seat)
    if aim.supports == 0:
        return game.no_floor
    game.clock += game.timing.floor_s
    _land(game, seat, aim)
    risk = slip_chance(game, seat, game.effort.floor, true_laying(game))
    begin_action(game)
    run_risk(game, aim.risk, risk)
    attempt = fate(game, seat, Action.FLOOR, Purpose.LAY, THE_FLOOR, risk)
    if attempt == Attempt.DONE:
        rules = rules_after(game, When.FLOOR, seat, LAYING, 0)
        settle_floor(game, seat)
        if rules != EMPTY:
            apply_rules(game, rules, seat, NO_PILLAR)
    elif attempt == Attempt.COLLAPSED:
        collapse(game, seat, Action.FLOOR, Phase.FLOOR, NO_PILLAR)
    return (NoFloor.SLIPPED if attempt == Attempt.ABORTED else NoFloor.NOT_SO).value


@compiled
def settle_floor(game: Game, seat: int) -> None:
    """Let go of the lowered floor: it is the top floor now, and all scores start again."""
    note_neighbours(game, game.tower.top)
    let_go_floor(game.tower)
    open_spots(game.spots, game.tower)
    log_floor(game, seat)
    game.custom.is_idle = False
    for each in range(game.seat_count):
        record = game.custom.records[each]
        game.players[each].score = game.players[each].handicap.bonus + record.lasting
        record.builds = 0
    if game.rules.abort_lock == AbortLock.UNTIL_NEXT_FLOOR:
        game.locked = EMPTY


@compiled
def _place(game: Game, seat: int, index: int, aim: Aim, action: Action) -> Attempt:
    game.clock += game.timing.place_s
    # Any chance is better than giving up, if that loses.
    if aim.risk > (1.0 if game.custom.is_fatal else game.players[seat].policy.trust):
        return Attempt.ABORTED
    off_x, off_y = aim_error(game, seat, index, aim.slack)
    x, y = aim.x + off_x, aim.y + off_y
    fragility = true_placing(game, index, x, y, aim.on)
    risk = slip_chance(game, seat, place_effort(game, aim.on), fragility)
    run_risk(game, aim.risk, risk)
    attempt = fate(game, seat, action, Purpose.PLACE, index, risk)
    if attempt == Attempt.DONE:
        stand(game.tower, index, x, y, aim.on)
        log_move(game, seat, index)
        game.custom.is_idle = False
        if action == Action.CHALLENGE or action == Action.FORFEIT:
            take_out(game.tower, index)
            log(game, EventKind.REMOVE, seat, index)
        elif aim.on == NO_PILLAR:
            crowd_spots(game.spots, game.tower, index)
    return attempt


@compiled
def _lock(game: Game, seat: int, index: int, action: Action, on_purpose: bool) -> None:
    rules = rules_after(game, When.ABORT, seat, _abort_in(action), index)
    game.locked |= only(index)
    game.custom.records[seat].aborts += 1
    log(game, EventKind.ABORT, seat, index).on_purpose = on_purpose
    if rules != EMPTY:
        apply_rules(game, rules, seat, index)


@compiled
def _abort_in(action: Action) -> int:
    return ABORTING | AS_OBJECTOR * (action == Action.CHALLENGE)


@compiled
def _land(game: Game, seat: int, aim: FloorAim) -> None:
    """Lower the floor slightly off its aim, unless that would be illegal."""
    off_x, off_y = aim_error(game, seat, THE_FLOOR, math.inf)
    pose = Pose(aim.pose.x + off_x, aim.pose.y + off_y, aim.pose.cosine, aim.pose.sine)
    lower_floor(game.tower, pose)
    # Losing a third pillar is corrected under every rule, so that variants stay paired.
    supports = count(game.tower.storeys[game.tower.top].counting)
    if supports < min(aim.supports, USUAL_SUPPORTS) or not overhang_is_allowed(game, pose):
        lower_floor(game.tower, aim.pose)
