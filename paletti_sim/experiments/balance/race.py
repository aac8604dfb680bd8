"""The race: every single change, then the combinations that promise most, then ever fewer.

What happens at one number of players depends only on the changes in force there. So each count has
a field of its own, and a rulebook is one runner from each, whose shared changes count once. Nothing
here is a finding, since whoever wins a race is flattered by luck.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.experiments.balance.changes import (
    Change,
    changed,
    is_read,
    single_changes,
    size_of,
)
from paletti_sim.experiments.balance.heats import HEAT_SHARES, Runner, run_heat
from paletti_sim.experiments.balance.tables import METHOD_VERSION, Search
from paletti_sim.judge.goals import Goal
from paletti_sim.runner.chunks import LEARNED_GAME_SECONDS, game_seconds
from paletti_sim.runner.forecast import Stages, Work
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Seat
from paletti_sim.scorecard.cells import Cell
from paletti_sim.scorecard.sketching import Levels, is_harmed, rough_cells
from paletti_sim.scorecard.tables import Play

# How many runners of each field a heat leaves in the race.
_PLACES = (24, 8, 3)
_COMBINATIONS, _SENT_ROUND, FINALISTS = 40, 10, 3
# In margins: a gap under this is safely fair, and what a plain change and a harmed goal count for.
_SAFE_GAP, _EACH_CHANGE, _EACH_COST = 0.6, 0.15, 0.3
# What a missed cell counts for, if its goal is ours or the designer's, and each margin beyond it.
_OUR_CELL, _OWN_CELL, _EACH_MARGIN, _MOST_MARGINS = 1 / 3, 3.0, 0.05, 20
# In margins. A race measures a cell about this well, so it is only that sure of a side.
_BLUR = 0.3
# In margins, for one game: about two standard errors of a share.
_LUCK = 20
Team = tuple[Runner, ...]


class Standing(NamedTuple):
    shortfall: float
    harmed: set[str]
    missed: int


def demerit(shortfall: float, changes: Sequence[Iterable[Change]], costs: int) -> float:
    """Rank a rulebook, given the changes at each count. Once nothing is short, simplicity wins."""
    return shortfall + _EACH_CHANGE * size_of(changes) + _EACH_COST * costs


def shortfall(search: Search, gap: float, excesses: Iterable[tuple[Goal, float]]) -> float:
    """Add up how far a rulebook is from all that is sought. An excess is in margins."""
    total = max(gap / search.margin, _SAFE_GAP) * search.seeks_gap
    for goal, excess in excesses:
        if search.is_sought(goal):
            beyond = _EACH_MARGIN * min(max(excess, 0), _MOST_MARGINS)
            missed = (1 + excess / math.hypot(excess, _BLUR)) / 2
            total += (missed + beyond) * (_OWN_CELL if goal in search.aims.own else _OUR_CELL)
    return total


def gap_of(shares: Floats) -> float:
    return float(np.abs(shares - 1 / shares.shape[-1]).max())


class Field:
    """The runners at one number of players."""

    def __init__(self, search: Search, players: int, helped: Seat) -> None:
        self.search, self.helped = search, helped
        given, printed = search.given[players], search.printed[players]
        self.start = Runner(given, (), search.planned[given])
        self.printed = Runner(printed, (), search.planned[printed])
        sides = 1 + bool(search.recipe.learned)
        tables = [each for each in search.companies(self.start.table) for _ in range(sides)]
        self.cells, self.entered = rough_cells(tables, search.goals), dict[str, Runner]()

    def enter(self, candidates: Iterable[tuple[Change, ...]]) -> list[Runner]:
        """Give a runner to each candidate that is new here, and can be played."""
        new = []
        for changes in candidates:
            is_new = changes and repr(changes) not in self.entered
            if is_new and (table := changed(self.start.table, changes, self.helped)):
                new.append(Runner(self.start.base, changes, table))
                self.entered[repr(changes)] = new[-1]
        return new

    def excesses(self, levels: Levels, printed: Levels) -> list[float]:
        return [cell.excess(levels, printed) for cell in self.cells]

    def standings(self, figures: Iterable[tuple[Floats, Levels]]) -> Iterable[Standing]:
        printed = self.printed.levels
        before, goals = self.excesses(printed, printed), [cell.goal for cell in self.cells]
        for shares, levels in figures:
            after = self.excesses(levels, printed)
            cells = zip(goals, before, after, strict=True)
            yield Standing(
                shortfall(self.search, gap_of(shares), zip(goals, after, strict=True)),
                {goal.name for goal, old, new in cells if is_harmed(old, new)},
                sum(excess > 0 for excess in after),
            )

    def judged(self, runners: Sequence[Runner]) -> dict[Runner, Standing]:
        """Judge these runners, and put them in order from the best."""
        found = zip(runners, self.standings((r.shares, r.levels) for r in runners), strict=True)
        return dict(sorted(found, key=lambda each: _demerit(each[1], each[0].changes)))

    def promising(self, latest: list[Runner], singles: list[Runner]) -> list[tuple[Change, ...]]:
        """Add one change to each. As a forecast, each does what it does alone."""
        start, forecasts = self.start.levels, {}
        effects = [
            (one.changes[0], one.shares / self.start.shares, _added(one.levels, start, -1))
            for one in singles
        ]
        for runner in latest:
            shares, levels, keys = runner.shares, runner.levels, dict(runner.changes)
            for change, factor, moves in (each for each in effects if each[0].key not in keys):
                changes, odds = tuple(sorted((*runner.changes, change))), shares * factor
                if repr(changes) not in forecasts:
                    figures = odds / odds.sum(axis=1, keepdims=True), _added(levels, moves, 1)
                    forecasts[repr(changes)] = changes, figures
        standings = self.standings(figures for _, figures in forecasts.values())
        ranked = zip(standings, (changes for changes, _ in forecasts.values()), strict=True)
        return [c for _, c in sorted(ranked, key=lambda each: _demerit(*each))[:_COMBINATIONS]]

    def price_of(self, missed: Cell, chosen: Runner) -> set[str] | None:
        """Name the fewest goals that are given up to meet a cell. None if nothing meets it.

        Beside those who ran, `chosen` with one more change is forecast. Or else a goal would be
        blamed whenever the runner merely lacked the change that mends it.
        """
        printed, kept = self.printed.levels, dict(chosen.changes)
        places = [
            place
            for place, cell in enumerate(self.cells)
            if (cell.goal, cell.company) == (missed.goal, missed.table.company)
        ]
        ran = [*self.judged([*self.entered.values()])] if places else []
        singles = (r for r in ran if not r.changes[1:] and r.changes[0].key not in kept)
        forecasts = (
            (r, _added(chosen.levels, _added(r.levels, self.start.levels, -1), 1)) for r in singles
        )
        own, prices, may_be_met = self.excesses(chosen.levels, printed), [], False
        for runner, levels in (*((r, r.levels) for r in ran), *forecasts):
            other, luck = self.excesses(levels, printed), _LUCK / math.sqrt(runner.looks[0].games)
            excess = other[places[-1 if missed.table.play is Play.STRONG else 0]]
            may_be_met |= excess < 0
            if excess < -luck / 2:
                cells = zip(self.cells, own, other, strict=True)
                prices.append({c.goal.name for c, old, new in cells if is_harmed(old, new - luck)})
        return min(prices, key=len, default=set() if may_be_met else None)


def race_stages(search: Search) -> Stages:
    """In a whole search a runner's games are shared between two tables, so it costs the same."""
    recipe, counts = search.recipe, len(search.book)
    singles = (single_changes(t, recipe.keys, t.seats[0]) for t in search.book.values())
    heats = {"1 change": (0, sum(len([*own]) for own in singles) / counts)}
    heats |= {f"{n} changes": (0, _COMBINATIONS) for n in range(2, recipe.most_changes + 1)}
    heats["sent round"] = 0, _SENT_ROUND * (counts - 1)
    heats |= {f"heat {n}": (n, _PLACES[n - 1]) for n in range(1, len(_PLACES))}
    game = game_seconds(search.table) + LEARNED_GAME_SECONDS * bool(recipe.learned)
    return {
        stage: Work.exactly(counts * runners * recipe.games * HEAT_SHARES[heat] * game)
        for stage, (heat, runners) in heats.items()
    }


