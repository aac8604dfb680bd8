"""How a game ends, and who has won it."""

from paletti_sim.engine.events import log
from paletti_sim.engine.game import NOBODY, EventKind, Game, Phase
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, count, has, only
from paletti_sim.engine.outcome import Action, Ending
from paletti_sim.engine.standings import winner

_PROGRESS = sum(1 << kind for kind in (EventKind.MOVE, EventKind.ABORT, EventKind.FLOOR))


@compiled
def collapse(game: Game, culprit: int, action: Action, phase: Phase, pillar: int) -> None:
    """End the game. The tower must be as it was before the action that failed."""
    log(game, EventKind.COLLAPSE, culprit, pillar).during = phase
    game.outcome.collapse_during, game.outcome.on_purpose = action, phase == Phase.TOPPLE
    finish(game, Ending.COLLAPSE, culprit, winner(game, culprit))


@compiled
def end_if_blocked(game: Game, seat: int) -> None:
    """The game is blocked once all have had a turn in which nothing was moved, locked or laid."""
    game.stuck |= only(seat)
    for index in range(game.event_count):
        if has(_PROGRESS, game.events[index].kind):
            game.stuck = EMPTY
    if count(game.stuck) == game.seat_count and not game.is_over:
        finish(game, Ending.BLOCKED, NOBODY, winner(game, NOBODY))


@compiled
def finish(game: Game, ending: Ending, culprit: int, seat: int) -> None:
    """End the game, which `seat` wins."""
    game.is_over, outcome = True, game.outcome
    outcome.ending, outcome.winner, outcome.culprit = ending, seat + 1, culprit + 1
    outcome.holder, outcome.previous_holder = game.holder + 1, game.previous_holder + 1
    outcome.last_builder = game.latest.first + 1
    if seat != NOBODY:
        outcome.winner_colour = game.players[seat].first_colour + 1
    outcome.top_floor, outcome.ground_pillars = game.tower.top, count(game.tower.standing[0])
