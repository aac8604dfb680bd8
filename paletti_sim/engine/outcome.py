"""What the engine reports of each game: one record, from which the stored columns derive."""

from typing import NamedTuple

import numpy as np

from paletti_sim.scenario.fields import Choice

# Seats and colours count from 1 in an outcome, which leaves 0 for "nobody" and "none".
NULL = 0


class Ending(Choice):
    COLLAPSE = 1
    BLOCKED = 2


class Action(Choice):
    """Why a player has their hands on the tower."""

    BUILD = 1
    FLOOR = 2
    CHALLENGE = 3
    FORFEIT = 4
    NEUTRAL = 5


class Column(NamedTuple):
    name: str
    dtype: str
    meaning: str
    nullable: bool = False
    words: type[Choice] | None = None


COLUMNS = (
    Column("game", "int64", "Index from 0, the same across paired scenarios"),
    Column("rotation", "int8", "How many seats on every player has moved; 0 without `--rotate`"),
    Column("players", "int8", "Number of players"),
    Column("winner", "int8", "The seat that won", nullable=True),
    Column("culprit", "int8", "The seat that brought the tower down", nullable=True),
    Column("holder", "int8", "The seat that held the marker at the end", nullable=True),
    Column("previous_holder", "int8", "The seat that held it before that", nullable=True),
    Column("first_holder", "int8", "The seat that took the marker first", nullable=True),
    Column("winner_colour", "int8", "The colour (1 to 4) that the winner got first", nullable=True),
    Column("ending", "int8", "How the game ended", words=Ending),
    Column("collapse_during", "int8", "The action that failed", nullable=True, words=Action),
    Column("turns", "int16", "The turn of the last event"),
    Column("minutes", "float64", "The simulated time of the last event"),
    Column("top_floor", "int8", "The highest floor that stood, from 1 (blue) to 5 (red)"),
    Column("ground_pillars", "int8", "Pillars on the base, before any action that failed"),
    Column("marker_changes", "int16", "Times the marker was taken, the first included"),
    Column("aborts", "int16", "Attempts to move a pillar that were given up"),
    Column("challenges", "int16", "Objections to a proposal"),
    Column("pillars_removed", "int16", "Pillars knocked out by an objection or a forfeit"),
    Column("neutral_moves", "int16", "Moves of neutral pillars"),
    Column("neutral_moves_1", "int16", "Those made by seat 1"),
    Column("neutral_moves_2", "int16", "Those made by seat 2"),
    Column("neutral_moves_3", "int16", "Those made by seat 3"),
    Column("two_pillar_floors", "int8", "Floors laid on exactly two counting pillars"),
    Column("trace", "int64", "A hash of the events: paired rows that share it are the same game"),
)

OUTCOME = np.dtype([(column.name, column.dtype) for column in COLUMNS], align=True)
