"""The built-in study's page in real browsers: on a desk, on a phone, in the dark and in print."""

import re

import pytest

from paletti_sim.report.replay.example import screening
from paletti_sim.report.write import write_report
from tests.browsers import in_firefox
from tests.replays.games import played, story_of


@pytest.fixture(scope="module")
def report(study, findings, shared_drawings):
    with shared_drawings():
        return write_report(study, findings, screening(story_of(next(iter(played(1))))))


def test_the_chart_and_every_card_fit_one_screen_and_the_rest_is_short(visit, report, findings):
    page = visit(report)
    assert page.locator("#verdicts img").count() == 1
    assert page.locator("#verdicts li").count() == 3
    assert page.locator("[id^=question]").count() == len(findings.answers)
    last = page.locator("#verdicts li").last.bounding_box()
    assert last["y"] + last["height"] <= 800
    assert len(page.inner_text("#verdicts").split()) <= 170
    assert len(page.inner_text("body").split()) < 2_500
    assert page.locator("[id^=question] table:visible").count() == 0


def test_a_row_keeps_its_name_in_view_on_a_phone(visit, report):
    page = visit(report, width=390)
    page.locator("#question-2 summary").click()
    table = page.get_by_role("region", name="How each variant plays").first
    assert table.evaluate("box => box.scrollLeft = box.scrollWidth") > 390
    name, verdict = (table.locator("td").first, table.locator("td").last)
    assert 0 <= name.bounding_box()["x"] < verdict.bounding_box()["x"] < 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_it_follows_a_dark_preference_but_prints_light(visit, report):
    def is_dark(name):
        colour = page.evaluate(f"getComputedStyle(document.documentElement).{name}")
        return max(map(int, re.findall(r"\d+", colour))) < 80

    page = visit(report)
    page.emulate_media(color_scheme="dark")
    assert (is_dark("backgroundColor"), is_dark("color")) == (True, False)
    page.emulate_media(media="print")
    assert (is_dark("backgroundColor"), is_dark("color")) == (False, True)


def test_in_print_folds_keep_their_headings_and_the_game_shows_its_end(visit, report):
    page = visit(report)
    count = "ends = player.querySelectorAll('.events .ending').length"
    page.evaluate(f"addEventListener('beforeprint', () => {{ {count} }})")
    page.emulate_media(media="print")
    assert page.locator("summary:visible").count() == page.locator("summary").count()
    page.pdf()
    assert page.evaluate("ends") == 1
    assert page.locator("input").input_value() == "0"


@pytest.mark.parametrize("width", [1280, 390])
def test_firefox_lays_it_out_and_plays_the_game(report, tmp_path, width):
    probe = """() => {
      document.querySelector('[data-go=next]').click();
      return [
        document.documentElement.scrollWidth <= innerWidth,
        document.querySelector('#verdicts img').naturalWidth > 0,
        document.querySelector('.cards').getBoundingClientRect().bottom <= 800 || innerWidth < 800,
        document.querySelector('output').value.startsWith('Turn 1 '),
        document.querySelectorAll('.elevation .piece').length > 20,
      ];
    }"""
    assert in_firefox(report, tmp_path, width, probe) == [True] * 5
