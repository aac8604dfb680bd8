"""What to do with the player that a tuning or a training hands over."""

from paletti_sim.report.wording import quoted
from paletti_sim.scenario.text import command_line


def next_step(name: str, players: int, *, has_plugin: bool = False) -> str:
    """Say where a new player is saved, and how to seat it. A page may move, so it has no path."""
    words = ["paletti", "run", "policy.toml", "--players", str(players), "--seats", name]
    return (
        f"{quoted(name)} is saved in the results folder as policy.toml, or under a numbered name "
        "if you had changed that file. To play a table of it, go there and run: "
        + command_line(words + ["--plugin", "FILE"] * has_plugin)
    )
