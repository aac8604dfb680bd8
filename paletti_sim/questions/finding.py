"""What a question finds, as data. The presenter turns it into words, charts and JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from paletti_sim.design.plan import Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import GAP, Denominator
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.estimates import InWorlds, Row
from paletti_sim.judge.status import Status
from paletti_sim.scenario.model import Scenario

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


class PlayerAt(NamedTuple):
    """A fact: whoever has this seat in the first rotation."""

    scenario: str
    number: int


class RulesToCheck(NamedTuple):
    """A fact: the command that checks a scenario's rules at every table."""

    scenario: str
    baseline: str


class RuleChanges(NamedTuple):
    """A fact: what a rulebook changes, from a baseline to its own table at each count."""

    pairs: Sequence[tuple[Scenario, Scenario]]


class GamesAtTables(NamedTuple):
    """A fact: the sentence on how many games some tables have."""

    counts: Sequence[int]


class Quantity(NamedTuple):
    """A fact: a figure that is no row. A `change` is of a share, in percentage points, and a
    `setting` keeps two digits however small it is. A bare number has no interval.
    """

    estimate: Estimate | float | None
    unit: Literal["share", "change", "points", "number", "setting"] = "share"


class Quote(NamedTuple):
    """A fact: a whole sentence of another question's, with the names that that one uses."""

    question: Question
    statement: Statement


@dataclass(frozen=True, eq=False)
class Claim:
    """What an answer asserts of a scenario's worlds. Arrays are of (draws, worlds).

    `draws` are of the `figure` that it turns on, and it is true where `support` is at least 0. A
    claim of the kind `range` asserts nothing, and only shows how far its figure moves.
    """

    statement: Statement
    kind: Literal["verdict", "direction", "range"]
    scenario: str
    figure: str
    draws: Floats
    support: Floats
    other_scenarios: Sequence[str] = ()  # on whose games it rests too

    @property
    def truth(self) -> Floats:
        return (self.support >= 0).astype(float)


@dataclass(frozen=True)
class Listing:
    """A table whose cells are statements or facts. Figures stay numbers in its CSV file."""

    slug: str
    title: Statement
    columns: Sequence[Statement]
    rows: Sequence[Sequence[object]]
    note: Statement | None = None
    leads: bool = False  # whether a terminal prints it without being asked
    is_long: bool = False  # whether a page only links to it
    is_grouped: bool = False  # whether its first column repeats, and may be shown as headings


class Point(NamedTuple):
    """One mark of a plot. Its label, panel and series are statements or facts."""

    label: object
    figure: Quantity | Row
    panel: object = ""
    series: object = ""
    position: float | None = None  # on a curve's number line
    reference: float | None = None  # a line across its panel, as a fair share from 0 to 1
    band: tuple[float, float] | None = None  # in the same unit
    unit: Statement | None = None  # of its panel, if not that of the whole plot


@dataclass(frozen=True)
class Plot:
    """A chart of figures that are not levels of scenarios, such as contrasts or fitted values."""

    slug: str
    kind: Literal["bars", "dots", "rows", "curve"]
    title: Statement
    unit: Statement
    points: Sequence[Point]
    across: Statement | None = None  # what its labels are
    reference: Statement | None = None  # what the reference lines are
    band: Statement | None = None
    line: Statement | None = None  # what its marks' lines are, if no margin of error
    caption: Statement | None = None  # in place of the question's games
    note: Statement | None = None  # likewise, but a figure that stands alone has both
    from_zero: bool = False  # as bars always are
    leads: bool = False  # whether it is the one for the first screen


class Square(NamedTuple):
    """One tile of a scorecard's picture. It is blank where a goal does not apply."""

    panel: object
    row: object
    column: object
    lines: Sequence[Statement] = ()
    status: str = ""
    effect: str = ""


@dataclass(frozen=True)
class Grid:
    """The picture of a scorecard."""

    slug: str
    title: Statement
    caption: Statement
    squares: Sequence[Square]


@dataclass(frozen=True)
class FloorsOnPillars:
    """The picture of a floor that rests on two pillars, beside one that rests on three."""

    slug: str
    title: Statement
    caption: Statement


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
    leads: bool = False  # a chart is the one for the first screen, and a terminal prints a table


class Grounds(NamedTuple):
    """The facts behind advice that is shown before the answer, and the rules that it is about."""

    facts: Sequence[Statement]
    subject: RuleChanges | None = None


