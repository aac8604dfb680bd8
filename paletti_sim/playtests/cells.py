"""One cell of a log as a value. A cell that could mean two things is refused, with the cause."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Literal

from paletti_sim.playtests.seating import seating
from paletti_sim.scenario.errors import suggest
from paletti_sim.scenario.text import fold, printable, unquote

Ending = Literal["collapse", "blocked"]
Readers = dict[str, Callable[[str], object]]

# Each pillar is moved or locked at most once a floor, which bounds a game.
MAX_TURNS = 420
MAX_MINUTES = 24 * 60
FLOORS = ("blue", "green", "yellow", "orange", "red")

_PLACEHOLDER = re.compile(
    r"[-\u2010-\u2015\u2212?._/]*|#?n[/.]?a\.?|<na>|nan|null|none|unknown|missing"
    r"|not (noted|recorded|counted|timed|known)"
)
_NUMBER = r"(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]{1,2})?"
_ROUGHLY = re.compile(r"^(~|\u2248|about|around|approx\.?|ca?\.?|\+)\s*(?=[0-9])")
_DURATION = re.compile(
    rf"(?:(?P<hours>{_NUMBER})\s*(?:h|hrs?|hours?)\s*)?"
    rf"(?:(?P<minutes>{_NUMBER})\s*(?:(?:m|mn|mins?|minutes?|minuten)\.?\s*|['\u2032]|$))?"
    rf"(?:(?P<seconds>{_NUMBER})\s*(?:s|secs?|seconds?))?"
)
_BETWEEN_NAMES = re.compile(r"[,;/|&+\r\n]|\s(?:and|vs\.?|v)\s", re.IGNORECASE)
_SURNAME_FIRST = re.compile(r"[^,;]+,[^,;]+(;[^,;]+,[^,;]+)+")
# What trackers put after a name, such as a score or a colour.
_ASIDE = re.compile(r"\([^()]*\)")
_BETWEEN_HANDS = re.compile(r"(?:[^\w?]|\b(?:and|then|vs?|hands)\b)*")
_MINUTES_IN = {"hours": 60, "minutes": 1, "seconds": 1 / 60}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_FLOOR_WORDS = _COUNTS | {
    word: floor
    for words in (
        FLOORS,
        ("first", "second", "third", "fourth", "fifth"),
        ("1st", "2nd", "3rd", "4th", "5th"),
    )
    for floor, word in enumerate(words, 1)
}
_ENDINGS: dict[Ending, str] = {
    "collapse": "collapse, collapsed, fell, fell down, fell over, fall, fallen, crash, crashed, "
    "toppled, came down, knocked over",
    "blocked": "blocked, block, stuck, stalemate, deadlock, no moves, no more moves",
}
_HANDS = {
    "child": "children, kid, kids",
    "casual": "adult, adults, grown-up, grown-ups, grownup, parent, normal, ordinary",
    "expert": "experts, experienced, skilled, steady",
}


class UnreadableCellError(ValueError):
    """The message goes on from the cell's value, as in "'7' is not from 1 to 5"."""


def is_blank(cell: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(_tidy(cell)))


def is_zero(cell: str) -> bool:
    """Trackers write 0 for what was not timed or counted."""
    return bool(re.fullmatch(r"0+([.,:]0+)* ?(m|mins?|minutes)?", _tidy(cell)))


def is_yes(cell: str) -> bool:
    return _tidy(cell) in ("1", "1.0", "true", "yes", "y", "x", "w", "win", "won", "winner")


def is_count(cell: str) -> bool:
    return _tidy(cell).partition(" ")[0] in _COUNTS or _tidy(cell)[:1].isdecimal()


def names_in(cell: str) -> list[str]:
    """Split a list of names. A count, a range or a sum of counts gives none."""
    plain = _ASIDE.sub("", cell)
    parts = _SURNAME_FIRST.fullmatch(plain) and plain.split(";")
    names = [fold(part) for part in parts or _BETWEEN_NAMES.split(plain) if part.strip()]
    return [] if any(is_count(name) or not name[0].isalpha() for name in names) else names


def seat_number(cell: str) -> int | None:
    text = re.sub(r"^(seat|player|p|#) ?|(?<=[0-9])\.0?$| (seat|player)$", "", _tidy(cell))
    if text in FLOORS:
        return None  # A player's colour.
    return _FLOOR_WORDS.get(text) or (int(text) if re.fullmatch(r"[1-9][0-9]?", text) else None)


def aborts(cell: str) -> int | None:
    text = re.sub(r" ?aborts?$", "", _ROUGHLY.sub("", _tidy(cell)))
    if text != "none" and is_blank(cell):
        return None
    return _whole(str((_COUNTS | {"none": 0}).get(text, text)), 0, MAX_TURNS)


def players(cell: str) -> int:
    text = re.sub(r"[ -]?(players?|people|p)$", "", _tidy(cell))
    return _whole(str(_COUNTS.get(text, text)), 2, 4)


def turns(cell: str) -> int:
    text = re.sub(r" ?turns?$", "", _ROUGHLY.sub("", _tidy(cell)))
    if "round" in text:
        raise UnreadableCellError("counts rounds. Give turns: a turn is one player's go.")
    if re.fullmatch(r"[1-9][.,]000", text):
        raise UnreadableCellError(f"could be {text[0]} or {text[0]}000. Write the digits alone.")
    return _whole(text, 1, MAX_TURNS)


