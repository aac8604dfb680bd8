"""How a game ends, and who has won it."""

from paletti_sim.engine.events import log
from paletti_sim.engine.game import NOBODY, EventKind, Game, Stage
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import count
from paletti_sim.engine.outcome import Action, Ending
from paletti_sim.engine.standings import winner


@compiled
def collapse(game: Game, culprit: int, action: Action, stage: Stage, pillar: int) -> None:
    """End the game. The tower must be as it was before the action that failed."""
    log(game, EventKind.COLLAPSE, culprit, pillar).during = stage
    game.outcome.collapse_during = action
    _finish(game, Ending.COLLAPSE, culprit)


@compiled
def end_if_blocked(game: Game) -> None:
    """The game is blocked after a whole round of turns that were a proposal and nothing else."""
    was_idle = game.event_count == 1 and game.events[0].kind == EventKind.PROPOSE
    game.idle_turns = game.idle_turns + 1 if was_idle else 0
    if game.idle_turns == game.seat_count:
        _finish(game, Ending.BLOCKED, NOBODY)


@compiled
def _finish(game: Game, ending: Ending, culprit: int) -> None:
    game.is_over = True
    outcome, seat = game.outcome, winner(game, culprit)
    outcome.ending, outcome.winner, outcome.culprit = ending, seat + 1, culprit + 1
    outcome.holder, outcome.previous_holder = game.holder + 1, game.previous_holder + 1
    outcome.last_builder = game.latest.first + 1
    if seat != NOBODY:
        outcome.winner_colour = game.players[seat].first_colour + 1
    outcome.top_floor, outcome.ground_pillars = game.tower.top, count(game.tower.standing[0])
