"""From the views that a finding declares to the charts and tables that are drawn."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import TypeVar

from paletti_sim.design.factors import Design
from paletti_sim.estimate.metrics import GAP, Family
from paletti_sim.judge.estimates import Row
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import (
    CASE,
    GROUP,
    METRIC,
    MOST_PANELS,
    PLAYER,
    SEAT,
    Finding,
    FloorsOnPillars,
    Grid,
    Listing,
    Plot,
    Point,
    Quantity,
    Square,
    Statement,
    View,
    Within,
    unit_of,
)
from paletti_sim.report.chart import Chart, Panel, Series, Tile
from paletti_sim.report.content import Context, DataTable, Datum
from paletti_sim.report.naming import Names
from paletti_sim.report.numbers import Amount, amount_of, level
from paletti_sim.report.plain_words import axis_of, phrase_of, rounded
from paletti_sim.report.templating import Sentences
from paletti_sim.report.wording import capital
from paletti_sim.scenario.text import show_value

Item = TypeVar("Item")
Key = TypeVar("Key")
_WINS = (Family.SEAT_WINS, Family.PLAYER_WINS)


def exhibits(
    finding: Finding, say: Sentences, names: Names, context: Context
) -> tuple[tuple[Chart, ...], tuple[DataTable, ...]]:
    charts, tables, views = list[Chart](), list[DataTable](), _Views(names, context)
    for view in finding.views:
        if isinstance(view, Grid):
            charts.append(_tiled(view, say))
        elif isinstance(view, FloorsOnPillars):
            charts.append(Chart(view.slug, "pillars", say(view.title), say(view.caption), ()))
        elif isinstance(view, Plot):
            charts.append(_plotted(view, say, context))
        elif view.kind == "table":
            tables.append(views.table(view))
        else:
            charts.append(views.chart(view))
    return tuple(charts), (*tables, *(_listed(listing, say) for listing in finding.listings))


def _listed(listing: Listing, say: Sentences) -> DataTable:
    def datum(fact: object) -> Datum:
        if isinstance(fact, Row | Quantity):
            return amount_of(fact)
        # The words of a tile come in lines.
        return fact if isinstance(fact, int | float) else _words(fact, say).replace("\n", " ")

    return DataTable(
        listing.slug,
        say(listing.title),
        tuple(map(say, listing.columns)),
        tuple(tuple(map(datum, row)) for row in listing.rows),
        _words(listing.note, say),
        detail=listing.is_long,
        grouped=listing.is_grouped,
        leads=listing.leads,
    )


def _plotted(plot: Plot, say: Sentences, context: Context) -> Chart:
    figures = [point.figure for point in plot.points]
    known = [each for each in figures if amount_of(each).bounded]
    spread = [each for each in figures if isinstance(each, Row) and each.draws is not None]
    is_spread, has_rows = bool(spread), any(isinstance(each, Row) for each in figures)
    line = ("some_worlds" if len(spread) < len(known) else "worlds") if spread else "interval"
    panels = _grouped(plot.points, lambda point: _words(point.panel, say))
    return Chart(
        slug=plot.slug,
        kind=plot.kind,
        title=say(plot.title),
        caption=_words(plot.caption or plot.note, say) or context.games,
        panels=tuple(_panel(plot, *each, say, is_spread=is_spread) for each in panels.items()),
        across=_words(plot.across, say),
        reference_name=_words(plot.reference, say),
        band_name=_words(plot.band, say),
        source=context.games if (has_rows if plot.caption else plot.note) else "",
        line_name=say(plot.line or Statement(f"views.line.{line}")) if known or spread else "",
        from_zero=plot.from_zero or plot.kind == "bars",
        leads=plot.leads,
    )


def _panel(
    plot: Plot, title: str, points: Sequence[Point], say: Sentences, *, is_spread: bool
) -> Panel:
    def series(name: str, own: Sequence[Point]) -> Series:
        at = {_words(point.label, say): point for point in reversed(own)}
        marks = [_mark(at.get(label), is_spread=is_spread) for label in labels]
        return Series(name, tuple(a for a, _ in marks), sides=tuple(side for _, side in marks))

    labels = _grouped(points, lambda point: _words(point.label, say))
    firsts = [own[0] for own in labels.values()]
    scale, reference = _scale(points[0].figure), points[0].reference
    bands = [p.band and (scale * p.band[0], scale * p.band[1]) for p in firsts]
    return Panel(
        title=title,
        unit=say(points[0].unit or plot.unit),
        labels=tuple(labels),
        series=tuple(starmap(series, _grouped(points, lambda p: _words(p.series, say)).items())),
        reference=None if reference is None else scale * reference,
        bands=tuple(bands if plot.kind == "rows" else bands[:1]),
        positions=tuple(p.position for p in firsts if p.position is not None),
        is_goal=plot.band is not None,
    )


def _mark(point: Point | None, *, is_spread: bool) -> tuple[Amount, int]:
    """Give a point's amount and its side. All the lines of one chart mean the same."""
    if point is None:
        return level(None), 0
    row, amount, scale = point.figure, amount_of(point.figure), _scale(point.figure)
    if is_spread:
        low, high = (isinstance(row, Row) and row.usual_range) or (math.nan, math.nan)
        amount = replace(amount, low=scale * low, high=scale * high)
    if not isinstance(row, Row) or row.baseline or row.metric.family not in _WINS:
        return amount, 0
    if point.reference is None or row.acceptable is None:
        return amount, 0
    is_far = not row.acceptable[0] <= row.value <= row.acceptable[1]
    is_unfair = is_far and (is_spread or row.status is Status.MISSED)
    fair = scale * point.reference
    return amount, is_unfair * (int(amount.low > fair) - int(amount.high < fair))


