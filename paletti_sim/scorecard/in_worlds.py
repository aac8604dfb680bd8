"""A table's cells, from games that were played across worlds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from paletti_sim.estimate.across_worlds import Figure
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.goals import Statistic
from paletti_sim.judge.status import Status
from paletti_sim.judge.worlds import FEWEST_GAMES, average_of, figure_of, standing_of, usual_range
from paletti_sim.scorecard.cells import Cell, CellChange, Effect, Mark, worst_part
from paletti_sim.scorecard.parts import GoalPart, Parts
from paletti_sim.scorecard.score import GRAVE, NOTICED, can_be_grave, score_of
from paletti_sim.scorecard.tables import Entry, Table

# What each part measures, as (draws, worlds). A part with nothing to count is left out.
Values = dict[GoalPart, Floats]
# One world has few games and many cells, so some cell there always may have moved.
_CLEARLY = 0.9
# Where a limit on games leaves a status open, an effect must stand out from that much noise.
_BEYOND_DOUBT = 0.99


def cells_in_worlds(entry: Entry, goals: Sequence[Parts], estimates: Estimates) -> Iterator[Cell]:
    table, printed, parts = entry.table, entry.printed, [part for own in goals for part in own]
    reader = WorldReader(estimates, table.players)
    own = reader.values(parts, table, printed or table)
    if printed is None or printed == table:
        before = after = own
    else:
        before, after = reader.values(parts, printed, printed), own | reader.beside(parts, entry)
    for goal in goals:
        reading = goal[0].goal.reading
        mark = reader.mark(goal, own, table.names_for(reading, printed))
        cell = Cell(table, entry.case, goal, mark, lead=mark.worst)
        if printed is not None:
            usual = reader.mark(goal, before, printed.names_for(reading))
            cell = _compared(replace(cell, printed=usual), before, after)
        elif reading not in (Statistic.TRICK, Statistic.MOVE):
            cell = _with_draws(cell, own)
        yield reader.with_both_levels(cell) if reading is Statistic.MOVE else cell


class WorldReader:
    def __init__(self, estimates: Estimates, players: int) -> None:
        self._estimator, self._across = estimates.estimator, estimates.across
        self._players = players

    def values(self, parts: Sequence[GoalPart], table: Table, printed: Table) -> Values:
        found: Values = {}
        for (reading, name), own in _by_source(parts, table).items():
            figures = self._figures(own)
            if beside := table.names_for(reading, printed)[1:]:
                draws = self._across.differences(beside[0], name, figures)
            else:  # Without the trick, each adult has a fair share.
                usual = (reading is Statistic.TRICK) / self._players
                draws = [d if d is None else d - usual for d in self._across.levels(name, figures)]
            found |= self._by_part(own, draws)
        return found

    def beside(self, parts: Sequence[GoalPart], entry: Entry) -> Values:
        """Give the levels that can be drawn game by game beside the printed rules'."""
        found: Values = {}
        sides = (_by_source(parts, table).items() for table in entry.sides)
        for ((reading, baseline), own), ((_, name), _) in zip(*sides, strict=True):
            if reading in (Statistic.LEVEL, Statistic.LONE):
                found |= self._by_part(own, self._across.beside(baseline, name, self._figures(own)))
        return found

    def mark(self, parts: Parts, values: Values, names: tuple[str, ...]) -> Mark:
        games = min(map(self._estimator.games, names))
        known = {part: values[part] for part in parts if part in values}
        if not (first := [part for part in known if part.goal == parts[0].goal]):
            return Mark(names, games)
        excesses = {part: part.excess(own) for part, own in known.items()}
        excess = np.max([*excesses.values()], axis=0)
        loss = np.max([part.loss(known[part]) for part in first], axis=0)
        standing, goal = standing_of(excess), parts[0].goal
        if games < excess.shape[1]:  # Fewer games than worlds do not even show their own noise.
            standing = replace(standing, status=Status.OPEN, wants_games=True)
        if games < FEWEST_GAMES and standing.status is not Status.MET:
            is_plain = any(average_of(own).low > 0 for own in excesses.values())
            if not (is_plain and standing.status is Status.MISSED):
                standing = replace(standing, status=Status.OPEN, wants_games=True)
        return Mark(
            names,
            games,
            standing.status,
            standing.wants_games,
            average_of(loss),
            levels={part: float(own.mean()) for part, own in known.items()},
            excesses={part: float(own.mean()) for part, own in excesses.items()},
            met_in=standing.met_in,
            usual=usual_range(loss),
            score=float(score_of(goal, excess.clip(0)).mean()),
            spans={part: usual_range(own) for part, own in known.items()},
        )

    def with_both_levels(self, cell: Cell) -> Cell:
        """A move is told by where it starts and ends."""
        if not (cell.lead and cell.printed):
            return cell
        figure, marks = figure_of(cell.lead.metric), []
        for mark in (cell.own, cell.printed):
            (level,) = self._across.levels(mark.names[0], [figure])
            levels = {} if level is None else {cell.lead: float(level.mean())}
            marks.append(replace(mark, levels=levels, spans={}))
        return replace(cell, own=marks[0], printed=marks[1])

    def _figure(self, part: GoalPart) -> Figure:
        is_gap = part.goal.reading is Statistic.GAP
        return figure_of(part.metric, self._players if is_gap else None, part.trick)

    def _figures(self, parts: Sequence[GoalPart]) -> list[Figure]:
        return [*dict.fromkeys(map(self._figure, parts))]

    def _by_part(self, parts: Sequence[GoalPart], draws: Sequence[Floats | None]) -> Values:
        drawn = dict(zip(self._figures(parts), draws, strict=True))
        return {
            part: own[:, :, figure.keys.index(part.metric.key)]
            for part in parts
            if (own := drawn[figure := self._figure(part)]) is not None
        }


