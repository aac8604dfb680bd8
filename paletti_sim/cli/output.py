"""Standard output: either text for a person, or one JSON document."""

import codecs
import io
import json
import sys
from collections.abc import Iterable

import click
from rich.console import Console

from paletti_sim.report.plain_json import as_json

# Longer lines are tiring to read. A pipe has no width of its own, and gets this one.
TEXT_WIDTH = 100


# A pipe on Windows has a small alphabet, without even a minus sign.
_PLAINER = "paletti-plainer"
_STAND_INS = str.maketrans("\u2212\u2013\u201c\u201d\u00d7\u00b7", '--""x-') | {0xB1: "+/-"}


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_STAND_INS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error(_PLAINER, _plainer)


def open_console() -> Console:
    """A console that takes all text literally, so that users' names are never markup."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors=_PLAINER)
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
