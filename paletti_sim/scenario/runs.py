"""The figures of a run that the commands and the library share, and counts as people write them."""

import hashlib
import json
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from paletti_sim.scenario.errors import BadInputError

if TYPE_CHECKING:
    from paletti_sim.scenario.model import Scenario


DEFAULT_GAMES = 100_000
# Where a seat looks ahead.
DEFAULT_DEAR_GAMES = 1_000
# Playing until the answer is known looks at this many games, and then at twice as many, and so on.
AUTO, FIRST_LOOK, LOOKS = "auto", 1_000, 10
# Across worlds the first look must show how they differ, and their spread swamps a later one.
FIRST_LOOK_IN_WORLDS, _FEWEST_IN_A_WORLD, _LOOKS_IN_WORLDS = 2_048, 4, 7
DEFAULT_SEED = 1
DEFAULT_MARGIN_PERCENT = 10.0
# Between unlike players. A child within a fifth of a fair share is even enough.
MIXED_MARGIN_PERCENT = 20.0
MAX_SEED = 2**63 - 1
MAX_THREADS = 1024
# In percentage points. The narrowest takes a few hundred million games.
PRECISION_LIMITS = (0.01, 50)

# A tournament's game indices, each played in every rotation.
TOURNAMENT_GAMES = 5000
LOOKAHEAD_GAMES = 250

# A tuning.
CONFIRMATION_GAMES = 50_000
SEARCH_GAMES = 2_000_000
FEWEST_SEARCH_GAMES = 2_000
MAX_ROUNDS = 20
DEFAULT_TUNED_NAME = "best-reply"

# A training.
TRAINING_GAMES = 300_000
DEFAULT_TRAINED_NAME = "trained"

# A search for fair rules.
BALANCE_GAMES = 40_000
CHANGES, MAX_CHANGES = 2, 4

# A calibration.
FITTED_GAMES = 10_000
DRAWS = 3_000
DRAW_LIMITS = (200, 100_000)

# Not the file's name, so that the same settings are the same run however they are given.
RUN_NAME = "run"

MAX_GAMES = 1_000_000_000
# Over all scenarios and rotations: some 400,000 part files and 100 GB.
MAX_TOTAL_GAMES = 4_000_000_000

_PLAIN = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([,_ ][0-9]{3})+")
_SCALED = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?(k|m|e[0-9]{1,2})")
_EXPONENTS = {"k": "e3", "m": "e6"}


def default_games(scenarios: "Iterable[Scenario]") -> int:
    return DEFAULT_DEAR_GAMES if any(each.playouts for each in scenarios) else DEFAULT_GAMES


def first_look(games_an_index: int, ceiling: int | None = None) -> int:
    """Count the game indices of a first look. Under a high ceiling the looks start later, so that
    there are never more of them.
    """
    first = -(-FIRST_LOOK // games_an_index)
    while first << LOOKS - 1 < (ceiling or 0):
        first *= 2
    return min(first, ceiling or first)


def looks_of(scenario: "Scenario", games_an_index: int, most_games: int | None) -> tuple[int, int]:
    """Count the game indices of a scenario's first look, and of its last."""
    asked = most_games and max(most_games // games_an_index, 1)
    if scenario.worlds is None:
        ceiling = asked or first_look(games_an_index) << LOOKS - 1
        return first_look(games_an_index, ceiling), ceiling
    worlds = scenario.worlds.count
    first = worlds * max(-(-FIRST_LOOK_IN_WORLDS // games_an_index // worlds), _FEWEST_IN_A_WORLD)
    ceiling = asked or first << _LOOKS_IN_WORLDS - 1
    return min(first, ceiling), ceiling


def fresh_seed(seed: int, *labels: str | int) -> int:
    """A seed whose games are independent of those of `seed`, and of any other labels'.

    It is below 2**53, so that every reader of JSON keeps all of its digits.
    """
    hashed = hashlib.sha256(json.dumps([seed, *map(str, labels)]).encode())
    return int(hashed.hexdigest()[:13], 16)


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
