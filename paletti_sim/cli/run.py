"""`paletti run`."""

from typing import Any

import click

from paletti_sim.cli.options import Request, playing_options, report_option
from paletti_sim.cli.running import layers, play_plan
from paletti_sim.scenario.runs import RUN_NAME


@click.command()
@playing_options
@report_option
def run(with_report: bool, **options: Any) -> None:
    """Play one scenario and print its summary.

    FILE is a scenario in TOML. Options override it.

    \b
    paletti run --players 3 --rules french --games 250k
    paletti run --seats greedy:child,tactician --players 2 --rotate
    """
    from paletti_sim.experiments.plans import plan_run
    from paletti_sim.scenario.building import build_scenario

    request = Request(**options)
    plan = plan_run(build_scenario(*layers(request)), RUN_NAME)
    results = play_plan(plan, request, "run", "--report")

    from paletti_sim.cli.showing import show_summary
    from paletti_sim.experiments.summaries import run_summary

    show_summary(results, run_summary if request.as_json else None, with_report=with_report)
