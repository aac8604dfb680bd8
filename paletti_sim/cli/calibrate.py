"""`paletti calibrate`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from paletti_sim.cli.options import Request, own_help, playing_options, shell_path, without
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import parse_value, printable

STORED_GAMES = 10_000
DRAWS = 3_000
DRAW_LIMITS = (200, 100_000)


@own_help(
    rules="The rules of the logged games: standard (the default), french or rulebook.",
    seats="The policy that everybody is taken to play, and the hands where the log leaves them "
    "blank. Default: tactician:casual.",
    assignments="Any key of 'paletti settings'. What is set is not fitted. Repeatable.",
    games=f"Games to store for each table, as assumed and as fitted. Default: {STORED_GAMES:,}.",
)
@without("file", "players", "rotate", "precision", "margin")
@click.command()
@click.argument("log", metavar="LOG.csv", required=False, type=click.Path(path_type=Path))
@click.option("--template", is_flag=True, help="Write a blank log to LOG.csv, or else print it.")
@click.option(
    "--settings",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="A scenario in TOML with what you know, such as measured pieces. Options override it.",
)
@click.option(
    "--draws",
    metavar="N",
    default=str(DRAWS),
    help=f"Sets of values to try for each kind of hands. Default: {DRAWS:,}.",
)
@playing_options
def calibrate(
    log: Path | None, template: bool, settings: Path | None, draws: str, **options: Any
) -> None:
    """Fit the assumptions to a log of real games.

    LOG.csv has one game a row: players, and any of minutes, turns, top_floor, ending and hands.
    The steadiness, eye and reaction of each kind of hands are fitted, and the pace of play. They
    go into DIR/fitted.toml, which run, compare, study and sensitivity take.

    \b
    paletti calibrate --template games.csv
    paletti calibrate games.csv --out results/club
    paletti study results/club/fitted.toml
    """
    if template:
        _hand_out_template(log)
    elif log is None:
        raise BadInputError("Name a log, as in 'paletti calibrate games.csv'. See --template.")
    else:
        _fit(log, settings, _draws(draws), Request(**options))


def _fit(path: Path, settings: Path | None, draws: int, request: Request) -> None:
    from paletti_sim.cli.running import layers, open_plan
    from paletti_sim.experiments.fitting.handing_over import FITTED_FILE, fit_summary, write_fitted
    from paletti_sim.experiments.fitting.plan import plan_fit
    from paletti_sim.experiments.fitting.playing import play_fit
    from paletti_sim.scenario.building import build_scenario
    from paletti_sim.scenario.playtests import read_log

    known = layers(replace(request, file=settings))
    log = read_log(path, build_scenario(*known).hands)
    plan = plan_fit(log, known, draws, STORED_GAMES)
    for note in log.notes:
        _warn(note)
    own = [shell_path(path), "--draws", str(draws)]
    own += ["--settings", shell_path(settings)] if settings else []
    with open_plan(plan, request, "calibrate", *own) as run:
        fit = play_fit(run)
        written = write_fitted(run, fit)
    if written.name != FITTED_FILE:
        _warn(f"{written.with_name(FITTED_FILE)} was changed, so it is kept. See {written}.")

    from paletti_sim.cli.showing import show_report, show_summary

    if request.as_json:
        document = {**fit_summary(fit), "fitted_file": str(written)}
        show_summary(fit.results, lambda _: document, with_report=True)
        return
    show_report(fit.results, as_json=False)
    click.echo(click.style("Fitted  ", bold=True) + printable(str(written)))


def _hand_out_template(path: Path | None) -> None:
    from paletti_sim.scenario.playtests import template

    if path is None:
        click.echo(template(), nl=False)
        return
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template())
    except FileExistsError:
        raise BadInputError(f"{path} exists already, and is kept. Name a new file.") from None
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise BadInputError(f"{path} cannot be written ({error.strerror}).") from None
    command = shlex.join(["paletti", "calibrate", shell_path(path)])
    click.echo(printable(f"Wrote {path}. Fill in one game a row, then run: {command}"), err=True)


def _draws(text: str) -> int:
    count, (low, high) = parse_value(text), DRAW_LIMITS
    if type(count) is not int or not low <= count <= high:
        raise BadInputError(f"--draws must be a whole number from {low} to {high}, not '{text}'.")
    return count


def _warn(text: str) -> None:
    click.echo(printable(f"Warning: {text}"), err=True)
