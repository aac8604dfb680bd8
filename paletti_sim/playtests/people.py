"""Players who are given by name: how many they are, and who sat where. No name leaves here."""

from collections.abc import Sequence
from dataclasses import dataclass

from paletti_sim.playtests.cells import UnreadableCellError, is_blank, is_yes, names_in, seat_number
from paletti_sim.playtests.columns import Columns
from paletti_sim.playtests.row import Row
from paletti_sim.scenario.text import fold

NOBODY = 0
_NOBODY = {"0", "0.0", "none", "nobody", "no one", "no-one", "noone", "no winner"}


@dataclass(frozen=True)
class Person:
    names: frozenset[str]
    position: str = ""
    has_won: bool = False


def people_in(row: Row, columns: Columns) -> list[Person]:
    """List a row's players as they are written."""
    people = []
    for own in columns.people.values():
        cells = {part: row.cell(place) for part, place in own.items()}
        names = (cells[part] for part in ("name", "username") if part in cells)
        person = Person(
            frozenset(fold(name) for name in names if _is_somebody(name, row, columns)),
            "" if is_blank(cells.get("position", "")) else cells["position"],
            is_yes(cells.get("win", "")),
        )
        # A tracker may leave a guest without a name.
        has_score = not is_blank(cells.get("score", ""))
        if person.names or person.has_won or person.position.strip("0.") or has_score:
            people.append(person)
    if people or (place := columns.names) is None or is_blank(row.cell(place)):
        return people
    return [Person(frozenset([name])) for name in names_in(row.cell(place))]


def _is_somebody(cell: str, row: Row, columns: Columns) -> bool:
    if cell == "0":  # An empty seat among names, but a score among numbers.
        return not any(names_in(row.cell(own.get("name"))) for own in columns.people.values())
    return cell in ("Na", "Nan") or not is_blank(cell)


def seated(people: Sequence[Person], starter: str, *, needs_a_start: bool) -> list[Person]:
    """Put players in the order of play. It is empty if that cannot be told."""
    places = [seat_number(person.position) for person in people]
    if all(places) and len(set(places)) == len(people):
        people = sorted(people, key=lambda person: seat_number(person.position) or 0)
        needs_a_start = False
    first = [at for at, person in enumerate(people) if seat_number(person.position) == 1]
    if not is_blank(starter):
        first = _matches(starter, people) or [n - 1 for n in [seat_number(starter)] if n]
    elif not first and not needs_a_start:
        first = [0]
    if len(first) != 1 or first[0] >= len(people):
        return []
    return [*people[first[0] :], *people[: first[0]]]


def seat_of(cell: str, players: int, order: Sequence[Person]) -> int | None:
    """Read a seat from its number or its player's name."""
    if found := _matches(cell, order):
        if found[1:]:
            raise UnreadableCellError("is the name of two players")
        return found[0] + 1
    if fold(cell).rstrip(".!") in _NOBODY:
        return NOBODY
    if is_blank(cell):
        return None
    if (seat := seat_number(cell)) and seat <= players:
        return seat
    raise UnreadableCellError("is not one seat, nor the name of a player whose seat is known")


def _matches(cell: str, people: Sequence[Person]) -> list[int]:
    return [at for at, person in enumerate(people) if fold(cell) in person.names]
