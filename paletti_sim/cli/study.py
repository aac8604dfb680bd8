"""`paletti study`."""

from typing import Any

import click

from paletti_sim.cli.options import Request, playing_options
from paletti_sim.cli.staging import play_stages


@click.command()
@playing_options
@click.option("--template", is_flag=True, help="Print the built-in study, to copy and change.")
def study(template: bool, **options: Any) -> None:
    """Play a balance study and write its report.

    FILE is a study in TOML. Without one, the built-in study asks whether the seats are fair and
    what each rule variant changes. Options apply to all of its scenarios.

    \b
    paletti study --games 10k
    paletti study --template > mine.toml
    paletti study mine.toml --out results/mine
    """
    from paletti_sim.experiments.study import built_in_study, load_study

    if template:
        click.echo(built_in_study(), nl=False)
        return
    request = Request(**options)
    plan = load_study(request.file, request.overrides(), request.games)
    results = play_stages(plan, request, "study")

    from paletti_sim.cli.showing import show_report

    show_report(results, as_json=request.as_json)
