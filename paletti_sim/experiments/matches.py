"""Matches: several games among the same players, won by most wins.

Games are independent, so a match is put together from consecutive stored games, each in the
rotation that seats its starter first.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from pydantic import TypeAdapter, ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.estimate.intervals import Estimate, mean_interval, share_interval
from paletti_sim.estimate.tally import Floats, Tally
from paletti_sim.experiments.plan import Result, cases_of
from paletti_sim.runner.run import Run
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Fairness, overall_fairness
from paletti_sim.stats.summary import Split, split_of
from paletti_sim.store.columns import Rows

Starter = Literal["rotates", "culprit"]
STARTERS: tuple[Starter, ...] = get_args(Starter)
MAX_GAMES_IN_MATCH = 100


class Format(NamedTuple):
    games: int | None  # by default, one for each player
    starter: Starter


@dataclass(frozen=True)
class Matches:
    """Player 1 starts the first game. All is None if the games make no whole match."""

    case: Case
    games: int
    starter: Starter
    count: int
    wins: Split
    ties: Estimate | None
    minutes: Estimate | None


@dataclass(frozen=True)
class MatchResult(Result):
    cases: list[Matches]

    @property
    def verdict(self) -> Fairness:
        return overall_fairness(each.wins.verdict for each in self.cases)


def play_matches(question: Question, run: Run) -> MatchResult:
    try:
        formats = TypeAdapter(list[Format]).validate_python(question.details.get("formats"))
    except ValidationError:
        raise damaged_plan() from None
    cases = cases_of(question, run.evidence)
    tables = len(cases) * len(formats)
    return MatchResult(
        [_tally(c, each, run.stored.blocks(c.name), tables) for c in cases for each in formats]
    )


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


def _tally(case: Case, form: Format, blocks: Iterable[Rows], tables: int) -> Matches:
    players, worlds = case.scenario.players, case.scenario.world_count
    size, left = form.games or players, None
    shares, ties, lengths = [Tally.empty() for _ in range(players)], Tally.empty(), Tally.empty()
    for block in blocks:
        rows = block if left is None else np.concatenate([left, block])
        whole, left = np.split(rows, [len(rows) // (size * worlds) * size * worlds])
        if not len(whole):
            continue
        # Worlds take turns game by game, and a match stays in one.
        by_world = whole.reshape(-1, size, worlds, rows.shape[1]).swapaxes(1, 2)
        wins, minutes = match_scores(by_world.reshape(-1, size, rows.shape[1]), form.starter)
        is_top = wins == wins.max(axis=1, keepdims=True)
        is_won, ones = is_top.sum(axis=1) == 1, np.ones(len(wins))
        for tally, own in zip(shares, is_top.T, strict=True):
            tally.add(np.array([own & is_won, is_won], dtype=np.float64))
        ties.add(np.array([~is_won, ones]))
        lengths.add(np.array([minutes, ones]))
    counts = tuple(round(each.numerator) for each in shares)
    split = split_of(shares, counts, case.seats.margin, tables)
    if not ties.units:
        return Matches(case, size, form.starter, 0, split, None, None)
    figures = share_interval(ties, tables), mean_interval(lengths, tables)
    return Matches(case, size, form.starter, ties.units, split, *figures)
