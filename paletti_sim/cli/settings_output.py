"""The settings, listed on standard output."""

from dataclasses import asdict

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from paletti_sim.cli.output import TEXT_WIDTH, open_console, print_json
from paletti_sim.cli.settings_chapters import Chapter, Entry, chapters
from paletti_sim.scenario.catalogue import list_settings


def print_settings_json() -> None:
    listed = [asdict(setting) for setting in list_settings()]
    print_json([{name: row[name] for name in row if name != "value"} for row in listed])


def print_settings() -> None:
    console = open_console()
    console.width = min(console.width, TEXT_WIDTH)
    for chapter in chapters():
        console.print(chapter.title, style="bold")
        console.print(chapter.introduction, style="dim", end="\n\n")
        if chapter.names:
            console.print(Padding(_names(chapter), (0, 0, 1, 2), expand=False))
        for entry in chapter.entries:
            console.print(Text.assemble("  ", (entry.key, "cyan"), f" = {entry.default}"))
            console.print(Padding(_explanation(entry), (0, 0, 0, 6), expand=False))
        console.print()
    console.print("Under rules, pieces, effort and timing, the last word of a key is enough:")
    console.print("  paletti run --set upper_supports=2 --set hands.casual.jolt=0.05")


def _names(chapter: Chapter) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for name, summary in chapter.names:
        table.add_row(name, summary)
    return table


def _explanation(entry: Entry) -> Text:
    facts = [
        entry.accepts + (f" ({entry.unit})" if entry.unit else ""),
        f"plausibly {entry.plausible}" if entry.plausible else "",
        entry.origin,
    ]
    return Text.assemble(entry.meaning, "\n", ("; ".join(filter(None, facts)), "dim"))
