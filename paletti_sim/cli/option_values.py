"""From the text of a shared option to its value, or to an error that names the option."""

from collections.abc import Callable
from pathlib import Path

import click

from paletti_sim.scenario.counts import parse_games
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import parse_value

Callback = Callable[[click.Context, click.Parameter, str | None], object]

# The narrowest takes a few hundred million games.
PRECISION_LIMITS = (0.01, 50)


def read_games(_ctx: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    return None if text is None else parse_games(text)


def parse_games_of(option: str, text: str) -> int:
    """For a count of games other than --games, so that the error says which."""
    try:
        return parse_games(text)
    except BadInputError as error:
        raise BadInputError(f"{option}: {error}") from None


def read_margin(_ctx: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    percent = parse_value(text.strip().removesuffix("%"))
    if isinstance(percent, int | float) and not isinstance(percent, bool) and 0 < percent < 100:
        return float(percent)
    raise BadInputError(f"--margin must be a percentage above 0 and below 100, not '{text}'.")


def read_precision(_ctx: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    points, (low, high) = parse_value(text), PRECISION_LIMITS
    if isinstance(points, int | float) and not isinstance(points, bool) and low <= points <= high:
        return float(points)
    raise BadInputError(
        f"--precision must be from {low} to {high} percentage points, such as 0.5, not '{text}'."
    )


def read_folder(_ctx: click.Context, _option: click.Parameter, text: str | None) -> Path | None:
    # An unset shell variable would otherwise mean the current folder.
    if text == "":
        raise BadInputError("--out needs the name of a folder.")
    return None if text is None else Path(text)


def read_plugin(
    _ctx: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> Path | None:
    if len(given) > 1:
        raise BadInputError("--plugin can be given once. Put all the functions in one file.")
    if "" in given:
        raise BadInputError("--plugin needs the name of a Python file.")
    return Path(given[0]) if given else None


def read_whole_number(low: int, high: int) -> Callback:
    def convert(_ctx: click.Context, option: click.Parameter, text: str | None) -> int | None:
        if text is None:
            return None
        number = parse_value(text)
        if type(number) is not int or not low <= number <= high:
            raise BadInputError(
                f"{option.opts[0]} must be a whole number from {low} to {high}, not '{text}'."
            )
        return number

    return convert
