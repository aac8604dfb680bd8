"""A whole scorecard as one picture and one table, and every cell of a report as tidy rows."""

import math
from collections.abc import Iterable

from paletti_sim.judge.goals import Company, Reading
from paletti_sim.judge.status import Status
from paletti_sim.report import content
from paletti_sim.report.content import Chart, Panel, Series, Table
from paletti_sim.report.numbers import UNKNOWN, Amount
from paletti_sim.report.sections.scorecard.cells import amount_of, cell_fields
from paletti_sim.report.wording import capital, games_behind
from paletti_sim.scorecard import tables
from paletti_sim.scorecard.advice import Scorecard
from paletti_sim.scorecard.cells import Cell, Effect, Mark

# What each of our goals counts. {} is its bound.
_GOALS = {
    "seats": "Seats: percentage points off fair",
    "players": "Players: percentage points off fair",
    "winner": "Winner: % with none, max {:.0%}",
    "length": "Length: minutes, max {:g}",
    "flow": "Flow: % idle turns, max {:.0%}",
    "skill": "Skill: % won among the careless",
    "toppling": "Toppling: % won by it, max {:.0%}",
    "same_game": "Same game: change, max {:g}",
}
_SIGNS = {Status.MET: "", Status.MISSED: "!", Status.BORDERLINE: "~", Status.OPEN: "?"}
_EFFECTS = {Effect.MENDS: "+", Effect.HARMS: "-"}
_TIDY = ("players", "table", "play", "goal", "status", "value", "low", "high", "bound", "games")
_PRINTED = ("status", "value", "low", "high")


def scorecard_chart(card: Scorecard, title: str, slug: str = "scorecard") -> Chart:
    goals, grid = _grid(card)
    counts: dict[int, list[tables.Table]] = {}
    for table in grid:
        counts.setdefault(table.players, []).append(table)

    labels = _labels(card)

    def row(goal: str, own: list[tables.Table]) -> Series:
        cells = [grid[table].get(goal) for table in own]
        amounts = (amount_of(c, c.own) if c else Amount(math.nan) for c in cells)
        return Series(labels[goal], tuple(amounts), marks=tuple(map(_tile, cells)))

    panels = tuple(
        Panel(
            f"{players} players",
            "",
            tuple(f"{capital(table.company)}, {table.play}" for table in own),
            tuple(row(goal, own) for goal in goals),
        )
        for players, own in counts.items()
    )
    games = games_behind([cell.own.games for cell in card.cells], "at each table")
    caption = f"{games} A family is one child among adults. {_bounds(card)}"
    title += " (in brackets: as printed, if that differs)" * card.is_change
    return Chart(slug, "tiles", title, caption, panels)


def scorecard_table(card: Scorecard, title: str, slug: str, *, leads: bool) -> Table:
    goals, grid = _grid(card)
    rows = tuple(
        (f"{t.players} {t.company} {t.play}", *(_text(own.get(goal)) for goal in goals))
        for t, own in grid.items()
    )
    title += " (! missed, ~ borderline, ? open"
    title += "; in brackets as printed; + mends, - harms)" if card.is_change else ")"
    note = f"{'. '.join(map(_labels(card).__getitem__, goals))}. {_bounds(card)}"
    return Table(slug, title, ("Table", *goals), rows, note, leads=leads)


def tidy_table(cards: Iterable[tuple[str, Scorecard]]) -> Table | None:
    """Give every cell as JSON has it, under the name of its rulebook."""
    rows = []
    for name, card in cards:
        for cell in card.cells:
            fields = cell_fields(cell)
            printed = ((fields["printed"] or {}).get(key) for key in _PRINTED)
            values = (name, cell.case, *map(fields.get, _TIDY), *printed, fields["effect"])
            rows.append(tuple(map(_tidy, values)))
    columns = ("rulebook", "case", *_TIDY, *(f"printed_{key}" for key in _PRINTED), "effect")
    return Table("scorecard", "Every cell", columns, tuple(rows)) if rows else None


def _tidy(value: str | float | None) -> content.Cell:
    return Amount(value, plain=True) if isinstance(value, float) else "" if value is None else value


def _grid(card: Scorecard) -> tuple[list[str], dict[tables.Table, dict[str, Cell]]]:
    """Arrange the cells. The printed game is always the same game, which goes without saying."""
    grid: dict[tables.Table, dict[str, Cell]] = {}
    for cell in card.cells:
        if card.is_change or cell.goal.reading is not Reading.MOVE:
            grid.setdefault(cell.table, {})[cell.goal.name] = cell
    named = {name: None for own in grid.values() for name in own}
    return [
        *(name for name in _GOALS if name in named),
        *(n for n in named if n not in _GOALS),
    ], grid


def _number(cell: Cell, mark: Mark) -> str:
    value = amount_of(cell, mark).value
    return UNKNOWN if math.isnan(value) else f"{value:.{int(0.05 <= value < 9.95)}f}"


def _before(cell: Cell) -> Mark | None:
    """Give the printed game's mark, if it would look any different."""
    printed = None if cell.goal.reading is Reading.MOVE else cell.printed
    looks = {(_number(cell, mark), mark.status) for mark in (cell.own, printed) if mark}
    return printed if len(looks) > 1 else None


def _text(cell: Cell | None) -> str:
    if cell is None:
        return ""
    marks = filter(None, (cell.own, _before(cell)))
    own, *before = (_number(cell, mark) + _SIGNS[mark.status] for mark in marks)
    effect = _EFFECTS.get(cell.shown or Effect.NONE, "")
    return own + "".join(f"({each})" for each in before) + effect


def _tile(cell: Cell | None) -> content.Tile:
    if cell is None:
        return content.Tile("", "", "")
    before = _before(cell)
    text = _number(cell, cell.own) + (f"\n({_number(cell, before)})" if before else "")
    return content.Tile(text, cell.own.status, cell.shown or "")


def _labels(card: Scorecard) -> dict[str, str]:
    goals = (cell.goal for cell in card.cells)
    return {g.name: _GOALS[g.name].format(g.bound) if g.name in _GOALS else g.name for g in goals}


def _bounds(card: Scorecard) -> str:
    """State the bounds that depend on the number of players."""
    clauses = dict.fromkeys(
        f"a careful player wins {goal.bound:g} fair shares"
        if goal.reading is Reading.LONE
        else f"{'adults' if Company.ADULTS in goal.at else 'a family'} within "
        f"{goal.bound:.0%} of a fair share"
        for goal in (cell.goal for cell in card.cells)
        if goal.reading in (Reading.GAP, Reading.LONE)
    )
    return f"The bounds are our judgement{': ' * bool(clauses)}{'; '.join(clauses)}."
