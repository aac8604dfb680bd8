"""The race: every single change, then the combinations that promise most, then ever fewer.

What happens at one number of players depends only on the changes in force there. So each count has
a field of its own, and a rulebook is one runner from each, whose shared changes count once. No
figure here is a finding, since whoever wins a race is flattered by luck.
"""

import dataclasses
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.goals import Goal, Statistic
from paletti_sim.runner.forecast import Stages, Work
from paletti_sim.runner.run import Run
from paletti_sim.runner.screening import can_be_set_up
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.worlds import in_world
from paletti_sim.scorecard.parts import GoalPart
from paletti_sim.scorecard.score import GRAVE, NOTICED, can_be_grave, score_of
from paletti_sim.scorecard.sketching import Sketch
from paletti_sim.searches.balance.changes import (
    Changes,
    Edits,
    changed,
    is_read,
    single_changes,
    size_of,
    size_of_wording,
)
from paletti_sim.searches.balance.heats import HEATS, games_in, run_heat, seconds_in
from paletti_sim.searches.balance.record import Finalist, Price, RaceRecord, Ran
from paletti_sim.searches.balance.tables import AS_GIVEN, FINALIST, METHOD_VERSION, BalanceSpec

_COMBINATIONS, _SENT_ROUND, FINALISTS = 40, 10, HEATS[-1].places
# A plain change must be worth as much as the least mending of one cell that players would notice.
_CHARGE = math.log1p(NOTICED)
# In margins. At one table an interval must clear the bound, so the search aims this far inside it.
_HEADROOM = 0.4
# In margins, for one game: about two standard errors of a share.
_LUCK = 20


class RacePosition(NamedTuple):
    is_barred: bool
    score: float
    harmed: frozenset[str]


@dataclasses.dataclass(eq=False)
class Runner:
    """Some changes, with their levels and their standing in each heat that they have played."""

    changes: Changes
    table: Scenario
    levels: list[Floats] = dataclasses.field(default_factory=list)
    standings: list[RacePosition] = dataclasses.field(default_factory=list)


Team = tuple[Runner, ...]


def sought_score(search: BalanceSpec, goal: Goal, excesses: Floats) -> Floats:
    """Score a cell as the scorecard does, if its goal is sought."""
    shortfalls = (excesses + _HEADROOM * (not search.is_whole)).clip(0)
    return score_of(goal, shortfalls) * search.is_sought(goal)


def demerit(search: BalanceSpec, score: float, edits: Edits, harmed: int) -> float:
    """Charge for the changes at each count, and at one table for goals that are harmed."""
    size = size_of([*edits.values()])
    if search.recipe.method >= METHOD_VERSION:  # Older folders keep their finalists' order.
        size += size_of_wording(edits, search.book)
    return score + _CHARGE * (size + harmed * (not search.is_whole))


def is_cheap_play(part: GoalPart) -> bool:
    """Whether missing it means that a trick pays, or that the child stalls."""
    return part.goal.reading is Statistic.TRICK or part.metric.key == "player_1_idle"


