"""Every cell of a report's scorecards, as tidy rows."""

from collections.abc import Iterable

from paletti_sim.report.content import DataTable, Datum
from paletti_sim.report.numbers import Amount
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.fields import cell_fields

_TIDY = ("players", "table", "play", "goal", "status", "value", "low", "high", "bound", "games")
_PRINTED = ("status", "value", "low", "high")
_OF_WORLDS = ("met_in", "who", "share")


def tidy_table(cards: Iterable[tuple[str, Scorecard]]) -> DataTable | None:
    """Give every cell as JSON has it, under the name of its rulebook."""
    rows = []
    for name, card in cards:
        for cell in card.cells:
            fields = cell_fields(cell)
            printed = ((fields["printed"] or {}).get(key) for key in _PRINTED)
            values = (name, cell.case, *map(fields.get, _TIDY), *printed, fields["effect"])
            rows.append(tuple(map(_tidy, (*values, *map(fields.get, _OF_WORLDS)))))
    printed_columns = (f"printed_{key}" for key in _PRINTED)
    columns = ("rulebook", "case", *_TIDY, *printed_columns, "effect", *_OF_WORLDS)
    return DataTable("scorecard", "Every cell", columns, tuple(rows)) if rows else None


def _tidy(value: str | float | None) -> Datum:
    return Amount(value, plain=True) if isinstance(value, float) else "" if value is None else value
