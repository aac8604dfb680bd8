"""Which rows are of Villa Paletti, in a log that names each row's game."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from paletti_sim.playtests.cells import is_blank
from paletti_sim.playtests.row import LogRow, shown, some
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import fold

_TITLE = "villapaletti"
# A slip of the pen, as in "Vila Palletti". Palazzo Paletti, with its giant pieces, is further off.
_NEAR_ENOUGH = 0.85
# A column called "game" may only number the games of an evening.
_ORDINAL = re.compile(
    r"(game|match|round|test|playtest|play|no|nr|g(?=[0-9]))?"
    r"([0-9]+[a-z]{0,2}|[a-z]|[ivx]+|one|two|three|four|five|first|second|third|fourth|fifth|last)?"
    r"(game)?|rematch|warmup|practice|final|decider"
)


def other_games(rows: Sequence[LogRow], place: int | None, wanted: str | None) -> dict[LogRow, str]:
    """Find the rows to leave out, each with what is to be said of it."""
    if place is None:
        if wanted:
            raise BadInputError("--game needs a column that names the games, headed 'game'.")
        return {}
    titles = Counter(row.cell(place) for row in rows if not is_blank(row.cell(place)))
    ours = {t for t in titles if _is_just(t, wanted) or (not wanted and _TITLE in _squeezed(t))}
    others = [t for t, _ in titles.most_common() if t not in ours]
    named = {_squeezed(t): t for t in others if ours or not _ORDINAL.fullmatch(_squeezed(t))}
    held = some(list(map(shown, named.values())))
    if not ours and (wanted or named):
        raise BadInputError(
            f"No row is of {shown(wanted or 'Villa Paletti')}: the log has {held or 'no names'}. "
            "Say with --game NAME what it is called, or rename a column that names no games."
        )
    other = f"Left out, as other games ({held})" if held else "Left out, as other games"
    return {
        row: "Left out, with no game named" if is_blank(row.cell(place)) else other
        for row in rows
        if (named or wanted) and row.cell(place) not in ours
    }


def lists_our_game(column: Sequence[str], wanted: str | None) -> bool:
    """Tell a column of titles, whatever its heading, from remarks that mention the game."""
    titles = [cell for cell in column if not is_blank(cell)]
    return 2 * len(titles) > len(column) and any(_is_just(each, wanted) for each in set(titles))


def _is_just(title: str, wanted: str | None) -> bool:
    own = _squeezed(title)
    if wanted:
        return own == _squeezed(wanted)
    return own == "paletti" or bool(get_close_matches(_TITLE, [own[:40]], cutoff=_NEAR_ENOUGH))


def _squeezed(title: str) -> str:
    return re.sub(r"[\W_]+", "", fold(title))
