"""`paletti study`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import own_help, playing_options, source_of


@own_help(games="Games for each scenario, such as 250k, or auto. Default: as the study says.")
@click.command()
@playing_options
@click.option("--template", is_flag=True, help="Print the built-in study, to copy and change.")
def study(
    file: Path | None, plugin: Path | None, template: bool, as_json: bool, **options: Any
) -> None:
    """Play a balance study and write its report.

    FILE is a study in TOML. Without one, the built-in study judges the printed game and
    each of its variants. Options apply to all of its scenarios.

    \b
    paletti study --games 10k
    paletti study --template > mine.toml
    paletti study mine.toml --out results/mine
    """
    from paletti_sim.cli.terminal import show
    from paletti_sim.library import commands
    from paletti_sim.studies.study_plan import built_in_study

    if template:
        click.echo(built_in_study(), nl=False)
    else:
        show(commands.study(source_of(file, plugin), **options), as_json=as_json)
