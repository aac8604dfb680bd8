"""From the views that a finding declares to the charts and tables that are drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import starmap
from typing import TypeVar

from paletti_sim.design.factors import Design
from paletti_sim.estimate.metrics import GAP, Denominator
from paletti_sim.judge.estimates import Row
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
)
from paletti_sim.report.chart import Band, Chart, Panel, Series, Tile
from paletti_sim.report.content import Context, DataTable, Datum
from paletti_sim.report.naming import Names
from paletti_sim.report.numbers import Amount, amount_of, level
from paletti_sim.report.plain_words import axis_of, phrase_of, rounded
from paletti_sim.report.templating import Sentences
from paletti_sim.report.wording import FAIR_SHARE, INTERVALS, capital
from paletti_sim.scenario.text import show_value

Item = TypeVar("Item")
Key = TypeVar("Key")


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
    def panel(title: str, points: Sequence[Point]) -> Panel:
        labels = _grouped(points, lambda point: _words(point.label, say))
        firsts = [own[0] for own in labels.values()]
        series = (
            Series(
                name,
                tuple(
                    _amount([p.figure for p in at if any(p is o for o in own)])
                    for at in labels.values()
                ),
            )
            for name, own in _grouped(points, lambda point: _words(point.series, say)).items()
        )
        scale, reference = 100 if amount_of(points[0].figure).unit else 1, points[0].reference
        bands = [p.band and (scale * p.band[0], scale * p.band[1]) for p in firsts]
        return Panel(
            title=title,
            unit=say(points[0].unit or plot.unit),
            labels=tuple(labels),
            series=tuple(series),
            reference=None if reference is None else scale * reference,
            bands=tuple(bands if plot.kind == "rows" else bands[:1]),
            positions=tuple(p.position for p in firsts if p.position is not None),
        )

    notes = [say(plot.note)] if plot.note else []
    panels = _grouped(plot.points, lambda point: _words(point.panel, say))
    return Chart(
        slug=plot.slug,
        kind=plot.kind,
        title=say(plot.title),
        caption=_words(plot.caption, say) or context.caption(*notes, INTERVALS),
        panels=tuple(starmap(panel, panels.items())),
        across=_words(plot.across, say),
        reference_name=_words(plot.reference, say),
        band_name=_words(plot.band, say),
        from_zero=plot.from_zero or plot.kind == "bars",
        leads=plot.leads,
    )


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
        is_split = all(row.metric.family for row in view.rows)
        notes = [self._say(view.note)] if view.note else []
        factor = self._factor_along(view)
        panels = list(_grouped(view.rows, self._labeller(view.panels)).items())
        if len(panels) > MOST_PANELS:
            notes.append(self._say(Statement("views.first", shown=MOST_PANELS, cases=len(panels))))
        return Chart(
            slug=view.slug,
            kind="bars" if view.kind == "table" else view.kind,
            title=self._say(view.title),
            caption=self._context.caption(*notes, *[INTERVALS] * (view.kind != "heat")),
            panels=tuple(
                self._panel(view, title, rows, is_split=is_split)
                for title, rows in panels[:MOST_PANELS]
            ),
            across=capital(axis_of(factor)) if factor else "Seat" * (view.along == SEAT),
            down=capital(axis_of(view.series)) if view.kind == "heat" else "",
            reference_name=FAIR_SHARE if is_split else "",
            from_zero=view.kind == "bars" or (view.kind == "rows" and view.along == METRIC),
            leads=view.leads,
        )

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

    def _panel(self, view: View, title: str, rows: Sequence[Row], *, is_split: bool) -> Panel:
        places = self._design.factors.get(self._factor_along(view), {})
        is_numeric = bool(places) and view.kind == "curve"
        rows = sorted(rows, key=lambda row: places[row.scenario]) if is_numeric else rows
        along = self._labeller(view.along, is_bare=True)
        labels = _grouped(rows, along)
        lines = _grouped(rows, self._labeller(view.series, is_bare=view.kind == "heat"))
        series = (
            Series(name, tuple(_amount([r for r in own if along(r) == label]) for label in labels))
            for name, own in lines.items()
        )
        bands = [_band(own[0]) for own in labels.values()] if view.along != METRIC else []
        seats = self._context.manifest.scenarios[rows[0].scenario].players
        return Panel(
            title=title,
            unit=_unit(rows[0]),
            labels=tuple(labels),
            series=tuple(series),
            reference=100 / seats if is_split else None,
            bands=tuple(bands if view.kind == "rows" else bands[:1]),
            positions=tuple(places[own[0].scenario] for own in labels.values())
            if is_numeric
            else (),
            baseline=next(iter(places.values())) if is_numeric else None,
        )

    def _factor_along(self, view: View) -> str:
        return next((key for key in self._design.factors if key == view.along), "")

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
            SEAT: lambda row: "Seat " * (not is_bare) + str(row.metric.number),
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


def _band(row: Row) -> Band | None:
    scale = 100 if row.metric.is_share else 1
    return row.acceptable and (scale * row.acceptable[0], scale * row.acceptable[1])


def _unit(row: Row) -> str:
    metric = row.metric
    if metric.key == GAP:
        return "Percentage points"
    if metric.denominator is Denominator.DECIDED:
        return "Share of the wins"
    return f"Share of {metric.denominator}" if metric.is_share else "Average for a game"
