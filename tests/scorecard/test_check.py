"""`paletti check`, and playing until the answer is known."""

import json
import re
from pathlib import Path

import pandas as pd
import pytest

import paletti_sim
from paletti_sim.judge.goals import OURS
from paletti_sim.runner.run import PlayingRun
from tests.scorecard.plans import scenarios_of

pytestmark = pytest.mark.usefixtures("quickly")
KEYS = ["players", "table", "play", "goal"]


def counts_in(folder):
    manifest = json.loads(Path(folder, "manifest.json").read_text())
    return {name: batch["games"] for name, batch in manifest["apart"].items()}


def test_the_printed_game_has_every_goal_at_its_tables_and_no_advice(paletti):
    found = paletti.json("check --games 100")
    cells = pd.DataFrame(found["cells"])
    assert not cells.duplicated(KEYS).any()
    assert cells.groupby("goal").size().to_dict() == {
        **dict.fromkeys(("seats", "winner", "length", "toppling", "flow"), 12),
        **dict.fromkeys(("players", "tricks", "same_game"), 6),
        "skill": 3,
    }
    assert cells[["printed", "effect"]].isna().all(axis=None)
    assert cells.games.between(96, 100).all()
    assert ((cells.low <= cells.value) & (cells.value <= cells.high)).all()
    assert cells.met_in.dropna().between(0, 1).all()
    assert (found["advice"], found["confidence"]) == (None, "open")


@pytest.mark.parametrize("games", [1, 2, 65])
def test_a_tiny_limit_gives_no_advice_and_a_whole_page(paletti, games):
    line = f"check --players 2 --set marker_ties=builder --games {games} --out c"
    found = paletti.json(line)
    assert (found["advice"], found["confidence"], found["partial"]) == (None, "open", False)
    assert "open" in {cell["status"] for cell in found["cells"]}
    assert "too few games" in paletti.prose(f"{line} --full").lower()


def test_a_cell_is_the_average_of_what_each_worlds_games_say(paletti):
    rules = "--set handicaps.child.wins_toppling=true --set first_holder_topples=wins"
    found = paletti.json(f"check --players 2 {rules} --games 1024 --out c")
    cells = pd.DataFrame(found["cells"]).set_index(KEYS[1:])
    games = paletti_sim.load("c")

    def average(figure, games):
        return pytest.approx(
            figure.astype(float).groupby(games.world).mean().mean(), rel=0.01, abs=0.015
        )

    strong = games[games.scenario.str.contains("rulebook.*adults, strong$")]
    assert set(strong.world) == set(range(1, 65))
    assert cells.value["adults", "strong", "length"] == average(strong.minutes, strong)
    won = games[games.scenario.str.contains("rulebook.*family$") & games.winner.notna()]
    is_toppled, is_child = (won.winner == won.culprit).fillna(False), won.winning_player == 1
    assert (is_toppled & is_child).mean() > 0.05
    is_unexcused = is_toppled & (~is_child | won.on_purpose.astype(bool))
    assert cells.value["family", "careful", "toppling"] == average(is_unexcused, won)
    assert cells.share["family", "careful", "players"] == average(is_child, won)


@pytest.mark.parametrize(
    ("table", "world", "seats"),
    [("adults", 2, "{careful}"), ("family, strong", 6, "{strong}:child,{strong}")],
)
def test_a_row_of_the_worlds_table_plays_that_worlds_games(paletti, table, world, seats):
    paletti.json("check --players 2 --games 256 --out c")
    row = paletti_sim.open_results("c").tables["worlds"].set_index("world").loc[world].to_dict()
    seats = seats.format(careful=row.pop("careful"), strong=row.pop("strong"))
    settings = " ".join(f"--set {key}={value}" for key, value in row.items())
    rotate = "--rotate" * table.startswith("family")
    paletti.json(f"run --players 2 --seats {seats} {rotate} {settings} --games 256 --out r")
    games, keys = paletti_sim.load("c"), ["game", "rotation"]
    own = games[(games.scenario == f"printed, players=2, {table}") & (games.world == world)]
    traces = own.set_index(keys).trace
    assert len(traces) == 4
    assert paletti_sim.load("r").set_index(keys).trace[traces.index].equals(traces)


