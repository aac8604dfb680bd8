"""A turn at a table where one player may look ahead."""

import numpy as np

from paletti_sim.engine.game import NOBODY, PER_COLOUR, Game
from paletti_sim.engine.lookahead.playouts import play_out
from paletti_sim.engine.lookahead.racing import race
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.records import allocate
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.play.turn import act, begin_turn, end_turn, play_turn
from paletti_sim.engine.players.choices import Intent, Option, choose_action
from paletti_sim.engine.players.eyes import look_at_pulls
from paletti_sim.engine.position import movable, winner
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.engine.table import GAME


def play_any_turn(game: Game) -> None:
    if not any(player.policy.playouts for player in game.players):
        play_turn(game)
        return
    seat = begin_turn(game)
    if seat != NOBODY:
        choose = look_ahead if game.players[seat].policy.playouts else choose_action
        act(game, seat, choose(game, seat))
    end_turn(game)


def look_ahead(game: Game, seat: int) -> Option:
    """The script's choice, unless playing the options out shows a clearly better one."""
    scripted, spare = choose_action(game, seat), allocate(GAME, 1)

    def trials(option: Option, first: int, count: int) -> list[float]:
        chances = np.zeros(count)
        play_out(game, spare, seat, option, first, chances)
        return list(chances)

    others = [
        option
        for option in _options(game, seat)
        if option.intent != scripted.intent
        or (option.intent == Intent.MOVE and option.pillar != scripted.pillar)
    ]
    return race(scripted, others, trials, int(game.players[seat].policy.playouts))


def _options(game: Game, seat: int) -> list[Option]:
    builds = [
        Option(Intent.MOVE, pillar, 0.0, _seen_risk(game, seat, pillar))
        for pillar in members(movable(game, game.players[seat].pillars))
    ]
    if not builds:
        return []
    cheapest = min(builds, key=lambda build: game.kit.points[build.pillar] * (1 - build.risk))
    options = [
        *builds,
        Option(Intent.PROPOSE, NO_PILLAR, 0.0, 0.0),
        Option(Intent.ABORT, cheapest.pillar, 0.0, 0.0),
    ]
    if winner(game, seat) == seat:
        options.append(Option(Intent.TOPPLE, cheapest.pillar, 0.0, 1.0))
    return options


@compiled
def _seen_risk(game: Game, seat: int, pillar: int) -> float:
    colour, lane = divmod(pillar, PER_COLOUR)
    return look_at_pulls(game, seat, colour).risk[lane]
