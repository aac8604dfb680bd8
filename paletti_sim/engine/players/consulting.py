"""Putting a choice to a learned player. Its code is reached by address, so that games between
scripts neither compile it nor load it.
"""

from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.calling import call_mind
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.players.scoring import OptionKind


@compiled
def is_answered(game: Game, seat: int, kind: OptionKind, subject: int) -> bool:
    """Whether a net has made the choice, into `game.answer`. One that only watches has not.

    `subject` is the other party to a challenge, the pillar in hand, or the colours left.
    """
    player = game.players[seat]
    if player.mind == 0:
        return False
    return call_mind(player.mind, game, player.net, game.notes, seat, kind.value, subject)
