"""A table's cells, from games of exactly that scenario: each an interval against its bound."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.gaps import gap_change
from paletti_sim.judge.goals import Statistic
from paletti_sim.judge.status import Status, prevailing, status_of, worst_of
from paletti_sim.scorecard.cells import Cell, Effect, Mark
from paletti_sim.scorecard.parts import Parts
from paletti_sim.scorecard.tables import Entry

_NO_MOVE = Estimate(0.0, 0.0, 0.0)


def cells_by_interval(entry: Entry, goals: Sequence[Parts], estimator: Estimator) -> Iterator[Cell]:
    table, printed = entry.table, entry.printed
    for parts in goals:
        reading = parts[0].goal.reading
        own = _mark(parts, table.names_for(reading, printed), estimator)
        cell = Cell(table, entry.case, parts, own, lead=own.worst)
        if printed is not None:
            before = _mark(parts, printed.names_for(reading), estimator)
            effect = _effect(parts, before, own, estimator)
            move = abs(own.excess - before.excess)
            lead = before.worst if effect is Effect.MENDS else own.worst
            cell = replace(cell, printed=before, effect=effect, size=move, lead=lead)
        yield cell


def _mark(parts: Parts, names: tuple[str, ...], estimator: Estimator) -> Mark:
    """A move is of the first of `names` from the last."""
    name, games, reading = names[0], min(map(estimator.games, names)), parts[0].goal.reading
    levels = {part: level for part in parts if (level := estimator.level(name, part.metric.key))}
    figures = levels
    if reading is Statistic.MOVE:
        is_same = estimator.is_same_game(names[-1], name)
        moves = (
            _NO_MOVE if is_same else estimator.difference(names[-1], name, p.metric.key)
            for p in parts
        )
        figures = {part: move for part, move in zip(parts, moves, strict=True) if move}
    turned = {part: part.turned(figure) for part, figure in figures.items()}
    if not (first := [own for part, own in turned.items() if part.goal == parts[0].goal]):
        return Mark(names, games)
    loss = worst_of(first + [_NO_MOVE] * (reading in (Statistic.GAP, Statistic.MOVE)))
    # A gap is borderline as it is in the question on seats, so that a page has one verdict.
    margin = parts[0].limit if reading is Statistic.GAP else parts[0].margin
    others = (
        status_of(own, p.limit, p.margin) for p, own in turned.items() if p.goal != parts[0].goal
    )
    status = prevailing([status_of(loss, parts[0].limit, margin), *others])
    return Mark(
        names,
        games,
        status,
        status is Status.OPEN,
        loss,
        levels={part: level.value for part, level in levels.items()},
        excesses={part: part.excess(figure.value) for part, figure in figures.items()},
    )


def _effect(parts: Parts, before: Mark, after: Mark, estimator: Estimator) -> Effect:
    """A missed cell is mended if it becomes met, or better by more than its margin. One that ends
    up missed is harmed if it was met, or is worse by as much.
    """
    pair, is_move = (before.names[0], after.names[0]), parts[0].goal.reading is Statistic.MOVE
    if estimator.is_same_game(*pair):
        return Effect.NONE
    change = None if is_move else _worsening(parts, *pair, estimator)
    worse, better = (
        Status.MET if is_move else status_of(c, 1, 1) for c in (change, change and -change)
    )
    ways = {
        Effect.MENDS: (before.status, after.status, better),
        Effect.HARMS: (after.status, before.status, worse),
    }
    for effect, (bad, good, moved) in ways.items():
        if bad is Status.MISSED and (good is Status.MET or moved is Status.MISSED):
            return effect
    maybe_missed, maybe_met = (Status.MISSED, Status.OPEN), (Status.MET, Status.OPEN)
    may_yet = (
        bad in maybe_missed and (good in maybe_met or moved in maybe_missed)
        for bad, good, moved in ways.values()
    )
    return Effect.OPEN if any(may_yet) else Effect.NONE


def _worsening(parts: Parts, baseline: str, name: str, estimator: Estimator) -> Estimate | None:
    """Bound the change of the worst excess, in margins. Three families must hold at once."""
    before, after, moves = [], [], []
    for part in parts:
        key = part.metric.key
        old, new = (estimator.level(side, key, 3) for side in (baseline, name))
        if not (old and new and (move := estimator.difference(baseline, name, key, 3))):
            return None
        in_margins = part._replace(scale=part.scale / part.margin)
        before.append(in_margins.turned(old) - part.limit / part.margin)
        after.append(in_margins.turned(new) - part.limit / part.margin)
        moves.append(in_margins._replace(centre=0).turned(move))
    # A gap is never negative, and nor is a figure that starts from the least of these.
    least = min(each.low for each in (*before, *after))
    return gap_change([each - least for each in before], [each - least for each in after], moves)
