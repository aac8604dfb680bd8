"""A scorecard as one picture and as tables."""

from collections.abc import Iterable, Sequence
from itertools import chain

from paletti_sim.judge.goals import OURS, Statistic
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import GamesAtTables, Grid, Listing, Square, Statement
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cell_statements import entry_of, fair_share, question_of
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.tables import Table

_GOAL, _TABLE = Statement("check.columns.goal"), Statement("check.columns.table")


def picture_of(card: Scorecard, place: int | None = None) -> list[Grid]:
    """Show the goals that are not met everywhere, or else all. One of several has its `place`.

    Each goal is a panel, and the notes under the picture are a last one, without tiles.
    """
    lines = _lines(card)
    shown = [own for own in lines if any(map(_tells, own))] or lines
    squares = [_square(card, own, players) for own in shown for players in _counts(card)]
    notes = Square(Statement("check.caption", said=_notes(card)), "", "")
    averages = [Statement("check.averages")] * bool(card.worlds)
    caption = Statement("check.caption", said=[games_of([card]), *averages])
    slug, title = "scorecard", _title(card)
    if place:
        slug, title = f"{slug}-{place}", Statement("check.chart_of", label=card.label)
    return [Grid(slug, title, caption, [*squares, notes])] if squares else []


def games_of(cards: Iterable[Scorecard]) -> GamesAtTables:
    return GamesAtTables([cell.own.games for card in cards for cell in card.cells])


def cell_listing(card: Scorecard, *, leads: bool) -> Listing:
    """List each kind of table at which a goal is ever missed or moved."""
    rows = [
        (question_of(own[0].goal.name), _company(own[0].table), *_by_count(card, own))
        for own in _lines(card)
        if any(map(_tells, own))
    ]
    return _listing(card, "cells", _title(card), (_GOAL, _TABLE), rows, leads=leads)


def digest_listing(card: Scorecard) -> Listing:
    """Give a line to each goal that is ever missed or moved, with its most telling cells."""
    by_status = (card.with_status(status) for status in Status)
    ranked = [*card.shown(Effect.HARMS), *card.shown(Effect.MENDS), *chain(*by_status)]
    rows = [
        (question_of(goal), *_by_count(card, [cell for cell in ranked if cell.goal.name == goal]))
        for goal in _shown_goals(card)
    ]
    title = Statement("check.digest_of_change" if card.is_change else "check.digest")
    return _listing(card, "goals", title, (_GOAL,), rows, leads=True)


def _listing(
    card: Scorecard,
    slug: str,
    title: Statement,
    labels: Sequence[Statement],
    rows: Sequence[Sequence[object]],
    *,
    leads: bool,
) -> Listing:
    has_shares = any(c.goal.reading is Statistic.GAP and _tells(c) for c in card.cells)
    columns = (*labels, *(_count(players, has_shares=has_shares) for players in _counts(card)))
    note = next(iter(_the_rest(card)), None)
    return Listing(slug, title, columns, rows, note, leads=leads and bool(rows))


def _counts(card: Scorecard) -> list[int]:
    return [*dict.fromkeys(cell.table.players for cell in card.cells)]


def _by_count(card: Scorecard, cells: Sequence[Cell]) -> list[Statement | None]:
    """Tell of the first of these cells at each number of players."""
    firsts = {cell.table.players: entry_of(cell) for cell in reversed(cells)}
    return [firsts.get(players) for players in _counts(card)]


def _title(card: Scorecard) -> Statement:
    return Statement("check.chart" if card.is_change else "check.chart_printed")


def _tells(cell: Cell) -> bool:
    return cell.own.status is not Status.MET or cell.is_moved


def _telling_goals(card: Scorecard) -> list[str]:
    """Put first what a change moves, and then the designer's own goals."""
    names = dict.fromkeys(cell.goal.name for cell in card.cells if _tells(cell))
    ordered = [*(name for name in names if name not in OURS), *(n for n in OURS if n in names)]
    moved = {cell.goal.name for cell in card.cells if cell.is_moved}
    return sorted(ordered, key=lambda name: name not in moved)