def _scale(figure: Row | Quantity) -> int:
    return 100 if amount_of(figure).unit else 1


def _tiled(grid: Grid, say: Sentences) -> Chart:
    def row(name: str, squares: Sequence[Square]) -> Series:
        tiles = (Tile("\n".join(map(say.phrase, s.lines)), s.status, s.effect) for s in squares)
        return Series(name, (Amount(0),) * len(squares), tuple(tiles))

    def panel(title: str, squares: Sequence[Square]) -> Panel:
        columns = _grouped(squares, lambda square: _words(square.column, say))
        rows = _grouped(squares, lambda square: _words(square.row, say))
        return Panel(title, "", tuple(columns), tuple(starmap(row, rows.items())))

    panels = starmap(panel, _grouped(grid.squares, lambda each: _words(each.panel, say)).items())
    return Chart(grid.slug, "tiles", say(grid.title), say(grid.caption), tuple(panels))


def _words(fact: object, say: Sentences) -> str:
    """A user's own text is left as it is."""
    if fact is None or isinstance(fact, str):
        return fact or ""
    return capital(say.format_field(fact, ""))


class _Views:
    """Lays a view's rows out along its axes."""

    def __init__(self, names: Names, context: Context) -> None:
        self._names, self._context, self._say = names, context, Sentences(names)
        scenarios = context.manifest.scenarios
        self._design = Design({name: scenarios[name] for name in context.question.scenario_names})

    def chart(self, view: View) -> Chart:
        """Lower a view to a plot, and add what only a view can have."""
        panels = list(_grouped(view.rows, self._labeller(view.panels)).items())
        factor = next((key for key in self._design.factors if key == view.along), "")
        places = self._design.factors[factor] if factor and view.kind == "curve" else {}
        along = self._labeller(view.along, is_bare=True)
        series = self._labeller(view.series, is_bare=view.kind == "heat")
        is_split = all(row.metric.family and not row.baseline for row in view.rows)
        scenarios = self._context.manifest.scenarios
        points = [
            Point(
                along(row),
                row,
                title,
                series(row),
                position=places.get(row.scenario),
                reference=1 / scenarios[row.scenario].players if is_split else None,
                band=None if view.along == METRIC else row.acceptable,
                unit=unit_of(row),
            )
            for title, rows in panels[:MOST_PANELS]
            for row in sorted(rows, key=lambda row: places.get(row.scenario, 0))
        ]
        cut = Statement("views.first", shown=MOST_PANELS, cases=len(panels))
        plot = Plot(
            view.slug,
            "dots" if view.kind == "heat" or view.kind == "table" else view.kind,
            view.title,
            unit_of(view.rows[0]),
            points,
            across=Statement("views.setting", name=axis_of(factor)) if factor else None,
            reference=Statement("views.fair") if is_split else None,
            band=_band_name(view) if any(point.band for point in points) else None,
            note=cut if panels[MOST_PANELS:] else view.note,
            from_zero=view.kind == "rows" and view.along == METRIC,
            leads=view.leads,
        )
        chart = _plotted(plot, self._say, self._context)
        if view.kind == "heat":
            return replace(chart, kind="heat", down=capital(axis_of(view.series)))
        baseline = next(iter(places.values()), None)
        own = (replace(each, baseline=baseline) for each in chart.panels)
        return replace(chart, panels=tuple(own))

    def table(self, view: View) -> DataTable:
        heading = self._labeller(view.panels or METRIC)
        columns = _grouped(view.rows, heading)
        lines = _grouped(view.rows, self._labeller(view.along))
        cells = {label: _grouped(own, heading) for label, own in lines.items()}
        rows: tuple[tuple[Datum, ...], ...] = tuple(
            (label, *(_amount(own.get(column, ())) for column in columns))
            for label, own in cells.items()
        )
        first = "Playing with" if view.along == CASE else str(view.along).capitalize()
        return DataTable(
            view.slug, self._say(view.title), (first, *columns), rows, leads=view.leads
        )

    def _labeller(
        self, axis: str | Mapping[str, Statement], *, is_bare: bool = False
    ) -> Callable[[Row], str]:
        """A setting's value `is_bare` on an axis that names the setting itself."""
        if isinstance(axis, Mapping):
            return lambda row: self._say(axis[row.scenario])
        if axis in self._design.factors:
            values = list(map(show_value, self._design.values(axis)))
            short = dict(zip(values, rounded(values), strict=True))
            words = {
                name: short[show_value(v)]
                if is_bare
                else capital(phrase_of(axis, short[show_value(v)]))
                for name, v in self._design.factors[axis].items()
            }
            return lambda row: words[row.scenario]
        return {
            CASE: lambda row: capital(self._names.label(row.scenario)),
            GROUP: lambda row: capital(self._names(Within(row.scenario))),
            METRIC: lambda row: row.metric.label,
            SEAT: lambda row: self._say(Statement("views.seat", number=row.metric.number)),
            PLAYER: lambda row: capital(self._names.player(row.scenario, row.metric.number)),
            "": lambda row: "",
        }[axis]


def _grouped(rows: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def _amount(rows: Sequence[Row | Quantity]) -> Amount:
    return amount_of(rows[0]) if rows else level(None)


def _band_name(view: View) -> Statement | None:
    """A note says what any band means but that of a fair share."""
    if all((row.metric.family or row.metric.key == GAP) and not row.baseline for row in view.rows):
        return Statement("views.band.fair")
    name = "change" if any(row.baseline for row in view.rows) else "level"
    return None if view.note else Statement(f"views.band.{name}")
