"""Players who are given by name: how many they are, and who sat where. No name leaves here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paletti_sim.playtests.cells import UnreadableCellError, is_blank, is_yes, names_in, seat_number
from paletti_sim.playtests.columns import LogColumns
from paletti_sim.playtests.row import LogRow
from paletti_sim.scenario.text import fold

_STARTS = re.compile("start|(x|y|yes|true)$")
_NOBODY = {"0", "0.0", "none", "nobody", "no one", "no-one", "noone", "no winner"}


@dataclass(frozen=True)
class Person:
    names: frozenset[str]
    position: str = ""
    has_won: bool = False


def people_in(row: LogRow, columns: LogColumns) -> list[Person]:
    """List a row's players as they are written."""
    people = []
    for own in columns.people.values():
        cells = {part: row.cell(place) for part, place in own.items()}
        names = (cells.get(part, "") for part in ("name", "username"))
        person = Person(
            frozenset(fold(name) for name in names if _is_somebody(name, row, columns)),
            "" if is_blank(cells.get("position", "")) else cells["position"],
            is_yes(cells.get("win", "")),
        )
        # A tracker may leave a guest without a name.
        has_score = not is_blank(cells.get("score", ""))
        if person.names or person.has_won or person.position.strip("0.") or has_score:
            people.append(person)
    if people or is_blank(roster := row.cell(columns.names)):
        return people
    return [Person(frozenset([name])) for name in names_in(roster)]


def _is_somebody(cell: str, row: LogRow, columns: LogColumns) -> bool:
    if cell == "0":  # An empty seat among names, but a score among numbers.
        return not any(names_in(row.cell(own.get("name"))) for own in columns.people.values())
    return cell in ("Na", "Nan") or not is_blank(cell)


def seated(people: Sequence[Person], starter: str, *, needs_a_start: bool) -> list[Person]:
    """Put players in the order of play. It is empty if that cannot be told."""
    places = [1 if _STARTS.match(fold(p.position)) else seat_number(p.position) for p in people]
    known = {place: people[at] for at, place in enumerate(places) if place}
    rest = [people[at] for at, place in enumerate(places) if not place]
    first = [places.index(1)] if 1 in known else [] if needs_a_start else [0]
    if len(known) + len(rest) < len(people):
        return []
    if known.keys() - {1}:
        # Among higher positions, a 0 may be the first seat or a blank.
        if rest and (max(known) > len(people) or any(p.position[:1] == "0" for p in rest)):
            return []
        seats = range(1, len(people) + 1) if rest else sorted(known)
        other = rest[0] if len(rest) == 1 else Person(frozenset())
        people, first = [known.get(seat, other) for seat in seats], [0]
    if not is_blank(starter):
        first = _matches(starter, people) or [n - 1 for n in [seat_number(starter)] if n]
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
        return 0
    if is_blank(cell):
        return None
    if (seat := seat_number(cell)) and seat <= players:
        return seat
    raise UnreadableCellError("is not one seat, nor the name of a player whose seat is known")


def _matches(cell: str, people: Sequence[Person]) -> list[int]:
    spellings = {fold(cell), fold(cell).rstrip(".!")}
    return [at for at, person in enumerate(people) if spellings & person.names]
