"""Standard output: either text for a person, or one JSON document."""

import io
import json
import math
import sys
from collections.abc import Iterable, Mapping

import click
from rich.console import Console

# Longer lines are tiring to read. A pipe has no width of its own, and gets this one.
TEXT_WIDTH = 100


def open_console() -> Console:
    """A console that takes all text literally, so that users' names are never markup."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows has no minus sign.
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = TEXT_WIDTH
    return console


def print_json(document: object) -> None:
    click.echo(json.dumps(_strict(document), indent=2, allow_nan=False))


def print_json_list(documents: Iterable[object]) -> None:
    """One item a line. Nothing is printed unless all of them can be."""
    lines = [json.dumps(_strict(document), allow_nan=False) for document in documents]
    click.echo("[\n" + ",\n".join(lines) + "\n]")


def _strict(value: object) -> object:
    """JSON has no NaN or infinity: what is not known is null."""
    if isinstance(value, Mapping):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
