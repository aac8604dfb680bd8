"""The exports of BG Stats (JSON) and BoardGameGeek (XML), as a sheet with a row for each play."""

from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from paletti_sim.playtests.row import Row, Sheet
from paletti_sim.scenario.errors import BadInputError

# One more than can play, so that a larger table shows as such.
_MOST_PEOPLE = 5
_HEADER = (
    *("game", "minutes", "incomplete", "quantity", "starter"),
    *(
        f"player {n} {part}"
        for n in range(1, _MOST_PEOPLE + 1)
        for part in ("name", "position", "win")
    ),
)


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class _Score(_Record):
    winner: bool | None = None
    start_player: bool | None = None
    seat_order: int | None = None


class _Play(_Record):
    game_ref_id: int | str
    duration_min: float | None = None
    ignored: bool | None = None
    player_scores: list[_Score] | None = None


class _Game(_Record):
    id: int | str
    name: str


class _Export(_Record):
    games: list[_Game]
    plays: list[_Play]


def tracker_sheet(text: str, path: Path) -> Sheet | None:
    """Read an export. Text that is plainly neither gives None."""
    start = text.lstrip()[:200]
    if start.startswith("{") and (path.suffix.lower() == ".json" or start[1:].lstrip()[:1] == '"'):
        return _sheet(_bg_stats(text, path))
    if start.startswith(("<?xml", "<plays")):
        return _sheet(_board_game_geek(text, path))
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
        people = ((f"p{n}", score.seat_order, score.winner) for n, score in scores)
        facts = (titles.get(play.game_ref_id), play.duration_min, play.ignored, None, starter)
        yield (*facts, *chain(*people))


def _board_game_geek(text: str, path: Path) -> Iterable[Sequence[object]]:
    if "<!ENTITY" in text:
        raise BadInputError(f"{path} defines entities, which BoardGameGeek's exports never do.")
    try:
        plays = ElementTree.fromstring(text.strip()).iter("play")
    except (ElementTree.ParseError, ValueError) as error:
        raise BadInputError(f"{path} is not valid XML ({error}).") from None
    for play in plays:
        title = next((item.get("name") for item in play.iter("item")), None)
        players = enumerate(play.iter("player"), 1)
        people = ((f"p{n}", each.get("startposition"), each.get("win")) for n, each in players)
        yield (title, *map(play.get, ("length", "incomplete", "quantity")), None, *chain(*people))


def _sheet(plays: Iterable[Sequence[object]]) -> Sheet:
    def padded(play: Sequence[object]) -> tuple[str, ...]:
        cells = ["" if cell is None else str(cell).strip() for cell in play]
        return (*cells, *[""] * len(_HEADER))[: len(_HEADER)]

    rows = [Row(number, padded(play)) for number, play in enumerate(plays, 1)]
    return Sheet("", [], Row(0, _HEADER), rows)
