"""How do games go? Their endings, length and height, and the fight for the marker."""

from paletti_sim.experiments.game_flow import GameFlow
from paletti_sim.report.content import Answer, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.numbers import Amount, level, metric_amount
from paletti_sim.report.sections.splits import MOST_PANELS
from paletti_sim.report.wording import INTERVALS, counted, sentence
from paletti_sim.stats.evidence import Case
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
    "ruled": "Ended by a custom rule",
    "no_winner": "Of all these, nobody wins",
}
_MEDIANS = {
    "minutes": "Length in minutes",
    "turns": "Length in turns",
    "top_floor": "Highest floor (blue is 1)",
    "ground_pillars": "Pillars left on the base",
}
_UNIT = "Share of all games"


def game_flow_section(result: GameFlow, context: Context) -> Answer:
    cases, lead = result.cases, result.lead
    drawn, caption = cases[:MOST_PANELS], context.caption(INTERVALS)
    if len(drawn) < len(cases):
        caption += f" The first {len(drawn)} cases are drawn; the table has them all."
    headline = _clause(lead)
    return Answer(
        verdict="Overview",
        headline=sentence(f"with {lead.label}, {headline}" if len(cases) > 1 else headline),
        reason=(
            "A game ends when something falls or nobody can build. As printed, the marker's holder "
            "wins, or the previous one if the holder brought the tower down, so a game can have no "
            "winner. A comeback is a win by anyone but the first holder."
        ),
        charts=(_endings(drawn, caption), _lengths(drawn, caption)),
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


def _endings(cases: list[Case], caption: str) -> Chart:
    keys = [key for key in _ENDINGS if any(metric_amount(case, key).known for case in cases)]
    labels, panels = tuple(_ENDINGS[key] for key in keys), []
    for case in cases:
        series = Series("", tuple(metric_amount(case, key) for key in keys))
        panels.append(Panel(case.label, _UNIT, labels, (series,)))
    return Chart("endings", "rows", "How games end", caption, tuple(panels), from_zero=True)


def _lengths(cases: list[Case], caption: str) -> Chart:
    histograms = [case.summary.histograms["minutes"] for case in cases]
    top = int(max(histogram.quantile(DRAWN_QUANTILE) for histogram in histograms))
    widths = (step * 10**power for power in range(9) for step in (1, 2, 5))
    width = next(width for width in widths if top // width < MOST_BARS)
    starts, panels = range(0, top + 1, width), []
    for case, histogram in zip(cases, histograms, strict=True):
        shares = {bar.start: bar.share for bar in histogram.bars(width)}
        empty = binomial_interval(0, histogram.units, len(shares))
        series = Series("", tuple(level(shares.get(start, empty)) for start in starts))
        panels.append(Panel(case.label, _UNIT, tuple(map(str, starts)), (series,)))
    caption += (
        f" Each bar covers {counted(width, 'minute')}, from its label upwards. At most "
        f"{1 - DRAWN_QUANTILE:.1%} of games lie further to the right."
    )
    title = "How long games last"
    return Chart("length", "bars", title, caption, tuple(panels), "Minutes", from_zero=True)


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