def _by_source(
    parts: Sequence[GoalPart], table: Table
) -> dict[tuple[Statistic, str], list[GoalPart]]:
    """Group parts that are read from the same games in the same way."""
    found: dict[tuple[Statistic, str], list[GoalPart]] = {}
    for part in parts:
        reading = part.goal.reading
        way = Statistic.LEVEL if reading in (Statistic.GAP, Statistic.EACH) else reading
        found.setdefault((way, table.names_for(reading)[0]), []).append(part)
    return found


def _with_draws(cell: Cell, values: Values) -> Cell:
    """Only a fault keeps them, for its claim, since they are large."""
    if cell.lead is None or cell.own.status not in (Status.MISSED, Status.BORDERLINE):
        return cell
    excess = np.max([part.excess(values[part]) for part in cell.own.levels], axis=0)
    return replace(cell, own=replace(cell.own, draws=(values[cell.lead], excess)))


def _compared(cell: Cell, before: Values, after: Values) -> Cell:
    parts = [part for part in cell.parts if part in before and part in after]
    if not parts or before is after:
        return replace(cell, effect=Effect.NONE if parts else Effect.OPEN)
    old, new = ({p: p.excess(side[p]).clip(0) for p in parts} for side in (before, after))
    sides = [[part for part in parts if part.side == side] for side in {p.side for p in parts}]
    was, now = (
        np.array([np.max([shortfalls[part] for part in side], axis=0) for side in sides])
        for shortfalls in (old, new)
    )
    rises, cuts = now - was, was.max(axis=0) - now.max(axis=0)
    worsened, may_be_grave = int(rises.mean(axis=(1, 2)).argmax()), can_be_grave(cell.goal)
    score = score_of(cell.goal, now.max(axis=0)) - score_of(cell.goal, was.max(axis=0))
    shift = CellChange(
        rise=rises[worsened].mean(axis=1),
        cut=cuts.mean(axis=1),
        score=score.astype(np.float32),
        is_moved=(np.maximum(rises.max(axis=0), cuts) >= 1).mean(axis=0) >= _CLEARLY,
        is_grave=(rises.max(axis=0) >= GRAVE) & may_be_grave,
    )
    cell, rise = replace(cell, shift=shift, effect=Effect.NONE), float(shift.rise.mean())
    if _is_too_early(cell, shift):
        return replace(cell, effect=Effect.OPEN)
    if rise >= NOTICED:
        lead = worst_part({part: float(new[part].mean()) for part in sides[worsened]})
        size = float(
            score_of(cell.goal, now[worsened]).mean() - score_of(cell.goal, was[worsened]).mean()
        )
        is_grave = rise >= GRAVE and may_be_grave
        return replace(cell, effect=Effect.HARMS, is_grave=is_grave, size=size, lead=lead)
    if shift.cut.mean() >= NOTICED and cell.printed:
        return replace(
            cell, effect=Effect.MENDS, size=-float(score.mean()), lead=cell.printed.worst
        )
    return cell


def _is_too_early(cell: Cell, shift: CellChange) -> bool:
    marks = (cell.own, cell.printed or cell.own)
    is_few = min(mark.games for mark in marks) < FEWEST_GAMES
    if is_few and marks[bool(shift.rise.mean() < NOTICED)].status is Status.OPEN:
        return True
    chance = float(np.mean(np.maximum(shift.rise, shift.cut) >= NOTICED))
    is_vague = is_few or any(mark.status is Status.OPEN for mark in marks)
    return is_vague and max(chance, 1 - chance) < _BEYOND_DOUBT
