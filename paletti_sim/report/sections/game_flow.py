"""How do games go? Their endings, length and height, and the fight for the marker."""

from collections.abc import Callable

from paletti_sim.experiments.game_flow import GameFlow
from paletti_sim.report.content import Answer, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.numbers import Amount, level, metric_amount
from paletti_sim.report.sections.splits import MOST_PANELS
from paletti_sim.report.wording import INTERVALS, counted, games_of_cases, sentence
from paletti_sim.scenario.rules import Floor
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.histogram import Bar
from paletti_sim.stats.intervals import binomial_interval
from paletti_sim.stats.metrics import GAME_METRICS, NEUTRAL_METRICS

MOST_BARS = 25
# The longest game in a thousand would otherwise squeeze all the others into a corner.
DRAWN_QUANTILE = 0.999
_ENDINGS = {
    "collapse_during_build": "Collapse while building",
    "collapse_during_floor": "Collapse while laying a floor",
    "collapse_during_challenge": "Collapse during a challenge",
    "collapse_during_forfeit": "Collapse during a forfeit",
    "collapse_during_neutral": "Collapse during a neutral move",
    "blocked": "Blocked: nobody can build",
    "no_winner": "Of all these, nobody wins",
}
_MEDIANS = {
    "minutes": "Length in minutes",
    "turns": "Length in turns",
    "ground_pillars": "Pillars left on the base",
}
_UNIT = "Share of all games"


def game_flow_section(result: GameFlow, context: Context) -> Answer:
    cases, lead = result.cases, result.lead
    drawn = cases[:MOST_PANELS]
    charts = _Charts(drawn, lead, is_part=len(drawn) < len(cases))
    headline = _clause(lead)
    return Answer(
        verdict="Overview",
        headline=sentence(f"with {lead.label}, {headline}" if len(cases) > 1 else headline),
        reason=(
            "A game ends when something falls or nobody can build. As printed, the marker's holder "
            "wins, or the previous one if the holder brought the tower down, so a game can have no "
            "winner. A comeback is a win by anyone but the first holder."
        ),
        charts=(charts.endings(), charts.lengths(), charts.heights(), charts.marker()),
        tables=(_table(cases),),
    )


def _clause(case: Case) -> str:
    minutes, collapse, no_winner, comebacks = (
        metric_amount(case, key) for key in ("minutes", "collapse", "no_winner", "comebacks")
    )
    clause = (
        f"games last {minutes.text} minutes ({minutes.interval}) on average; {collapse} end in "
        f"collapse and nobody wins {no_winner}"
    )
    return f"{clause}. Comebacks are {comebacks} of wins" if comebacks.known else clause


class _Charts:
    """A panel for each case, under a title that speaks of the leading one."""

    def __init__(self, cases: list[Case], lead: Case, *, is_part: bool) -> None:
        self.cases, self.lead = cases, lead
        self.histograms = lead.summary.histograms
        self.caption = f"{games_of_cases(cases)} {INTERVALS}"
        if is_part:
            self.caption += f" The first {len(cases)} cases are drawn; the table has them all."

    def endings(self) -> Chart:
        amounts = {
            case: {key: metric_amount(case, key) for key in _ENDINGS}
            for case in (*self.cases, self.lead)
        }
        keys = [key for key in _ENDINGS if any(own[key].known for own in amounts.values())]
        labels = tuple(_ENDINGS[key] for key in keys)
        panels = tuple(
            Panel(case.label, _UNIT, labels, (Series("", tuple(amounts[case][k] for k in keys)),))
            for case in self.cases
        )
        collapse = metric_amount(self.lead, "collapse").text
        no_winner = amounts[self.lead]["no_winner"].text
        title = self._title(f"{collapse} of games end in collapse, and {no_winner} have no winner")
        return Chart("endings", "rows", title, self.caption, panels, from_zero=True)

    def lengths(self) -> Chart:
        low, high = (self.histograms["minutes"].quantile(share) for share in (0.25, 0.75))
        title = self._title(f"the middle half of games last {low:.0f} to {high:.0f} minutes")
        return self._distribution("length", "minutes", title, "Minutes")

    def marker(self) -> Chart:
        bar = self._commonest("marker_changes")
        times = {0: "never taken", 1: "taken once", 2: "taken twice"}
        often = times.get(bar.start, f"taken {bar.start} times")
        title = self._title(f"the marker is most often {often} ({level(bar.share).text} of games)")
        return self._distribution("marker", "marker_changes", title, "Times the marker is taken")

    def heights(self) -> Chart:
        bar = self._commonest("top_floor")
        floor, share = Floor(bar.start).word, level(bar.share).text
        title = self._title(f"the tower most often ends at {floor} ({share} of games)")
        panels = self._bars("top_floor", range(1, len(Floor) + 1), lambda at: Floor(at).word)
        return Chart("height", "bars", title, self.caption, panels, "Highest floor", from_zero=True)

    def _distribution(self, slug: str, column: str, title: str, across: str) -> Chart:
        histograms = [c.summary.histograms[column] for c in self.cases]
        top = int(max(histogram.quantile(DRAWN_QUANTILE) for histogram in histograms))
        widths = (step * 10**power for power in range(9) for step in (1, 2, 5))
        width = next(width for width in widths if top // width < MOST_BARS)
        caption = self.caption
        if column == "minutes":
            caption += f" Each bar covers {counted(width, 'minute')}, from its label upwards."
        elif width > 1:
            caption += f" Each bar covers {width} counts, from its label upwards."
        if any(histogram.quantile(1) >= (top // width + 1) * width for histogram in histograms):
            caption += f" At most {1 - DRAWN_QUANTILE:.1%} of games lie further to the right."
        panels = self._bars(column, range(0, top + 1, width), str)
        return Chart(slug, "bars", title, caption, panels, across, from_zero=True)

    def _bars(self, column: str, starts: range, name: Callable[[int], str]) -> tuple[Panel, ...]:
        panels = []
        for case in self.cases:
            histogram = case.summary.histograms[column]
            shares = {bar.start: bar.share for bar in histogram.bars(starts.step)}
            empty = binomial_interval(0, histogram.units, len(shares))
            series = Series("", tuple(level(shares.get(start, empty)) for start in starts))
            panels.append(Panel(case.label, _UNIT, tuple(map(name, starts)), (series,)))
        return tuple(panels)

    def _commonest(self, column: str) -> Bar:
        return max(self.histograms[column].bars(), key=lambda bar: bar.games)

    def _title(self, finding: str) -> str:
        return f"With {self.lead.label}, {finding}"


def _table(cases: list[Case]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (label, "median", *(_median(case, column) for case in cases))
        for column, label in _MEDIANS.items()
    ]
    for metric in (*GAME_METRICS, *NEUTRAL_METRICS):
        if any(metric.key in case.summary.metrics for case in cases):
            unit = f"% of {metric.denominator}" if metric.is_share else "average a game"
            rows.append((metric.label, unit, *(metric_amount(case, metric.key) for case in cases)))
    columns = ("Measure", "Counted as", *(case.label for case in cases))
    return Table("course", "Games in figures", columns, tuple(rows))


def _median(case: Case, column: str) -> Amount:
    histogram = case.summary.histograms[column]
    median = histogram.median(case.tables * len(_MEDIANS))
    return level(median, is_share=False) if median else Amount(histogram.quantile(0.5))