def minutes(cell: str, decimal_mark: str) -> float:
    """Read a length in minutes. `decimal_mark` is the one that goes with the file's separator."""
    text = _ROUGHLY.sub("", _tidy(cell))
    if re.search(r"[0-9]:[0-9]", text):
        raise UnreadableCellError(
            "could be hours and minutes, minutes and seconds, or a time of day. "
            "Write the minutes, such as 90 or 1.5."
        )
    found = _DURATION.fullmatch(text)
    if found is None:
        raise UnreadableCellError("is not one positive number of minutes, such as 25 or 25.5.")
    if grouped := re.fullmatch(r"([1-9])([.,])([0-9]{3})", found["minutes"] or ""):
        units, mark, rest = grouped.groups()
        if mark != decimal_mark or (mark == "," and int(units + rest) <= MAX_MINUTES):
            raise UnreadableCellError(
                f"could be {units + rest} or {units}.{rest}. "
                "Write it with no thousands mark and at most two decimals."
            )
    total = sum(_number(found[unit]) * size for unit, size in _MINUTES_IN.items() if found[unit])
    if not 0 < total <= MAX_MINUTES:
        raise UnreadableCellError(f"is impossible: it must be above 0 and at most {MAX_MINUTES}.")
    return float(total)


def top_floor(cell: str) -> int:
    text = _tidy(cell)
    words = [w for w in re.split(r"[\s()/:=]+|(?<=.)-", text) if w not in ("", "floor", "level")]
    floors = set()
    for word in words or [text]:
        if word.isalpha() and word not in _FLOOR_WORDS:
            advice = suggest(word, [*FLOORS, "or 1 to 5"])
            raise UnreadableCellError(f"is not a floor. {advice}")
        floors.add(_FLOOR_WORDS.get(word) or _whole(word, 1, len(FLOORS)))
    if len(floors) > 1:
        key = ", ".join(f"{colour} is {floor}" for floor, colour in enumerate(FLOORS, 1))
        raise UnreadableCellError(f"names more than one floor ({key}).")
    return floors.pop()


def ending(cell: str) -> Ending:
    text = re.sub(r"^(the )?(tower |it )?", "", _tidy(cell).rstrip(".!"))
    for name, words in _ENDINGS.items():
        if text in words.split(", "):
            return name
    raise UnreadableCellError(f"is not an ending. {suggest(text, _ENDINGS)}")


def hands(cell: str, known: Collection[str]) -> str | None:
    """Read one kind, or a list. A user's own name comes first, even if it reads as a blank."""
    names: Mapping[str, str] = {
        word: name for name, words in _HANDS.items() if name in known for word in words.split(", ")
    } | {name: name for name in known}
    text = _tidy(cell)
    for spelling in (fold(cell), text, text.removesuffix(" hands")):
        if spelling in names:
            return names[spelling]
    if is_blank(cell):
        return None
    words = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # An aside may be an age, but one that names hands or a count changes what the list says.
    plain = re.sub(r"\((?:aged? )?(?:[5-9]|[1-9][0-9])\)", " ", text)
    parts = re.split(rf"\b({words})\b", plain)
    odd = [part.strip(" ,;/|") for part in parts[::2] if not _BETWEEN_HANDS.fullmatch(part)]
    if parts[1:] and not odd:
        return seating(names[word] for word in parts[1::2])
    advice = "For a mixed table, name each seat's in the order of play, as in child/adult/adult."
    if not parts[1:]:
        advice = f"{suggest(text, known)} {advice}"
    elif any(is_count(part.strip("x*( ")) for part in odd):
        raise UnreadableCellError(f"has numbers, so it is unclear who sat where. {advice}")
    else:
        advice = f"'{printable(odd[0][:40])}' is unknown. {suggest(odd[0], known)}"
    raise UnreadableCellError(f"is not one kind of hands, nor one for each seat. {advice}")


def one_kind(cell: str, known: Collection[str]) -> str | None:
    """Give the kind of hands that a cell names, if that is all that it holds."""
    try:
        kind = hands(cell, known)
    except UnreadableCellError:
        return None
    return kind if kind in known else None


FACTS: Readers = {
    "players": players,
    "minutes": partial(minutes, decimal_mark="."),
    "turns": turns,
    "top_floor": top_floor,
    "ending": ending,
    "hands": partial(hands, known=_HANDS),
}


def gives(name: str, cell: str) -> bool:
    try:
        return bool(FACTS[name](cell))
    except UnreadableCellError:
        return False


def _tidy(cell: str) -> str:
    # A spreadsheet marks a number that is kept as text with ' or with ="...".
    return " ".join(unquote(fold(cell).removeprefix("=")).removeprefix("'").split())


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _whole(text: str, low: int, high: int) -> int:
    if not re.fullmatch(rf"[+-]?{_NUMBER}", text) or not _number(text).is_integer():
        raise UnreadableCellError(f"is not a whole number from {low} to {high}.")
    if not low <= _number(text) <= high:
        raise UnreadableCellError(f"is impossible: it must be from {low} to {high}.")
    return int(_number(text))
