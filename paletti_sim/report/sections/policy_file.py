"""A policy as a file that any scenario or study file can include."""

import textwrap
from collections.abc import Mapping, Sequence

from paletti_sim.report.content import Context
from paletti_sim.report.scenario_files import Settings, toml_text
from paletti_sim.report.wording import quoted
from paletti_sim.scenario.text import command_line, printable


def policy_file(
    name: str,
    values: Mapping[str, object],
    notes: Sequence[str],
    context: Context,
    file_name: str,
    players: int | None = None,
) -> str:
    """Write a policy's table under some notes. `players` is the one count that it can play."""
    comments = [
        *(line for note in notes for line in textwrap.wrap(printable(note), 96)),
        f"From simulated games: {context.command}",
        "",
        "To use it, start a scenario or study file in this folder with:",
        f'  include = "{file_name}"',
        f'  seats = "{name}"',
    ]
    table: Settings = {("players",): players} if players else {}
    return toml_text(comments, table | {("policies", name): dict(values)})


def next_step(name: str, players: int, *, has_plugin: bool = False) -> str:
    """Say where a new player is saved, and how to seat it. A page may move, so it has no path."""
    words = ["paletti", "run", "policy.toml", "--players", str(players), "--seats", name]
    return (
        f"{quoted(name)} is saved in the results folder as policy.toml, or under a numbered name "
        "if you had changed that file. To play a table of it, go there and run: "
        + command_line(words + ["--plugin", "FILE"] * has_plugin)
    )
