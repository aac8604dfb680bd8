"""The hands at a logged table: one kind for everybody, or each seat's in the order of play."""

from collections.abc import Iterable

from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.model import DEFAULT_HANDS

_BETWEEN = ", "


def seating(kinds: Iterable[str]) -> str:
    return _BETWEEN.join(kinds)


def seats_in(hands: str) -> list[str]:
    return hands.split(_BETWEEN)


def kinds_in(hands: str) -> list[str]:
    """List each kind once. The first, a child if there is one, has its topplings counted."""
    return sorted({*seats_in(hands)}, key=lambda k: (k != CHILD, k == DEFAULT_HANDS, k))


def is_mixed(hands: str | None) -> bool:
    return len(kinds_in(hands or "")) > 1


def is_family(hands: str) -> bool:
    return is_mixed(hands) and CHILD in kinds_in(hands)


def company(hands: str) -> str:
    """Name the kinds at a table, whoever sits where. Tables of one company are pooled."""
    return seating(kinds_in(hands))


def watched_seats(hands: str) -> list[int]:
    """Give the seats, from 1, whose share of the collapses a mixed table is judged by."""
    return [seat for seat, kind in enumerate(seats_in(hands), 1) if kind == kinds_in(hands)[0]]
