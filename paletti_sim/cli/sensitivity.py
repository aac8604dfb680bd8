"""`paletti sensitivity`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import WholeNumber, own_help, playing_options, source_of
from paletti_sim.scenario.runs import LEAST_POINTS, MAX_POINTS, POINTS


@own_help(
    games="Games for each scenario at the study's own assumptions. All the points' games grow "
    "with it. Default: the study's."
)
@click.command()
@click.option(
    "--points",
    metavar="N",
    type=WholeNumber(1, MAX_POINTS),
    help=f"Plausible sets of assumptions to try. Default: from {LEAST_POINTS} to {POINTS}, as "
    "--games affords.",
)
@playing_options
def sensitivity(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Say which verdicts of a study survive other assumptions.

    Each verdict is played again at many plausible sets of assumptions, then with another policy,
    then under another model of hands, and holds, flips or is undecided. FILE is a study or a
    scenario in TOML; without one, the built-in study is tried.

    \b
    paletti sensitivity --games 20k
    paletti sensitivity mine.toml --points 100 --out results/mine
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library import commands

    show(commands.sensitivity(source_of(file, plugin), **options), as_json=as_json)
