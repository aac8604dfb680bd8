"""A chart as plain data, ready to be drawn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from paletti_sim.report.numbers import Amount

Band = tuple[float, float]


class Tile(NamedTuple):
    """A cell of a scorecard, as it is drawn."""

    text: str
    status: str
    effect: str


@dataclass(frozen=True)
class Series:
    """One amount for each of its panel's labels."""

    name: str
    amounts: tuple[Amount, ...]
    marks: tuple[Tile, ...] = ()
    sides: tuple[int, ...] = ()  # 1 for a share that is clearly ahead, and -1 for one behind


@dataclass(frozen=True)
class Panel:
    """One small plot. `positions` put the labels of a curve on a number line, not in even steps."""

    title: str
    unit: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    reference: float | None = None
    bands: tuple[Band | None, ...] = ()  # one for the whole panel, or in `rows` one for each label
    is_goal: bool = True  # whether a band is what is wanted, and not only what goes unnoticed
    positions: tuple[float, ...] = ()
    baseline: float | None = None  # in a sweep, its position


@dataclass(frozen=True)
class Chart:
    """A figure, titled with its finding. In `rows` the labels run down, in the others across."""

    slug: str
    kind: Literal["dots", "bars", "curve", "rows", "heat", "tiles", "pillars"]
    title: str
    caption: str
    panels: tuple[Panel, ...]
    across: str = ""
    reference_name: str = ""
    band_name: str = ""
    source: str = ""  # the games behind it, for a figure that stands alone
    line_name: str = ""  # what the line through a mark covers
    from_zero: bool = False  # whether its scales start at zero
    down: str = ""  # what a heat map's rows are
    leads: bool = False  # whether it is the one for the first screen
