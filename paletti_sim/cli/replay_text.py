"""A replay, laid out for a terminal."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from paletti_sim.cli.output import TEXT_WIDTH, open_console
from paletti_sim.report.replay.chances import CHANCES_NOTE
from paletti_sim.report.replay.story import RISK_NOTE, Story, ToldGame
from paletti_sim.report.replay.telling import Turn
from paletti_sim.scenario.text import printable

_GAP, _LEAST_ROOM = "  ", 12
_BOLD, _DIM = Style(bold=True), Style(dim=True)


def print_stories(stories: Iterable[Story]) -> None:
    console = _console()
    for number, story in enumerate(stories):
        if number:
            console.print()
        _print_heading(console, story)
        for side in story.sides:
            console.print(printable(side.source), style="dim")
        console.print(RISK_NOTE, style="dim")
        first = story.sides[0]
        # Shared moves may carry other risks and scores on the second side.
        shared = f"The same moves in both games (figures for {first.name})"
        heading = shared if story.sides[1:] else "What happens"
        _print_turns(console, heading, first.turns[: story.parts_at])
        if story.parts_at is not None:
            _print_side_by_side(console, story.sides, story.parts_at)
        _print_chances(console, story)
        # Told again, since the start of a long game has scrolled away by now.
        _print_endings(console, story)


def print_written(story: Story, page: Path) -> None:
    console = _console()
    _print_heading(console, story)
    console.print()
    # Never wrapped, so that the path can be copied.
    console.print(Text.assemble(("Replay  ", "bold"), printable(str(page))), soft_wrap=True)


def _console() -> Console:
    console = open_console()
    console.width = min(console.width, TEXT_WIDTH)
    return console


def _print_heading(console: Console, story: Story) -> None:
    console.print(story.question, style="bold")
    _print_endings(console, story)
    console.print()
    tables = [story.table] if story.table else [f"{s.name}: {s.table}" for s in story.sides]
    for text in filter(None, (*tables, story.reason, story.parting)):
        console.print(printable(text))
    _print_rules(console, "Special rules", story.rules)
    for side in story.sides:
        _print_rules(console, f"Only with {side.name}", story.own_rules(side))


def _print_rules(console: Console, heading: str, rules: list[str]) -> None:
    if not rules:
        return
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(overflow="fold")
    for rule in rules:
        table.add_row("-", printable(rule))
    console.print(printable(heading), style="bold")
    console.print(table)


def _print_turns(console: Console, heading: str, turns: list[Turn]) -> None:
    if not turns:
        return
    has_chances = "chances" in turns[0].events[0]
    rows = [["Turn", printable(heading), "Seen", "True", *["Chances (%)"] * has_chances]]
    for turn in turns:
        chances = " ".join(f"{100 * each:3.0f}" for each in turn.events[-1].get("chances", ()))
        for index, line in enumerate(turn.lines):
            after = [chances if index == len(turn.lines) - 1 else ""] * has_chances
            rows.append(["" if index else str(turn.number), line.text, *line.risks, *after])
    console.print()
    console.print(Segments(_laid_out(console, rows)), crop=False)


def _laid_out(console: Console, rows: list[list[str]]) -> Iterator[Segment]:
    """Lay out turns under their headings. Rich's own table takes longer than all else in a replay.

    The second column is wrapped to the room that the others leave.
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    others = sum(widths) - widths[1] + len(_GAP) * (len(widths) - 1)
    room = max(console.width - others, _LEAST_ROOM)
    for place, (number, text, *figures) in enumerate(rows):
        plain, dim = (None, _DIM) if place else (_BOLD, _BOLD)
        for line in _wrapped(console, text, room):
            cells = [_GAP + each.rjust(n) for each, n in zip(figures, widths[2:], strict=True)]
            yield Segment(number.rjust(widths[0]), _BOLD)
            yield Segment(_GAP + set_cell_size(line, room), plain)
            yield Segment("".join(cells[:2]), dim)
            yield Segment("".join(cells[2:]), plain)
            yield Segment.line()
            number, figures = "", [""] * len(figures)


def _wrapped(console: Console, text: str, room: int) -> list[str]:
    if cell_len(text) <= room:
        return [text]
    return [line.plain for line in Text(text).wrap(console, room, overflow="fold")]


def _print_side_by_side(console: Console, sides: tuple[ToldGame, ...], start: int) -> None:
    table = _table()
    for side in sides:
        table.add_column(Text(printable(side.name)), ratio=1, overflow="fold")
    for number in range(start, max(len(side.turns) for side in sides)):
        cells = (_cell(side.turns[number]) if number < len(side.turns) else "" for side in sides)
        table.add_row(str(number), *cells)
    console.print()
    console.print(table)


def _table() -> Table:
    table = Table(box=None, expand=True, pad_edge=False)
    table.add_column("Turn", justify="right", no_wrap=True, style="bold")
    return table


def _cell(turn: Turn) -> Text:
    lines = [Text(line.text) for line in turn.lines]
    for text, line in zip(lines, turn.lines, strict=True):
        if line.risk:
            text.append(f" (Seen {line.risks[0]}, true {line.risks[1]})", "dim")
    return Text("\n").join(lines)


def _print_chances(console: Console, story: Story) -> None:
    for side in story.sides:
        if side.chances is None:
            return
        table = _table()
        for heading in ("By", f"Turning point{f' in {side.name}' if story.sides[1:] else ''}"):
            table.add_column(Text(printable(heading)), ratio=int(heading != "By") or None)
        for point in side.chances.turning_points:
            table.add_row(str(point.turn), point.cause, f"{point.story} {point.swing}")
        console.print()
        console.print(table)
    console.print(CHANCES_NOTE, style="dim")


def _print_endings(console: Console, story: Story) -> None:
    for side in story.sides:
        console.print()
        if len(story.sides) > 1:
            console.print(printable(f"With {side.name}"), style="underline")
        console.print(printable(side.ending), style="bold")