@dataclass(frozen=True)
class Finding:
    """`answer` answers the question, `details` say why, and `advice` says what to do.

    `rows` decide the `verdict`, which is a documented word for JSON. `unsettled` names the
    scenarios that more games would help, in groups that are to have them together.
    """

    verdict: str
    answer: Sequence[Statement]
    advice: Statement
    rules: RulesToCheck | None = None  # that the advice is about
    # The advice's confidence and why, if no rules are left to try.
    trust: tuple[str, Statement] | None = None
    grounds: Grounds | None = None
    details: Sequence[Statement] = ()
    figure: Statement | None = None  # the one for its card, if a study's first screen has one
    highlights: Sequence[Statement] = ()  # what that screen says of the printed game
    method: Sequence[Statement] = ()
    views: Sequence[View | Plot | Grid | FloorsOnPillars] = ()
    listings: Sequence[Listing] = ()
    rows: Sequence[Row] = ()
    claims: Sequence[Claim] = ()  # if it was played in worlds
    # What it says of other questions, by their place: a verdict, and its sentences.
    of_others: Mapping[int, tuple[str, Sequence[Statement]]] = field(default_factory=dict)
    pairs: Sequence[tuple[str, str]] = ()  # each baseline and variant that it compares
    unsettled: Sequence[Sequence[str]] = ()
    fields: Mapping[str, Any] = field(default_factory=dict)  # what it adds to the JSON
    is_finished: bool = True  # a search may have stages left
    is_overview: bool = False  # whether it sums up the page, as a whole rulebook's scorecard does
    scorecards: Sequence[Any] = ()  # of tables that it chose itself
    subjects: Sequence[str] = ()  # the scenarios of the new player or rules that it is about


def case_of(status: Status | None, worlds: object) -> str:
    """Name the template for a status. Across worlds, a borderline figure need not be near its
    bound: the worlds are divided.
    """
    return "divided" if worlds and status is Status.BORDERLINE else str(status)


def verdict_claim(topic: str, worlds: InWorlds | None, row: Row, /, **facts: object) -> list[Claim]:
    """Claim what most worlds show of a bound, unless the games leave that open."""
    if worlds is None or row.draws is None or worlds.standing.status is Status.OPEN:
        return []
    side, sign = (Status.MET, -1) if worlds.standing.met_in >= 0.5 else (Status.MISSED, 1)
    said = Statement(f"claims.{topic}.{side}", **facts)
    label, support = row.metric.label, sign * worlds.excess
    return [Claim(said, "verdict", row.scenario, label, row.draws, support, [row.baseline])]


def direction_claim(topic: str, row: Row, centre: float, /, **facts: object) -> list[Claim]:
    """Claim that a figure is on one side of a centre, if its average clearly is."""
    if row.draws is None or not row.estimate or row.estimate.low <= centre <= row.estimate.high:
        return []
    side, sign = ("up", 1) if row.value > centre else ("down", -1)
    said, support = Statement(f"claims.{topic}.{side}", **facts), sign * (row.draws - centre)
    label = row.metric.label
    return [Claim(said, "direction", row.scenario, label, row.draws, support, [row.baseline])]


def fairness_word(status: Status | None) -> str:
    return (status or Status.OPEN).word("fair", "unfair", "undecided")


def effect_word(status: Status | None) -> str:
    return (status or Status.OPEN).word("no difference that matters", "matters", "undecided")


def estimate_fields(estimate: Estimate | None, name: str) -> Document:
    if estimate is None:
        return dict.fromkeys((name, "low", "high"))
    return {name: estimate.value, "low": estimate.low, "high": estimate.high}


def merged(documents: Iterable[Document]) -> Document:
    """Put documents together. Lists under one key are joined, and otherwise the first wins."""
    whole: Document = {}
    for key, value in (item for document in documents for item in document.items()):
        is_joined = isinstance(value, list) and isinstance(whole.get(key), list)
        whole[key] = whole[key] + value if is_joined else whole.get(key, value)
    return whole


def unit_of(row: Row) -> Statement:
    metric = row.metric
    if row.baseline:
        name = "change_of_share" if metric.is_share else "change_of_mean"
    elif metric.key == GAP:
        name = "points"
    elif metric.denominator is Denominator.DECIDED:
        name = "won_games" if metric.key == "comebacks" else "wins"
    else:
        name = "share" if metric.is_share else "mean"
    return Statement(f"views.unit.{name}", whole=str(metric.denominator), things=metric.unit)
