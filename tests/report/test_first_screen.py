"""The built-in study's page in real browsers: on a desk, on a phone, in the dark and in print."""

import re

import pytest

from paletti_sim.report.replay.example import LeftOut, screening
from paletti_sim.report.write import write_report
from tests.browsers import in_firefox
from tests.experiments.folders import comparison, find, stored
from tests.replays.games import played, story_of

OPEN_FOLDS = "document.querySelectorAll('details').forEach(fold => fold.open = true)"


@pytest.fixture(scope="module")
def report(study, findings, shared_drawings):
    with shared_drawings():
        return write_report(study, findings, screening(story_of(next(iter(played(1))))))


def test_the_seats_the_highlights_and_three_cards_fit_one_screen(visit, report, findings):
    page = visit(report)
    assert findings.front.slug == "5-seats"
    assert page.locator("#verdicts img").get_attribute("alt") == findings.front.title
    assert page.locator(".highlights li").all_inner_texts() == findings.highlights
    assert 1 <= len(findings.highlights) <= 3
    assert page.locator(".cards li").count() == 3
    screen = page.locator("#verdicts").bounding_box()
    assert screen["y"] + screen["height"] <= 800


def test_the_contents_lead_to_every_section(visit, report):
    page = visit(report)
    links = page.locator("nav a").evaluate_all("all => all.map(a => [a.hash, a.innerText])")
    sections = page.locator("main > section").evaluate_all(
        "all => all.map(each => ['#' + each.id, each.querySelector('h2').innerText])"
    )
    assert links == sections


def test_each_question_shows_one_chart_and_no_table(visit, report, findings):
    sections = visit(report).locator("[id^=question]").all()
    shown = [each.locator("img:visible").count() for each in sections]
    # The last has a chart only if some guess could overturn a finding.
    assert shown == [1] * 8 + [len(findings.answers[8].charts[:1])]
    assert not any(each.locator("table").count() for each in sections)


def test_it_is_short_even_with_every_fold_open(visit, report):
    page = visit(report)
    assert len(page.inner_text("body").split()) <= 1_500
    page.evaluate(OPEN_FOLDS)
    assert len(page.inner_text("body").split()) <= 5_000


def test_nothing_is_wider_than_a_phone(visit, report):
    page = visit(report, width=390)
    page.evaluate(OPEN_FOLDS)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_row_keeps_its_name_in_view_on_a_phone(visit, tmp_path):
    results = stored(tmp_path, comparison(upper_supports=[3, 2]))
    page = visit(write_report(results, find(results), LeftOut("Made up.")), width=390)
    page.evaluate(OPEN_FOLDS)
    table = page.locator("#verdicts").get_by_role("region").first
    assert table.evaluate("box => box.scrollLeft = box.scrollWidth") > 390
    name, last = (table.locator("td").first, table.locator("td").last)
    assert 0 <= name.bounding_box()["x"] < last.bounding_box()["x"] < 390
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
    outermost = page.locator("summary:not(details details summary)").all()
    assert outermost
    assert all(summary.is_visible() for summary in outermost)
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
