"""Custom rules, house rules and handicaps can be followed in a replay."""

from dataclasses import replace
from itertools import pairwise

import pytest

from paletti_sim.replays.chances import with_chances
from paletti_sim.replays.events import played_events
from paletti_sim.replays.finding import own_rules
from paletti_sim.report.pages import replay_page
from paletti_sim.report.replay.example import screening
from paletti_sim.report.replay.scenes import scenes
from paletti_sim.scenario.building import build_scenario
from tests.replays.games import played, story_of

HELPED = {"players": 2, "seats": "greedy:casual:kid,greedy"}


def rule(name, when, then, *only_if, **more):
    parts = {"when": when, "then": then, "only_if": list(only_if), **more}
    return {f"custom_rules.{name}.{key}": value for key, value in parts.items()}


POINTS = (
    rule("a", "build", "points", "points == 1", amount=-2)
    | rule("b", "floor", "lasting-points", amount=3)
    | {"seat_bonus": [0, 1]}
)
CASES = [
    (POINTS, ["loses 2 points", "every later floor", "from lasting points", "the seat's bonus"]),
    (POINTS | {"win_rule": "most-points"}, ["now leads", "in all, against", "still leads"]),
    (rule("a", "floor", "take-marker"), ["must take the marker"]),
    (rule("a", "build", "lose-marker"), ["must hand back", "but does not hold it"]),
    (rule("a", "build", "skip-turn", "points == 3"), ["misses a turn"]),
    (rule("a", "floor", "extra-turn") | {"win_rule": "last-builder"}, ["the last to build"]),
    (rule("a", "build", "forbid") | rule("b", "proposal", "forbid"), ["build with", "passes"]),
    (rule("a", "objection", "forbid") | {"seats": "random"}, ["may not object"]),
    (rule("a", "build", "win", "score >= 4"), ["wins by the rule"]),
    (rule("a", "floor", "lose") | {"first_holder_topples": "runner-up"}, ["totals decide"]),
    ({"marker_ties": "builder"}, ["a tie goes to the builder"]),
    (
        HELPED | {"handicaps.kid.wins_ties": True, "marker_ties": "builder"},
        ["their handicap wins ties", "whose handicap wins"],
    ),
    (HELPED | {"handicaps.kid.wins_toppling": True}, ["does not count against"]),
    (HELPED | {"handicaps.kid.unchallenged": True}, ["nobody may object"]),
    (HELPED | {"handicaps.kid.second_try": True}, ["On a second try, seat 1"]),
    (HELPED | {"handicaps.kid.pillar_bonus": 2, "win_rule": "most-points"}, ["2 points more"]),
]


@pytest.mark.parametrize(("settings", "phrases"), CASES)
def test_each_rule_is_told_and_the_standings_give_the_engines_winner(settings, phrases):
    told = ""
    for game in played(12, **settings):
        story, row = story_of(game), game.row
        (side,) = story.sides
        text = " ".join(line.text for turn in side.turns for line in turn.lines)
        assert text.count("By the rule") == sum(e["kind"] == "rule" for e in game.events)
        assert story.rules
        end = side.turns[-1].after
        if end.leader != row["culprit"] and game.events[-1].get("then") != "win":
            assert end.leader == row["winner"]
        told += f"{text} {side.ending} "
    assert "None" not in told
    assert [phrase for phrase in phrases if phrase not in told] == []


def test_the_scores_of_events_explain_every_move_of_the_marker():
    (table,) = played_events(build_scenario(POINTS), "a", 1, range(10))
    rows = table.to_pylist()
    assert {(row["rule"], row["amount"]) for row in rows} == {(None, None), ("a", -2), ("b", 3)}
    for before, row in pairwise(rows):
        if row["kind"] == "marker" and before["holder"]:
            assert row[f"score_{row['seat']}"] > row[f"score_{before['holder']}"]


def test_the_chances_do_not_give_away_an_ending_by_rule():
    kinds = [{"kind": "floor"}, {"kind": "move"}, {"kind": "rule", "then": "win"}]
    events = [kind | {"turn": turn, "seat": 1} for turn, kind in enumerate(kinds)]
    told = with_chances(events, {1: [0.4, 0.5]}, 1, [0.5, 0.5])
    assert [event["chances"] for event in told] == [[0.4, 0.5], [0.4, 0.5], [1, 0]]


def test_a_variants_own_rules_are_those_that_its_baseline_lacks():
    baseline = build_scenario(rule("a", "floor", "win"))
    variant = build_scenario(rule("a", "floor", "win") | rule("b", "abort", "lose"))
    assert (own_rules(variant, baseline), own_rules(baseline, variant)) == (0b10, 0)


