"""A row of a log, numbered as a spreadsheet numbers it."""

from collections.abc import Sequence
from dataclasses import dataclass

from paletti_sim.scenario.text import printable

DITTO = "\N{DITTO MARK}"


@dataclass(frozen=True)
class LogRow:
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


@dataclass(frozen=True)
class LogSheet:
    """Blank rows are left out."""

    separator: str
    above: list[LogRow]
    header: LogRow
    below: list[LogRow]
    notes: tuple[str, ...] = ()


def some(items: Sequence[object], most: int = 8) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def listed(rows: Sequence[int]) -> str:
    return f"row{'s' if len(rows) > 1 else ''} {some(rows)}"


def shown(cell: str) -> str:
    return f"'{printable(cell[:40])}{'...' if len(cell) > 40 else ''}'"
