"""`paletti calibrate`."""

import os
from pathlib import Path
from typing import Any, cast

import click

import paletti_sim
from paletti_sim.cli.options import UserPath, WholeNumber, adapted, playing_options
from paletti_sim.library.arguments import NOT_FOR, FileWithPlugin, Options
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import DRAW_LIMITS, DRAWS, FITTED_GAMES
from paletti_sim.scenario.text import command_line, printable


@adapted(
    "file",
    *NOT_FOR["calibrate"],
    rules="The rules of the logged games: standard (the default), french or rulebook.",
    seats="The policy that everybody is taken to play, and the hands where the log leaves them "
    "blank. Default: tactician:casual.",
    set="Any key of 'paletti settings'. What is set is not fitted. Repeatable.",
    games=f"Games to store for each table, as assumed and as fitted. Default: {FITTED_GAMES:,}.",
)
@click.command()
@click.argument("log", metavar="LOG.csv", required=False, type=UserPath())
@click.option("--template", is_flag=True, help="Write a blank log to LOG.csv, or else print it.")
@click.option(
    "--kit",
    metavar="DIR",
    type=UserPath(),
    help="Write a sheet to print and a file to fill in, for measuring a real copy.",
)
@click.option(
    "--check", is_flag=True, help="Show the games as they are understood, and fit nothing."
)
@click.option(
    "--game", metavar="NAME", help="What Villa Paletti is called in a log of several games."
)
@click.option(
    "--settings",
    metavar="FILE",
    type=UserPath(),
    help="A scenario in TOML with what you know, such as measured pieces. Options override it.",
)
@click.option(
    "--draws",
    metavar="N",
    default=DRAWS,
    type=WholeNumber(*DRAW_LIMITS),
    help=f"Sets of values to try for each kind of hands. Default: {DRAWS:,}.",
)
@playing_options
def calibrate(
    log: Path | None,
    template: bool,
    kit: Path | None,
    check: bool,
    settings: Path | None,
    plugin: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Fit the assumptions to a log of real games.

    LOG.csv has one game a row: players, and any of minutes, turns, top_floor, ending, hands,
    winner, culprit and aborts. It may also be an export of BG Stats or BoardGameGeek.
    Where a child plays with adults, hands names each seat's in order, as in child/adult/adult.
    The steadiness, eye and reaction of each kind of hands are fitted, and the pace of play. They
    go into DIR/fitted.toml, which run, compare, study and sensitivity take.

    \b
    paletti calibrate --kit mine
    paletti calibrate --template games.csv
    paletti calibrate games.csv --check
    paletti calibrate games.csv --out results/club
    paletti study results/club/fitted.toml
    """
    source = FileWithPlugin(settings, plugin)
    if kit and (log or template or check):
        raise BadInputError("--kit only writes its two files. Give it alone.")
    if kit:
        from paletti_sim.report.kit import kit_files

        _write_new({kit / name: content for name, content in kit_files().items()}, kit)
        told = f"Print {kit / 'sheet.pdf'}, and type your readings into {kit / 'copy.toml'}."
        click.echo(printable(told), err=True)
    elif template:
        _hand_out_template(log)
    elif log is None:
        raise BadInputError("Name a log, as in 'paletti calibrate games.csv'. See --template.")
    elif check:
        from paletti_sim.cli.log_check import print_log
        from paletti_sim.library.request import request_of
        from paletti_sim.playtests.log import read_log
        from paletti_sim.scenario.building import build_scenario

        known = cast(Options, {name: options[name] for name in ("rules", "seats", "set")})
        hands = build_scenario(*request_of(source, known).layers()).hands
        print_log(read_log(log, hands, options["game"]), as_json=as_json)
    else:
        from paletti_sim.cli.terminal import print_fact, show

        results = paletti_sim.calibrate(log, settings=source, **options)
        show(results, as_json=as_json)
        if not as_json:
            print_fact("Fitted", results.to_dict()["fitted_file"])


def _write_new(files: dict[Path, bytes], folder: Path | None = None) -> None:
    """Write all of these, or none if any is there already."""
    for path in filter(os.path.lexists, files):
        raise BadInputError(f"{path} exists already, and is kept. Name a new place.")
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            with path.open("xb") as file:
                file.write(content)
    except (FileExistsError, FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise BadInputError(f"{error.filename} cannot be written ({error.strerror}).") from None


def _hand_out_template(path: Path | None) -> None:
    from paletti_sim.library.request import shell_path
    from paletti_sim.playtests.columns import TEMPLATE

    if path is None:
        click.echo(TEMPLATE, nl=False)
        return
    _write_new({path: TEMPLATE.encode()})
    command = command_line(["paletti", "calibrate", shell_path(path)])
    click.echo(printable(f"Wrote {path}. Fill in one game a row, then run: {command}"), err=True)
