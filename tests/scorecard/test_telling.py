"""What is said and drawn of a scorecard follows from its figures, whichever way they point."""

from dataclasses import replace

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from paletti_sim.judge.goals import PlayerGroup
from paletti_sim.report.advice import Advice, Trust
from paletti_sim.report.charting import _tiled
from paletti_sim.report.content import Answer, Report
from paletti_sim.report.figures import FRONT_INCHES, NARROW_INCHES, WIDE_INCHES, Sheet, house_style
from paletti_sim.report.summary_page import A4_INCHES, summary_sheet
from paletti_sim.report.templating import say
from paletti_sim.report.tiles import PRINT_INCHES
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.scorecard.cell_statements import entry_of, fault_of, tile_of, told
from paletti_sim.scorecard.cells import Effect
from paletti_sim.scorecard.statements import further_facts, highlights_of, scope_of
from paletti_sim.scorecard.views import picture_of
from tests.scorecard.test_advice import card, split

FAULTS = {"no_winner": 0.3, "player_1_wins": 0.1, "seat_1_wins": 0.9}


def cell_of(found, goal):
    return found.about(goal).cells[0]


def printed(figures):
    found = card(figures, figures)
    cells = [replace(cell, printed=None, effect=None, shift=None) for cell in found.cells]
    return replace(found, sides=found.sides[:1], cells=cells)


def templates(statements):
    return [each.template for each in statements]


@pytest.mark.parametrize(
    ("old", "new", "entry", "way"),
    [
        (0.3, 0.5, "mends.met", "up"),
        (0.1, 0.3, "mends.missed", "up"),
        (0.3, 0.1, "harms.missed", "down"),
        (0.5, 0.9, "harms.missed", "up"),
        (0.9, 0.5, "mends.met", "down"),
    ],
)
def test_a_tile_says_which_way_its_figure_went_and_whether_that_is_good(old, new, entry, way):
    cell = cell_of(card({"player_1_wins": old}, {"player_1_wins": new}), "players")
    (figure, before), (sentence,) = tile_of(cell), told(cell)
    assert (entry_of(cell).template, before.template) == (f"cell.{entry}", f"cell.tile.{way}")
    assert (sentence.facts["before"], sentence.facts["level"]) == (f"{old:.0%}", f"{new:.0%}")
    is_called_too_few = getattr(figure.facts["level"], "template", "") == "cell.tile.only"
    assert is_called_too_few == (new < old < 0.5)


def test_a_harm_that_the_average_hides_is_shown_as_a_range():
    cell = cell_of(card({}, {"seat_1_wins": split(32, 0.2, 0.8)}), "seats")
    assert entry_of(cell).template == "cell.harms.at_times"
    assert tile_of(cell)[0].facts["level"].facts.items() >= {"low": "20", "high": "80"}.items()


def test_a_fault_that_was_there_before_is_not_blamed_on_the_change():
    child = {"player_1_wins": 0.1}
    old, new = card(child | {"no_winner": 0.3}, child), card({"no_winner": 0.3}, child)
    assert entry_of(cell_of(old, "players")).template == "cell.answer.still_missed"
    (said,) = further_facts(old)
    assert templates(said.facts["what"]) == [fault_of(cell_of(old, "players")).template]
    assert said.template == "check.old_fault"
    assert said.template not in templates(further_facts(new))


@pytest.mark.parametrize(
    ("figures", "faults"),
    [
        (FAULTS, ["no_winner", "child"]),
        (FAULTS | {"no_winner": 0.12}, ["child", "no_winner"]),
        ({"player_1_wins": 0.9}, ["child_ahead"]),
        ({"seat_1_wins": 0.9}, []),
    ],
)
def test_highlights_are_the_worst_faults_but_for_the_seats(figures, faults):
    said = highlights_of(printed(figures))
    assert templates(each.facts["fault"] for each in said) == [f"cell.fault.{f}" for f in faults]
    assert all("%" in say(each).partition(".")[0] for each in said)


def test_only_advice_that_depends_says_where_it_fails():
    firm, unsure = (card({"no_winner": split(n, 0.2, 0.05)}, {}) for n in (64, 45))
    assert templates(further_facts(firm)) == []
    assert templates(further_facts(unsure)) == ["check.wrong_at_times"]