def race(
    fields: Sequence[Field], search: Search, run: Run
) -> tuple[list[Team], dict[Runner, Standing]]:
    """Give the finalists from the best down, and all who ran, each field's from its best."""

    def heat(number: int, runners: Iterable[Sequence[Runner]], *, with_start: bool = False) -> None:
        starts = [each for field in fields for each in (field.start, field.printed)] * with_start
        run_heat([*starts, *(each for own in runners for each in own)], number, search, run)

    keys = search.recipe.keys
    latest = singles = [
        f.enter((each,) for each in single_changes(f.start.table, keys, f.helped)) for f in fields
    ]
    run.begin("1 change")
    heat(0, singles, with_start=True)
    for changes in range(2, search.recipe.most_changes + 1):
        run.begin(f"{changes} changes")
        latest = [
            f.enter(f.promising(*own)) for f, *own in zip(fields, latest, singles, strict=True)
        ]
        heat(0, latest)
    # So that one sentence for all counts can be found, each tries the others' best.
    best = [r.changes for f in fields for r in [*f.judged([*f.entered.values()])][:_SENT_ROUND]]
    sent = [
        [
            tuple(c for c in own if c.key != "seat_bonus" and is_read(c.key, f.start.table))
            for own in best
        ]
        for f in fields
    ]
    run.begin("sent round")
    heat(0, [f.enter(own) for f, own in zip(fields, sent, strict=True) if fields[1:]])

    racing = [[*f.judged([*f.entered.values()])] for f in fields]
    racing = [
        [
            r
            for place, r in enumerate(own)
            if place < _PLACES[0] or (fields[1:] and r.changes in shared)
        ]
        for own, shared in zip(racing, sent, strict=True)
    ]
    # An older search ranked them otherwise, and its finalists are on record.
    for number, places in enumerate(_PLACES if search.recipe.method == METHOD_VERSION else ()):
        run.begin(f"heat {number}")
        if number and any(len(own) > places for own in racing):
            heat(number, racing, with_start=True)
        teams = _teams(fields, racing)
        finalists = _unlike(teams) if search.is_whole else [*teams][:FINALISTS]
        order = zip(*finalists, *teams, strict=True)
        racing = [[r for r in dict.fromkeys(own) if r.changes][:places] for own in order]
    ran = [each for f in fields for each in f.judged([*f.entered.values()]).items()]
    # Those who played a later heat are ranked on more games, and stay ahead of the rest.
    ran.sort(key=lambda each: (each[0].table.players, -each[0].looks[0].games))
    return finalists if search.recipe.method == METHOD_VERSION else [], dict(ran)


