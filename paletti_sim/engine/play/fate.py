"""Whether a hand slips. A weighted game also books the chance of each collapse, and plays on.

Its real game is the plain one, draw for draw. When that collapses its row is kept, the action is
drawn again given no collapse, and play goes on for the odds alone.
"""

from paletti_sim.engine.chance import Purpose, draw, happens
from paletti_sim.engine.events import fold_events
from paletti_sim.engine.game import MAX_SEATS, Game, Phase
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.outcome import Action
from paletti_sim.engine.play.ending import collapse
from paletti_sim.engine.players.hands import Attempt
from paletti_sim.engine.position import mover
from paletti_sim.engine.standings import winner
from paletti_sim.engine.statics.tower import NO_PILLAR

# Under this chance that the tower still stands, playing on costs more time than it saves.
LEAST_STANDING = 0.25


@compiled
def clear_odds(game: Game) -> None:
    game.odds.standing = 1.0
    for outcome in range(1 + MAX_SEATS):
        game.odds.wins[outcome] = 0.0


@compiled
def fate(
    game: Game, seat: int, action: Action, purpose: Purpose, subject: int, risk: float
) -> Attempt:
    bits = draw(game.key, purpose, game.turn, seat, subject)
    reaction = game.players[seat].hands.reaction
    falls = risk * (1 - reaction)
    if game.playout.is_running:
        _book(game, seat, falls)
        return _without_collapse(bits, risk, falls)
    if game.notes != 0:
        game.hazards[winner(game, seat) + 1] = float(game.hazards[winner(game, seat) + 1]) + falls
    weighing = game.weighing
    # Decided before the draw, so that going back to plain play favours no outcome.
    is_booked = weighing.is_on and (not weighing.is_past_end or game.odds.standing > LEAST_STANDING)
    if is_booked:
        _book(game, seat, falls)
    if not happens(bits, 0, risk):
        return Attempt.DONE
    if happens(bits, 1, reaction):
        return Attempt.ABORTED
    if not is_booked or falls == 1:
        return Attempt.COLLAPSED
    if not weighing.is_past_end:
        _keep_real_end(game, seat, action, purpose, subject)
    again = draw(game.key, Purpose.AGAIN, game.turn, seat, (subject << 5) + purpose.value)
    return _without_collapse(again, risk, falls)


@compiled
def _book(game: Game, culprit: int, falls: float) -> None:
    game.odds.wins[winner(game, culprit) + 1] += game.odds.standing * falls
    game.odds.standing *= 1 - falls


@compiled
def _without_collapse(bits: int, risk: float, falls: float) -> Attempt:
    is_aborted = risk == 1 or happens(bits, 0, (risk - falls) / (1 - falls))
    return Attempt.ABORTED if is_aborted else Attempt.DONE


@compiled
def _keep_real_end(game: Game, seat: int, action: Action, purpose: Purpose, subject: int) -> None:
    """End the game as a plain one would, set its outcome aside, and take the ending back."""
    if purpose == Purpose.LAY:
        collapse(game, seat, action, Phase.FLOOR, NO_PILLAR)
    else:
        is_in_hand = purpose == Purpose.PLACE
        collapse(game, seat, action, Phase.PLACE if is_in_hand else Phase.PULL, subject)
        game.outcome.ground_pillars += is_in_hand and game.tower.pillars[subject].level == 0
    fold_events(game, mover(game))
    weighing = game.weighing
    weighing.real, weighing.real_digest, weighing.is_past_end = game.outcome, game.digest, True
    game.is_over = False
    game.event_count -= 1
