"""A scorecard as one picture and one table, and several as a ranking."""

import math
from collections.abc import Sequence
from itertools import chain

from paletti_sim.judge.goals import OURS
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import Statement
from paletti_sim.report.advice import Advice
from paletti_sim.report.content import Chart, DataTable, Panel, Series, Tile
from paletti_sim.report.numbers import Amount
from paletti_sim.report.sections.scorecard.cards import say
from paletti_sim.report.sections.scorecard.cells import tile_of
from paletti_sim.report.wording import capital, games_behind
from paletti_sim.scorecard import tables
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, Effect

_MOVED = (Effect.MENDS, Effect.HARMS)


def scorecard_chart(card: Scorecard, title: Statement, slug: str = "scorecard") -> Chart:
    """Show the goals that are not met everywhere, or else all."""
    goals = _telling_goals(card) or [*dict.fromkeys(cell.goal.name for cell in card.cells)]
    grid: dict[int, dict[tables.Table, dict[str, Cell]]] = {}
    for cell in card.cells:
        grid.setdefault(cell.table.players, {}).setdefault(cell.table, {})[cell.goal.name] = cell

    def row(goal: str, own: dict[tables.Table, dict[str, Cell]]) -> Series:
        marks = tuple(_tile(cells.get(goal)) for cells in own.values())
        return Series(_question(goal), (Amount(0),) * len(marks), marks=marks)

    panels = tuple(
        Panel(
            f"{players} players", "", tuple(map(_company, own)), tuple(row(g, own) for g in goals)
        )
        for players, own in grid.items()
    )
    games = games_behind([cell.own.games for cell in card.cells], "at each table")
    note = Statement("check.caption" if card.worlds else "check.caption_as_played")
    return Chart(slug, "tiles", say(title), f"{games} {say(note, *_the_rest(card))}", panels)


def scorecard_table(card: Scorecard, title: Statement, slug: str, *, leads: bool) -> DataTable:
    """List each kind of table at which a goal is ever missed or moved."""
    counts = [*dict.fromkeys(cell.table.players for cell in card.cells)]
    lines: dict[tuple[str, str], dict[int, Cell]] = {}
    for goal in _telling_goals(card):
        for cell in card.about(goal).cells:
            lines.setdefault((_question(goal), _company(cell.table)), {})[cell.table.players] = cell
    rows = tuple(
        (*labels, *(_text(own.get(players)) for players in counts))
        for labels, own in lines.items()
        if any(map(_tells, own.values()))
    )
    columns = ("Goal", "Table", *(f"{players} players" for players in counts))
    return DataTable(
        slug, say(title), columns, rows, say(*_the_rest(card)), leads=leads and bool(rows)
    )


def digest_table(card: Scorecard) -> DataTable:
    """Give a line to each goal that is ever missed or moved, with its most telling cells."""
    counts = [*dict.fromkeys(cell.table.players for cell in card.cells)]
    by_status = (card.with_status(status) for status in Status)
    ranked = [*card.shown(Effect.HARMS), *card.shown(Effect.MENDS), *chain(*by_status)]
    cells = {(cell.goal.name, cell.table.players): cell for cell in reversed(ranked)}
    rows = tuple(
        (_question(goal), *(_text(cells.get((goal, players))) for players in counts))
        for goal in _telling_goals(card)
    )
    columns = ("Goal", *(f"{players} players" for players in counts))
    title, note = say(Statement("check.digest")), say(*_the_rest(card))
    return DataTable("goals", title, columns, rows, note, leads=bool(rows))


def ranking_chart(cards: Sequence[Scorecard]) -> Chart:
    games = games_behind([c.own.games for card in cards for c in card.cells], "at each table")
    series = Series("", tuple(map(_better_in, cards)))
    labels = tuple(card.label for card in cards)
    panel = Panel("", "Share of the worlds", labels, (series,), reference=50)
    title, note = say(Statement("check.ranking")), say(Statement("check.ranking_note"))
    return Chart(
        "rulebooks", "rows", title, f"{games} {note}", (panel,), from_zero=True, leads=True
    )


def ranking_table(advised: Sequence[tuple[Scorecard, Advice]]) -> DataTable:
    rows = tuple(
        (card.label, f"{advice.text}.", capital(card.confidence), _better_in(card))
        for card, advice in advised
    )
    columns = ("Rulebook", "Advice", "How sure", "Better in (% of worlds)")
    title, note = say(Statement("check.ranking")), say(Statement("check.ranking_note"))
    return DataTable("rulebooks", title, columns, rows, note, leads=True)


def _better_in(card: Scorecard) -> Amount:
    return Amount(100 * card.verdict.better_in if card.verdict else math.nan, unit="%", plain=True)


def _tells(cell: Cell) -> bool:
    return cell.own.status is not Status.MET or cell.effect in _MOVED


def _telling_goals(card: Scorecard) -> list[str]:
    names = dict.fromkeys(cell.goal.name for cell in card.cells if _tells(cell))
    return [*(name for name in names if name not in OURS), *(n for n in OURS if n in names)]


def _the_rest(card: Scorecard) -> list[Statement]:
    if not (telling := _telling_goals(card)):
        return [Statement("check.every_goal_met")]
    return [Statement("check.all_met")] * any(c.goal.name not in telling for c in card.cells)


def _question(goal: str) -> str:
    return say(Statement(f"cell.asks.{goal}")) if goal in OURS else goal


def _company(table: tables.Table) -> str:
    return say(Statement(f"cell.table.{table.company}.{table.play}"))


def _text(cell: Cell | None) -> str:
    if cell is None:
        return ""
    figure, *before = (" ".join(say.phrase(each).split()) for each in tile_of(cell))
    verdict = say.phrase(Statement(f"cell.status.{cell.own.status}"))
    if cell.effect in _MOVED:
        verdict = ", ".join([say.phrase(Statement(f"cell.effect.{cell.effect}")), *before])
    return figure if not _tells(cell) else f"{figure} ({verdict})"


def _tile(cell: Cell | None) -> Tile:
    if cell is None:
        return Tile("", "", "")
    effect = str(cell.effect) if cell.effect in _MOVED else ""
    return Tile("\n".join(map(say.phrase, tile_of(cell))), cell.own.status, effect)
