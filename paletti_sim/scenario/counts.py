"""Numbers of games, as people write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from paletti_sim.scenario.errors import BadInputError

if TYPE_CHECKING:
    from paletti_sim.scenario.model import Scenario

MAX_GAMES = 1_000_000_000
# Over all scenarios and rotations: some 400,000 part files and 100 GB.
MAX_TOTAL_GAMES = 4_000_000_000

_PLAIN = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([,_ ][0-9]{3})+")
_SCALED = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?(k|m|e[0-9]{1,2})")
_EXPONENTS = {"k": "e3", "m": "e6"}


def most_games(scenarios: "Iterable[Scenario]") -> int:
    """The largest number of games that a run may ask of each of these scenarios."""
    return min(MAX_GAMES, MAX_TOTAL_GAMES // sum(each.rotations for each in scenarios))


def parse_games(text: str | int) -> int:
    """Read `250000`, `250,000`, `250k`, `2M` or `2e6` as a number."""
    written = str(text).strip().lower()
    games = Decimal(0)
    if _PLAIN.fullmatch(written):
        games = Decimal(re.sub(r"\D", "", written))
    elif scaled := _SCALED.fullmatch(written):
        games = Decimal(scaled[1] + _EXPONENTS.get(scaled[2], scaled[2]))
    if not 1 <= games <= MAX_GAMES or games != int(games):
        raise BadInputError(
            f"The number of games must be a whole number from 1 to {MAX_GAMES:,}, "
            f"such as 250000, 250k or 2M, not '{text}'."
        )
    return int(games)
