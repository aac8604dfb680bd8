"""The pages, in a real browser."""

import json

import pytest
from click.testing import CliRunner

from paletti_sim.cli import main
from paletti_sim.report.pages import replay_page
from paletti_sim.report.replay.example import screening
from tests.replays.games import played, story_of

ODD = "</script><script>document.title='x'</script><!--<b>"


def paletti(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A comparison under awkward names, with its report, a page of a pair and one of a game."""
    folder = tmp_path_factory.mktemp("pages")
    name = json.dumps(ODD)
    (folder / "study.toml").write_text(
        f"players = 3\nseats = {name}\n[policies.{name}]\nbased_on = 'saboteur'\n"
        "[[question]]\ntitle = 'Why?'\nkind = 'compare'\n[question.variants]\n"
        f"{name} = {{ challenges = true }}\nquiet = {{ challenges = false }}\n"
    )
    paletti("study", folder / "study.toml", "--games", 40, "--out", folder / "out")
    first = next(iter(json.loads((folder / "out/manifest.json").read_text())["scenarios"]))
    paletti("replay", folder / "out", "--html", folder / "pair.html")
    alone = ("--scenario", first, "--game", "longest", "--html", folder / "game.html")
    log = paletti("replay", folder / "out", *alone, "--json")
    (folder / "game.json").write_text(log, encoding="utf-8")
    return folder


def step(page):
    return int(page.locator("input").input_value())


def test_keys_buttons_and_the_slider_step_within_the_game(visit, folder):
    page = visit(folder / "game.html")
    last = json.loads((folder / "game.json").read_text())["result"]["turns"]
    keys = [("ArrowLeft", 0), ("ArrowRight", 1), ("End", last), ("ArrowRight", last), ("Home", 0)]
    for key, turn in keys:
        page.keyboard.press(key)
        assert step(page) == turn
    for button, turn in [("Next", 1), ("End", last), ("Back", last - 1), ("Start", 0)]:
        page.get_by_role("button", name=button, exact=True).click()
        assert step(page) == turn
    page.locator("input").fill("5")
    page.locator("input").press("ArrowRight")
    assert page.locator("output").inner_text() == f"Turn 6 of {last}"


def test_every_turn_shows_the_logged_scores_marker_and_risks(visit, folder):
    page = visit(folder / "game.html")
    game = json.loads((folder / "game.json").read_text())
    scores, holders = [0, 0, 0], []
    for turn in range(game["result"]["turns"] + 1):
        events = [event for event in game["events"] if event["turn"] == turn]
        for event in events:
            pillar = game["pillars"][event.get("pillar") or 0]
            if event["kind"] == "floor":
                scores = [0, 0, 0]
            elif event["kind"] == "move" and pillar["owner"] == event["seat"]:
                scores[event["seat"] - 1] += pillar["points"]
            elif event["kind"] == "marker":
                holders = [event["seat"]]
        assert page.locator(".scores .number").all_inner_texts() == list(map(str, scores))
        standings = enumerate(page.locator(".standing").all_inner_texts(), 1)
        assert [seat for seat, text in standings if "marker" in text] == holders
        shown = [float(text.strip("<>%")) for text in page.locator(".risk b").all_inner_texts()]
        risks = [e[key] for e in events if e.get("true_risk") for key in ("seen_risk", "true_risk")]
        assert shown == pytest.approx([100 * risk for risk in risks], abs=1)
        assert page.locator(".plan .hull, .plan .centre").count() == 2
        page.keyboard.press("ArrowRight")
    assert "wins" in page.locator(".events .ending").inner_text()
    assert page.locator(".fall").count() == (game["result"]["ending"] == "collapse")


def test_any_level_can_be_seen_from_above(visit, folder):
    page = visit(folder / "game.html")
    page.keyboard.press("ArrowRight")
    on_base = page.locator(".plan .piece").count()
    page.get_by_role("button", name="Blue").click()
    assert page.locator(".plan figcaption").inner_text() == "The blue floor from above"
    assert page.locator(".plan .hull").count() == 0
    drawn = page.locator(".elevation .piece[class*=seat]").count()
    assert on_base + page.locator(".plan .piece").count() == drawn > on_base


def test_a_stack_on_red_is_drawn_pillar_on_pillar_inside_the_picture(visit, tmp_path):
    games = played(500, seats="greedy:expert", **{"hands.expert.jolt": 0.001})
    game, move = next((g, e) for g in games for e in g.events if e.get("on") is not None)
    (tmp_path / "a.html").write_text(replay_page(screening(story_of(game))), encoding="utf-8")
    page = visit(tmp_path / "a.html")
    page.locator("input").fill(str(move["turn"]))
    assert "stacking it 2 high" in page.locator(".events").inner_text()
    picture, red = page.locator(".elevation svg"), page.locator(".elevation .level-5")
    stacked = page.locator(".elevation .piece.handled, .elevation .vacated").first
    height = game.scenario.pieces.pillar_height_mm
    above_red = float(red.get_attribute("y")) - float(stacked.get_attribute("y"))
    assert above_red == pytest.approx(2 * height)
    assert stacked.bounding_box()["y"] > picture.bounding_box()["y"]


def test_a_pair_opens_side_by_side_where_it_parts(visit, folder):
    page = visit(folder / "pair.html")
    assert f"until turn {step(page)}," in page.locator(".parting").inner_text()
    left, right = (side.bounding_box() for side in page.locator(".side").all())
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"]
    assert len(set(page.locator(".events").all_inner_texts())) == 2
    page.keyboard.press("ArrowLeft")
    assert len(set(page.locator(".events").all_inner_texts())) == 1
    page.keyboard.press("End")
    assert page.locator(".events .ending").count() == 2
    page.get_by_role("button", name="Where they part").click()
    assert f"until turn {step(page)}," in page.locator(".parting").inner_text()


def test_the_report_takes_keys_only_when_its_game_has_the_focus(visit, folder):
    page = visit(folder / "out/report.html")
    page.locator(".watch > summary").click()
    page.locator("h1").click()
    page.keyboard.press("ArrowRight")
    assert step(page) == 0
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    assert step(page) == 2


@pytest.mark.parametrize("name", ["game.html", "pair.html", "out/report.html"])
def test_names_stay_text_and_a_phone_needs_no_sideways_scrolling(visit, folder, name):
    page = visit(folder / name, width=340)
    page.evaluate("document.querySelector('.watch')?.setAttribute('open', '')")
    assert ODD in page.locator(".scores").first.inner_text()
    assert (page.locator("script").count(), page.title() == "x") == (2, False)
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_space_plays_and_pauses_and_the_end_stops_it(visit, folder):
    page = visit(folder / "game.html", has_clock=True)
    page.keyboard.press("Space")
    page.clock.run_for(3100)
    assert (step(page), page.locator(".play").inner_text()) == (3, "Pause")
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert step(page) == 3
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("Space")
    assert (step(page), page.locator(".play").inner_text()) == (5, "Pause")
    page.clock.run_for(600_000)
    assert page.locator(".events .ending").count() == 1
    assert page.locator(".play").inner_text() == "Play"


def test_the_slider_and_the_picture_agree_on_coming_back(visit, folder):
    page = visit(folder / "game.html")
    page.locator("input").fill("9")
    page.goto("data:,elsewhere")
    page.go_back()
    assert (
        page.locator("output")
        .inner_text()
        .startswith(f"Turn {step(page)} " if step(page) else "Set-up")
    )


def test_opening_the_typical_game_gives_it_the_keys(visit, folder):
    page = visit(folder / "out/report.html")
    page.locator(".watch > summary").click()
    page.keyboard.press("ArrowRight")
    assert step(page) == 1


def test_the_typical_game_is_short_and_says_who_won(visit, folder):
    page = visit(folder / "out/report.html")
    assert " wins" in page.locator("#replay .result").inner_text()
    assert len(page.inner_text("#replay").split()) <= 80
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert 80 < len(page.inner_text("#replay").split()) <= 500


def test_a_page_leads_with_the_winner_and_a_link_can_name_a_turn(visit, folder):
    page = visit(folder / "game.html")
    winner = json.loads((folder / "game.json").read_text())["result"]["winner"]
    assert page.inner_text("main").startswith(f"Seat {winner} wins" if winner else "Nobody wins")
    page.evaluate("location.hash = 'turn-3'")
    page.reload()
    assert step(page) == 3


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1366, 650)])
def test_two_games_show_their_towers_and_sentences_together_and_legibly(
    visit, folder, width, height
):
    page = visit(folder / "pair.html", width=width, height=height)
    page.evaluate("document.querySelector('.controls').scrollIntoView()")
    shown = page.locator(".elevation svg, .events p").all()
    assert max(each.bounding_box()["y"] + each.bounding_box()["height"] for each in shown) < height
    sizes = "all => all.map(text => text.getAttribute('font-size') * text.getScreenCTM().a)"
    assert min(page.locator(".stage svg text").evaluate_all(sizes)) > 10


def test_a_stack_names_the_pillar_under_it_which_comes_forward_too(visit, tmp_path):
    games = played(500, seats="greedy:expert", **{"hands.expert.jolt": 0.001})
    game, move = next(
        (g, e) for g in games for e in g.events if e["kind"] == "move" and e.get("on") is not None
    )
    (tmp_path / "a.html").write_text(replay_page(screening(story_of(game))), encoding="utf-8")
    page = visit(tmp_path / "a.html")
    page.locator("input").fill(str(move["turn"]))
    owners = [game.pillars[move[key]]["owner"] for key in ("pillar", "on")]
    in_front = page.locator(".elevation .piece[class*=seat]").evaluate_all(
        "all => all.slice(-2).map(pillar => pillar.classList[1])"
    )
    assert sorted(in_front) == sorted(f"seat-{owner}" for owner in owners)
    page.get_by_role("button", name="Red").click()
    assert page.locator(".plan .stack").text_content() == f"on {owners[1]}"


def test_a_studys_names_for_its_variants_find_and_title_them(folder):
    told = paletti("replay", folder / "out", "--scenario", "QUIET", "--game", 1)
    assert "game 1 of “quiet”" in told
    both = paletti("replay", folder / "out", "--scenario", ODD, "--scenario", "quiet")
    assert "\nWith quiet\n" in both


def test_the_typical_game_of_two_pillars_lays_a_floor_on_two(tmp_path):
    paletti("compare", "--vary", "upper_supports=3,2", "--games", 150, "--out", tmp_path)
    game = paletti("replay", tmp_path).split()[3]
    log = paletti("replay", tmp_path, "--game", game, "--scenario", "upper_supports=2", "--json")
    assert json.loads(log)["result"]["two_pillar_floors"] > 0
