"""Standard output: either text for a person, or one JSON document."""

import io
import json
import sys
from collections.abc import Iterable

import click
from rich.console import Console

from paletti_sim.scenario.text import as_json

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
    click.echo(json.dumps(as_json(document), indent=2, allow_nan=False))


def print_json_list(documents: Iterable[object]) -> None:
    """Print a JSON list with one item a line. Nothing is printed unless all of it can be."""
    lines = [json.dumps(as_json(document), allow_nan=False) for document in documents]
    click.echo("[\n" + ",\n".join(lines) + "\n]")
