"""Policies: named weights that put a value on every option. A player takes the best one."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from paletti_sim.scenario.fields import Choice, Section, setting

Indices = TypeVar("Indices", int, NDArray[np.int64])


def _weight(meaning: str) -> Any:
    return setting(0.0, meaning, limits=(-1000, 1000), unit="value")


class Denial(Choice):
    """Something that a learned player does without, to measure what it is worth."""

    NOTHING = 0
    OBJECTING = 1
    PASSING = 2
    PROPOSING_EARLY = 3
    CHOOSING_SPOTS = 4
    TRAPPING = 5
    DRAFTING = 6
    DANGER = 7
    # These come last, and in the order of a colour's pillars.
    THICK_PILLAR = 8
    HEXAGONAL_PILLAR = 9
    THIN_PILLAR = 10


class Trick(Choice):
    """A cheap way to play, which a sound rulebook does not reward."""

    NONE = 0
    GIVE_UP = 1
    PROPOSE = 2
    GIVE_UP_WHEN_AHEAD = 3
    PROPOSE_WHEN_AHEAD = 4
    TOPPLE = 5
    CHASE_RULE = 6
    EACH = 7  # one of the others, by the game's index


# Stored games of `each` replay only while these stay the same, in the same order.
TRICKS = tuple(trick for trick in Trick if trick not in (Trick.NONE, Trick.EACH))


def trick_place(game: Indices) -> Indices:
    """Give the place in TRICKS of the trick that `each` plays in a game, or in each of an array.

    The extra step after 64 games lets the games with one remainder of 64 meet every trick.
    """
    return (game + game // 64) % len(TRICKS)


class Policy(Section):
    """Declining to object, to interrupt or to take a forfeit is worth 0."""

    whim: float = setting(
        0.0, "Largest random value added to or taken from an option", limits=(0, 1000), unit="value"
    )

    risk: float = _weight("Cost of an action that looks certain to slip")
    holder_risk: float = _weight("Further cost of that while holding the marker")
    trust: float = setting(
        0.5, "Highest seen risk at which a piece is still let go", limits=(0, 1), unit="chance"
    )
    danger: float = _weight("Making the next player's slip certain")
    holder_danger: float = _weight("Further value of that when it leaves one holding the marker")

    points: float = _weight("Each point built onto the top floor")
    marker: float = _weight("Taking the marker")
    lead: float = _weight("Each point built while holding the marker")

    propose: float = _weight("Proposing while able to build")
    holder_propose: float = _weight("Further value of that while holding the marker")
    fresh_floor: float = _weight("Each point behind the holder that a new floor would wipe out")
    exposure: float = _weight("Cost of each point that an objector could safely knock out")
    abort: float = _weight("Aborting on purpose")
    holder_abort: float = _weight("Further value of that while holding the marker")
    lock: float = _weight("Cost of each of one's own movable points that an abort locks")
    topple: float = _weight("Bringing the tower down on purpose, when that wins the game")

    objection: float = _weight("Objecting to a proposal")
    forfeit: float = _weight("Taking the forfeit from an objector who aborted")
    knock_out: float = _weight("Each point that an objection or a forfeit removes")
    feint: float = _weight("Each point locked by objecting or taking a forfeit only to abort")
    duty: float = _weight("Doing the neutral duty rather than aborting it")
    interrupt: float = _weight("Taking over another player's aborted duty")

    spot_room: float = _weight("Standing a pillar a floor's radius clear of others and the edge")
    spot_inner: float = _weight("Standing one's own pillar in the middle rather than at the rim")

    trap: float = _weight("Each point of others' that a new floor cannot spare")
    keep_free: float = _weight("Cost of each of one's own points that a new floor cannot spare")

    draft_free: float = _weight("Each pillar of a colour that blue does not cover")
    draft_inner: float = _weight("Each covered pillar of a colour that is near the middle")

    playouts: int = setting(
        0,
        "Games played out for each main choice; 0 chooses by the weights alone",
        limits=(0, 100_000),
        unit="games",
    )
    function: str = setting("", "The function of --plugin that has the last word on every value")
    weights: str = setting("", "The file of a learned net, which then makes every choice")
    without: Denial = setting(Denial.NOTHING, "What a learned player does without")
    trick: Trick = setting(Trick.NONE, "A cheap trick that overrides a script's main choice")


# The fields of a policy that are a script's own values.
WEIGHTS = tuple(name for name, field in Policy.model_fields.items() if field.annotation is float)
