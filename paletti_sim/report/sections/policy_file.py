"""A policy as a file that any scenario or study file can include."""

import textwrap
from collections.abc import Mapping, Sequence

from paletti_sim.report.content import Context
from paletti_sim.scenario.text import printable, toml_value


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
        printable(f"From simulated games: {context.command}"),
        "",
        "To use it, start a scenario or study file in this folder with:",
        f'  include = "{file_name}"',
        f'  seats = "{name}"',
    ]
    lines = [
        *(f"# {comment}".rstrip() for comment in comments),
        "",
        *([f"players = {players}", ""] if players else []),
        f"[policies.{name if name.isascii() else toml_value(name)}]",
        *(f"{key} = {toml_value(value)}" for key, value in values.items()),
    ]
    return "\n".join(lines) + "\n"
