import csv
import json
import re
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from paletti_sim.report.chart import Chart, Panel, Series
from paletti_sim.report.figures import draw
from paletti_sim.report.numbers import Amount
from paletti_sim.report.panels import span_of
from paletti_sim.report.replay.example import LeftOut
from paletti_sim.report.text import markdown_text, spreadsheet_text
from paletti_sim.report.write import report_files, write_report
from paletti_sim.scenario.building import build_scenario
from paletti_sim.studies.command_plans import plan_run
from tests.experiments.folders import comparison, find, prose, stored
from tests.made_up import table
from tests.studying import load_study

NO_GAME = LeftOut("These games are made up.")
ODD_NAMES = ["<b>bold</b>", "=1+1", "../up", r"$\frac$ a|b", "[a](b) *c* {{ 7 }}", "積み木"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.addresses += [value for name, value in attrs if name in ("src", "srcset", "href")]

    def handle_data(self, data):
        self.text += data


def rendered(markdown):
    return Page(MarkdownIt().enable("table").render(markdown))


def svg_text(svg):
    return " ".join(" ".join(ElementTree.fromstring(svg).itertext()).split())


def read_csv(text):
    return list(csv.reader(text.splitlines()))


@pytest.fixture(scope="module")
def files(findings, shared_drawings):
    with shared_drawings():
        return report_files(findings, NO_GAME)


def test_the_page_needs_nothing_outside_itself(files):
    page = Page(files["report.html"])
    assert page.addresses
    outside = {address for address in page.addresses if not address.startswith(("data:", "#"))}
    assert outside == {name for name in files if name.endswith(".csv")}
    assert not re.search(r"url\(|@import|<script", files["report.html"])


def test_every_page_opens_with_the_highlights_and_the_cards(findings, files):
    html = files["report.html"].partition("<body>")[2].partition("<main>")[0]
    for page in (Page(html), rendered(files["report.md"].partition("\n## ")[0])):
        assert findings.notice in page.text
        assert all(sentence in page.text for sentence in findings.highlights)
        for _, answer in findings.cards:
            assert all(text in page.text for text in (answer.question, answer.lead, answer.figure))
    assert findings.highlights
    assert [number for number, _ in findings.cards] == [1, 2, 3]
    assert rendered(files["report.md"]).addresses[0] == "figures/5-seats.svg"
    assert files["summary.png"].startswith(b"\x89PNG")
    assert len(re.findall(rb"/Type /Page\b", files["summary.pdf"])) == 1


def test_no_raw_key_or_bare_points_stand_outside_the_settings(findings, files):
    figures = (svg_text(text) for name, text in files.items() if name.endswith(".svg"))
    tables = (str([t.columns, t.note, t.rows]) for each in findings.answers for t in each.tables)
    for text in (*prose(findings), *figures, *(re.sub(r"Amount\(.*?\)", "", t) for t in tables)):
        words = re.sub(r"paletti check( --set \S+)+", "", text)  # A command is as it must be typed.
        assert not re.search(r"\w=\w|[a-z]_[a-z]|(?<!ercentage )\b[Pp]oints\b", words), text


def test_both_pages_end_with_the_command_that_rebuilds_them(findings, files):
    for page in (Page(files["report.html"]), rendered(files["report.md"])):
        assert page.text.strip().endswith(findings.setup.command)


def test_markdown_links_to_every_figure_and_table(files):
    assert set(rendered(files["report.md"]).addresses) == {name for name in files if "/" in name}


def test_a_figure_stands_alone_with_its_finding_and_its_number_of_games(findings, files):
    for chart in (chart for answer in findings.answers for chart in answer.charts):
        text = svg_text(files[f"figures/{chart.slug}.svg"])
        assert chart.title in text
        if chart.slug == "1-floors":  # A drawing of the rule, which rests on no games.
            continue
        # Some tables are rotated, with up to 4 players, and a strong one has three trainings.
        usual = "600 to 1,200" if chart.slug.endswith("skill") else "300"
        games = "300 to [\\d,]+" if chart.kind == "tiles" else usual
        assert re.search(f"{games} simulated games", text)
    assert "Fair share" in svg_text(files["figures/5-seats.svg"])


def test_a_table_keeps_its_numbers_and_intervals_in_csv(findings, files):
    heading, first, *_ = read_csv(files["tables/5-seat-shares.csv"])
    table = next(each for each in findings.answers[4].tables if each.slug == "5-seat-shares")
    share, at = table.rows[0][1], heading.index(table.columns[1])
    numbers = [float(field) for field in first[at : at + 3]]
    assert numbers == pytest.approx([share.value, share.low, share.high], rel=1e-5)
    for name in (name for name in files if name.endswith(".csv")):
        assert len({len(row) for row in read_csv(files[name])}) == 1


def test_the_same_games_give_the_same_files_in_any_folder(tmp_path):
    results = stored(tmp_path / "games", plan_run(table(), "plain"))
    pages = [
        write_report(results, find(results), NO_GAME, to) for to in (None, tmp_path / "a" / "b")
    ]
    assert pages == [tmp_path / "games/report.html", tmp_path / "a/b/report.html"]
    copy = pages[1].parent
    for path in (path for path in copy.rglob("*") if path.is_file()):
        assert path.read_bytes() == (results.path / path.relative_to(copy)).read_bytes()


def test_a_new_report_removes_the_last_ones_files_and_leaves_the_users(tmp_path, files):
    results = stored(tmp_path / "games", plan_run(table(), "plain"))
    folder, own = tmp_path / "report", {"figures/1-mine.svg", "figures/a.svg", "tables/a.csv"}
    earlier = {name: text for name, text in files.items() if isinstance(text, str)} | dict.fromkeys(
        own, "mine"
    )
    earlier["report.md"] += "![Mine](figures/a.svg) [Mine](tables/a.csv)\n"
    earlier["report.md"] += markdown_text("![A name](figures/1-mine.svg) [CSV](tables/a.csv)")
    for name, text in earlier.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")

    write_report(results, find(results), NO_GAME, folder)
    linked = set(rendered((folder / "report.md").read_text(encoding="utf-8")).addresses)
    left = {path.relative_to(folder).as_posix() for path in folder.glob("*/*")}
    assert left == linked | own


@pytest.mark.parametrize(
    "plan",
    [
        lambda: comparison(friction=[0.2, 0.3, 0.4]),
        lambda: comparison(players=[3], neutral=["never", "each-turn"]),
        lambda: plan_run(
            build_scenario({"players": 2, "seats": "greedy,random", "rotate": True}), "a"
        ),
    ],
    ids=["sweep", "neutral", "rotated"],
)
def test_a_single_game_that_nobody_wins_still_reports(tmp_path, plan):
    files = report_files(find(stored(tmp_path, plan(), 1, no_winner=1)), NO_GAME)
    assert "figures/" in files["report.md"]
    assert not re.search(r"\bnan\b", files["report.md"], re.IGNORECASE)


def test_names_stay_text_everywhere_and_never_become_paths(tmp_path):
    variants = "".join(
        f"{json.dumps(name)} = {{ points = [{points}, 1, 1] }}\n"
        for points, name in enumerate(ODD_NAMES, 1)
    )
    path = tmp_path / "study.toml"
    path.write_text(
        "title = '<i>t</i>'\nseats = '<u>p'\n[policies.'<u>p']\nbased_on = 'greedy'\n"
        f"[[question]]\ntitle = '<i>q</i>'\nkind = 'compare'\n[question.variants]\n{variants}"
    )
    files = report_files(find(stored(tmp_path / "out", load_study(path, {}))), NO_GAME)

    assert all(re.fullmatch(r"(figures/|tables/)?[a-z0-9-]+\.[a-z]+", name) for name in files)
    html = Page(files["report.html"])
    for page in (html, rendered(files["report.md"])):
        assert not page.tags & {"b", "i", "u", "em"}
        assert all(name in page.text for name in ODD_NAMES)
    embedded = [b64decode(a.partition(",")[2]) for a in html.addresses if "svg" in a[:20]]
    for svg in (files["figures/1-changes.svg"], *embedded):
        assert all(name in svg_text(svg) for name in ODD_NAMES[1:])
    assert "'=1+1" in [row[0] for row in read_csv(files["tables/1-levels.csv"])]


@pytest.mark.parametrize(
    "name", ["# a", "- a", "1. a", "_a_ `b`", "a\\", "&amp;", "![a](b)", "<a@b.c>", "a_b"]
)
def test_markdown_shows_a_name_as_it_was_written(name):
    page = rendered(markdown_text(name))
    assert (page.text.strip(), page.tags) == (name, {"p"})


@pytest.mark.parametrize("name", ["=a", "+a", "-a", "@a", " =a", "\t=a"])
def test_a_spreadsheet_never_takes_a_name_for_a_formula(name):
    assert spreadsheet_text(name).startswith("'")


def test_panels_of_one_measure_share_a_scale_and_others_keep_their_own():
    def panel(unit, value):
        return Panel("", unit, ("a",), (Series("", (Amount(value),)),), 0)

    chart = Chart("a", "rows", "", "", (panel("Share", 1), panel("Share", 50), panel("Minutes", 2)))
    small, large, other = (span_of(each, chart) for each in chart.panels)
    assert small == large
    assert other[1] < 3


def test_a_page_shows_the_part_of_a_titled_figure_that_holds_the_chart():
    chart = Chart(
        "a", "rows", "Title", "Caption", (Panel("Panel", "", ("a",), (Series("", (Amount(1),)),)),)
    )
    wide = ElementTree.fromstring(draw(chart).wide)
    _, top, width, height = map(float, wide.get("viewBox").split())
    places = {each.text: float(each.get("y")) for each in wide.findall(".//{*}text")}
    assert places["Title"] < top < places["Panel"] < top + height < places["Caption"]
    assert (wide.get("width"), wide.get("height")) == (f"{width:g}pt", f"{height:g}pt")


def test_a_long_name_is_kept_whole_in_a_figure():
    name = "the variant of Tuesday " * 4 + "at last"
    panel = Panel(name, "", (name,), (Series(name, (Amount(1),)),))
    drawing = draw(Chart("a", "rows", "A title", "", (panel,)))
    assert [svg_text(svg).count(name) for svg in (drawing.wide, drawing.narrow)] == [3, 3]
