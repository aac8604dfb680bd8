"""The options that commands share, and what they add up to."""

import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from paletti_sim.cli import option_values
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.plugin import PLUGIN
from paletti_sim.scenario.runs import (
    DEFAULT_DEAR_GAMES,
    DEFAULT_GAMES,
    DEFAULT_MARGIN_PERCENT,
    DEFAULT_SEED,
    MAX_SEED,
    MAX_THREADS,
)
from paletti_sim.scenario.text import show_value

if TYPE_CHECKING:
    from paletti_sim.scenario.model import Scenario

Function = TypeVar("Function", bound=Callable[..., object])


@dataclass(frozen=True)
class Request:
    """The options of a command that plays games. None is what the user left open."""

    file: Path | None = None
    players: str | None = None
    rules: str | None = None
    seats: str | None = None
    rotate: bool | None = None
    assignments: tuple[str, ...] = ()
    plugin: Path | None = None
    games: int | None = None
    precision: float | None = None
    seed: int | None = None
    margin: float | None = None
    threads: int | None = None
    scheduler: str | None = None
    out: Path | None = None
    as_json: bool = False

    def __post_init__(self) -> None:
        if self.games is not None and self.precision is not None:
            raise BadInputError("--games and --precision both say when to stop. Keep one.")

    def overrides(self) -> dict[str, object]:
        """The settings that the options give, as a layer to put over the file."""
        from paletti_sim.scenario.keys import full_key

        layer: dict[str, object] = {}
        for assignment in self.assignments:
            key, value = split_assignment("--set", assignment, "upper_supports=2")
            layer[".".join(full_key(key))] = value
        for name, given in (self._named() | {"rotate": self.rotate}).items():
            if given is not None:
                key = ".".join(full_key(name))
                if key in layer:
                    raise BadInputError(f"--{name} and --set both give '{name}'. Keep one.")
                layer[key] = given
        if self.plugin is not None:
            from paletti_sim.plugins.loading import load_file

            layer[PLUGIN] = load_file(self.plugin)
        return layer

    def command(self, name: str, *options: str) -> str:
        """A shell command for the same scenarios, without what only says where or how to work."""
        words = ["paletti", name]
        if self.file is not None:
            words.append(shell_path(self.file))
        for option, value in self._named().items():
            if value is not None:
                words += [f"--{option}", value]
        if self.rotate is not None:
            words.append("--rotate" if self.rotate else "--no-rotate")
        for assignment in self.assignments:
            words += ["--set", assignment]
        if self.plugin is not None:
            words += ["--plugin", shell_path(self.plugin)]
        return shlex.join([*words, *options])

    def warn_of_idle_plugin(self, scenarios: Iterable["Scenario"]) -> None:
        scenarios = list(scenarios)
        if self.plugin is None or any(scenario.functions for scenario in scenarios):
            return
        policies = scenarios[0].policies
        name = next((name for name in policies if policies[name].function), "NAME")
        click.echo(
            f"Warning: no seat has a policy of {self.plugin}, so it changes no game. "
            f"Seat one, as in --seats {name}{',tactician' * (scenarios[0].players - 1)}.",
            err=True,
        )

    def _named(self) -> dict[str, str | None]:
        return {"players": self.players, "rules": self.rules, "seats": self.seats}


def shell_path(path: Path) -> str:
    """A path that cannot be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def split_assignment(option: str, text: str, example: str) -> tuple[str, str]:
    key, _, value = text.partition("=")
    if not key.strip() or not value.strip():
        raise BadInputError(f"{option} takes KEY=VALUE, such as {example}, not '{text}'.")
    return key.strip(), value.strip()


def plugin_option(meaning: str) -> Callable[[Function], Function]:
    return click.option(
        "--plugin", metavar="FILE", multiple=True, callback=option_values.read_plugin, help=meaning
    )


json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)
report_option = click.option(
    "--report", "with_report", is_flag=True, help="Also write the report, as 'paletti report' does."
)
folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))

_PLAYING = (
    click.argument("file", required=False, type=click.Path(path_type=Path)),
    click.option("--players", metavar="2|3|4", help="Number of players. Default: 4."),
    click.option("--rules", metavar="PRESET", help="standard (the default), french or rulebook."),
    click.option(
        "--seats",
        metavar="POLICY[:HANDS],...",
        help="One entry for all seats, or one a seat. Default: tactician:casual.",
    ),
    click.option(
        "--rotate/--no-rotate", default=None, help="Take a mixed table through every seat."
    ),
    click.option(
        "--set",
        "assignments",
        metavar="KEY=VALUE",
        multiple=True,
        help="Any key of 'paletti settings', such as upper_supports=2. Repeatable.",
    ),
    plugin_option("A Python file whose functions, such as def bold(option), are policies to seat."),
    click.option(
        "--games",
        metavar="N",
        callback=option_values.read_games,
        help=f"Games for each scenario, such as 250k or 2M. Default: {DEFAULT_GAMES:,}, "
        f"or {DEFAULT_DEAR_GAMES:,} if a seat looks ahead.",
    ),
    click.option(
        "--precision",
        metavar="POINTS",
        callback=option_values.read_precision,
        help="In place of --games: play until every share that decides a verdict is known to "
        "within this many percentage points.",
    ),
    click.option(
        "--seed",
        metavar="N",
        callback=option_values.read_whole_number(0, MAX_SEED),
        help=f"The same seed plays the same games. Default: {DEFAULT_SEED}.",
    ),
    click.option(
        "--margin",
        metavar="PERCENT",
        callback=option_values.read_margin,
        help="How far from a fair share a seat may be and still be fair, in percent of that "
        f"share. Default: {show_value(DEFAULT_MARGIN_PERCENT)}.",
    ),
    click.option(
        "--threads",
        metavar="N",
        callback=option_values.read_whole_number(1, MAX_THREADS),
        help="Default: every core.",
    ),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Play on a Dask cluster, such as tcp://HOST:8786. Needs the 'cluster' extra.",
    ),
    click.option(
        "--out",
        metavar="DIR",
        callback=option_values.read_folder,
        help="The results folder. Default: one under results/, named for this run.",
    ),
    json_option,
)


def playing_options(function: Function) -> Function:
    """Adds the fields of a `Request` to a command."""
    for option in reversed(_PLAYING):
        function = option(function)
    return function


def without(*fields: str) -> Callable[[click.Command], click.Command]:
    """Put above `click.command`, it takes away the options that do not apply to the command."""

    def strip(command: click.Command) -> click.Command:
        command.params = [option for option in command.params if option.name not in fields]
        return command

    return strip


def own_help(**texts: str) -> Callable[[click.Command], click.Command]:
    """Put above `click.command`, it rewords the shared options that mean something else there."""

    def reword(command: click.Command) -> click.Command:
        options = {each.name: each for each in command.params if isinstance(each, click.Option)}
        for name, text in texts.items():
            options[name].help = text
        return command

    return reword
