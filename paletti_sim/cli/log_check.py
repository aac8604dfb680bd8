"""What `paletti calibrate --check` understood of a log."""

from dataclasses import asdict, astuple, fields

from paletti_sim.cli.output import open_console, print_json
from paletti_sim.cli.tables import lay_out
from paletti_sim.playtests.log import Log, LoggedGame
from paletti_sim.report.content import DataTable
from paletti_sim.report.wording import counted
from paletti_sim.scenario.text import printable, show_value


def print_log(log: Log, *, as_json: bool) -> None:
    if as_json:
        print_json({"games": list(map(asdict, log.games)), "notes": log.notes})
        return
    console, columns = open_console(), tuple(field.name for field in fields(LoggedGame))
    rows = tuple(
        tuple("" if cell is None else show_value(cell) for cell in astuple(game))
        for game in log.games
    )
    for part in lay_out(DataTable("log", "", columns, rows), console.width):
        console.print(part)
    console.print(
        f"\n{counted(len(log.games), 'game')} read. Seat 0 is nobody. Nothing was fitted."
    )
    for note in log.notes:
        console.print(printable(f"Warning: {note}"))
