"""One turn's events: logged as they happen, then folded into the outcome."""

import numpy as np

from paletti_sim.engine.chance import mix
from paletti_sim.engine.game import Event, EventKind, Game, NoFloor
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import count, has
from paletti_sim.engine.statics.tower import NO_PILLAR

# Positions and times enter the trace in steps of 1/1024 mm or s.
TRACE_STEPS = 1024


@compiled
def log(game: Game, kind: EventKind, seat: int, pillar: int) -> Event:
    event = game.events[game.event_count]
    game.event_count += 1
    event.kind, event.time, event.seat, event.pillar = kind, game.clock, seat, pillar
    event.level, event.x, event.y, event.on, event.during = 0, 0.0, 0.0, NO_PILLAR, 0
    event.on_purpose, event.no_floor = False, NoFloor.NOT_SO
    event.is_second_try = game.is_second_try
    event.risk.seen, event.risk.true = game.risk.seen, game.risk.true
    return event


@compiled
def begin_action(game: Game) -> None:
    game.risk.seen = game.risk.true = 0.0


@compiled
def run_risk(game: Game, seen: float, true: float) -> None:
    """Add the chances of one more stage to those of the action under way."""
    game.risk.seen += (1 - game.risk.seen) * seen
    game.risk.true += (1 - game.risk.true) * true


@compiled
def announce(game: Game, kind: EventKind, seat: int) -> Event:
    game.clock += game.timing.talk_s
    return log(game, kind, seat, NO_PILLAR)


@compiled
def log_move(game: Game, seat: int, index: int) -> None:
    event, pillar = log(game, EventKind.MOVE, seat, index), game.tower.pillars[index]
    event.level, event.x, event.y, event.on = pillar.level, pillar.x, pillar.y, pillar.on


@compiled
def log_floor(game: Game, seat: int) -> None:
    event = log(game, EventKind.FLOOR, seat, NO_PILLAR)
    storey = game.tower.storeys[game.tower.top - 1]
    event.level, event.x, event.y = game.tower.top, storey.x, storey.y


@compiled
def fold_events(game: Game, seat: int) -> None:
    """Add the turn of `seat` to the outcome. The set-up is NOBODY's."""
    outcome, is_idle = game.outcome, True
    for index in range(game.event_count):
        event = game.events[index]
        outcome.turns, outcome.minutes = game.turn, event.time / 60
        game.digest = _traced(game, event)
        if event.kind == EventKind.MOVE and has(game.neutrals, event.pillar):
            outcome.neutral_moves += 1
            outcome.neutral_moves_1 += event.seat == 0
            outcome.neutral_moves_2 += event.seat == 1
            outcome.neutral_moves_3 += event.seat == 2
        elif event.kind == EventKind.MARKER:
            if outcome.marker_changes == 0:
                outcome.first_holder = event.seat + 1
            outcome.marker_changes += 1
        elif event.kind == EventKind.FLOOR:
            outcome.two_pillar_floors += count(game.tower.storeys[event.level - 1].counting) == 2
        outcome.aborts += event.kind == EventKind.ABORT
        outcome.challenges += event.kind == EventKind.OBJECT
        outcome.pillars_removed += event.kind == EventKind.REMOVE
        is_idle &= event.kind != EventKind.MOVE and event.kind != EventKind.FLOOR
    outcome.idle_turns += is_idle
    is_player_1 = seat == game.player_1_seat
    outcome.player_1_turns += is_player_1
    outcome.player_1_idle_turns += is_player_1 & is_idle


@compiled
def _traced(game: Game, event: Event) -> np.uint64:
    what = event.kind + (event.during << 4) + (event.seat << 8) + (event.pillar << 12)
    what += (event.on << 18) + (game.turn << 24) + (int(event.time * TRACE_STEPS) << 34)
    where = int(event.x * TRACE_STEPS) + (int(event.y * TRACE_STEPS) << 21)
    if event.kind == EventKind.FLOOR:
        storey = game.tower.storeys[event.level - 1]
        where += (int(storey.cosine * 256) << 42) + (int(storey.sine * 256) << 52)
    return mix(mix(game.digest, what), where)
