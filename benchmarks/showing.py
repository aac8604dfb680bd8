"""Figures as tables, for the terminal and for the manual."""

from collections.abc import Mapping
from pathlib import Path

from rich import box
from rich.table import Column, Table

from benchmarks.measuring import Figure

SPEED_PAGE = Path(__file__).parents[1] / "docs" / "speed.md"
_HEADINGS = ("Median", "Unit", "Range", "Target")


def terminal_table(figures: list[Figure]) -> Table:
    columns = [Column(name, justify="right" if name == "Median" else "left") for name in _HEADINGS]
    table = Table("", *columns, box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for figure in figures:
        table.add_row(*_cells(figure))
    return table


def markdown_table(measured: Mapping[str, list[Figure]]) -> str:
    """The manual has the figures that have a target, but not the targets."""
    rows = [("Measure", *_HEADINGS[:-1]), ("---", "---:", "---", "---")]
    for title, figures in measured.items():
        if shown := [figure for figure in figures if figure.is_shown or _target(figure)]:
            rows += [(f"**{title}**", "", "", ""), *(_cells(figure)[:-1] for figure in shown)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def with_figures(page: str, figures: str, marker: str = "figures") -> str:
    """The page with `figures` between its markers. Raises ValueError if it lacks them."""
    begin, end = (f"<!-- {marker}: {side} -->" for side in ("begin", "end"))
    before, _, rest = page.partition(begin)
    _, found, after = rest.partition(end)
    if not found:
        raise ValueError(f"it needs {begin} and then {end}")
    return f"{before}{begin}\n{figures}\n{end}{after}"


def _cells(figure: Figure) -> tuple[str, str, str, str, str]:
    low, high = _number(min(figure.samples)), _number(max(figure.samples))
    extremes = f"{low}-{high}" if len(figure.samples) > 1 else ""
    return figure.label, _number(figure.value), figure.unit, extremes, _target(figure)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def _target(figure: Figure) -> str:
    if figure.at_least is not None:
        target, met = f"≥ {figure.at_least:g}", figure.value >= figure.at_least
    elif figure.at_most is not None:
        target, met = f"≤ {figure.at_most:.4g}", figure.value <= figure.at_most
    else:
        return ""
    return f"{target}: {'met' if met else 'MISSED'}"