def _shown_goals(card: Scorecard) -> list[str]:
    """Beside what a change moves, there is room only for sure faults and the designer's goals."""
    goals, missed = _telling_goals(card), card.with_status(Status.MISSED)
    if moved := [cell for cell in card.cells if cell.is_moved]:
        kept = {cell.goal.name for cell in (*moved, *missed)}
        return [name for name in goals if name in kept or name not in OURS]
    return goals


def _lines(card: Scorecard) -> list[list[Cell]]:
    """Group the cells of the telling goals, or else of all, that differ only in their count."""
    lines: dict[object, list[Cell]] = {}
    for goal in _shown_goals(card) or dict.fromkeys(cell.goal.name for cell in card.cells):
        for cell in card.about(goal).cells:
            lines.setdefault((goal, cell.table.company, cell.table.play), []).append(cell)
    return list(lines.values())


def _the_rest(card: Scorecard) -> list[Statement]:
    if not (telling := _telling_goals(card)):
        return [Statement("check.notes.every_goal_met")]
    asked = (c.goal for c in card.cells if card.is_change or c.goal.reading is not Statistic.MOVE)
    met = dict.fromkeys(goal.name for goal in asked if goal.name not in telling)
    fine = [Statement(f"cell.fine.{name if name in OURS else 'own'}", goal=name) for name in met]
    name = "all_met_in_change" if card.is_change else "all_met"
    return [Statement(f"check.notes.{name}", what=fine)] * bool(met)


def _notes(card: Scorecard) -> list[Statement]:
    telling = [any(map(_tells, own)) for own in _lines(card)]
    is_partial = (any(telling) and not all(telling)) or _shown_goals(card) != _telling_goals(card)
    is_doubtful = any(
        c.own.status is Status.BORDERLINE and not c.is_moved for c in chain(*_lines(card))
    )
    has_moved = any(cell.is_moved for cell in card.cells)
    needed = {
        "unlisted_in_change" if has_moved else "unlisted": is_partial,
        "unmoved": has_moved,
        "maybe" if card.worlds else "near": is_doubtful,
        "no_winner": "winner" in _shown_goals(card) and card.has_printed_rules,
    }
    notes = (Statement(f"check.notes.{name}") for name in needed if needed[name])
    return [Statement("check.notes.groups"), *notes, *_the_rest(card)]


def _company(table: Table) -> Statement:
    return Statement(f"cell.table.{table.company}.{table.play}")


def _count(players: int, *, has_shares: bool) -> Statement:
    name = "players_and_share" if has_shares else "players"
    return Statement(f"cell.{name}", players=players, fair=fair_share(players))


def _heading(card: Scorecard, name: str) -> Statement | str:
    """Give a goal's question, and its bound where that is simple to say."""
    bounds = sorted({cell.goal.bound for cell in card.about(name).cells})
    if name not in ("seats", "players", "winner", "length", "flow", "toppling", "same_game"):
        return question_of(name)
    case = "seats_in_families" if name == "seats" and _allows_families_more(card) else name
    shares = [*map(fair_share, _counts(card))]
    adults, families = (f"{1 - own:g}\N{EN DASH}{1 + own:g}" for own in (bounds[0], bounds[-1]))
    facts = {"shares": shares, "adults": adults, "families": families}
    bound = Statement(f"cell.bound.{case}", share=bounds[0], number=f"{bounds[0]:g}", **facts)
    return Statement("cell.heading", question=question_of(name), bound=bound)


def _allows_families_more(card: Scorecard) -> bool:
    bounds = {cell.table.has_child: cell.goal.bound for cell in card.about("seats").cells}
    return len(bounds) > 1 and bounds[True] > bounds[False]


def _square(card: Scorecard, line: Sequence[Cell], players: int) -> Square:
    heading, column = _heading(card, line[0].goal.name), _count(players, has_shares=False)
    square = Square(heading, _company(line[0].table), column)
    for cell in (each for each in line if each.table.players == players):
        effect = str(cell.effect) * cell.is_moved
        return square._replace(lines=[entry_of(cell)], status=cell.own.status, effect=effect)
    return square
