"""Who is winning under the rule in force, and what a build would change about that."""

import math

from paletti_sim.engine.game import NOBODY, NOT_BUILT, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.scenario.rules import FirstHolderTopples, MarkerTies, WinRule


@compiled
def leader(game: Game) -> int:
    """Give the marker's holder or, under another rule, whoever would win a blocked game."""
    if game.rules.win_rule == WinRule.MARKER:
        return game.holder
    return game.latest.first if game.rules.win_rule == WinRule.LAST_BUILDER else game.richest.first


@compiled
def runner_up(game: Game) -> int:
    """Give whoever is next in line if the leader is out."""
    if game.rules.win_rule == WinRule.MARKER:
        return game.previous_holder
    is_by_builds = game.rules.win_rule == WinRule.LAST_BUILDER
    return game.latest.second if is_by_builds else game.richest.second


@compiled
def winner(game: Game, culprit: int) -> int:
    """Give the winner if `culprit` toppled the tower now, or if NOBODY did and it was blocked."""
    is_out = culprit != NOBODY and not game.players[culprit].handicap.wins_toppling
    seat = _winner_without(game, culprit if is_out else NOBODY)
    if seat != NOBODY or game.rules.win_rule != WinRule.MARKER:
        return seat
    return game.holder if game.rules.first_holder_topples == FirstHolderTopples.WINS else NOBODY


@compiled
def winner_against(game: Game, loser: int) -> int:
    """Give the winner if a custom rule made `loser` lose now. Nothing keeps a loser in."""
    return winner(game, loser) if game.custom.losers_may_win else _winner_without(game, loser)


@compiled
def _winner_without(game: Game, out: int) -> int:
    first, richest = leader(game), game.richest
    seat = runner_up(game) if out != NOBODY and first == out else first
    has_fallback = game.rules.first_holder_topples == FirstHolderTopples.RUNNER_UP
    if seat != NOBODY or game.rules.win_rule != WinRule.MARKER or not has_fallback:
        return seat
    return richest.second if out != NOBODY and richest.first == out else richest.first


@compiled
def score_to_beat(game: Game, seat: int) -> float:
    """A player who has just built takes the marker if their score is above this."""
    if game.tower.top < game.rules.marker_from or seat == game.holder:
        return math.inf
    if game.holder == NOBODY:
        return 0.0
    return float(game.players[game.holder].score - int(may_tie(game, seat)))


@compiled
def may_tie(game: Game, seat: int) -> bool:
    """Whether a builder takes the marker by equalling its holder. There must be one."""
    wins_ties = (
        game.rules.marker_ties == MarkerTies.BUILDER or game.players[seat].handicap.wins_ties
    )
    return wins_ties and not game.players[game.holder].handicap.wins_ties


@compiled
def takes_marker(game: Game, seat: int) -> bool:
    """Judge a player who has just built. A free marker is taken with any score."""
    to_beat = score_to_beat(game, seat)
    return game.players[seat].score > to_beat or (game.holder == NOBODY and to_beat < math.inf)


@compiled
def points_needed(game: Game, seat: int) -> float:
    """Give the points that a pillar must exceed to make its owner the leader."""
    first = leader(game)
    if seat in (NOBODY, first):
        return math.inf
    if game.rules.win_rule == WinRule.MARKER:
        needed = score_to_beat(game, seat) - game.players[seat].score
        return min(needed, 0.0) if first == NOBODY and needed < math.inf else needed
    if game.rules.win_rule == WinRule.LAST_BUILDER or first == NOBODY:
        return 0.0
    return float(game.players[first].total - game.players[seat].total)


@compiled
def rank_builder(game: Game, seat: int, points: int) -> None:
    """Enter a build on both podiums. Of equal totals, the one reached first stays ahead."""
    latest, richest, player = game.latest, game.richest, game.players[seat]
    player.total += points
    game.total_changes += 1
    player.reached = game.total_changes
    if seat != latest.first:
        latest.first, latest.second = seat, latest.first
    if seat == richest.first:
        return
    if richest.first == NOBODY or player.total > game.players[richest.first].total:
        richest.first, richest.second = seat, richest.first
    elif richest.second == NOBODY or player.total > game.players[richest.second].total:
        richest.second = seat


@compiled
def rank_totals(game: Game, only_builders: bool) -> None:
    """Fill the podium of totals afresh. By the rules, only builders are on it."""
    richest = game.richest
    richest.first = richest.second = NOBODY
    for seat in range(game.seat_count):
        if only_builders and game.players[seat].reached == NOT_BUILT:
            continue
        if _is_ahead(game, seat, richest.first):
            richest.first, richest.second = seat, richest.first
        elif _is_ahead(game, seat, richest.second):
            richest.second = seat


@compiled
def _is_ahead(game: Game, seat: int, rival: int) -> bool:
    if rival == NOBODY:
        return True
    own, other = game.players[seat], game.players[rival]
    return own.total > other.total or (own.total == other.total and own.reached < other.reached)
