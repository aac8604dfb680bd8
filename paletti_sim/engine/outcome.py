"""What the engine reports of each game: one record, from which the stored columns derive."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, Protocol

import numpy as np

from paletti_sim.scenario.fields import Choice

# Seats and colours count from 1 in an outcome, which leaves 0 for "nobody" and "none".
NULL = 0


class Ending(Choice):
    COLLAPSE = 1
    BLOCKED = 2
    RULE = 3


class Action(Choice):
    """Why a player has their hands on the tower."""

    BUILD = 1
    FLOOR = 2
    CHALLENGE = 3
    FORFEIT = 4
    NEUTRAL = 5


class Column(NamedTuple):
    dtype: str
    meaning: str
    nullable: bool = False
    words: type[Choice] | None = None
    name: str = ""


class Outcome(Protocol):
    game: Annotated[int, Column("int64", "Index from 0, the same across paired scenarios")]
    rotation: Annotated[
        int, Column("int8", "How many seats on every player has moved; 0 without `--rotate`")
    ]
    players: Annotated[int, Column("int8", "Number of players")]
    winner: Annotated[int, Column("int8", "The seat that won", nullable=True)]
    culprit: Annotated[
        int, Column("int8", "The seat that toppled the tower, or lost by a rule", nullable=True)
    ]
    holder: Annotated[
        int, Column("int8", "The seat that held the marker at the end", nullable=True)
    ]
    previous_holder: Annotated[
        int, Column("int8", "The seat that held it before that", nullable=True)
    ]
    first_holder: Annotated[
        int, Column("int8", "The seat that took the marker first", nullable=True)
    ]
    winner_colour: Annotated[
        int, Column("int8", "The colour (1 to 4) that the winner got first", nullable=True)
    ]
    ending: Annotated[int, Column("int8", "How the game ended", words=Ending)]
    collapse_during: Annotated[
        int, Column("int8", "The action that failed", nullable=True, words=Action)
    ]
    turns: Annotated[int, Column("int16", "The turn of the last event")]
    minutes: Annotated[float, Column("float64", "The simulated time of the last event")]
    top_floor: Annotated[
        int, Column("int8", "The highest floor that stood, from 1 (blue) to 5 (red)")
    ]
    ground_pillars: Annotated[
        int, Column("int8", "Pillars on the base, before any action that failed")
    ]
    marker_changes: Annotated[
        int, Column("int16", "Times the marker was taken, the first included")
    ]
    aborts: Annotated[int, Column("int16", "Attempts to move a pillar that were given up")]
    challenges: Annotated[int, Column("int16", "Objections to a proposal")]
    pillars_removed: Annotated[
        int, Column("int16", "Pillars knocked out by an objection or a forfeit")
    ]
    neutral_moves: Annotated[int, Column("int16", "Moves of neutral pillars")]
    neutral_moves_1: Annotated[int, Column("int16", "Those made by seat 1")]
    neutral_moves_2: Annotated[int, Column("int16", "Those made by seat 2")]
    neutral_moves_3: Annotated[int, Column("int16", "Those made by seat 3")]
    two_pillar_floors: Annotated[int, Column("int8", "Floors laid on exactly two counting pillars")]
    trace: Annotated[
        int, Column("int64", "A hash of the events: paired rows that share it are the same game")
    ]
    idle_turns: Annotated[
        int, Column("int16", "Turns in which no pillar was stood on top and no floor was laid")
    ]
    last_builder: Annotated[
        int, Column("int8", "The seat that last built with a pillar of its own", nullable=True)
    ]
    rules_fired: Annotated[
        int, Column("int32", "A bit for each custom rule that applied, from the first by name")
    ]
    player_1_turns: Annotated[
        int, Column("int16", "Turns of the player who has seat 1 in rotation 0")
    ]
    player_1_idle_turns: Annotated[int, Column("int16", "Those of them that were idle")]
    on_purpose: Annotated[
        int, Column("int8", "1 if the culprit brought the tower down on purpose, or else 0")
    ]
    world: Annotated[
        int, Column("int16", "The world that the game was played in, from 1", nullable=True)
    ]


COLUMNS: tuple[Column, ...] = tuple(
    hint.__metadata__[0]._replace(name=name) for name, hint in Outcome.__annotations__.items()
)


# What the rows of weighted games have besides.
CHANCE_COLUMNS = tuple(
    Column(
        "float64",
        f"Seat {seat}'s weighted win, from 0 to 1; only in weighted games",
        name=f"chance_{seat}",
    )
    for seat in range(1, 5)
)


def row_type(columns: Iterable[Column]) -> np.dtype[np.void]:
    return np.dtype([(column.name, column.dtype) for column in columns], align=True)


OUTCOME, WEIGHTED_OUTCOME = row_type(COLUMNS), row_type((*COLUMNS, *CHANCE_COLUMNS))