@pytest.mark.parametrize("table", ["family, strong", "adults, tricks"])
def test_a_game_replays_in_its_world(paletti, table):
    paletti.json("check --players 2 --games 128 --out c")
    name, games = f"printed, players=2, {table}", paletti_sim.load("c")
    game = games[(games.scenario == name) & (games.world == 38)].iloc[0]
    events = paletti_sim.events("c", scenario=name, games=38)
    assert events[(events.game == game.game) & (events.rotation == 0)].turn.max() == game.turns
    assert paletti.text(f"replay c --scenario '{name}' --game {game.game}")


def test_goals_of_ones_own_are_named_as_typed_and_ours_can_be_ignored(paletti):
    goals = "--goal 'Minutes <= 15' --goal 'collapse>=20%' --ignore Same-Game --ignore flow"
    cells = pd.DataFrame(paletti.json(f"check --players 2 {goals} --games 600")["cells"])
    own = cells[cells.goal.str.contains("=")]
    assert set(own.table) == {"adults"}
    assert own.groupby("goal").status.agg(set).to_dict() == {
        "Minutes <= 15": {"missed"},
        "collapse>=20%": {"met"},
    }
    assert set(own.bound) == {15, 0.2}
    assert not cells.goal.isin(["same_game", "flow"]).any()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--goal 'minuts<=15'", "Did you mean 'minutes'"),
        ("--goal minutes", "put it in quotes"),
        ("--goal 'minutes<15'", "<= or >="),
        ("--goal 'minutes<=1,5'", "<= or >="),
        ("--goal 'red_laid>=20'", "between 0 and 1"),
        ("--goal 'minutes<=15%'", "no share"),
        ("--goal 'minutes<=15' --goal 'minutes>=20'", "contradict"),
        ("--goal 'minutes>=40'", "ignore 'length'"),
        ("--goal 'seat_1_wins>=0.4'", "ignore 'seats'"),
        ("--ignore seats --goal 'seat_1_wins>=0.6' --goal 'seat_2_wins>=0.6'", "add up to 1"),
        (" ".join(f"--ignore {goal}" for goal in OURS[:-1]), "Only same_game"),
        ("--players 2 --goal 'seat_4_wins<=0.3'", "no metric of these tables"),
        ("--ignore lenght", "Did you mean 'length'"),
        ("--players 2 --set neutral=never", "needs 3 players"),
        ("--set handicaps.granny.bonus=2", "handicaps.child"),
        ("--seats greedy", "No such option"),
    ],
)
def test_what_cannot_be_judged_is_refused_before_anything_is_played(paletti, options, cause):
    result = paletti.attempt(f"check {options}")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    "layer",
    [
        {"handicaps.child.bonus": 2},
        {"seats": "greedy,tactician:child:kid,tuned,tuned", "handicaps.kid.bonus": 2},
    ],
)
def test_the_child_has_the_handicap_at_every_family_table_and_adults_play_once(layer):
    scenarios = scenarios_of(layer)
    changed = [each for name, each in scenarios.items() if name.startswith("rulebook")]
    assert len(changed) == 3 * 3
    for table in changed:
        bonuses = [each.bonus for each in table.handicaps_by_seat(0)]
        assert (table.seats[0].hands, bonuses[0], sum(bonuses)) == ("child", 2, 2)


def test_the_printed_game_is_the_preset_with_the_same_assumptions():
    layer = {"rules": "french", "floors": 4, "hands.casual.jolt": 0.05, "players": 3}
    scenarios = scenarios_of(layer)
    printed = scenarios["printed, players=3, adults"]
    assert (printed.rules.lifting.word, printed.pieces.floors) == ("hook", 5)
    assert {(each.players, each.hands["casual"].jolt) for each in scenarios.values()} == {(3, 0.05)}


def test_it_stops_at_the_same_games_on_any_threads_and_after_a_stop(paletti, monkeypatch):
    line = "check --players 2 --games 4096"
    whole = paletti.json(f"{line} --threads 1 --out whole")
    store = PlayingRun._store

    def store_and_stop(run, names):
        store(run, names)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(PlayingRun, "_store", store_and_stop)
        assert paletti.attempt(f"{line} --threads 2 --out stopped").exit_code == 130
    half = paletti_sim.open_results("stopped").to_dict()
    assert (half["partial"], half["confidence"]) == (True, "open")
    assert paletti.json(f"{line} --threads 2 --out stopped")["cells"] == whole["cells"]
    assert counts_in("stopped") == counts_in("whole")
    assert paletti_sim.load("stopped").equals(paletti_sim.load("whole"))
    assert len({cell["games"] for cell in whole["cells"]}) == 2
    assert paletti_sim.open_results("stopped").to_dict()["cells"] == whole["cells"]