class RaceField:
    """The runners at one number of players."""

    def __init__(self, search: BalanceSpec, players: int, helped: int) -> None:
        given = search.book[players]
        self.search, self.players, self.helped = search, players, given.seats[helped]
        self.start, self.printed = Runner((), given), Runner((), search.printed[players])
        tables, played = search.raced_at(given)
        self.sketch = Sketch(tables, {name: own[0] for name, own in played.items()}, search.goals)
        self.entered: dict[str, Runner] = {}

    def enter(self, candidates: Iterable[Changes]) -> list[Runner]:
        """Give a runner to each candidate that is new here, and can be played."""
        new = []
        for changes in candidates:
            is_new = changes and repr(changes) not in self.entered
            table = changed(self.start.table, changes, self.helped) if is_new else None
            if table and ("pillars" not in dict(changes) or _fits_every_world(table)):
                new.append(Runner(changes, table))
                self.entered[repr(changes)] = new[-1]
        return new

    def standings(self, candidates: Sequence[Floats], heat: int) -> list[RacePosition]:
        """Judge each one's levels. It is barred for a grave harm, or for rewarding cheap play."""
        printed = self.printed.levels[heat]
        levels, count = np.array([printed, *candidates]), len(candidates)
        scores, barred = np.zeros(count), np.zeros(count, dtype=bool)
        harms: dict[str, Floats] = {}
        for cell in self.sketch.cells:
            goal, sides = cell.goal, self.sketch.excesses(cell, levels, printed)
            scores += sought_score(self.search, goal, sides.max(axis=0)).mean(axis=1)[1:]
            shortfalls = sides.clip(0).mean(axis=2)
            rises = shortfalls[:, 1:] - shortfalls[:, :1]
            harms[goal.name] = np.maximum(harms.get(goal.name, 0), rises.max(axis=0))
            if self.search.is_whole and can_be_grave(goal):
                is_cheap = {part.side: is_cheap_play(part) for part in cell.parts}.values()
                limits = [[HEATS[heat].cheap_harm if each else GRAVE] for each in is_cheap]
                barred |= (rises >= limits).any(axis=0)
        harmed = (frozenset(g for g in harms if harms[g][n] >= NOTICED) for n in range(count))
        return list(map(RacePosition, barred.tolist(), scores.tolist(), harmed))

    def rank(self, standing: RacePosition, changes: Changes) -> tuple[bool, float]:
        edits = {self.players: changes}
        return standing.is_barred, demerit(self.search, standing.score, edits, len(standing.harmed))

    def in_order(self) -> list[Runner]:
        """List the runners from the best. Those who played a later heat stay ahead of the rest."""
        return sorted(
            self.entered.values(),
            key=lambda r: (-len(r.standings), self.rank(r.standings[-1], r.changes)),
        )

    def with_one_more(self, runners: Iterable[Runner]) -> dict[str, tuple[Changes, Floats]]:
        """Forecast each runner with each further change, as if that did what it does alone."""
        singles, forecasts = [r for r in self.entered.values() if len(r.changes) == 1], {}
        for runner, single in product(runners, singles):
            if single.changes[0].key not in dict(runner.changes):
                changes = tuple(sorted((*runner.changes, *single.changes)))
                levels = runner.levels[0] + single.levels[0] - self.start.levels[0]
                forecasts[repr(changes)] = changes, levels.clip(0)
        return forecasts

    def promising(self, latest: list[Runner]) -> list[Changes]:
        forecasts = self.with_one_more(latest).values()
        standings = self.standings([levels for _, levels in forecasts], 0)
        ranked = zip(standings, (changes for changes, _ in forecasts), strict=True)
        return [c for _, c in sorted(ranked, key=lambda each: self.rank(*each))[:_COMBINATIONS]]

    def prices(self, label: str, chosen: Runner) -> Iterator[Price]:
        """For each cell that a runner misses, name the fewest goals that are given up to meet it.

        Beside those who ran, it is forecast with one more change. Or else a goal would be blamed
        whenever the runner merely lacked the change that mends it.
        """
        ran = (each.levels[0] for each in (chosen, *self.entered.values()))
        levels = np.array([*ran, *(own for _, own in self.with_one_more([chosen]).values())])
        cells, luck = self.sketch.cells, _LUCK / math.sqrt(max(games_in(0, self.search), 1))
        sides = (self.sketch.excesses(cell, levels, self.printed.levels[0]) for cell in cells)
        excesses = np.array([own.max(axis=0).mean(axis=1) for own in sides])
        is_harmed = excesses - luck - excesses[:, :1].clip(0) >= NOTICED
        costs = [{cells[n].goal.name for n in np.flatnonzero(own)} for own in is_harmed.T]
        for cell, own in zip(cells, excesses, strict=True):
            if own[0] > 0:
                paid = (sorted(costs[n]) for n in np.flatnonzero(own < -luck / 2))
                rivals = min(paid, key=len, default=list[str]() if own.min() < 0 else None)
                yield Price(
                    rulebook=label, players=self.players, goal=cell.goal.name, rivals=rivals
                )


def race_stages(search: BalanceSpec) -> Stages:
    recipe, counts = search.recipe, len(search.book)
    singles = (single_changes(t, recipe.keys, t.seats[0]) for t in search.book.values())
    heats = {"1 change": (0, sum(len([*own]) for own in singles) / counts)}
    heats |= {f"{n} changes": (0, _COMBINATIONS) for n in range(2, recipe.most_changes + 1)}
    heats["sent round"] = 0, _SENT_ROUND * (counts - 1)
    heats |= {f"heat {n}": (n, HEATS[n - 1].places) for n in range(1, len(HEATS))}
    return {
        stage: Work.exactly(counts * runners * seconds_in(heat, search))
        for stage, (heat, runners) in heats.items()
    }


