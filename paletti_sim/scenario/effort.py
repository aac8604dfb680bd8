"""Assumptions about how much each action disturbs the tower."""

from typing import Any

from paletti_sim.scenario.fields import Choice, Range, Section, assumption, setting


class HandModel(Choice):
    RESERVE = 0
    CONSTANT = 1


def _effort(default: float, meaning: str, plausible: Range, act: str) -> Any:
    words = f"effort of {act}"
    return assumption(
        default, meaning, unit="effort", limits=(0, 100), plausible=plausible, words=words
    )


def _share(default: float, meaning: str, plausible: Range, words: str = "") -> Any:
    return assumption(
        default, meaning, unit="share", limits=(0, 1), plausible=plausible, words=words
    )


class Effort(Section):
    hand_model: HandModel = setting(
        HandModel.RESERVE,
        "Whether a slip's chance comes from effort against the tower's reserve, or is constant",
        words={
            "reserve": "slips that depend on the tower",
            "constant": "slips at a constant chance",
        },
    )
    pull: float = _effort(
        0.5, "Pulling a loose pillar that is easy to reach", (0.3, 0.8), "pulling"
    )
    load: float = _effort(
        3, "Dragging a pillar that carries 100 g, at a friction of 1", (2, 5), "dragging"
    )
    reach: float = _effort(0.8, "Reaching 100 mm under a floor", (0.4, 1.4), "reaching")
    crowding: float = _effort(
        0.1, "Each neighbour within a finger's width", (0.04, 0.2), "crowding"
    )
    lift: float = _effort(0.15, "Lifting the floor above while pulling", (0.05, 0.3), "lifting")
    drag_by_hand: float = _share(0.35, "Drag left when the floor is lifted by hand", (0.2, 0.5))
    drag_by_hook: float = _share(0.6, "Drag left when the floor is lifted by hook", (0.45, 0.8))
    put_back: float = _share(
        0.7, "Putting a pillar back, against pulling it", (0.4, 1), "effort of putting back"
    )
    place: float = _effort(0.5, "Standing a pillar on the top floor", (0.3, 0.8), "placing")
    stack: float = _effort(0.7, "Standing a pillar on another", (0.4, 1.1), "stacking")
    floor: float = _effort(1, "Laying a floor", (0.6, 1.5), "laying a floor")
    finger_mm: float = assumption(
        15,
        "The gap that a finger needs",
        unit="mm",
        limits=(0, 100),
        plausible=(10, 20),
        words="room for a finger",
    )
    give_mm: float = assumption(
        0.25,
        "The misfit at which a pillar is wholly loose, or grips twice as hard",
        unit="mm",
        limits=(0.01, 10),
        plausible=(0.15, 0.4),
        words="give of a pillar",
    )
    racking: float = assumption(
        1.5,
        "A storey's reserve against racking over, for pillars as wide as they are tall",
        unit="reserve",
        limits=(0.01, 100),
        plausible=(1, 2.5),
        words="stiffness of a storey",
    )
    steadied: float = assumption(
        0.6,
        "What a player's jolt or slip is multiplied by while somebody holds the tower",
        unit="factor",
        limits=(0, 1),
        plausible=(0.4, 0.8),
        words="shakiness left when the tower is held",
    )
    weak_hand: float = assumption(
        1.3,
        "What a player's jolt or slip is multiplied by with the weaker hand",
        unit="factor",
        limits=(1, 10),
        plausible=(1.1, 1.6),
        words="shakiness of the weaker hand",
    )
