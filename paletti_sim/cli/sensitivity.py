"""`paletti sensitivity`."""

from typing import Any

import click

from paletti_sim.cli.options import Request, own_help, playing_options
from paletti_sim.cli.staging import play_stages
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import parse_value

POINTS = 256
# Played however few the games are, since they are what the command is for.
LEAST_POINTS = 40


@own_help(
    games="Games for each scenario at the study's own assumptions. All the points' games grow "
    "with it. Default: the study's."
)
@click.command()
@click.option(
    "--points",
    metavar="N",
    help=f"Plausible sets of assumptions to try. Default: {POINTS}, or down to {LEAST_POINTS} "
    "with few --games.",
)
@playing_options
def sensitivity(points: str | None, **options: Any) -> None:
    """Say which verdicts of a study survive other assumptions.

    Each verdict is played again at many plausible sets of assumptions, then with another policy,
    then under another model of hands, and holds, flips or is undecided. FILE is a study or a
    scenario in TOML; without one, the built-in study is tried, which takes about 25M games.

    \b
    paletti sensitivity --games 20k
    paletti sensitivity mine.toml --points 100 --out results/mine
    """
    from paletti_sim.experiments.study import Asked, load_study
    from paletti_sim.experiments.study_file import parse_points

    request = Request(**options)
    try:
        count = None if points is None else parse_points(parse_value(points))
    except BadInputError as error:
        raise BadInputError(f"--{error}") from None
    asked = Asked(count or POINTS, least=count or LEAST_POINTS)
    plan = load_study(request.file, request.overrides(), request.games, asked)
    own = ["--points", str(count)] if count else []
    results = play_stages(plan, request, "sensitivity", *own)

    from paletti_sim.cli.showing import show_report

    show_report(results, as_json=request.as_json)
