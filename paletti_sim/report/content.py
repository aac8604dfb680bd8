"""What a report or the terminal shows, as plain data. All text is plain, never markup."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from paletti_sim.report.advice import Advice, Trust
from paletti_sim.report.numbers import Amount

Cell = str | int | Amount
Band = tuple[float, float]
UNDECIDED = "Undecided"
_MOST_FRONT_PANELS, _MOST_FRONT_ROWS = 6, 9


@dataclass(frozen=True)
class Context:
    """What a section needs to know of its run, beside its result."""

    games: str  # a sentence on the games behind its question
    command: str
    count: int  # its --games

    def caption(self, *notes: str) -> str:
        return " ".join((self.games, *notes))

    def option(self, flag: str) -> str | None:
        """Find the word that the run's command gave an option."""
        found = re.search(rf""" {flag} ['"]?([\w-]+)""", self.command)
        return found and found[1]


@dataclass(frozen=True)
class Table:
    """A table. `slug` names its file, so it never holds a user's words.

    In a `grouped` table the first column repeats, and a page may show it as headings. One that
    `leads` is printed with the first screen, and Markdown only links to a `detail`.
    """

    slug: str
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""
    detail: bool = False
    grouped: bool = False
    leads: bool = False


@dataclass(frozen=True)
class Series:
    """One amount for each of its panel's labels."""

    name: str
    amounts: tuple[Amount, ...]
    positions: tuple[float, ...] = ()  # in a scatter, where each lies across


@dataclass(frozen=True)
class Panel:
    """One small plot. `positions` put the labels of a curve on a number line, not in even steps."""

    title: str
    unit: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    reference: float | None = None
    bands: tuple[Band | None, ...] = ()  # one for the whole panel, or in `rows` one for each label
    positions: tuple[float, ...] = ()
    across: str = ""  # in a scatter, what the positions measure
    is_diagonal: bool = False  # in a scatter, whether the reference is equality
    baseline: float | None = None  # in a sweep, its position


@dataclass(frozen=True)
class Chart:
    """A figure, titled with its finding. In `rows` the labels run down, in the others across.

    In `heat` each series is a row of cells, coloured by their distance from the reference.
    """

    slug: str
    kind: Literal["dots", "bars", "curve", "rows", "heat", "scatter"]
    title: str
    caption: str
    panels: tuple[Panel, ...]
    across: str = ""
    reference_name: str = ""
    band_name: str = ""
    from_zero: bool = False  # whether its scales start at zero


@dataclass(frozen=True)
class Aside:
    """What a particular rule adds to a comparison that varies it."""

    reason: str
    chart: Chart
    table: Table


@dataclass(frozen=True)
class Robustness:
    """Whether an answer survives other assumptions, or other players."""

    verdict: str
    sentence: str
    trials: tuple[Trust, ...] = ()

    def __add__(self, other: "Robustness") -> "Robustness":
        """An answer holds only if it survives both trials, and flips if it does in either."""
        verdicts = {self.verdict, other.verdict}
        mixed = "Some flip" if verdicts & {"Flips", "Some flip"} else "Some hold"
        sentence, trials = f"{self.sentence} {other.sentence}", self.trials + other.trials
        return Robustness(mixed if len(verdicts) > 1 else self.verdict, sentence, trials)


@dataclass(frozen=True)
class Answer:
    """One question. A page shows its advice, headline, reason and first chart, and folds the rest.

    `verdict` is only for JSON, whose values never change.
    """

    verdict: str
    advice: Advice
    headline: str
    paragraphs: tuple[str, ...] = ()
    charts: tuple[Chart, ...] = ()
    tables: tuple[Table, ...] = ()
    reason: str = ""
    trials: tuple[Trust, ...] = ()  # of its advice; the other sections' are added
    legend: str = ""  # what its intervals mean, if they are not those of sampling
    robustness_of_others: Mapping[int, Robustness] = field(default_factory=dict)  # by their place
    robustness: Robustness | None = None  # the other sections' findings are added to it
    question: str = ""  # these two are left to whoever puts the page together
    topic: str = ""

    @property
    def notes(self) -> list[str]:
        """The folded paragraphs."""
        return [*([self.robustness.sentence] if self.robustness else []), *self.paragraphs]


@dataclass(frozen=True)
class Setup:
    """What the answers rest on, and how to get them again."""

    method: tuple[str, ...]
    tables: tuple[Table, ...]
    facts: tuple[tuple[str, str], ...]
    command: str


@dataclass(frozen=True)
class Shortfall:
    """What is wrong with the folder, and the command that puts it right."""

    headline: str
    extent: str
    faults: tuple[str, ...]
    advice: str
    command: str
    is_partial: bool


@dataclass(frozen=True)
class Findings:
    title: str
    scope: str
    caveat: str  # the notice, in a few words
    notice: str
    short_labels: str  # what any stand for
    answers: tuple[Answer, ...]
    setup: Setup
    shortfall: Shortfall | None

    @property
    def tables(self) -> list[Table]:
        return [*(table for answer in self.answers for table in answer.tables), *self.setup.tables]

    @property
    def columns(self) -> int:
        """How many cards go side by side."""
        count = len(self.answers)
        return 4 if count in (4, 7, 8) else min(max(count, 2), 3)

    @property
    def front(self) -> Chart | None:
        """The chart of the first screen: the ladder of play, or else the first that is quick to
        read and leaves room for the cards.
        """
        charts = [chart for answer in self.answers for chart in answer.charts]
        ladders = (chart for chart in charts if chart.slug.endswith("-ladder"))
        low = (
            chart
            for chart in charts
            if chart.kind not in ("heat", "scatter") and len(chart.panels) <= _MOST_FRONT_PANELS
            if chart.kind != "rows" or len(chart.panels[0].labels) <= _MOST_FRONT_ROWS
        )
        return next(chain(ladders, low, charts), None)
