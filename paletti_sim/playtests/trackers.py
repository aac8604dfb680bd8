"""The exports of BG Stats (JSON) and BoardGameGeek (XML), as a sheet with a row for each play."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from paletti_sim.playtests.row import LogRow, LogSheet
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import printable

_HEADER = (
    *("game", "length", "incomplete", "teamgame", "quantity", "nowinstats", "starter", "date"),
    # One more than can play, so that a larger table shows as such.
    *(f"player {n} {part}" for n in range(1, 6) for part in ("name", "position", "win")),
)


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class _Score(_Record):
    winner: bool | None = None
    start_player: bool | None = None
    start_position: int | str | None = None
    seat_order: int | None = None


class _Play(_Record):
    game_ref_id: int | str
    play_date: str | None = None
    duration_min: float | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    player_scores: list[_Score] | None = None


class _Game(_Record):
    id: int | str
    name: str


class _Export(_Record):
    games: list[_Game]
    plays: list[_Play]


def tracker_sheet(text: str, path: Path) -> LogSheet | None:
    """Read an export. Text that is plainly neither gives None."""
    start = text.lstrip()[:200]
    if re.match(r'{\s*"', start) or (start and path.suffix.lower() == ".json"):
        return _sheet(_bg_stats(text, path))
    if "<plays" in start or start.lower().startswith(("<?xml", "<!", "<html", "<div", "<error")):
        return _board_game_geek(text, path)
    return None


def _bg_stats(text: str, path: Path) -> Iterable[Sequence[object]]:
    try:
        export = _Export.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise BadInputError(
            f"{path} is not an export of BG Stats ({place}{place and ': '}{fault['msg']})."
        ) from None
    titles = {game.id: game.name for game in export.games}
    for play in export.plays:
        scores = list(enumerate(play.player_scores or (), 1))
        starter = ", ".join(f"p{n}" for n, score in scores if score.start_player)
        key = "start_position" if any(s.start_position for _, s in scores) else "seat_order"
        people = ((f"p{n}", getattr(score, key), score.winner) for n, score in scores)
        facts = (titles.get(play.game_ref_id), play.duration_min, play.ignored, play.uses_teams)
        yield (*facts, None, None, starter, play.play_date, *chain(*people))


def _board_game_geek(text: str, path: Path) -> LogSheet:
    if "<plays" not in text:
        words = printable(" ".join(re.sub(r"<[^<>]*>", " ", text).split())[:200])
        raise BadInputError(f"{path} holds no plays, and may be an error page. It says: {words}")
    # One root joins pages that were saved in a row, and lets none of them define entities.
    pages = re.sub(r"<(\?xml|!DOCTYPE)[^<>]*>", "", text)
    try:
        root = ElementTree.fromstring(f"<pages>{pages}</pages>")
    except (ElementTree.ParseError, ValueError) as error:
        raise BadInputError(f"{path} is not valid XML ({error}).") from None
    plays = {play.get("id") or play: play for play in root.iter("play")}  # Pages may overlap.
    totals = {page.get("username"): page.get("total", "")[:9] for page in root.iter("plays")}
    total = sum(map(int, filter(str.isdecimal, totals.values())))
    note = f"The export has {total:,} plays, and this file {len(plays):,}. Append its other pages."
    return _sheet(map(_geek_play, plays.values()), *[note] * (total > len(plays)))


def _geek_play(play: ElementTree.Element) -> Sequence[object]:
    title = next((item.get("name") for item in play.iter("item")), None)
    players = list(play.iter("player"))
    people = ((f"p{n}", p.get("startposition"), p.get("win")) for n, p in enumerate(players))
    colours = [colour for each in players if (colour := each.get("color"))]
    facts = (title, play.get("length"), play.get("incomplete"), len(set(colours)) < len(colours))
    more = (play.get("quantity"), play.get("nowinstats"), None, play.get("date"))
    return (*facts, *more, *chain(*people))


def _sheet(plays: Iterable[Sequence[object]], *notes: str) -> LogSheet:
    texts = (["" if cell is None else str(cell).strip() for cell in play] for play in plays)
    width = len(_HEADER)
    rows = [LogRow(n, (*cells, *[""] * width)[:width]) for n, cells in enumerate(texts, 1)]
    return LogSheet("", [], LogRow(0, _HEADER), rows, notes)
