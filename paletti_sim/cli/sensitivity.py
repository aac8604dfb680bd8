"""`paletti sensitivity`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import WholeNumber, own_help, playing_options, source_of
from paletti_sim.scenario.world_recipe import DEFAULT_WORLDS, MAX_WORLDS


@own_help(games="Games for each scenario, in all its worlds together. Default: the study's.")
@click.command()
@click.option(
    "--points",
    metavar="N",
    type=WholeNumber(1, MAX_WORLDS),
    help=f"The number of worlds. Default: {DEFAULT_WORLDS}, or the study's points if more.",
)
@playing_options
def sensitivity(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Say which findings of a study depend on our guesses, and what to measure.

    The study is played in many worlds, each a plausible set of guesses about hands, pieces and
    play. A finding holds if it is true in nine worlds of ten. FILE is a study or a scenario in
    TOML; without one, the built-in study is played.

    \b
    paletti sensitivity
    paletti sensitivity mine.toml --points 200 --out results/mine
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library import commands

    show(commands.sensitivity(source_of(file, plugin), **options), as_json=as_json)