def test_the_page_shows_totals_and_takes_a_users_words_as_text(visit, tmp_path):
    name, text = "<i>x</i>", "</script><b>bold</b> & more"
    settings = rule("a", "build", "points", amount=1, text=text) | {"win_rule": "most-points"}
    (game,) = played(1, **settings)
    scenario = game.scenario.model_copy(
        update={"custom_rules": {name: game.scenario.custom_rules["a"]}}
    )
    events = [event | {"rule": name} if "rule" in event else event for event in game.events]
    story = story_of(replace(game, scenario=scenario, events=events))
    assert game.to_json()["custom_rules"]["a"]["text"] == text
    (tmp_path / "page.html").write_text(replay_page(screening(story)), encoding="utf-8")
    page = visit(tmp_path / "page.html")
    page.keyboard.press("ArrowRight")
    assert text in page.locator(".rules").inner_text()
    assert name in page.locator(".events").inner_text()
    assert page.locator(".player i, .rules b").count() == 0
    assert "leads" in page.locator(".standing").first.inner_text()
    total = story.sides[0].turns[1].after.totals[1]
    assert page.locator(".scores .number").first.inner_text() == str(total)


def all_that_is_told(game):
    story = story_of(game)
    turns = scenes(story)["sides"][0]["turns"]
    told = [text for turn in turns for text in (*turn["standings"], *turn["tallies"])]
    told += [line["text"] for turn in turns for line in turn["lines"]]
    return " ".join([*told, story.sides[0].ending]), turns


@pytest.mark.parametrize("is_read_by_a_rule", [False, True])
def test_points_and_the_marker_are_told_only_if_they_can_decide(is_read_by_a_rule):
    reading = rule("c", "abort", "skip-turn", "holds_marker") if is_read_by_a_rule else {}
    games = list(played(4, **POINTS | reading | {"win_rule": "last-builder"}))
    told = " ".join(all_that_is_told(game)[0] for game in games)
    assert [word in told for word in ("point", "score", "marker")] == [is_read_by_a_rule] * 3
    assert bool(all_that_is_told(games[0])[1][-1]["scores"]) == is_read_by_a_rule
    assert len(story_of(games[0]).rules) == (5 if is_read_by_a_rule else 1)


def test_under_most_points_only_the_totals_are_told():
    for game in played(4, **POINTS | {"win_rule": "most-points"}):
        told, turns = all_that_is_told(game)
        assert "marker" not in told
        totals = story_of(game).sides[0].turns[-1].after.totals
        assert turns[-1]["scores"] == [totals[seat] for seat in (1, 2, 3, 4)]


def test_forbidden_pillars_are_crossed_out_in_that_turn(visit, tmp_path):
    (game,) = played(1, **rule("a", "build", "forbid", "points == 1", "seat == 2"))
    (barred,) = (event["barred"] for event in game.events if event["turn"] == 2 and "rule" in event)
    turns = all_that_is_told(game)[1]
    assert [each["id"] for each in turns[2]["pillars"] if each["barred"]] == barred != []
    (tmp_path / "a.html").write_text(replay_page(screening(story_of(game))), encoding="utf-8")
    page = visit(tmp_path / "a.html")
    for turn, count in enumerate([0, 0, len(barred), 0]):
        page.locator("input").fill(str(turn))
        assert page.locator(".elevation .cross").count() == count
        assert page.locator(".plan .cross").count() == count


@pytest.mark.parametrize("more", [{}, {"upper_supports": 2}, {"floors": 3, "upper_supports": 2}])
def test_the_pillars_that_a_floor_needs_are_marked_and_are_those_that_nobody_may_pull(more):
    told, left_on = "", set()
    for game in played(30, support_rule="always", players=2, seats="greedy", **more):
        story = story_of(game)
        (side,), (drawn,) = story.sides, scenes(story)["sides"]
        for turn, scene in zip(side.turns[1:], drawn["turns"], strict=False):
            marked = {each["id"] for each in scene["pillars"] if each["barred"]}
            assert marked.isdisjoint(event.get("pillar") for event in turn.events)
            for level in range(turn.before.top):
                under = turn.before.under_floor(level)
                left_on |= {len(under)} if marked.issuperset(under) else set()
            told += " ".join(line.text for line in turn.lines)
    assert left_on == {3, more.get("upper_supports", 3)}
    assert "may not pull, since a floor" in told


def test_the_printed_rules_forbid_no_pillar():
    stories = [*map(story_of, played(5, players=2))]
    assert not any(story.forbids_pillars for story in stories)
    assert "Forbidden" not in replay_page(screening(stories[0]))
