"""What a plugin's function is told about an option: what its player can see, and no more."""

from typing import Annotated, Protocol

import numpy as np


class Features(Protocol):
    is_build: Annotated[bool, "Building with a pillar of one's own"]
    is_proposal: Annotated[bool, "Proposing while able to build"]
    is_abort: Annotated[bool, "Aborting on purpose, with the pillar that is missed least"]
    is_objection: Annotated[bool, "Objecting with a pillar of the proposer; declining is worth 0"]
    is_forfeit: Annotated[bool, "Taking a pillar of the objector; declining is worth 0"]
    is_duty: Annotated[bool, "Doing the duty with a neutral pillar; aborting it is worth 0"]
    is_interrupt: Annotated[bool, "Interrupting with a neutral pillar; declining is worth 0"]
    is_spot: Annotated[bool, "Standing the pillar in hand on a spot or a stack"]
    is_floor: Annotated[bool, "Laying the next floor in one pose"]
    is_colour: Annotated[bool, "Choosing a colour"]

    value: Annotated[float, "What the policy's weights make of the option"]
    risk: Annotated[float, "The chance of a slip, as the player sees it"]
    danger: Annotated[float, "The seen chance that the next player slips on the tower left"]
    points: Annotated[float, "The points of the pillar concerned, or 0"]
    takes_marker: Annotated[bool, "Whether it takes the marker, if it succeeds"]

    holds_marker: Annotated[bool, "Whether the player holds the marker"]
    is_previous_holder: Annotated[bool, "Whether the marker shows the player as previous holder"]
    score: Annotated[int, "The player's points on the top floor"]
    holder_score: Annotated[int, "The holder's points there; 0 with no holder"]
    pillars_left: Annotated[int, "The player's pillars that could still go onto the top floor"]
    top_floor: Annotated[int, "The highest floor, from 1 (blue) to 5 (red)"]
    turn: Annotated[int, "The turn, from 1; 0 while colours are chosen"]
    seat: Annotated[int, "The player's seat, from 1"]
    players: Annotated[int, "The number of players"]


FEATURES = np.dtype(
    [(name, hint.__origin__) for name, hint in Features.__annotations__.items()], align=True
)
