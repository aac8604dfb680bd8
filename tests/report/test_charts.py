from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family, share_of
from paletti_sim.judge.estimates import Row
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import Finding, FloorsOnPillars, Plot, Point, Statement
from paletti_sim.report.canvas import TYPE_POINTS
from paletti_sim.report.chart import Chart, Panel, Series
from paletti_sim.report.charting import exhibits
from paletti_sim.report.figures import FRONT_INCHES, NARROW_INCHES, WIDE_INCHES, Sheet, house_style
from paletti_sim.report.numbers import Amount
from paletti_sim.report.templating import say
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, find, stored
from tests.made_up import table

WORDS = Statement("views.fair")
WIDTHS = (NARROW_INCHES, WIDE_INCHES, FRONT_INCHES)


def chart_of(view):
    context = SimpleNamespace(
        games="Some games.",
        manifest=SimpleNamespace(scenarios={"a": table()}),
        question=SimpleNamespace(scenario_names=["a"]),
    )
    return exhibits(Finding("", [], WORDS, views=[view]), say, None, context)[0][0]


def share(value, spread=None):
    """A seat of four, whose worlds lie evenly within `spread` of their average."""
    draws = None if spread is None else value + spread * np.linspace(-1, 1, 11)[None]
    estimate = Estimate(value, value - 0.001, value + 0.001)
    status = Status.MET if abs(value - 0.25) < 0.025 else Status.MISSED
    return Row(
        "a", share_of(Family.SEAT_WINS, 1, 0.025), estimate, "", status, (0.225, 0.275), draws
    )


def bars_of(*rows):
    points = [Point(str(n), row, reference=0.25) for n, row in enumerate(rows)]
    return chart_of(Plot("a", "bars", WORDS, WORDS, points))


def seats(kind="bars", names=("",)):
    def panel(values):
        amounts = tuple(Amount(each, each - 3, each + 3, "%") for each in values)
        fair = 100 / len(values)
        sides = tuple(int(each > fair + 3) - int(each < fair - 3) for each in values)
        series = tuple(Series(name, amounts, sides=sides) for name in names)
        labels = tuple(f"Seat {n + 1}" for n in range(len(values)))
        bands = ((0.9 * fair, 1.1 * fair),)
        return Panel(f"{len(values)} players", "Share of the wins", labels, series, fair, bands)

    panels = tuple(map(panel, ((57, 43), (30, 39, 31), (20, 21, 32, 27))))
    named = {"reference_name": "Fair share", "band_name": "Counts as fair", "line_name": "Range"}
    return Chart("a", kind, "Title", "Caption", panels, from_zero=kind == "bars", **named)


def assert_legible(chart, width):
    with house_style():
        figure = Sheet(chart, width).figure
        renderer, drawn = FigureCanvasAgg(figure).get_renderer(), []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Text, "draw", lambda text, _renderer: drawn.append(text))
            figure.draw(renderer)
        texts = [each for each in drawn if each.get_visible() and each.get_text()]
        boxes = [(each.get_text(), each.get_window_extent(renderer).padded(-1)) for each in texts]
    assert min(each.get_fontsize() for each in texts) >= TYPE_POINTS
    page = figure.bbox
    assert not [t for t, b in boxes if not (page.contains(*b.min) and page.contains(*b.max))]
    assert not [(a, b) for (a, one), (b, two) in combinations(boxes, 2) if one.overlaps(two)]


def test_a_line_covers_eight_worlds_of_ten_or_else_the_interval():
    across, alone = bars_of(share(0.3, 0.1)), bars_of(share(0.3))
    (wide,), (narrow,) = (each.panels[0].series[0].amounts for each in (across, alone))
    assert (wide.low, wide.high) == pytest.approx((22, 38))
    assert (narrow.low, narrow.high) == pytest.approx((29.9, 30.1))
    assert "" != across.line_name != alone.line_name != ""


def test_the_lines_of_one_chart_all_mean_the_same():
    amounts = bars_of(share(0.3, 0.1), share(0.2)).panels[0].series[0].amounts
    assert [each.bounded for each in amounts] == [True, False]


@pytest.mark.parametrize(
    ("value", "spread", "side"),
    [(0.32, 0.02, 1), (0.18, 0.02, -1), (0.32, 0.2, 0), (0.26, 0.001, 0), (0.32, None, 1)],
)
def test_a_seat_is_set_apart_only_if_it_is_clearly_beyond_a_fair_share(value, spread, side):
    assert bars_of(share(value, spread)).panels[0].series[0].sides == (side,)


def test_the_chart_of_seats_leaves_room_on_the_first_screen():
    with house_style():
        assert Sheet(seats(), FRONT_INCHES).height <= 2.6


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(
    "chart",
    [
        seats(),
        seats("bars", ("Before", "After")),
        seats("dots", ("Before", "After")),
        seats("curve", ("Before", "After")),
        seats("rows", ("Before", "After")),
        seats("rows", ("Before", "During", "After")),
        chart_of(FloorsOnPillars("a", WORDS, WORDS)),
    ],
    ids=lambda chart: chart.kind,
)
def test_no_words_collide_or_leave_the_figure(chart, width):
    assert_legible(chart, width)


@pytest.mark.parametrize(
    "plan",
    [lambda: plan_run(table(), "a"), lambda: comparison(friction=[0.2, 0.3, 0.4], think_s=[5, 9])],
    ids=["run", "grid"],
)
def test_the_charts_of_a_report_are_legible(tmp_path, plan):
    for chart in (c for answer in find(stored(tmp_path, plan())).answers for c in answer.charts):
        for width in (NARROW_INCHES, WIDE_INCHES):
            assert_legible(chart, width)


@pytest.mark.parametrize(("name", "is_goal"), [(WORDS, True), (None, False)])
def test_only_a_band_that_the_key_names_has_the_colour_of_a_goal(name, is_goal):
    plot = Plot("a", "rows", WORDS, WORDS, [Point("a", share(0.25), band=(0.2, 0.3))], band=name)
    assert [panel.is_goal for panel in chart_of(plot).panels] == [is_goal]