def test_the_counts_that_were_not_tried_are_named():
    assert scope_of(card({}, {}))[0].facts == {"players": [2], "others": [3, 4]}


@pytest.mark.parametrize(("fault", "goal"), [("no_winner", "winner"), ("player_1_wins", "players")])
def test_a_picture_shows_what_is_missed_and_folds_what_is_met(fault, goal):
    found = printed({fault: FAULTS[fault]})
    *tiles, notes = picture_of(found)[0].squares
    assert [tile.status for tile in tiles] == ["missed"]
    folded = templates(notes.panel.facts["said"][-1].facts["what"])
    assert folded == [f"cell.fine.{c.goal.name}" for c in found.cells if c.goal.name != goal]


def picture():
    found = card(FAULTS, {"no_winner": 0.2, "minutes": 45, "seat_1_wins": split(32, 0.01, 0.99)})
    tables = (found.cells[0].table.model_copy(update={"players": n}) for n in (2, 3, 4))
    cells = [replace(cell, table=table) for table in tables for cell in found.cells]
    return _tiled(picture_of(replace(found, cells=cells))[0], say)


def boxes(figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    return [text.get_window_extent(renderer) for text in figure.texts]


@pytest.mark.parametrize("width", [NARROW_INCHES, WIDE_INCHES, FRONT_INCHES])
def test_a_picture_can_be_read_in_print_and_nothing_overflows(width):
    with house_style():
        figure = Sheet(picture(), width).figure
        figure.set_dpi(600)  # Coarser letters are rounded to whole pixels.
        texts, tiles = boxes(figure), [tile.get_window_extent() for tile in figure.artists]
    shrinkage = min(1, PRINT_INCHES / width)
    assert min(text.get_fontsize() for text in figure.texts) * shrinkage >= 8 - 1e-9
    assert len(tiles) == 12
    for box in texts:
        assert all(figure.bbox.padded(3).contains(*corner) for corner in box.corners())
        assert box.count_overlaps(texts) == 1
        assert all(tile.x0 < box.x0 and box.x1 < tile.x1 for tile in tiles if tile.overlaps(box))


@pytest.mark.parametrize(("rules", "has_chart"), [(1, True), (30, False), (200, False)])
def test_a_summary_is_one_sheet_with_the_rules_and_no_command(rules, has_chart):
    trust = Trust(Confidence.OPEN, "Untried. Run it with --games 9.")
    advice = Advice("Do.", trust, tuple(f"Rule{n}." for n in range(rules)), "Why.")
    answer = Answer("", "", advice, charts=(picture(),), question="Which?")
    with house_style():
        sheet, page = summary_sheet(Report("Title", "", "Notice.", "", (answer,), None, None))
        texts = boxes(sheet.figure)
    written = " ".join(text.get_text() for text in sheet.figure.texts)
    assert tuple(page.size) == pytest.approx(A4_INCHES)
    paper = page.transformed(sheet.figure.dpi_scale_trans)
    assert all(paper.contains(*corner) for box in texts for corner in box.corners())
    assert min(text.get_fontsize() for text in sheet.figure.texts) >= 8
    assert all(f"Rule{n}." in written for n in range(min(rules, 30)))
    assert ("Untried." in written) == (rules <= 30)
    assert "--" not in written
    assert (bool(sheet.figure.artists), "report.html" in written) == (has_chart, not has_chart)


def test_a_tile_that_is_still_a_fault_shows_the_share_that_is_still_unfair():
    cell = cell_of(card({"seat_1_wins": 0.9}, {"seat_1_wins": 0.3}), "seats")
    was_ahead = next(p for p in cell.parts if p.metric.number == 1 and p.scale > 0)
    (figure,) = tile_of(replace(cell, effect=Effect.MENDS, lead=was_ahead))
    assert (figure.facts["metric"].number, figure.facts["level"]) == (2, "70%")


@pytest.mark.parametrize(
    ("level", "words"),
    [
        (0.8, "20% of winners took the marker first, down from"),
        (0.1, "90% of winners took the marker first, up from"),
    ],
)
def test_comebacks_are_told_as_the_wins_left_to_the_first_holder(level, words):
    moved = cell_of(card({"comebacks": 0.5}, {"comebacks": level}, PlayerGroup.ADULTS), "same_game")
    assert f"{words} 50%" in say(entry_of(moved))
