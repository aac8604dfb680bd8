"""From games to cells: a goal at a table, with its interval and its status.

A goal has *parts*, each a metric turned so that more is worse, and the worst part is the cell's
value. To be met, every part must be inside the bound, which needs no allowance for how many cells
there are. To find some cell missed does, so that end of an interval reaches further. Both ends
allow for every look at which the games might have stopped.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from paletti_sim.estimate.estimator import estimate_metric
from paletti_sim.estimate.intervals import Estimate, difference_interval
from paletti_sim.estimate.metrics import Metric
from paletti_sim.estimate.tally import Tally
from paletti_sim.judge.gaps import gap_change
from paletti_sim.judge.goals import Goal, Reading
from paletti_sim.judge.status import Status, status_of, worst_of
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import Floor, WinRule
from paletti_sim.scorecard.cells import Cell, Effect, Mark, Part
from paletti_sim.scorecard.pooling import Names, Pool
from paletti_sim.scorecard.tables import Table
from paletti_sim.stats.summary import seat_claims

_OF_THE_MARKER = ("marker_changes", "comebacks")


class Allowance(NamedTuple):
    """For how many intervals each end allows: the one that shows a goal met, and the other."""

    met: int
    missed: int


def effect_of(
    before: Status, after: Status, worse: Status, better: Status
) -> tuple[Effect | None, frozenset[Effect]]:
    """Say what a change is shown to do to a cell, and what it may yet be shown to do.

    `worse` and `better` are MISSED if the cell has moved that way by more than its margin.
    """
    maybe_missed, maybe_met = (Status.MISSED, Status.OPEN), (Status.MET, Status.OPEN)
    if before is Status.MISSED and (after is Status.MET or better is Status.MISSED):
        return Effect.MENDS, frozenset()
    if after is Status.MISSED and (before is Status.MET or worse is Status.MISSED):
        return Effect.HARMS, frozenset()
    may = {
        Effect.MENDS: before in maybe_missed and (after in maybe_met or better in maybe_missed),
        Effect.HARMS: after in maybe_missed and (before in maybe_met or worse in maybe_missed),
    }
    return None, frozenset(effect for effect in may if may[effect])


def parts_of(
    goal: Goal, own: Scenario, printed: Scenario, known: Mapping[str, Metric]
) -> tuple[Part, ...]:
    keys = [key for key in goal.keys_at(own.players) if key in known]
    if goal.reading is Reading.GAP:
        # Where unlike players keep their seats, a share says nothing of seat order.
        keys = [key for key in keys if "seat" not in key or not own.is_unrotated_mix]
        return tuple(Part(known[key], side, 1 / own.players) for key in keys for side in (1, -1))
    if goal.reading is not Reading.MOVE:
        return tuple(Part(known[key], -1 if goal.is_floor else 1) for key in keys)
    both = (own, printed)
    idle = _OF_THE_MARKER * all(each.rules.win_rule is not WinRule.MARKER for each in both)
    idle += ("red_laid",) * all(each.pieces.floors < Floor.RED for each in both)
    moving = (known[key] for key in keys if key not in idle)
    return tuple(Part(each, side / each.margin) for each in moving for side in (1, -1))


@dataclass(frozen=True)
class Judge:
    pool: Pool
    goals: Sequence[Goal]
    allowance: Allowance

    def cells(self, table: Table, printed: Table | None, case: str = "") -> Iterator[Cell]:
        """Judge a table, and beside it the same under the printed rules, if that is given."""
        for goal in (each for each in self.goals if table.company in each.at):
            names, before = _names(goal, table), printed and _names(goal, printed)
            if not names:
                continue
            own, other = map(self.pool.scenario, (names, before or names))
            if parts := parts_of(goal, own, other, self.pool.metrics(names)):
                margin = 1 if goal.reading is Reading.MOVE else parts[0].metric.margin
                cell = Cell(goal, table, case, parts, margin, Mark(names, 0, Status.OPEN))
                cell = replace(cell, own=self._mark(cell, names, before or names))
                yield self._with_levels(self._compared(cell, before) if before else cell)

    def _mark(self, cell: Cell, names: Names, before: Names) -> Mark:
        if not (tallies := self.pool.tallies(names)):
            return Mark(names, 0, Status.OPEN)
        games, is_move = round(tallies["no_winner"].denominator), cell.goal.reading is Reading.MOVE
        if is_move and self.pool.is_same(before, names):
            return Mark(names, games, Status.MET, Estimate(0.0, 0.0, 0.0))
        found = (
            _turned(cell.parts, self.pool.pairs(before, names), _move, self.allowance)
            if is_move
            else _turned(cell.parts, tallies, estimate_metric, self.allowance)
        )
        if not found:
            return Mark(names, games, Status.OPEN)
        badness = worst_of(found)
        if cell.goal.reading in (Reading.GAP, Reading.MOVE):
            badness = replace(badness, low=max(badness.low, 0.0))
        # Two seats are equally far out, and then the one that is ahead is named.
        values = {part: round(each.value, 9) for part, each in zip(cell.parts, found, strict=True)}
        worst = max(values, key=lambda part: (values[part], part.scale))
        status = status_of(badness, cell.limit, cell.margin)
        return Mark(names, games, status, badness, worst)

    def _compared(self, cell: Cell, before: Names) -> Cell:
        own, printed = cell.own, self._mark(cell, before, before)
        if self.pool.is_same(before, own.names):
            return replace(cell, printed=printed)
        worse = better = Status.MET
        if cell.goal.reading is not Reading.MOVE:
            change = self._worsening(cell.parts, self.pool.pairs(before, own.names))
            if change and own.badness and printed.badness:  # One side may have far more games.
                low = max(change.low, own.badness.low - printed.badness.high)
                high = min(change.high, own.badness.high - printed.badness.low)
                change = replace(change, low=low, high=high)
            worse = status_of(change, cell.margin, cell.margin)
            better = status_of(change and -change, cell.margin, cell.margin)
        shown, possible = effect_of(printed.status, own.status, worse, better)
        return replace(cell, printed=printed, shown=shown, possible=possible)

    def _with_levels(self, cell: Cell) -> Cell:
        marks = list(filter(None, (cell.own, cell.printed)))
        lead = marks[cell.shown is Effect.MENDS].worst
        if lead is None or not all(mark.badness for mark in marks):
            return cell
        levels = (self.pool.tallies(mark.names)[lead.metric.key].ratio for mark in marks)
        return replace(cell, lead=lead, levels=tuple(levels))

    def _worsening(self, parts: Sequence[Part], pairs: Mapping[str, Tally]) -> Estimate | None:
        """Either end may show an effect, and each part has three intervals that must hold."""
        strict = Allowance(*[3 * self.allowance.missed] * 2)
        moves = _turned([part._replace(centre=0) for part in parts], pairs, _move, strict)
        if len(moves) < 2:
            return next(iter(moves), None)
        sides = (
            {p.metric.key: pairs[p.metric.key].parts()[side] for p in parts} for side in (0, 1)
        )
        before, after = (_turned(parts, side, estimate_metric, strict) for side in sides)
        return gap_change(before, after, moves)


def _names(goal: Goal, table: Table) -> Names:
    if goal.reading is Reading.LONE:
        return (table.lone,) if table.lone else ()
    return table.scenarios


def _turned(
    parts: Sequence[Part],
    tallies: Mapping[str, Tally],
    estimate: Callable[[Metric, Tally, int], Estimate | None],
    allowance: Allowance,
) -> list[Estimate]:
    """Estimate every part, or none if one has nothing to count."""
    metrics, ends = {part.metric.key: part.metric for part in parts}, {}
    for key, metric in metrics.items():
        claims = (each * seat_claims(len(metrics)) for each in allowance)
        met, missed = (estimate(metric, tallies[key], n) if tallies else None for n in claims)
        if not (met and missed):
            return []
        ends[key] = met, missed
    turned = (map(part.of, ends[part.metric.key]) for part in parts)
    return [replace(met, low=missed.low) for met, missed in turned]


def _move(metric: Metric, pair: Tally, claims: int) -> Estimate | None:
    if not all(side.denominator for side in pair.parts()):
        return None
    return difference_interval(pair, is_share=metric.is_share, claims=claims)
