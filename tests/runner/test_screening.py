"""Which worlds are drawn."""

import pytest

from paletti_sim.engine.machine import keeping
from paletti_sim.runner import screening
from paletti_sim.runner.screening import Screen, default_draws, draw_worlds
from paletti_sim.runner.workers import load_engine
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layout import fallback_layout
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.worlds import in_world, with_worlds
from tests.scenario.test_calibration import INTERVALS, fit

DEFAULT = draw_worlds([Scenario()], ())
HAND_MODEL = "effort.hand_model"


@pytest.fixture(autouse=True)
def played(tmp_path, monkeypatch):
    """The chunks that screening plays, starting from an empty cache."""
    load_engine(progress=False)
    chunks, play = [], screening.play_chunk
    monkeypatch.setattr(keeping, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(screening, "play_chunk", lambda chunk: chunks.append(chunk) or play(chunk))
    return chunks


def drawn(table, count=4):
    return draw_worlds([build_scenario(table)], table.keys(), count)


def plain_scenarios(table, worlds):
    scenario = with_worlds(build_scenario(table), worlds)
    return [in_world(scenario, number) for number in range(1, worlds.count + 1)]


def test_screening_gives_the_default_draws_again():
    screen = Screen.of([Scenario()], ())
    assert [screen.search(number) for number in range(1, 65)] == default_draws()
    models = [DEFAULT.world(number).settings[HAND_MODEL] for number in range(1, 65)]
    assert 12 <= models.count("constant") <= 20


def test_rules_and_players_leave_the_default_worlds_and_nothing_is_played(played):
    tables = [
        {"players": 2, "rules": "french", "seats": "learned:child,random"},
        {"pillars": [2, 2, 1], "floors": 3, "policies.greedy.risk": 1},
    ]
    assert draw_worlds([*map(build_scenario, tables)], {"rules.preset"}) == DEFAULT
    assert not played


def test_more_worlds_begin_with_the_default_ones_and_are_remembered(played):
    more = drawn({}, 66)
    assert more.first(64) == DEFAULT
    assert played
    played.clear()
    assert drawn({}, 65) == more.first(65)
    assert not played


def test_fixing_one_key_leaves_the_others():
    worlds = drawn({"timing.talk_s": 10, HAND_MODEL: "reserve"})
    for draw in worlds.draws:
        settings = DEFAULT.settings_at(draw)
        del settings["timing.talk_s"], settings[HAND_MODEL]
        assert worlds.settings_at(draw) == settings


def test_what_differs_among_the_scenarios_stays_as_each_has_it():
    tables = [{}, {"friction": 0.3}]
    worlds = draw_worlds([*map(build_scenario, tables)], (), 3)
    assert DEFAULT.ranges.keys() - worlds.ranges.keys() == {"pieces.friction"}
    assert {each.pieces.friction for each in plain_scenarios(tables[1], worlds)} == {0.3}


def test_a_fit_has_its_own_ranges():
    worlds = draw_worlds([build_scenario(fit())], INTERVALS, 3)
    assert worlds.ranges == DEFAULT.ranges | INTERVALS


def test_a_measured_copy_has_narrow_ranges():
    table = {"measured": {"pillar_height_mm": 58, "all_pillars_g": 130}}
    worlds, ranges = drawn(table), build_scenario(table).measured_ranges
    assert worlds.ranges == DEFAULT.ranges | ranges
    heights = {each.pieces.pillar_height_mm for each in plain_scenarios(table, worlds)}
    assert 56 < min(heights) < max(heights) < 60


def test_hands_keep_their_order_with_the_users_own():
    table = {"hands.granny": {"based_on": "casual", "jolt": 0.04}, "seats": "tactician:granny"}
    for each in plain_scenarios(table, drawn(table, 8)):
        jolts = [each.hands[kind].jolt for kind in ("expert", "casual", "granny", "child")]
        assert jolts == sorted(jolts)


def test_every_scenarios_pieces_can_be_set_up_in_every_world():
    tables = [{}, {}, {"green_radius_mm": 76}]
    worlds = draw_worlds([*map(build_scenario, tables)], (), 8)
    for each in plain_scenarios(tables[-1], worlds):
        fallback_layout(each.pieces)


def test_a_band_that_the_users_assumptions_miss_moves():
    table = {"timing.think_s": 60}
    minutes, *others = Screen.of([build_scenario(table)], table).bands
    assert minutes.low > 50
    assert tuple(others) == screening.BANDS[1:]
    assert drawn(table).count == 4


def test_the_refusal_names_the_band(monkeypatch):
    monkeypatch.setattr(screening, "_MOST_TABLES_A_WORLD", 20)
    with pytest.raises(BadInputError, match=r"tuned.*'collapse'"):
        drawn({"hands.casual.jolt": 0.3, HAND_MODEL: "reserve"}, 9)


def test_the_refusal_names_hands_that_cannot_keep_their_order():
    table = fit()
    table["calibration"]["intervals"]["hands.casual.jolt"] = [0.2, 0.3]
    with pytest.raises(BadInputError, match=r"hands\.casual\.jolt"):
        draw_worlds([build_scenario(table)], (), 1)
