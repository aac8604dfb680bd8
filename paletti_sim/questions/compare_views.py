"""The charts and tables that set variants beside their baselines."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from paletti_sim.design.factors import PLAYERS, Design
from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.pairs import NOTICED, Pair
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import (
    CASE,
    METRIC,
    FloorsOnPillars,
    Plot,
    Point,
    Side,
    Statement,
    View,
    Within,
    unit_of,
)

MOST_TOLD = 3
SUPPORTS = "rules.upper_supports"
_SHOWN = tuple(key for key in NOTICED if key != "turns")


def sides_of(pair: Pair) -> dict[str, object]:
    return {
        "case": Within(pair.variant),
        "variant": Side(pair.variant, pair.baseline),
        "baseline": Side(pair.baseline, pair.variant),
    }


def side_by_side(group: Group, estimates: Estimates, title: Statement) -> Plot:
    """Show how a group's variants play, under the labels that their author gave them."""
    rows = _around_baselines(dict.fromkeys(group.names, group.names[0]), estimates)
    first, second, *_ = group.names
    labels = {
        each.scenario: each.label
        if each.is_named
        else Side(each.scenario, second if each.scenario == first else first)
        for each in group.variants
    }
    points = [
        Point(
            labels[r.scenario],
            r,
            r.metric.label,
            band=r.acceptable,
            unit=unit_of(r) if r.metric.is_share else Statement("compare.average"),
        )
        for r in rows
    ]
    return Plot("alternatives", "rows", title, title, points, caption=Statement("compare.band"))


def _around_baselines(baselines: Mapping[str, str], estimates: Estimates) -> list[Row]:
    """Give each variant's levels, with the range around its baseline that nobody would notice."""
    levels = [estimates.level(n, key) for key in _SHOWN for n in baselines if estimates.has(n, key)]
    around = {
        (row.scenario, row.metric.key): (
            row.value - row.metric.margin,
            row.value + row.metric.margin,
        )
        for row in levels
        if row.estimate
    }
    return [
        replace(r, acceptable=around.get((baselines[r.scenario], r.metric.key))) for r in levels
    ]


def _with_doubt_of(change: Row | None, level: Row) -> Row:
    """Give a level the interval of its change, which paired games know far better than itself."""
    low = high = math.nan
    if change and change.estimate:
        low, high = (
            level.value - change.value + e for e in (change.estimate.low, change.estimate.high)
        )
    return replace(level, estimate=level.estimate and Estimate(level.value, low, high), draws=None)


def _need_to_show(change: Row) -> tuple[int, float]:
    """Put first what players would notice, and then what is in doubt."""
    return list(Status).index(change.status or Status.MET), -change.size


def views_of(
    question: Question, pairs: Sequence[Pair], estimates: Estimates
) -> Iterator[View | FloorsOnPillars]:
    baselines = {
        each.scenario: g.variants[0].scenario for g in question.groups for each in g.variants
    }
    rows = _around_baselines(baselines, estimates)
    design = Design({name: estimates.scenario(name) for name in baselines})
    title, note = Statement("compare.chart"), Statement("compare.note")
    if len({pair.label for pair in pairs}) == 1:
        title = Statement("compare.chart_of_one", **sides_of(pairs[0]))
    moves = [p.differences[key] for key in _SHOWN for p in pairs if key in p.differences]
    by_size = dict.fromkeys(row.metric.key for row in sorted(moves, key=_need_to_show))
    changes = {(row.scenario, row.metric.key): row for row in moves}
    most = [
        _with_doubt_of(changes.get((row.scenario, row.metric.key)), row)
        for row in rows
        if row.metric.key in [*by_size][:MOST_TOLD]
    ]
    charts = [View("changes", "rows", title, most, CASE, METRIC, note=note)]
    if design.sweep:
        swept, lines = design.sweep
        charts = [View("sweep", "curve", title, rows, swept, METRIC, lines, note)]
    if design.grid and not any(pair.worlds for pair in pairs):
        down, across = design.grid
        heat = View(
            "heat-map", "heat", title, rows, across, METRIC, down, Statement("compare.heat")
        )
        # Numbers of players differ so much that their colours would hide all else.
        charts = [*charts, heat] if PLAYERS in design.grid else [heat, *charts * bool(design.sweep)]
    yield from charts
    if SUPPORTS in design.factors:
        yield FloorsOnPillars(
            "floors", Statement("compare.floors"), Statement("compare.floors_note")
        )
    yield View("levels", "table", title, rows, CASE, METRIC, leads=len(pairs) <= MOST_TOLD)
    yield View("differences", "table", Statement("compare.differences"), moves, CASE, METRIC)
