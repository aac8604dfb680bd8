"""Assumptions about how much each action disturbs the tower, whoever makes it."""

from typing import Any

from paletti_sim.scenario.fields import Choice, Range, Section, assumption, setting


class HandModel(Choice):
    RESERVE = 0
    CONSTANT = 1


def _effort(default: float, meaning: str, plausible: Range) -> Any:
    return assumption(default, meaning, unit="effort", limits=(0, 100), plausible=plausible)


def _share(default: float, meaning: str, plausible: Range) -> Any:
    return assumption(default, meaning, unit="share", limits=(0, 1), plausible=plausible)


class Effort(Section):
    hand_model: HandModel = setting(
        HandModel.RESERVE,
        "Whether a slip's chance comes from effort against the tower's reserve, or is constant",
    )
    pull: float = _effort(0.5, "Pulling a loose pillar that is easy to reach", (0.3, 0.8))
    load: float = _effort(3, "Dragging a pillar that carries 100 g, at a friction of 1", (2, 5))
    reach: float = _effort(0.8, "Reaching 100 mm under a floor", (0.4, 1.4))
    crowding: float = _effort(0.1, "Each neighbour within a finger's width", (0.04, 0.2))
    lift: float = _effort(0.15, "Lifting the floor above while pulling", (0.05, 0.3))
    drag_by_hand: float = _share(0.35, "Drag left when the floor is lifted by hand", (0.2, 0.5))
    drag_by_hook: float = _share(0.6, "Drag left when the floor is lifted by hook", (0.45, 0.8))
    put_back: float = _share(0.7, "Putting a pillar back, against pulling it", (0.4, 1))
    place: float = _effort(0.5, "Standing a pillar on the top floor", (0.3, 0.8))
    stack: float = _effort(0.7, "Standing a pillar on another", (0.4, 1.1))
    floor: float = _effort(1, "Laying a floor", (0.6, 1.5))
    finger_mm: float = assumption(
        15, "The gap that a finger needs", unit="mm", limits=(0, 100), plausible=(10, 20)
    )
    give_mm: float = assumption(
        0.25,
        "The misfit at which a pillar is wholly loose, or grips twice as hard",
        unit="mm",
        limits=(0.01, 10),
        plausible=(0.15, 0.4),
    )
    racking: float = assumption(
        1.5,
        "A storey's reserve against racking over, for pillars as wide as they are tall",
        unit="reserve",
        limits=(0.01, 100),
        plausible=(1, 2.5),
    )
