"""A scorecard as one picture and as tables."""

from collections.abc import Iterable, Sequence
from itertools import chain

from paletti_sim.judge.goals import OURS
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import GamesAtTables, Grid, Listing, Square, Statement
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cell_statements import question_of, tile_of
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.tables import Table

_GOAL, _TABLE = Statement("check.columns.goal"), Statement("check.columns.table")


def picture_of(card: Scorecard, place: int | None = None) -> list[Grid]:
    """Show the goals that are not met everywhere, or else all. One of several has its `place`."""
    goals = _telling_goals(card) or [*dict.fromkeys(cell.goal.name for cell in card.cells)]
    cells = {(cell.table, cell.goal.name): cell for cell in card.cells}
    tables = dict.fromkeys(cell.table for cell in card.cells)
    squares = [_square(table, goal, cells.get((table, goal))) for table in tables for goal in goals]
    family = Statement("check.family" if card.worlds else "check.family_as_played")
    caption = Statement("check.caption", said=[games_of([card]), family, *_the_rest(card)])
    slug, title = "scorecard", _title(card)
    if place:
        slug, title = f"{slug}-{place}", Statement("check.chart_of", label=card.label)
    return [Grid(slug, title, caption, squares)] if squares else []


def games_of(cards: Iterable[Scorecard]) -> GamesAtTables:
    return GamesAtTables([cell.own.games for card in cards for cell in card.cells])


def cell_listing(card: Scorecard, *, leads: bool) -> Listing:
    """List each kind of table at which a goal is ever missed or moved."""
    lines: dict[object, list[Cell]] = {}
    for goal in _telling_goals(card):
        for cell in card.about(goal).cells:
            lines.setdefault((goal, cell.table.company, cell.table.play), []).append(cell)
    rows = [
        (question_of(own[0].goal.name), _company(own[0].table), *_by_count(card, own))
        for own in lines.values()
        if any(map(_tells, own))
    ]
    return _listing(card, "cells", _title(card), (_GOAL, _TABLE), rows, leads=leads)


def digest_listing(card: Scorecard) -> Listing:
    """Give a line to each goal that is ever missed or moved, with its most telling cells."""
    by_status = (card.with_status(status) for status in Status)
    ranked = [*card.shown(Effect.HARMS), *card.shown(Effect.MENDS), *chain(*by_status)]
    rows = [
        (question_of(goal), *_by_count(card, [cell for cell in ranked if cell.goal.name == goal]))
        for goal in _telling_goals(card)
    ]
    return _listing(card, "goals", Statement("check.digest"), (_GOAL,), rows, leads=True)


def _listing(
    card: Scorecard,
    slug: str,
    title: Statement,
    labels: Sequence[Statement],
    rows: Sequence[Sequence[object]],
    *,
    leads: bool,
) -> Listing:
    columns = (*labels, *(Statement("cell.players", players=n) for n in _counts(card)))
    note = next(iter(_the_rest(card)), None)
    return Listing(slug, title, columns, rows, note, leads=leads and bool(rows))


def _counts(card: Scorecard) -> list[int]:
    return [*dict.fromkeys(cell.table.players for cell in card.cells)]


def _by_count(card: Scorecard, cells: Sequence[Cell]) -> list[Statement | None]:
    """Tell of the first of these cells at each number of players."""
    firsts = {cell.table.players: _entry(cell) for cell in reversed(cells)}
    return [firsts.get(players) for players in _counts(card)]


def _title(card: Scorecard) -> Statement:
    return Statement("check.chart" if card.is_change else "check.chart_printed")


def _tells(cell: Cell) -> bool:
    return cell.own.status is not Status.MET or cell.is_moved


def _telling_goals(card: Scorecard) -> list[str]:
    names = dict.fromkeys(cell.goal.name for cell in card.cells if _tells(cell))
    return [*(name for name in names if name not in OURS), *(n for n in OURS if n in names)]


def _the_rest(card: Scorecard) -> list[Statement]:
    if not (telling := _telling_goals(card)):
        return [Statement("check.every_goal_met")]
    return [Statement("check.all_met")] * any(c.goal.name not in telling for c in card.cells)


def _company(table: Table) -> Statement:
    return Statement(f"cell.table.{table.company}.{table.play}")


def _entry(cell: Cell) -> Statement:
    figure, *before = tile_of(cell)
    if not cell.is_moved:
        status = Statement(f"cell.status.{cell.own.status}")
        return Statement("cell.entry", figure=figure, verdict=status) if _tells(cell) else figure
    effect = Statement(f"cell.effect.{cell.effect}")
    if before:
        return Statement("cell.moved", figure=figure, effect=effect, before=before[0])
    return Statement("cell.entry", figure=figure, verdict=effect)


def _square(table: Table, goal: str, cell: Cell | None) -> Square:
    place = Statement("cell.players", players=table.players), question_of(goal), _company(table)
    if cell is None:
        return Square(*place)
    return Square(*place, tile_of(cell), cell.own.status, str(cell.effect) * cell.is_moved)
