"""The committed reports, and the pages that quote them."""

import csv
import re
import runpy
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.report.rulebook import rulebook_sentences
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.layers import read_layers

ROOT = Path(__file__).parents[2]
REPORTS = ROOT / "reports"
FINDINGS = runpy.run_path(str(ROOT / "analysis/findings.py"))
# A share, or a count of the worlds.
FIGURE = re.compile(r"(?<![\d.])\d+%|\d+(?= of the 64 worlds)")
SUMMARIES = [ROOT / "README.md", REPORTS / "README.md"]


def read(path):
    return path.read_text(encoding="utf-8")


def test_every_study_is_published_from_todays_model_and_nothing_else_is():
    pages = {path.parent.name: read(path) for path in REPORTS.glob("*/report.md")}
    assert pages.keys() == FINDINGS["STUDIES"].keys()
    assert [name for name in pages if f"Model version: {MODEL_VERSION}\n" not in pages[name]] == []


def test_the_reports_are_small_and_hold_no_games():
    files = [path for path in REPORTS.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".md", ".svg", ".csv", ".toml"}
    assert sum(path.stat().st_size for path in files) < 5_000_000


@pytest.mark.parametrize("page", SUMMARIES, ids=["project", "reports"])
def test_a_summary_quotes_only_estimates_that_a_report_gives(page):
    sources = [*REPORTS.glob("*/report.md"), *REPORTS.glob("*/tables/*-cells.csv")]
    published = {figure for path in sources for figure in FIGURE.findall(read(path))}
    quoted = set(FIGURE.findall(" ".join(read(page).split())))
    assert quoted
    assert quoted - published == set()


def test_the_edition_has_three_sentences_for_everybody_and_the_summary_quotes_them():
    layers, said = read_layers(REPORTS / "rulebooks/edition.toml"), set()
    for players in (2, 3, 4):
        edition = build_scenario(*layers, {"players": players})
        printed = build_scenario({"players": players})
        said.add(rulebook_sentences((printed, printed.model_copy(update={"rules": edition.rules}))))
        assert (edition.pieces, edition.custom_rules) == (printed.pieces, {})
    (rules,) = said
    assert " ".join(rules).count(".") == 3
    page = " ".join(read(REPORTS / "README.md").replace("> ", "").split())
    assert [rule for rule in rules if rule not in page] == []


def test_the_editions_help_is_the_step_to_start_with_and_each_step_adds_to_the_last():
    steps = tomllib.loads(read(REPORTS / "rulebooks/steps.toml"))
    (start,) = re.findall(r"Start at step (\d)", read(REPORTS / "README.md"))
    edition = tomllib.loads(read(REPORTS / "rulebooks/edition.toml"))
    assert steps[f"Step {start}"] == edition["handicaps"]
    helps = [{(who, *each) for who in s for each in s[who].items()} for s in steps.values()]
    assert all(one < other for one, other in pairwise(helps))
    drawn = csv.DictReader(read(REPORTS / "steps/steps.csv").splitlines())
    assert {row["step"] for row in drawn} == steps.keys()


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *REPORTS.rglob("*.md"), *ROOT.glob("docs/*.md")]
    links = [(page, to) for page in pages for to in re.findall(r"\]\(([^)#:]+)[)#]", read(page))]
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_publishing_replaces_a_report_and_leaves_the_games_behind(tmp_path):
    results, report = tmp_path / "results", tmp_path / "report"
    names = ("figures/new.svg", "figures/unlinked.svg", "tables/t.csv", "games/a.parquet")
    for path in (*(results / name for name in names), report / "figures/old.svg"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    table = "### Shares\n\n| 1 |\n| 2 |\n\nA note. [CSV](tables/t.csv)\n"
    game = "## What does a game look like?\nA\n"
    (results / "report.md").write_text(f"![A](figures/new.svg)\n{table}{game}## B")
    FINDINGS["publish"](results, report)
    assert read(report / "report.md") == "![A](figures/new.svg)\n[Shares (CSV)](tables/t.csv)\n## B"
    found = {path.relative_to(report).as_posix() for path in report.rglob("*.*")}
    assert found == {"report.md", "figures/new.svg", "tables/t.csv"}