def _teams(fields: Sequence[Field], racing: Sequence[Sequence[Runner]]) -> dict[Team, set[str]]:
    """Rank every rulebook that the runners make, with the goals that it harms."""
    judged = [
        f.judged([*own, *[f.start] * bool(fields[1:])])
        for f, own in zip(fields, racing, strict=True)
    ]
    found = []
    for team in product(*judged):
        standings = [own[runner] for own, runner in zip(judged, team, strict=True)]
        short, costs = sum(s.shortfall for s in standings), sum(len(s.harmed) for s in standings)
        if any(changes := [runner.changes for runner in team]):
            harmed = set[str]().union(*(each.harmed for each in standings))
            found.append((demerit(short, changes, costs), team, harmed))
    return {team: harmed for _, team, harmed in sorted(found, key=lambda each: each[0])}


def _unlike(teams: dict[Team, set[str]]) -> list[Team]:
    """Choose the best, the best that harms nothing, and the best that has no clause."""
    harmless = (team for team in teams if not teams[team])
    plain = (team for team in teams if len({repr(runner.changes) for runner in team}) == 1)
    picks = [next(each, None) for each in (iter(teams), harmless, plain)]
    return list(dict.fromkeys(team for team in (*picks, *teams) if team))[:FINALISTS]


def _demerit(standing: Standing, changes: tuple[Change, ...]) -> float:
    return demerit(standing.shortfall, [changes], len(standing.harmed))


def _added(levels: Levels, others: Levels, sign: int) -> Levels:
    return [
        {key: level + sign * other[key] for key, level in own.items() if key in other}
        for own, other in zip(levels, others, strict=True)
    ]
