"""Logged and simulated games, reduced in one way to the same few means.

A sheet is an array of games by `COLUMNS`, with NaN for a blank cell. Simulated games are given the
blanks of the log, so that each mean is as noisy in them as it is there.
"""

import math
from enum import IntEnum

import numpy as np

from paletti_sim.engine.outcome import Ending
from paletti_sim.stats.moments import Floats
from paletti_sim.store.parquet import Rows

COLUMNS = ("minutes", "turns", "top_floor", "collapse")
RED = 5
# Setting up takes about as long as this many turns.
_SET_UP_TURNS = 3
_SHORTEST_MINUTES = 0.1


class Tally(IntEnum):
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


def sheet_of(rows: Rows) -> Floats:
    games = rows.ravel()
    cells = (*(games[name] for name in COLUMNS[:-1]), games["ending"] == Ending.COLLAPSE)
    return np.stack(cells, axis=-1, dtype=float)


def like(sheet: Floats, rows: Rows) -> Floats:
    """Simulated games as a stack of sheets, each of the size of `sheet` and with its blanks."""
    return np.where(np.isnan(sheet), np.nan, sheet_of(rows).reshape(-1, *sheet.shape))


def counts(sheet: Floats) -> Floats:
    """The games behind each tally."""
    return np.asarray(np.isfinite(_terms(sheet)).sum(axis=-2), dtype=float)


def means(sheets: Floats) -> Floats:
    """Each tally of one sheet or of a stack. It is 0 where no game has the cells for it."""
    terms = _terms(sheets)
    return np.asarray(np.nansum(terms, axis=-2) / np.maximum(np.isfinite(terms).sum(axis=-2), 1))


def thinned(sheet: Floats, share: float) -> Floats:
    """About `share` of the games, with every pattern of blanks still among them."""
    patterns, which = np.unique(np.isnan(sheet), axis=0, return_inverse=True)
    alike = (sheet[which.ravel() == index] for index in range(len(patterns)))
    return np.concatenate([games[: math.ceil(len(games) * share)] for games in alike])


def pooled(by_group: Floats, games: Floats) -> Floats:
    """From means of shape (..., groups, tallies), and the log's counts in each group."""
    return np.asarray((by_group * games).sum(axis=-2) / np.maximum(games.sum(axis=0), 1))


def spread(tallies: Floats, mean: Tally, squared: Tally) -> Floats:
    return np.asarray(np.sqrt(np.maximum(tallies[..., squared] - tallies[..., mean] ** 2, 0)))


def summaries(tallies: Floats, *, with_tempo: bool) -> Floats:
    """What a fit compares. One that the log has no cells for is constant, and so is ignored."""
    plain = [Tally.TURNS, Tally.LOG_TURNS, Tally.FLOOR, Tally.RED, Tally.COLLAPSE]
    plain += [Tally.LOG_MINUTES_ALONE, *([Tally.LOG_TEMPO] if with_tempo else [])]
    spreads = (
        spread(tallies, Tally.TURNS, Tally.TURNS_SQUARED),
        spread(tallies, Tally.FLOOR, Tally.FLOOR_SQUARED),
        spread(tallies, Tally.LOG_MINUTES_ALONE, Tally.LOG_MINUTES_ALONE_SQUARED),
    )
    return np.stack([*(tallies[..., tally] for tally in plain), *spreads], axis=-1)


def _terms(sheets: Floats) -> Floats:
    minutes, turns, floor, collapse = np.moveaxis(sheets, -1, 0)
    log_minutes = np.log(np.maximum(minutes, _SHORTEST_MINUTES))
    alone = np.where(np.isnan(turns), log_minutes, np.nan)
    tempo = log_minutes - np.log(turns + _SET_UP_TURNS)
    terms = {
        Tally.TURNS: turns,
        Tally.TURNS_SQUARED: turns**2,
        Tally.LOG_TURNS: np.log1p(turns),
        Tally.FLOOR: floor,
        Tally.FLOOR_SQUARED: floor**2,
        Tally.RED: floor // RED,
        Tally.COLLAPSE: collapse,
        Tally.MINUTES: minutes,
        Tally.LOG_MINUTES_ALONE: alone,
        Tally.LOG_MINUTES_ALONE_SQUARED: alone**2,
        Tally.LOG_TEMPO: tempo,
        Tally.LOG_TEMPO_SQUARED: tempo**2,
    }
    return np.stack([terms[tally] for tally in Tally], axis=-1)
