"""The rules of the guide, read from its page and played."""

import re
import tomllib
from pathlib import Path

import pytest

import paletti_sim

GUIDE = (Path(__file__).parents[2] / "docs/changing.md").read_text(encoding="utf-8")
FAMILY, FIRST, MORE, CLAUSES = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
RULES = tomllib.loads(FIRST + MORE)["custom_rules"]


def events_under(name, games=40, **settings):
    scenario = paletti_sim.Scenario({"custom_rules": {name: RULES[name]}}, **settings)
    events = paletti_sim.events(scenario, games=games)
    assert (events.rule == name).any()
    return events


def movers(events):
    return events[events.turn > 0].groupby(["game", "turn"]).seat.first()


def test_a_second_abort_loses_unless_the_player_has_a_handicap():
    helped = {"seats": "tactician:child:kid,tactician,tactician", "handicaps.kid.bonus": 1}
    events = events_under("two-strikes", 100, players=3, **helped)
    aborts = events[events.kind == "abort"].groupby(["game", "seat"]).size().unstack()
    assert (aborts[1].max() > 2, aborts[[2, 3]].max(axis=None)) == (True, 2)
    games = paletti_sim.simulate(paletti_sim.Scenario(tomllib.loads(FIRST)), games=500)
    ruled = games[games.ending == "rule"]
    assert len(ruled) == (games.rules_fired == 1).sum() > 0
    assert not (ruled.winner == ruled.culprit).any()


def test_an_objector_who_gives_up_misses_their_next_turn():
    events = events_under("sit-out", 150, seats="saboteur")
    turns, missed = movers(events), 0
    for each in events[events.kind == "rule"].itertuples():
        following = list(turns[each.game].loc[each.turn + 1 :][:3])
        assert each.seat not in following[: (each.seat - turns[each.game, each.turn]) % 4][:1]
        missed += len(following) == 3 and each.seat not in following
    assert missed > 3


def test_a_pillar_from_the_base_scores_one_more():
    events = events_under("dig-deep")
    scores = events[[f"score_{seat}" for seat in range(1, 5)]].sum(axis=1).diff()
    assert set(scores[events.kind == "rule"]) == {1}
    assert events.level.ffill()[events.kind == "rule"].min() == 2


@pytest.mark.parametrize("seats", ["tactician", "learned"])
def test_a_holder_with_a_pillar_never_claims_to_be_stuck(seats):
    events = events_under("no-coasting", seats=seats)
    barred = events[events.kind == "rule"].set_index(["game", "turn"])
    assert (barred.seat == barred.holder).all()
    assert barred.index.intersection(
        events[events.kind == "propose"].set_index(["game", "turn"]).index
    ).empty


def test_whoever_lays_a_floor_goes_again():
    events = events_under("first-up")
    turns, floors = movers(events), events[(events.kind == "floor") & (events.turn > 0)]
    assert all(turns[each.game, each.turn + 1] == each.seat for each in floors.itertuples())


def test_a_clause_beats_its_file_at_its_count_alone_and_an_option_beats_it(tmp_path):
    (file := tmp_path / "book.toml").write_text(CLAUSES)
    (outer := tmp_path / "outer.toml").write_text('include = "book.toml"\nplayers = 2')
    key = "rules.first_holder_topples"
    assert paletti_sim.Scenario(outer).settings[key] == "runner-up"
    assert paletti_sim.Scenario(file, players=3).settings[key] == "no-winner"
    assert paletti_sim.Scenario(outer, first_holder_topples="wins").settings[key] == "wins"
    outer.write_text(f'{outer.read_text()}\nfirst_holder_topples = "wins"')
    assert paletti_sim.Scenario(outer).settings[key] == "wins"
    assert paletti_sim.Scenario(file).settings["custom_rules.last-seat.amount"] == 1
    assert "custom_rules.last-seat.amount" not in paletti_sim.Scenario(outer).settings


@pytest.mark.usefixtures("quickly")
def test_one_file_and_one_command_give_a_scorecard_of_adapted_players(paletti):
    Path("strikes.toml").write_text(FIRST)
    assert len(FIRST.splitlines()) == 5
    found = paletti.json("check strikes.toml --players 2 --games 60 --out c")
    (rule,) = found["custom_rules"]
    assert rule["sentence"] == RULES["two-strikes"]["text"]
    assert 0 < rule["fired"] < rule["games"]
    assert rule["sentence"] in paletti.prose("report c")
    assert paletti_sim.load("c").scenario.str.endswith("adapted").any()
