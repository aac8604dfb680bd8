"""The chances to win after each event of a game, and its turning points."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from math import prod
from operator import sub
from typing import Any

Document = dict[str, Any]

MOST_TURNING_POINTS = 4
# A turning point moves somebody's chance by at least this much.
LEAST_SWING = 0.1
# Kinds of event that only follow from an earlier one.
CONSEQUENCES = ("marker", "remove", "rule")


def with_chances(
    events: Sequence[Document],
    judged: Mapping[int, list[float]],
    winner: object,
    reactions: Sequence[float],
) -> list[Document]:
    """Add `chances` to every event, and `turning_point` to a few.

    `judged` has the chances by the number of events before a choice. An event keeps the last
    judgement until the next, so that none gives away what follows. `reactions` are by seat.
    """
    seats = range(1, len(reactions) + 1)
    known = {**judged, len(events): [float(seat == winner) for seat in seats]}
    known.setdefault(1, known[min(known)])
    told = [events[0] | {"chances": known[1]}]
    for before, after in pairwise(sorted(known)):
        stretch = range(before, after)
        deed = max((at for at in stretch if _is_decisive(events[at])), default=before)
        told += [events[at] | {"chances": known[before if at < deed else after]} for at in stretch]
    _mark_turning_points(told, reactions)
    return told


def ends_by_rule(event: Document) -> bool:
    return event.get("then") in ("win", "lose")


def _is_decisive(event: Document) -> bool:
    return event["kind"] not in CONSEQUENCES or ends_by_rule(event)


def _mark_turning_points(events: list[Document], reactions: Sequence[float]) -> None:
    """Mark the last event of each of the turns that moved somebody's chance the most."""
    turns = [list(own) for _, own in groupby(events, key=lambda event: event["turn"])]
    swings = [
        (max(map(abs, map(sub, turn[-1]["chances"], last[-1]["chances"]))), turn)
        for last, turn in pairwise(turns)
    ]
    for swing, turn in sorted(swings, key=lambda each: -each[0])[:MOST_TURNING_POINTS]:
        if swing >= LEAST_SWING:
            is_luck = prod(_likelihood(event, reactions) for event in turn) < 1 / 2
            turn[-1]["turning_point"] = "luck" if is_luck else "choice"


def _likelihood(event: Document, reactions: Sequence[float]) -> float:
    """Give the chance that an action would end as it did, once it was chosen."""
    risk: float = event.get("true_risk", 0)
    if not risk or event.get("on_purpose"):
        return 1
    noticed: float = reactions[event["seat"] - 1]
    return {"abort": risk * noticed, "collapse": risk * (1 - noticed)}.get(event["kind"], 1 - risk)
