"""What a report or the terminal shows, as plain data. All text is plain, never markup."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from paletti_sim.report.numbers import Amount

Cell = str | int | Amount
Tone = Literal["calm", "alert", "notable", "open", "neutral"]


@dataclass(frozen=True)
class Tag:
    """A verdict in a word or two. The tone only decides how it is dressed."""

    word: str
    tone: Tone


UNDECIDED = Tag("Undecided", "open")
UNFINISHED = Tag("Unfinished", "open")


@dataclass(frozen=True)
class Context:
    """What a section needs to know of its run, beside its result."""

    games: str  # a sentence on the games behind its question
    command: str
    command_to_finish: str

    def caption(self, *notes: str) -> str:
        return " ".join((self.games, *notes))

    def option(self, flag: str) -> str | None:
        """Find the value that the run's command gave an option."""
        words = shlex.split(self.command)
        return next((value for word, value in pairwise(words) if word == flag), None)


@dataclass(frozen=True)
class Table:
    """A table. `slug` names its file, so it never holds a user's words. A `detail` is folded.

    In a `grouped` table the first column repeats, and a page may show it as headings. One that
    `leads` is printed with the first screen.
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
    band: tuple[float, float] | None = None
    positions: tuple[float, ...] = ()
    across: str = ""  # in a scatter, what the positions measure
    is_diagonal: bool = (
        False  # in a scatter of percentages, whether the reference is their equality
    )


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
    from_zero: bool = False  # all panels on one scale, which starts at zero


@dataclass(frozen=True)
class Aside:
    """What a particular rule adds to a comparison that varies it."""

    headline: str
    paragraphs: tuple[str, ...]
    chart: Chart
    table: Table


@dataclass(frozen=True)
class Robustness:
    """Whether an answer survives other assumptions, or other players."""

    tag: Tag
    sentence: str

    def __add__(self, other: "Robustness") -> "Robustness":
        """An answer holds only if it survives both trials, and flips if it does in either."""
        tones = {self.tag.tone, other.tag.tone}
        tag = self.tag if self.tag == other.tag else Tag("Some hold", "open")
        if "alert" in tones and self.tag != other.tag:
            tag = Tag("Some flip", "alert")
        return Robustness(tag, f"{self.sentence} {other.sentence}")


@dataclass(frozen=True)
class Answer:
    """One question: a headline for the first screen, then the evidence."""

    tag: Tag
    headline: str
    paragraphs: tuple[str, ...] = ()
    charts: tuple[Chart, ...] = ()
    tables: tuple[Table, ...] = ()
    legend: str = ""  # what its intervals mean, if they are not those of sampling
    robustness_of_others: Mapping[int, Robustness] = field(default_factory=dict)  # by their place
    robustness: Robustness | None = None  # the other sections' findings are added to it
    question: str = ""  # left to whoever puts the page together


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
    notice: str
    answers: tuple[Answer, ...]
    setup: Setup
    shortfall: Shortfall | None

    @property
    def tables(self) -> list[Table]:
        return [*(table for answer in self.answers for table in answer.tables), *self.setup.tables]