def test_auto_settles_a_run_and_stops_paired_scenarios_together(paletti):
    run = paletti.json("run --players 2 --games auto")
    assert (run["verdict"], run["partial"]) == ("unfair", False)
    assert run["games"] in (16_000, 32_000)
    found = paletti.json("compare --players 2 --vary floors=5,3 --games auto --out c")
    assert found["variants"][0]["verdict"] == "matters"
    assert len(set(counts_in("c").values())) == 1
    assert paletti.json("run --players 2 --games 1500")["games"] == 1500


def test_auto_is_refused_where_nothing_can_stop(paletti):
    for command in ("tournament", "train", "tune"):
        result = paletti.attempt(f"{command} --games auto --players 2")
        assert (result.exit_code, "a number" in result.stderr) == (2, True)


def test_the_library_gives_what_the_command_does(paletti):
    scenario = paletti_sim.Scenario(players=2, floors=4)
    found = paletti_sim.check(scenario, goals=["minutes<=25"], games=100, out="a", progress=False)
    line = "check --players 2 --set floors=4 --goal 'minutes<=25' --games 100"
    assert found.to_dict()["cells"] == paletti.json(line)["cells"]
    tidy = found.tables["scorecard"]
    assert list(tidy.value) == [cell["value"] for cell in found.to_dict()["cells"]]
    assert set(tidy.rulebook) == {"The rulebook"}


def test_a_finished_folder_stays_so_under_a_greedier_rule(paletti, monkeypatch):
    paletti.json("run --players 2 --games auto --out done")
    monkeypatch.setattr(
        "paletti_sim.studies.answers.unsettled", lambda asked, *_, **__: [asked.scenario_names]
    )
    assert paletti_sim.open_results("done").to_dict()["partial"] is False
    next(Path("done/ledger/stops").iterdir()).unlink()
    assert paletti_sim.open_results("done").to_dict()["partial"] is True


def test_one_rule_compared_at_one_table_has_one_open_scorecard(paletti):
    line = "compare --players 2 --vary marker_ties=holder,builder --games 500 --out c"
    cards = [each for each in paletti.json(line)["scorecards"] if each["rulebook"]]
    assert [(each["advice"], each["confidence"]) for each in cards] == [(None, "open")]


def test_a_rule_tried_with_two_players_is_advised_for_them_alone(paletti):
    line = "check --players 2 --set first_holder_topples=runner-up --games 128 --ignore seats"
    told = paletti.prose(line)
    assert "3 or 4 players" in told
    assert "ignore: “seats”" in told


def test_strong_players_practise_only_a_rule_that_is_new_to_them(paletti):
    line = "check --players 2 --games 128 --set points=[9,1,1]"
    found = paletti.json(f"{line} --threads 1 --out new")
    counts, games = counts_in("new"), paletti_sim.load("new")
    adapted = [name for name in counts if name.endswith("adapted")]
    assert sum(name.startswith("rulebook") for name in adapted) == len(adapted) / 2 == 2
    assert len(list(Path("new/weights").iterdir())) == 3 * 3
    cells = pd.DataFrame(found["cells"]).set_index(KEYS[1:]).value
    own = games[games.scenario.isin(adapted) & games.scenario.str.contains("rulebook.*adults")]
    assert cells["adults", "strong", "length"] == pytest.approx(own.minutes.mean(), rel=1e-3)

    assert paletti_sim.open_results("new").to_dict()["cells"] == found["cells"]
    next(Path("new/ledger/adapted").iterdir()).unlink()
    # The adapted nets' games are stored, so reading needs none of their practice.
    assert paletti_sim.open_results("new").to_dict() == found | {"report": None}
    assert paletti.json(f"{line} --threads 2 --out new")["cells"] == found["cells"]
    paletti.json("check --players 2 --games 100 --set points=[1,1,1] --out known")
    assert not any(name.endswith("adapted") for name in counts_in("known"))


def test_a_goal_of_ones_own_on_comebacks_shows_the_figure_that_it_bounds(paletti):
    line = "check --players 2 --goal 'comebacks>=0.9' --games 1000 --out own"
    cells = [cell for cell in paletti.json(line)["cells"] if cell["goal"] == "comebacks>=0.9"]
    told = re.search(r"(\d+)% of wins are comebacks", paletti.prose(line))
    assert int(told[1]) in {round(100 * abs(cell["value"])) for cell in cells}
