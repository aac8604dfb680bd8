"""Which column of a log holds what, from the ways that people head them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from paletti_sim.scenario.text import fold, printable

MEASURES = ("minutes", "turns", "top_floor", "ending")
COLUMNS = ("players", *MEASURES, "hands")
MAX_HEADING_LENGTH = 80

# Headings are compared without spaces, and without the words of _FILLER.
_SPELLINGS = {
    "players": "players",
    "minutes": "minutes minute mins min timemin timemins timeminutes durationmin durationmins "
    "durationminutes lengthmin lengthmins lengthminutes",
    "turns": "turns lengthturns durationturns",
    "top_floor": "topfloor highestfloor maxfloor lastfloor finalfloor toplevel highestlevel",
    "ending": "ending ended",
    "hands": "hands hand",
}
# These could head something else, so they give way to a column with one of the above.
_LOOSE_SPELLINGS = {
    "players": "player people",
    "minutes": "time duration playtime",
    "turns": "turn",
    "top_floor": "floor floors",
    "ending": "end outcome result",
    "hands": "skill",
}
_FILLER = (
    "about approx approximate by color colour count est estimated game how in it kind many n nb "
    "no nr num number of optional played playing reached s taken the total type"
)
_OTHER_UNITS = {
    "minutes": {"s", "sec", "secs", "seconds", "ms", "h", "hr", "hrs", "hour", "hours", "turns"},
    "turns": {"round", "rounds"},
}
_SHARED_OUT = {"per", "each"}
_BRACKETS = re.compile(r"[(\[].*[)\]]")


@dataclass
class Columns:
    places: dict[str, int] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def recognised(headings: Sequence[str]) -> set[str]:
    return {found[0] for heading in headings if (found := _meaning(heading))}


def missing_header() -> str:
    return f"One row must name the columns: players, and at least one of {', '.join(MEASURES)}."


def shown(cell: str) -> str:
    return f"'{printable(cell[:40])}{'...' if len(cell) > 40 else ''}'"


def find_columns(headings: Sequence[str]) -> Columns:
    columns, meanings = Columns(), [_meaning(heading) for heading in headings]
    for name in COLUMNS:
        sure, loose = (
            [place for place, meaning in enumerate(meanings) if meaning == (name, is_sure)]
            for is_sure in (True, False)
        )
        if places := sure or loose:
            columns.places[name] = places[0]
            columns.faults += _faults(name, [headings[place] for place in places])
        if loose and not sure:
            columns.notes.append(f"The column {shown(headings[loose[0]])} is read as {name}.")
    unused = [h for place, h in enumerate(headings) if h and place not in columns.places.values()]
    lacking = [name for name in COLUMNS if name not in columns.places]
    for heading in unused:
        if nearest := get_close_matches(_bare(heading), lacking, n=1, cutoff=0.8):
            columns.faults.append(f"unknown column {shown(heading)}. Did you mean '{nearest[0]}'?")
    if "players" in lacking or set(MEASURES) <= set(lacking):
        needed = "players" if "players" in lacking else f"any of {', '.join(MEASURES)}"
        columns.faults.append(f"there is no column for {needed}. {missing_header()}")
    if unused:
        more = f" and {len(unused) - 10} more" if len(unused) > 10 else ""
        columns.notes.append(f"Columns not used: {', '.join(map(shown, unused[:10]))}{more}.")
    return columns


def _faults(name: str, headings: list[str]) -> list[str]:
    if len(headings) > 1:
        both = " and ".join(map(shown, headings[:2]))
        return [f"the columns {both} both give {name}. Remove or rename one."]
    words = set(_words(re.sub(r"(?i)(?<=minute)\(s\)", "", headings[0])))
    if name in _OTHER_UNITS and words & (_OTHER_UNITS[name] | _SHARED_OUT):
        return [f"the column {shown(headings[0])} must give the whole game's {name}. Convert it."]
    return []


def _meaning(heading: str) -> tuple[str, bool] | None:
    """The column that a heading names, and whether it could mean nothing else."""
    if not heading or len(heading) > MAX_HEADING_LENGTH:
        return None
    for spellings in (_SPELLINGS, _LOOSE_SPELLINGS):
        for bare in (_bare(heading), _bare(_BRACKETS.sub(" ", heading))):
            for name, known in spellings.items():
                if bare in known.split():
                    return name, spellings is _SPELLINGS
    return None


def _bare(heading: str) -> str:
    words = _words(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})", " ", heading))
    return "".join(word for word in words if word not in _FILLER.split())


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"per[ _]game", "", fold(heading)))