def race(search: BalanceSpec, helped: int, run: Run) -> RaceRecord:
    fields = [RaceField(search, players, helped) for players in search.book]

    def play(stage: str, heat: int, runners: Sequence[Sequence[Runner]]) -> None:
        """The given and the printed rules play each heat too, once."""
        run.begin(stage)
        starts = ([r for r in (f.printed, f.start) if len(r.levels) == heat] for f in fields)
        own = [(f, [*first, *rest]) for f, first, rest in zip(fields, starts, runners, strict=True)]
        entrants = [(runner.table, field.sketch) for field, each in own for runner in each]
        levels = iter(run_heat(entrants, heat, search, run))
        for field, each in own:
            for runner in each:
                runner.levels.append(next(levels))
            standings = field.standings([runner.levels[heat] for runner in each], heat)
            for runner, standing in zip(each, standings, strict=True):
                runner.standings.append(standing)

    keys = search.recipe.keys
    latest = [f.enter((c,) for c in single_changes(f.start.table, keys, f.helped)) for f in fields]
    play("1 change", 0, latest)
    for changes in range(2, search.recipe.most_changes + 1):
        latest = [f.enter(f.promising(own)) for f, own in zip(fields, latest, strict=True)]
        play(f"{changes} changes", 0, latest)
    # So that one sentence for all counts can be found, each tries the others' best.
    best = [r.changes for f in fields for r in f.in_order()[:_SENT_ROUND] if fields[1:]]
    sent = [[_as_far_as_read(own, f.start.table) for own in best] for f in fields]
    play("sent round", 0, [f.enter(own) for f, own in zip(fields, sent, strict=True)])

    racing = [
        [r for place, r in enumerate(f.in_order()) if place < HEATS[0].places or r.changes in own]
        for f, own in zip(fields, sent, strict=True)
    ]
    for heat in range(len(HEATS)):
        if heat and any(len(own) > FINALISTS for own in racing):
            play(f"heat {heat}", heat, racing)
        teams = _teams(search, fields, racing)
        finalists = _unlike(teams) if search.is_whole else [*teams][:FINALISTS]
        order = zip(*finalists, *teams, strict=True)
        racing = [[r for r in dict.fromkeys(o) if r.changes][: HEATS[heat].places] for o in order]
    return _record(helped, fields, finalists)


def _fits_every_world(table: Scenario) -> bool:
    """A check would redraw a world where the pieces cannot be set up, and so judge in others."""
    numbers = range(1, table.world_count + 1) if table.worlds else ()
    return all(can_be_set_up(in_world(table, number).pieces) for number in numbers)


def _as_far_as_read(changes: Changes, table: Scenario) -> Changes:
    return tuple(each for each in changes if each.key != "seat_bonus" and is_read(each.key, table))


def _teams(
    search: BalanceSpec, fields: Sequence[RaceField], racing: Sequence[Sequence[Runner]]
) -> dict[Team, RacePosition]:
    """Rank every rulebook that the runners make. It may leave some counts as they are."""
    found = {}
    for team in product(*([*own, f.start] for f, own in zip(fields, racing, strict=True))):
        edits = {runner.table.players: runner.changes for runner in team}
        if any(edits.values()):
            barred, scores, harms = zip(*(runner.standings[-1] for runner in team), strict=True)
            harmed = frozenset[str]().union(*harms)
            charged = demerit(search, sum(scores), edits, len(harmed))
            found[team] = RacePosition(any(barred), charged, harmed)
    return dict(sorted(found.items(), key=lambda each: each[1][:2]))


def _unlike(teams: dict[Team, RacePosition]) -> list[Team]:
    """Choose the best, the best that harms nothing, and the best that has no clause."""
    allowed = [team for team in teams if not teams[team].is_barred]
    harmless = (team for team in allowed if not teams[team].harmed)
    plain = (team for team in allowed if len({repr(runner.changes) for runner in team}) == 1)
    picks = [next(each, None) for each in (iter(teams), harmless, plain)]
    return list(dict.fromkeys(team for team in (*picks, *teams) if team))[:FINALISTS]


def _record(helped: int, fields: Sequence[RaceField], finalists: Sequence[Team]) -> RaceRecord:
    teams = {f"{FINALIST} {place}": team for place, team in enumerate(finalists, 1)}
    priced = {AS_GIVEN: tuple(field.start for field in fields)} | teams
    return RaceRecord(
        helped=helped,
        runners=[
            Ran(players=f.players, changes=r.changes, heats=len(r.levels), score=last.score)
            for f in fields
            for r in f.in_order()
            for last in r.standings[-1:]
        ],
        finalists=[
            Finalist(label=label, edits={runner.table.players: runner.changes for runner in team})
            for label, team in teams.items()
        ],
        prices=[
            price
            for label, team in priced.items()
            for field, runner in zip(fields, team, strict=True)
            for price in field.prices(label, runner)
        ],
    )
