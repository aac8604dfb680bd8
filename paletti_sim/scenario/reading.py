"""The one place that reads a user's text files, as editors on any system save it."""

import codecs
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli

from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.instruments import MEASURED, MEASURES, refuse_decimal_commas
from paletti_sim.scenario.text import fold, parse_value

MAX_FILE_BYTES = 1_000_000
# Each one costs a further reading of the file.
MAX_REPAIRS = 200

SLASHES = "write a path with forward slashes, as in rules/house.toml"

# What people type or paste where TOML wants something else, and can mean only one thing.
_SLIP = re.compile(r"True\b|TRUE\b|False\b|FALSE\b|[^\S \t\n][^\n]*")
_LIST = re.compile(r"""\b(\w+)["']?\s*=\s*\[([^][]*)\]""")
# The cause of an error, by its line, in which a NUL marks where the parser stopped.
_HINTS = {
    r"""(?i)\b(?:text|title)["']?\s*=[^=]*\\.?\0""": "type a backslash twice",
    r"\\.?\0": SLASHES,
    r"^[^\[]*\d\0,\d|^\s*\0\d+,\d": "write numbers with a decimal point and no commas",
    r"[=\[,]\s*\0-?\.\d": "write a 0 before the decimal point",
    r"\0[\N{MINUS SIGN}\N{EN DASH}]\s*\d": "type the minus sign as a plain hyphen",
    r"^\s*\[[^=]*\s\0\w": "a name with a space needs quotes, or a hyphen in its place",
    r"""(?:=.*|^\s*)\d ?\0(?:[^\W\d]|[:°"])""": (
        "write the number alone, in the unit that its key ends in"
    ),
    r"=[\s\[]*\0(?:[^\W\d]|[\u2018-\u201e])": 'a word needs straight quotes, "like this"',
}
# The parser needs memory for every beginning of a key, and no setting's has more than a few parts.
_ENDLESS_KEY = re.compile(
    r"""(?<![\w-])(?:(?:[\w-]++|"(?:[^"\\]|\\.){0,200}+"|'[^']{0,200}+')[ \t]*+\.[ \t]*+){64}"""
)
# The last one fits any bytes, so the library never asks whichever detector is installed.
_ENCODINGS = ["utf-8", "cp1252", "mac_roman"]
# The library makes text of a byte-order mark that nothing follows.
_BARE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# It also logs that an empty file could not be decoded, which Python would print.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def user_path(text: str) -> Path:
    """Read a leading `~` as a shell does, so that `./~` is still a folder of that name."""
    expanded = os.path.expanduser(text)  # noqa: PTH111 (Path drops the `./` first)
    if expanded.partition("/")[0] == "~":
        raise BadInputError(f"There is no home folder for {text} to start at. Give the whole path.")
    # A literal `~` must not be taken for the home folder when this path is read again.
    return Path(expanded).absolute() if str(Path(expanded)).startswith("~") else Path(expanded)


def read_toml(path: Path) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", read_text(path, ".toml", MAX_FILE_BYTES))
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") >= 64 and _ENDLESS_KEY.search(line.partition("#")[0]):
            raise BadInputError(f"{path} has a key of far too many parts, on line {number}.")
    document = _parsed(text, path)
    readings = list(_lists_of_readings(document, ""))
    for name, typed in _LIST.findall(re.sub("#.*", "", text)) if readings else ():
        if (fold(name), parse_value(f"[{typed}]")) in readings:
            refuse_decimal_commas(fold(name), typed)
    return document


def read_text(path: Path, suffix: str, max_bytes: int) -> str:
    """Read a text file. If it is missing, suggest a neighbour that ends in `suffix`."""
    from bs4 import UnicodeDammit  # Imported late, as most commands read no file.

    if (content := read_bytes(path, suffix, max_bytes)) in _BARE_MARKS:
        return ""
    text = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise BadInputError(f"{path} is not a text file. Save it as plain text, in UTF-8.")
    return text


def read_bytes(path: Path, suffix: str, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except FileNotFoundError:
        neighbours = sorted(other.name for other in path.parent.glob(f"*{suffix}"))
        advice = f" {suggest(path.name, neighbours)}" if neighbours else ""
        advice = f" Please {SLASHES}." if "\\" in path.name else advice
        raise BadInputError(f"There is no file {path}.{advice}") from None
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise BadInputError(f"{path} is larger than the limit of {max_bytes:,} bytes.")
    return content


def _parsed(text: str, path: Path) -> dict[str, Any]:
    repairs = 0
    while True:
        try:
            return tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            repairs += 1
            if repairs > MAX_REPAIRS or not (slip := _SLIP.match(text, error.pos)):
                raise BadInputError(f"{path} is not valid TOML: {_describe(error)}") from None
            mended = slip[0].lower() if slip[0].isalpha() else re.sub(r"\s", " ", slip[0])
            text = text[: slip.start()] + mended + text[slip.end() :]
        except (RecursionError, ValueError):
            raise BadInputError(f"{path} holds a value that is too long or too deep.") from None


def _describe(error: tomli.TOMLDecodeError) -> str:
    line, column = error.doc.split("\n")[error.lineno - 1], error.colno - 1
    marked = f"{line[:column][-200:]}\0{line[column:][:200]}"
    hints = [f" ({hint})" for pattern, hint in _HINTS.items() if re.search(pattern, marked)]
    return f"{error}." + f" The line is: {line.strip()[:80]}{''.join(hints[:1])}" * bool(line)


def _lists_of_readings(value: object, key: str) -> Iterator[tuple[str, object]]:
    """A study's lists of values to try are no readings, whatever their keys."""
    *above, name = fold(key).split(".")
    if isinstance(value, dict) and name not in ("vary", "for_each"):
        for inner, each in value.items():
            yield from _lists_of_readings(each, f"{key}.{inner}")
    elif above[-1:] == [MEASURED] and name in MEASURES:
        yield name, value
    elif isinstance(value, list):
        for table in (each for each in value if isinstance(each, dict)):
            yield from _lists_of_readings(table, key)
