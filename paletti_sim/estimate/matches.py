"""Matches: several games among the same players, won by most wins.

Games are independent, so a match is put together from consecutive stored games, each in the
rotation that seats its starter first. It then has a row, and is estimated as a game is.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from paletti_sim.engine.outcome import NULL
from paletti_sim.estimate.counting import Block, MetricColumn
from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.metrics import Family, Metric
from paletti_sim.estimate.tally import Floats
from paletti_sim.store.columns import Rows
from paletti_sim.store.stored_games import StoredGames

Starter = Literal["rotates", "culprit"]
STARTERS: tuple[Starter, ...] = get_args(Starter)
MAX_GAMES_IN_MATCH = 100
_MATCH = np.dtype([("players", "i4"), ("world", "i4"), ("winner", "i4"), ("minutes", "f8")])


class Format(NamedTuple):
    games: int | None  # by default, one for each player
    starter: Starter


class MatchEstimator(Estimator):
    """Its first seat is whoever starts a match, and a tied match has no winner.

    Its intervals hold together with those of so many `formats`.
    """

    def __init__(self, stored: StoredGames, form: Format, formats: int) -> None:
        super().__init__(stored)
        self.form, self._formats = form, formats

    def length(self, name: str) -> int:
        return self.form.games or self.stored.scenario(name).players

    def games(self, name: str) -> int:
        return self._level(MetricColumn(name, self.metric(name, "minutes"))).units

    def metrics(self, name: str) -> dict[str, Metric]:
        own, seats = (
            super().metrics(name),
            Family.SEAT_WINS.keys(self.stored.scenario(name).players),
        )
        return {key: own[key] for key in (*seats, "no_winner", "minutes")}

    def comparisons(self, name: str, family: int) -> int:
        return super().comparisons(name, self._formats * family)

    def blocks(self, names: Sequence[str]) -> Iterator[Block]:
        (name,) = set(names)
        size, worlds, left = self.length(name), self.stored.scenario(name).world_count, None
        for block in self.stored.blocks(name):
            rows = block if left is None else np.concatenate([left, block])
            whole, left = np.split(rows, [len(rows) // (size * worlds) * size * worlds])
            if len(whole):
                # Worlds take turns game by game, and a match stays in one.
                by_world = whole.reshape(-1, size, worlds, rows.shape[1]).swapaxes(1, 2)
                yield {name: self._matches(by_world.reshape(-1, size, rows.shape[1]), worlds)}

    def _matches(self, games: Rows, worlds: int) -> Rows:
        wins, minutes = match_scores(games, self.form.starter)
        is_tied = (wins == wins.max(axis=1, keepdims=True)).sum(axis=1) > 1
        rows = np.zeros(len(wins), _MATCH)
        rows["players"], rows["minutes"] = wins.shape[1], minutes
        rows["winner"] = np.where(is_tied, NULL, wins.argmax(axis=1) + 1)
        rows["world"] = games["world"][:, 0, 0] if worlds > 1 else 1
        return rows[:, None]

    def _columns_of(self, name: str) -> list[MetricColumn]:
        return [MetricColumn(name, each) for each in self.metrics(name).values()]


def match_scores(rows: Rows, starter: Starter) -> tuple[Floats, Floats]:
    """Give each match's wins by player, and its minutes. `rows` is (matches, games, rotations)."""
    count, _, rotations = rows.shape
    players, match = int(rows["players"][0, 0, 0]), np.arange(count)
    wins, minutes, first = np.zeros((count, players)), np.zeros(count), np.zeros(count, np.int64)
    for games in rows.swapaxes(0, 1):
        game = games[match, -first % rotations]
        wins[match, (first + game["winner"] - 1) % players] += game["winner"] > 0
        minutes += game["minutes"]
        by_culprit = (game["culprit"] > 0) & (starter == "culprit")
        first = (first + np.where(by_culprit, game["culprit"] - 1, 1)) % players
    return wins, minutes
