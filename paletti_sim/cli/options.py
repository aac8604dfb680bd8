"""The options that commands share, and how they become the arguments of a library function."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from paletti_sim.library.arguments import Margin, Precision, check
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.reading import user_path
from paletti_sim.scenario.runs import (
    AUTO,
    DEFAULT_DEAR_GAMES,
    DEFAULT_GAMES,
    DEFAULT_MARGIN_PERCENT,
    DEFAULT_SEED,
    MAX_GAMES,
    MAX_SEED,
    MAX_THREADS,
    MIXED_MARGIN_PERCENT,
    parse_games,
)
from paletti_sim.scenario.text import parse_value, show_value

# Where a command's context keeps --full, which only the printing needs.
FULL = "paletti.full"
Function = TypeVar("Function", bound=Callable[..., object])


class WholeNumber(click.IntRange):
    name = "whole number"


class Games(WholeNumber):
    """A number of games, which may be written as 250k or 2M."""

    def __init__(self, fewest: int = 1, *, may_be_auto: bool = False) -> None:
        super().__init__(fewest, MAX_GAMES)
        self._may_be_auto = may_be_auto

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if self._may_be_auto and str(value).strip().lower() == AUTO:
            return AUTO
        try:
            games = parse_games(value)
        except BadInputError as error:
            self.fail(str(error), param, ctx)
        if games < (self.min or 1):
            self.fail(f"It must be at least {self.min:,}.", param, ctx)
        return games


class UserPath(click.Path):
    """A path that may start at the home folder. A shell leaves the `~` of `--out=~/x` alone."""

    def __init__(self) -> None:
        super().__init__(path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(user_path(value), param, ctx)


def _percent(hint: object) -> Callable[[click.Context, click.Parameter, str | None], object]:
    """Read a number that may end in a percent sign, and check it as the library does."""

    def read(_ctx: click.Context, option: click.Parameter, text: str | None) -> object:
        if text is None:
            return None
        return check(option.opts[0], parse_value(text.strip().removesuffix("%")), hint)

    return read


def read_folder(_ctx: click.Context, _option: click.Parameter, text: str | None) -> Path | None:
    # An unset shell variable would otherwise mean the current folder.
    if text == "":
        raise BadInputError("--out needs the name of a folder.")
    return None if text is None else user_path(text)


def _read_plugin(
    _ctx: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> Path | None:
    if len(given) > 1:
        raise BadInputError("--plugin can be given once. Put all the functions in one file.")
    if "" in given:
        raise BadInputError("--plugin needs the name of a Python file.")
    return user_path(given[0]) if given else None


def _read_assignments(
    _ctx: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    """Gather the values of --set. Of two for one key, however it is spelt, the later wins."""
    from paletti_sim.scenario.keys import full_key

    pairs = (split_assignment("--set", each, "upper_supports=2") for each in given)
    return {".".join(full_key(key)): value for key, value in pairs}


def split_assignment(option: str, text: str, example: str) -> tuple[str, str]:
    key, _, value = text.partition("=")
    if not key.strip() or not value.strip():
        raise BadInputError(f"{option} takes KEY=VALUE, such as {example}, not '{text}'.")
    return key.strip(), value.strip()


def plugin_option(meaning: str) -> Callable[[Function], Function]:
    return click.option(
        "--plugin", metavar="FILE", multiple=True, callback=_read_plugin, help=meaning
    )


json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)
full_option = click.option(
    "--full",
    is_flag=True,
    expose_value=False,
    callback=lambda ctx, _option, is_given: ctx.meta.update({FULL: is_given}),
    help="Print every finding and table, and not only the answer.",
)
report_option = click.option(
    "--report", is_flag=True, help="Also write the report, as 'paletti report' does."
)
folder_argument = click.argument("folder", metavar="DIR", type=UserPath())
_PLAYING = (
    click.argument("file", required=False, type=UserPath()),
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
        metavar="KEY=VALUE",
        multiple=True,
        callback=_read_assignments,
        help="Any key of 'paletti settings', such as upper_supports=2. Repeatable.",
    ),
    plugin_option("A Python file whose functions, such as def bold(option), are policies to seat."),
    click.option(
        "--games",
        metavar="N",
        type=Games(may_be_auto=True),
        help="Games for each scenario, such as 250k or 2M, or auto to play until the answer is "
        f"known. Default: {DEFAULT_GAMES:,}, or {DEFAULT_DEAR_GAMES:,} if a seat looks ahead.",
    ),
    click.option(
        "--precision",
        metavar="POINTS",
        callback=_percent(Precision),
        help="In place of --games: play until every share that decides a verdict is known to "
        "within this many percentage points.",
    ),
    click.option(
        "--weighted/--no-weighted",
        default=None,
        help="Count each collapse at its chance, which narrows the shares of the wins 1.7 (with 4 "
        "players) to 2.5 (with 2) times sooner. The games stay the same. Default: weighted, or as "
        "the --out folder began.",
    ),
    click.option(
        "--seed",
        metavar="N",
        type=WholeNumber(0, MAX_SEED),
        help=f"The same seed plays the same games. Default: {DEFAULT_SEED}.",
    ),
    click.option(
        "--margin",
        "margin_percent",
        metavar="PERCENT",
        callback=_percent(Margin),
        help="How far from a fair share a seat may be and still be fair, in percent of that "
        f"share. Default: {show_value(DEFAULT_MARGIN_PERCENT)} for seats, and "
        f"{show_value(MIXED_MARGIN_PERCENT)} for unlike players.",
    ),
    click.option(
        "--threads", metavar="N", type=WholeNumber(1, MAX_THREADS), help="Default: every core."
    ),
    click.option(
        "--scheduler",
        metavar="ADDRESS",
        help="Play on a Dask cluster, such as tcp://HOST:8786. Needs the 'cluster' extra.",
    ),
    click.option(
        "--out",
        metavar="DIR",
        callback=read_folder,
        help="The results folder. Default: one under results/, named for this run.",
    ),
    full_option,
    json_option,
)


def playing_options(function: Function) -> Function:
    """Give a command FILE, --plugin, --json, and every keyword of the library's `Options`."""
    for option in reversed(_PLAYING):
        function = option(function)
    return function


def adapted(*without: str, **own_help: str) -> Callable[[click.Command], click.Command]:
    """Take away the shared options that do not apply, and reword those that mean something else.

    It goes above `click.command`.
    """

    def adapt(command: click.Command) -> click.Command:
        command.params = [each for each in command.params if each.name not in without]
        for option in command.params:
            if isinstance(option, click.Option) and option.name in own_help:
                option.help = own_help[option.name]
        return command

    return adapt


def goal_options(command: Callable[..., Any]) -> Callable[..., Any]:
    goal = click.option(
        "--goal",
        "goals",
        metavar="'METRIC<=N'",
        multiple=True,
        help="A goal of your own at the adults' tables, such as 'minutes<=15' or 'red_laid>=0.2'. "
        "Repeatable.",
    )
    ignore = click.option(
        "--ignore",
        metavar="GOAL",
        multiple=True,
        help="Leave out one of our goals: seats, players, winner, length, flow, skill, toppling, "
        "tricks or same_game. Repeatable.",
    )
    return goal(ignore(command))
