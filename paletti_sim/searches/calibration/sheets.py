"""Logged and simulated games, reduced in one way to the same few means.

A sheet is an array of games by their minutes, turns, top floor and collapse, with NaN for a blank
cell. Simulated games are given the blanks of the log, so that each mean is as noisy in them as it
is there. Only a log that counts aborts has a column for them, and their means. A log with
mixed tables has that column, and a last one for who toppled the tower.
"""

import math
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from paletti_sim.engine.outcome import Ending
from paletti_sim.estimate.tally import Floats
from paletti_sim.playtests.log import LoggedGame
from paletti_sim.playtests.seating import is_mixed, watched_seats
from paletti_sim.store.columns import Rows

RED = 5
# Setting up takes about as long as this many turns.
_SET_UP_TURNS = 3
_SHORTEST_MINUTES = 0.1
# Who toppled the tower, in the last column.
_NOBODY, _OTHER, _WATCHED = 0, 1, 2


class Mean(IntEnum):
    """What is averaged. Where a game has its turns, its minutes tell only of the tempo: people
    keep time far less evenly than the model's clock, so no more may be read into them.
    """

    TURNS = 0
    TURNS_SQUARED = 1
    LOG_TURNS = 2
    FLOOR = 3
    FLOOR_SQUARED = 4
    RED = 5
    COLLAPSE = 6
    MINUTES = 7
    LOG_MINUTES_ALONE = 8
    LOG_MINUTES_ALONE_SQUARED = 9
    LOG_TEMPO = 10
    LOG_TEMPO_SQUARED = 11
    ABORTS = 12
    ROOT_ABORTS = 13
    ABORTS_A_TURN = 14
    TOPPLED = 15
    TOPPLED_BY_WATCHED = 16


def of_log(games: Sequence[LoggedGame], *, has_aborts: bool, has_mixed: bool = False) -> Floats:
    cells = [
        (g.minutes, g.turns, g.top_floor, g.ending and g.ending == "collapse", g.aborts, _who(g))
        for g in games
    ]
    return np.array([each[: 6 if has_mixed else 4 + has_aborts] for each in cells], dtype=float)


def _who(game: LoggedGame) -> int | None:
    if not (game.hands and is_mixed(game.hands)):
        return None
    if game.ending == "blocked" or (game.culprit == 0 and not game.ending):
        return _NOBODY
    if not game.culprit:
        return None
    return _WATCHED if game.culprit in watched_seats(game.hands) else _OTHER


def like(sheet: Floats, rows: Rows, hands: str) -> Floats:
    """Stack simulated games into sheets, each of the size of `sheet` and with its blanks."""
    games = rows.ravel()
    collapse = games["ending"] == Ending.COLLAPSE
    cells = [games["minutes"], games["turns"], games["top_floor"], collapse, games["aborts"]]
    if sheet.shape[1] > len(cells):
        who = np.where(np.isin(games["culprit"], watched_seats(hands)), _WATCHED, _OTHER)
        cells.append(np.where(collapse, who, _NOBODY))
    played = np.stack(cells[: sheet.shape[1]], axis=-1, dtype=float)
    return np.where(np.isnan(sheet), np.nan, played.reshape(-1, *sheet.shape))


def counts(sheet: Floats) -> Floats:
    """Count the games behind each mean."""
    return np.asarray(np.isfinite(_terms(sheet)).sum(axis=-2), dtype=float)


def means(sheets: Floats) -> Floats:
    """Take each mean of one sheet or of a stack. It is 0 where no game has the cells for it."""
    terms = _terms(sheets)
    return np.asarray(np.nansum(terms, axis=-2) / np.maximum(np.isfinite(terms).sum(axis=-2), 1))


def thinned(sheet: Floats, share: float) -> Floats:
    """Keep about `share` of the games, with every pattern of blanks still among them."""
    patterns, which = np.unique(np.isnan(sheet), axis=0, return_inverse=True)
    alike = (sheet[which.ravel() == index] for index in range(len(patterns)))
    return np.concatenate([games[: math.ceil(len(games) * share)] for games in alike])


def pooled(by_group: Floats, games: Floats) -> Floats:
    """Pool means of shape (..., groups, means) by the log's counts in each group."""
    return np.asarray((by_group * games).sum(axis=-2) / np.maximum(games.sum(axis=0), 1))


def spread(averages: Floats, mean: Mean, squared: Mean) -> Floats:
    return np.asarray(np.sqrt(np.maximum(averages[..., squared] - averages[..., mean] ** 2, 0)))


def summaries(averages: Floats, *, with_tempo: bool) -> Floats:
    """Give what a fit compares. One that the log has no cells for is constant, and ignored."""
    plain = [Mean.TURNS, Mean.LOG_TURNS, Mean.FLOOR, Mean.RED, Mean.COLLAPSE]
    plain += [Mean.LOG_MINUTES_ALONE, *([Mean.LOG_TEMPO] if with_tempo else [])]
    plain += list(Mean)[Mean.ABORTS : min(averages.shape[-1], Mean.TOPPLED)]
    spreads = (
        spread(averages, Mean.TURNS, Mean.TURNS_SQUARED),
        spread(averages, Mean.FLOOR, Mean.FLOOR_SQUARED),
        spread(averages, Mean.LOG_MINUTES_ALONE, Mean.LOG_MINUTES_ALONE_SQUARED),
    )
    return np.stack([*(averages[..., mean] for mean in plain), *spreads], axis=-1)


def blame(averages: Floats, games: float) -> Floats:
    """Give the watched seats' share of the collapses in so many games, and its log odds.

    It is a share of collapses, as a log may name culprits for only some of the towers that fell.
    """
    watched, toppled = (games * averages[..., m] for m in (Mean.TOPPLED_BY_WATCHED, Mean.TOPPLED))
    share = (watched + 0.5) / (toppled + 1)
    return np.stack([share, np.log(share / (1 - share))], axis=-1)


def _terms(sheets: Floats) -> Floats:
    minutes, turns, floor, collapse, *counted = np.moveaxis(sheets, -1, 0)
    log_minutes = np.log(np.maximum(minutes, _SHORTEST_MINUTES))
    alone = np.where(np.isnan(turns), log_minutes, np.nan)
    tempo = log_minutes - np.log(turns + _SET_UP_TURNS)
    terms = {
        Mean.TURNS: turns,
        Mean.TURNS_SQUARED: turns**2,
        Mean.LOG_TURNS: np.log1p(turns),
        Mean.FLOOR: floor,
        Mean.FLOOR_SQUARED: floor**2,
        Mean.RED: floor // RED,
        Mean.COLLAPSE: collapse,
        Mean.MINUTES: minutes,
        Mean.LOG_MINUTES_ALONE: alone,
        Mean.LOG_MINUTES_ALONE_SQUARED: alone**2,
        Mean.LOG_TEMPO: tempo,
        Mean.LOG_TEMPO_SQUARED: tempo**2,
    }
    for aborts in counted[:1]:
        terms[Mean.ABORTS], terms[Mean.ROOT_ABORTS] = aborts, np.sqrt(aborts)
        terms[Mean.ABORTS_A_TURN] = aborts / (turns + _SET_UP_TURNS)
    for who in counted[1:]:
        terms[Mean.TOPPLED], terms[Mean.TOPPLED_BY_WATCHED] = np.sign(who), who // _WATCHED
    return np.stack([terms[mean] for mean in sorted(terms)], axis=-1)
