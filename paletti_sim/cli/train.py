"""`paletti train`."""

from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import own_help, playing_options, source_of, without
from paletti_sim.scenario.runs import DEFAULT_TRAINED_NAME, TRAINING_GAMES


@own_help(games=f"Games to practise. Default: {TRAINING_GAMES:,}.")
@without("rotate", "precision", "margin_percent", "scheduler")
@click.command()
@click.option(
    "--from",
    "start",
    metavar="POLICY",
    help="A learned policy to start from, such as learned. Default: from nothing.",
)
@click.option(
    "--against",
    metavar="POLICY",
    help="Learn the best reply to a table of this policy, which stays as it is.",
)
@click.option(
    "--name",
    metavar="NAME",
    default=DEFAULT_TRAINED_NAME,
    help=f"The name in policy.toml. Default: {DEFAULT_TRAINED_NAME}.",
)
@playing_options
def train(file: Path | None, plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Teach a net to play a scenario, and write it as a policy.

    It practises against itself and the scripts, with the hands of the scenario's seats, and is
    then tried on fresh seeds. DIR/policy.toml defines it. FILE is a scenario in TOML. Options
    override it.

    \b
    paletti train --players 2 --out results/net
    paletti train --from learned --set upper_supports=2 --name adapted
    paletti train --from learned --against learned --players 3
    """
    from paletti_sim.cli.terminal import print_fact, show
    from paletti_sim.library import commands

    results = commands.train(source_of(file, plugin), **options)
    show(results, as_json=as_json)
    if not as_json:
        found = results.to_dict()
        print_fact("Policy", f"{found['policy_file']} ({found['policy']})")
