"""What a question finds, as data. The presenter turns it into words, charts and JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.estimates import Row
from paletti_sim.judge.status import Status

Document = dict[str, Any]
# Besides these, the axis of a view may be the full key of a setting that varies.
CASE, GROUP, METRIC, SEAT, PLAYER = "case", "group", "metric", "seat", "player"
# More panels than this would be too many to take in.
MOST_PANELS = 9


class Statement:
    """One whole sentence, by the name of its template, and the facts to fill it in with."""

    def __init__(self, template: str, /, **facts: object) -> None:
        self.template, self.facts = template, facts


class Case(NamedTuple):
    """A fact: a scenario, named by what sets it apart in this question."""

    scenario: str


class Within(NamedTuple):
    """A fact: the group that a scenario is in."""

    scenario: str


class Side(NamedTuple):
    """A fact: a scenario, named by what sets it apart from one `other`."""

    scenario: str
    other: str


class Player(NamedTuple):
    """A fact: whoever has this seat in the first rotation."""

    scenario: str
    number: int


class Rules(NamedTuple):
    """A fact: the command that checks a scenario's rules at every table."""

    scenario: str
    baseline: str


@dataclass(frozen=True)
class View:
    """A chart or a table of some rows, declared by its axes."""

    slug: str
    kind: Literal["bars", "dots", "rows", "curve", "heat", "table"]
    title: Statement
    rows: Sequence[Row]
    along: str | Mapping[str, Statement]  # its labels or a table's rows, perhaps by scenario
    panels: str = ""  # its small plots, or a table's columns
    series: str = ""  # its lines, or a heat map's rows
    note: Statement | None = None
    leads: bool = False  # whether a terminal prints this table without being asked


@dataclass(frozen=True)
class Finding:
    """`answer` answers the question, `details` say why, and `advice` says what to do.

    `rows` decide the `verdict`, which is a documented word for JSON. `unsettled` names the
    scenarios that more games would help, in groups that are to have them together.
    """

    verdict: str
    answer: Sequence[Statement]
    advice: Statement
    rules: Rules | None = None  # that the advice is about
    details: Sequence[Statement] = ()
    method: Sequence[Statement] = ()
    views: Sequence[View] = ()
    rows: Sequence[Row] = ()
    unsettled: Sequence[Sequence[str]] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)  # what it adds to the JSON


def fairness_word(status: Status | None) -> str:
    return (status or Status.OPEN).word("fair", "unfair", "undecided")


def effect_word(status: Status | None) -> str:
    return (status or Status.OPEN).word("no difference that matters", "matters", "undecided")


def estimate_fields(estimate: Estimate | None, name: str) -> Document:
    if estimate is None:
        return dict.fromkeys((name, "low", "high"))
    return {name: estimate.value, "low": estimate.low, "high": estimate.high}
