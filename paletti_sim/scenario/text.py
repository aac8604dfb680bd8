"""Values and names as people type them, and as they are shown back."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping

from paletti_sim.scenario.errors import BadInputError

MAX_NAME_LENGTH = 100
# The deepest list is an outline: a list of corners.
MAX_LIST_DEPTH = 2

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def split_list(text: str) -> list[str]:
    """Splits at the commas that are outside square brackets."""
    items, start, depth = [], 0, 0
    for position, character in enumerate(text):
        depth += (character == "[") - (character == "]")
        if character == "," and depth == 0:
            items.append(text[start:position].strip())
            start = position + 1
    return [*items, text[start:].strip()]


def parse_value(text: str, depth: int = 0) -> object:
    """A number, `true` or `false`, a list in square brackets, or else a word."""
    text = text.strip()
    if text.startswith("[") and text.endswith("]") and depth < MAX_LIST_DEPTH:
        return [parse_value(item, depth + 1) for item in split_list(text[1:-1]) if item]
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return int(text) if _WHOLE_NUMBER.fullmatch(text) else float(text)
    except ValueError:
        return unquote(text)


def fold(word: str) -> str:
    """One spelling for words that differ only in case, width or how an accent is encoded."""
    return unicodedata.normalize("NFKC", word).strip().lower()


def as_word(value: object) -> str:
    """A value that names something, however it was typed."""
    return fold(unquote(show_value(value)))


def unquote(text: str) -> str:
    text = text.strip()
    quoted = len(text) >= 2 and text[0] == text[-1] and text[0] in "'\""
    return text[1:-1].strip() if quoted else text


def show_value(value: object) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, list | tuple):
        return f"[{','.join(show_value(item) for item in value)}]"
    if isinstance(value, Mapping):
        return f"{{{','.join(f'{key}={show_value(item)}' for key, item in value.items())}}}"
    return "none" if value is None else str(value)


def command_line(words: Iterable[str]) -> str:
    """Join words for this system's shell. Those of Windows both take double quotation marks."""
    if os.name != "nt":
        return shlex.join(words)
    escaped = (word.replace('"', '\\"') for word in words)
    return " ".join(w if re.fullmatch(r"[\w+=:./\\-]+", w) else f'"{w}"' for w in escaped)


def printable(text: str) -> str:
    """The text with anything that could steer a terminal spelt out, as in `\\x1b`."""
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def check_name(name: str, what: str) -> None:
    """Refuses a name that could not be shown as one short line of text."""
    if not name.strip():
        raise BadInputError(f"The name of {what} is empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise BadInputError(
            f"The name of {what}, '{printable(name[:30])}...', is longer than "
            f"{MAX_NAME_LENGTH} characters."
        )
    if printable(name) != name:
        raise BadInputError(f"The name of {what}, '{printable(name)}', has a control character.")


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in _UNPRINTABLE
        or unicodedata.bidirectional(letter) in _DIRECTION_OVERRIDES
    )
