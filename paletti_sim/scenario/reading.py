"""The one place that reads a user's text files, as editors on any system save it."""

import codecs
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.instruments import MEASURES, refuse_decimal_commas

MAX_FILE_BYTES = 1_000_000
# Each one costs a further reading of the file.
MAX_REPAIRS = 200

_PLACE = re.compile(r"\(at line (\d+), column (\d+)\)")
_SWITCH = re.compile(r"(true|false)\b", re.IGNORECASE)
_LIST = re.compile(r"\s*(?:measured\.)?(\w+)\s*=\s*\[([^#]*)")
_ODD_SPACE = re.compile(r"[^\S \t]")
# The parser needs memory for every beginning of a key, and no setting's has more than a few parts.
_ENDLESS_KEY = re.compile(
    r"""(?<![\w-])(?:(?:[\w-]++|"(?:[^"\\]|\\.){0,200}+"|'[^']{0,200}+')[ \t]*+\.[ \t]*+){64}"""
)
# The last one fits any bytes, so the library never asks whichever detector is installed.
_ENCODINGS = ["utf-8", "cp1252", "mac_roman"]
# Some versions of the library make text of these.
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE)


def user_path(text: str) -> Path:
    """Read a leading `~` as a shell does, so that `./~` is still a folder of that name."""
    expanded = os.path.expanduser(text)  # noqa: PTH111 (Path drops the `./` first)
    if expanded.partition("/")[0] == "~":
        raise BadInputError(f"There is no home folder for {text} to start at. Give the whole path.")
    # A literal `~` must not be taken for the home folder when this path is read again.
    return Path(expanded).absolute() if str(Path(expanded)).startswith("~") else Path(expanded)


def read_toml(path: Path) -> dict[str, Any]:
    lines = re.split(r"\r\n|\r|\n", read_text(path, ".toml", MAX_FILE_BYTES))
    for number, line in enumerate(lines, 1):
        if (
            line.count(".") >= 64
            and not line.lstrip().startswith("#")
            and _ENDLESS_KEY.search(line)
        ):
            raise BadInputError(f"{path} has a key of far too many parts, on line {number}.")
        if (listed := _LIST.match(line)) and listed[1] in MEASURES:
            refuse_decimal_commas(*listed.groups())
    repairs = 0
    while True:
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            repairs += 1
            if repairs > MAX_REPAIRS or not _repair(lines, error):
                raise BadInputError(_describe(error, lines, path)) from None
        except (RecursionError, ValueError):
            raise BadInputError(f"{path} holds a value that is too long or too deep.") from None


def read_text(path: Path, suffix: str, max_bytes: int) -> str:
    """Read a text file. If it is missing, suggest a neighbour that ends in `suffix`."""
    from bs4 import UnicodeDammit  # Imported late, as most commands read no file.

    if (content := read_bytes(path, suffix, max_bytes)) in _EMPTY:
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
        raise BadInputError(f"There is no file {path}.{advice}") from None
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > max_bytes:
        raise BadInputError(f"{path} is larger than the limit of {max_bytes:,} bytes.")
    return content


def _place(error: tomllib.TOMLDecodeError) -> tuple[int, int] | None:
    """The line and column of an error, from 0. Only its message has them before Python 3.14."""
    found = _PLACE.search(str(error))
    return (int(found[1]) - 1, int(found[2]) - 1) if found else None


def _repair(lines: list[str], error: tomllib.TOMLDecodeError) -> bool:
    """If the parser stopped at `True` or at a pasted no-break space, writes it as TOML has it."""
    place = _place(error)
    if place is None:
        return False
    row, column = place
    if _ODD_SPACE.match(lines[row], column):
        lines[row] = lines[row][:column] + _ODD_SPACE.sub(" ", lines[row][column:])
        return True
    switch = _SWITCH.match(lines[row], column)
    if switch is None or switch[0].islower():
        return False
    lines[row] = lines[row][:column] + switch[0].lower() + lines[row][switch.end() :]
    return True


def _describe(error: tomllib.TOMLDecodeError, lines: list[str], path: Path) -> str:
    message = f"{path} is not valid TOML: {error}."
    place = _place(error)
    if place is None:
        return message
    row, column = place
    line = lines[row]
    message += f" The line is: {line.strip()[:80]}"
    if re.match(r"\d,\d", line[max(column - 1, 0) :]):
        return f"{message} (write numbers with a decimal point and no commas)"
    if re.search(r"\d ?$", line[:column]) and re.match(r'[^\W\d]|[:°"]', line[column:]):
        return f"{message} (write the number alone, in the unit that its key ends in)"
    if re.search(r"=[\s\[]*$", line[:column]) and line[column:].strip():
        return f'{message} (a word needs straight quotes, "like this")'
    return message
