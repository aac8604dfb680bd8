"""Which column of a log holds what, from the ways that people head them, and the blank log."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from paletti_sim.playtests.cells import gives, is_blank, names_in
from paletti_sim.playtests.row import LogRow, shown, some
from paletti_sim.playtests.titles import lists_our_game
from paletti_sim.scenario.text import fold

MEASURES = ("minutes", "turns", "top_floor", "ending")
COLUMNS = ("players", *MEASURES, "hands")
OUTCOMES = ("winner", "culprit", "aborts")
HEADINGS = (*COLUMNS, *OUTCOMES, "date")  # of a blank log
MAX_HEADING_LENGTH = 80
NEEDED = f"players (their number or names), and at least one of {', '.join(MEASURES)}"
# The top of a blank log. It has no commas or semicolons, so that each line stays in one cell.
_GUIDE = (
    "Villa Paletti playtests: one game a row. Leave blank what you did not note.",
    "players: 2 or 3 or 4. Give this and at least one of the next four.",
    "minutes: from the start of setting up to the end of the game.",
    "turns: a turn is one player's go (not a round). Count the last one too.",
    "top_floor: the highest floor that stood. 1 blue / 2 green / 3 yellow / 4 orange / 5 red.",
    "ending: collapse (the tower fell) or blocked (nobody could build any more).",
    "hands (optional): child or adult or expert. One word if everybody is alike.",
    "  Or else who sat where: a word for each seat in the order of play. Like adult/child/adult.",
    "winner (optional): the winner's seat or 0 if nobody won. Seat 1 is whoever started.",
    "culprit (optional): the seat that brought the tower down. Always note it if a child plays.",
    "aborts (optional): how often anybody touched a pillar or a floor and then gave up.",
    "date (optional): the day of the game. Games of several days tell your pace much better.",
)
TEMPLATE = "".join(f"# {line}\n" for line in _GUIDE) + ",".join(HEADINGS) + "\n"

# Headings are compared without spaces, and without the words of _FILLER.
_SPELLINGS = {
    "players": "players",
    "minutes": "minutes minute mins min timemin timemins timeminutes durationmin durationmins "
    "durationminutes lengthmin lengthmins lengthminutes",
    "turns": "turns lengthturns durationturns",
    "top_floor": "topfloor highestfloor maxfloor lastfloor finalfloor toplevel highestlevel",
    "ending": "ending ended",
    "hands": "hands hand handsseat handsorder handsseatorder",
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
# A log reads without these, so whatever is wrong with one is a warning. The first one there wins.
_OPTIONAL_SPELLINGS = {
    "minutes": "length playlength",
    "winner": "winner winners winnerseat winningseat winnername won wonby whowon",
    "culprit": "culprit culpritseat toppledby toppled toppler whotoppled whotoppledtower "
    "knockedoverby knockedover",
    "aborts": "aborts abort aborted abortedmoves abortedattempts",
    "date": "date day evening playdate datum",
    "starter": "starter startplayer startingplayer firstplayer first started startedby whostarted",
    "incomplete": "incomplete unfinished abandoned",
    "quantity": "quantity qty",
    "teams": "usesteams teamgame",
    "nowinstats": "nowinstats",
}
_GAME_HEADINGS = (
    *("gamename", "nameofgame", "gametitle", "boardgame", "objectname", "itemname", "gameplayed"),
    *("game", "games", "spiel", "jeu", "item", "title"),
)
_NAME_HEADINGS = ("names", "playernames", "playersnames", "participants", "who")
_PERSON = re.compile(r"(?:player|seat|p(?=[0-9]))([0-9]{1,2}|[a-f])([a-z]*)")
# Headings that may ask for a yes or a no, or for the time, and the cells that show that they do.
_YES_OR_NO = re.compile(r"[01](\.0)?|true|false|y(es)?|no?|x")
_OTHER_QUESTIONS = {
    **dict.fromkeys(("won", "toppled", "knockedover", "abort", "aborted"), _YES_OR_NO),
    "started": re.compile(r".*([0-9][-:./h][0-9]|[0-9] ?[ap]m).*"),
}
_PARTS = {
    **dict.fromkeys(("", "name"), "name"),
    **dict.fromkeys(("startposition", "position", "seat", "order"), "position"),
    **dict.fromkeys(("win", "won", "winner"), "win"),
    **{part: part for part in ("username", "score")},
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
class LogColumns:
    """`people` has the columns of each numbered player, and `names` the one that lists them all."""

    places: dict[str, int] = field(default_factory=dict)
    optional: set[str] = field(default_factory=set)
    people: dict[int, dict[str, int]] = field(default_factory=dict)
    names: int | None = None
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def cell(self, row: LogRow, name: str) -> str:
        return row.cell(self.places.get(name))

    @property
    def used(self) -> set[int | None]:
        parts = (place for own in self.people.values() for place in own.values())
        return {*self.places.values(), *parts, self.names}


def recognised(headings: Sequence[str]) -> set[str]:
    found = {meaning[0] for heading in headings if (meaning := _meaning(heading))}
    return found | set(_optional(headings)) | ({"players"} if _people(headings) else set())


def find_columns(
    headings: Sequence[str], rows: Sequence[LogRow] = (), game: str | None = None
) -> LogColumns:
    columns, meanings = LogColumns(), [_meaning(heading) for heading in headings]
    rosters = [at for at, each in enumerate(meanings) if each and each[0] == "players"]
    columns.people = _people(headings)
    called = (at for at, heading in enumerate(headings) if _bare(heading) in _NAME_HEADINGS)
    lists = (at for at in (*rosters, *called) if any(names_in(r.cell(at))[1:] for r in rows))
    columns.names = next(lists, None)
    plain = {at: each for at, each in enumerate(meanings) if at != columns.names}
    for name in COLUMNS:
        sure, loose = ([at for at in plain if plain[at] == (name, how)] for how in (True, False))
        if places := sure or loose:
            columns.places[name] = places[0]
            columns.faults += _faults(name, [headings[place] for place in places])
        if loose and not sure:
            columns.notes.append(f"The column {shown(headings[loose[0]])} is read as {name}.")
    if columns.names in rosters:
        columns.places.setdefault("players", columns.names)
    for name, place in _optional(headings).items():
        is_fit = not _faults(name, [headings[place]]) and not _asks_else(headings, place, rows)
        if name not in columns.places and is_fit:
            columns.places[name] = place
            columns.optional.add(name)
    spare = (at for at, heading in enumerate(headings) if heading and at not in columns.used)
    for at in (columns.places.get("game"), *spare):
        if at is not None and lists_our_game([row.cell(at) for row in rows], game):
            columns.places["game"] = at
            break
    _add_what_is_left(columns, headings, rows)
    return columns


def _asks_else(headings: Sequence[str], place: int, rows: Sequence[LogRow]) -> bool:
    pattern = _OTHER_QUESTIONS.get("".join(_words(headings[place])))
    answers = [fold(cell) for row in rows if not is_blank(cell := row.cell(place))]
    return bool(pattern and answers and all(map(pattern.fullmatch, answers)))


def _add_what_is_left(columns: LogColumns, headings: Sequence[str], rows: Sequence[LogRow]) -> None:
    used = columns.used
    unused = {
        at: shown(heading) for at, heading in enumerate(headings) if heading and at not in used
    }
    known = {*columns.places, *["players"] * (bool(columns.people) or columns.names is not None)}
    lacking = [name for name in COLUMNS if name not in known]
    for at, heading in unused.items():
        for name in get_close_matches(_bare(headings[at]), lacking, n=1, cutoff=0.8):
            # Only the cells tell a slip of the pen from a player called Hans.
            if any(gives(name, row.cell(at)) for row in rows):
                columns.faults.append(f"unknown column {heading}. Did you mean '{name}'?")
    has_wins = any("win" in own for own in columns.people.values())
    if "players" in lacking or not (has_wins or known & {*MEASURES, *OUTCOMES}):
        needed = "players" if "players" in lacking else f"any of {', '.join(MEASURES)}"
        columns.faults.append(f"there is no column for {needed}. A log needs {NEEDED}.")
    if unused:
        columns.notes.append(f"Columns not used: {some(list(unused.values()))}.")


def _optional(headings: Sequence[str]) -> dict[str, int]:
    short = [heading[:MAX_HEADING_LENGTH] for heading in headings]
    bare = [_bare(_BRACKETS.sub(" ", heading)) for heading in short]
    whole = ["".join(_words(heading)) for heading in short]
    games = [whole.index(h) for h in _GAME_HEADINGS if h in whole]
    games = [at for at in games if "#" not in headings[at]]
    found = {"game": games[0]} if games else {}
    for name, known in _OPTIONAL_SPELLINGS.items():
        places = [at for at in range(len(bare)) if {bare[at], whole[at]} & set(known.split())]
        found |= {name: places[0]} if places else {}
    return found


def _people(headings: Sequence[str]) -> dict[int, dict[str, int]]:
    people: dict[int, dict[str, int]] = {}
    for place, heading in enumerate(headings):
        found = _PERSON.fullmatch("".join(_words(heading[:MAX_HEADING_LENGTH])))
        if found and found[2] in _PARTS:
            people.setdefault(int(found[1], 16), {}).setdefault(_PARTS[found[2]], place)
    return dict(sorted(people.items())) if len(people) > 1 else {}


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
