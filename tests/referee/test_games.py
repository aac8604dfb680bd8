"""The simulator's games, put before the referee."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas
import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paletti_sim.cli import main
from paletti_sim.scenario.built_in_policies import SCRIPTED_POLICIES
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.rules import HOUSE_RULES, Rules
from tests.referee.games import documents, sights
from tests.referee.referee import review
from tests.referee.tables import (
    CROWDED_BASE,
    FAT_PILLARS,
    SWITCHES,
    TINY_FLOORS,
    scenario_of,
    scenario_or_reject,
    tables,
)

ROOT = Path(__file__).parents[2]
seeds = st.integers(0, 2**31)
quarrelsome = st.sampled_from(["quarrelsome:jittery", "quarrelsome:child", "quarrelsome:casual"])
steady = st.sampled_from(["tactician:steady", "cautious:steady", "saboteur:steady"])

# For each kind of table, what its games must show.
CORNERS = {
    "challenges": (
        tables(seats=quarrelsome, effort={"pull": 1.5}, challenges=[True]),
        {"forfeit", "aborted forfeit", "floor after a challenge"}
        | {"collapse in challenge", "collapse in forfeit"},
    ),
    "interrupts": (
        tables(
            players=[3],
            seats=quarrelsome,
            effort={"pull": 1.5},
            neutral=["per-floor", "each-turn", "all-first"],
            neutral_interrupt=["steal-turn", "skip-turn"],
        ),
        {"stolen turn", "skipped turn", "aborted interrupt", "collapse in neutral"},
    ),
    "high towers": (
        tables(seats=steady, red_stacking=[True], upper_supports=[2]),
        {"stack", "two-pillar floor"},
    ),
    "fumbles": (
        tables(effort={"place": 3}, marker_from=["blue"]),
        {"failed place", "holder topples", "first holder topples"},
    ),
    "full floors": (
        tables(seats=steady, pieces=st.sampled_from([FAT_PILLARS, TINY_FLOORS, CROWDED_BASE])),
        {"no room"},
    ),
}
COMMON = {
    "blocked",
    "knock-out",
    *("collapse in build", "collapse in floor", "failed pull", "failed floor"),
    *(f"floor {level}" for level in range(1, 6)),
}


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def test_games_at_any_table_keep_the_rules():
    seen, tried = Counter(), set()

    @seeded(150)
    @given(tables(), seeds)
    def referee(table, seed):
        scenario = scenario_or_reject(table)
        *_, game = documents(scenario, seed, 0, 1)  # With `rotate`, the last rotation.
        review(game)
        seen.update(sights(game))
        tried.update((switch, game["rules"][switch]) for switch in SWITCHES)
        tried.update(word for seat in table["seats"] for word in seat.split(":"))
        tried.add(game["players"])

    referee()
    assert set(seen) >= COMMON, seen
    assert tried >= {(switch, value) for switch, values in SWITCHES.items() for value in values}
    assert tried >= {2, 3, 4, *SCRIPTED_POLICIES, *HANDS}


@pytest.mark.parametrize("corner", CORNERS)
def test_games_in_the_corners_of_the_rules_keep_them(corner):
    strategy, wanted = CORNERS[corner]
    seen = Counter()

    @seeded(35)
    @given(strategy, seeds)
    def referee(table, seed):
        # Playing is cheaper than refereeing, so the referee gets only the games that add a sight.
        unseen = set(wanted)
        for game in documents(scenario_or_reject(table), seed, 0, 8):
            if shown := unseen & sights(game):
                review(game)
                seen.update(shown)
                unseen -= shown
            if not unseen:
                break

    referee()
    assert set(seen) == wanted, seen


def test_a_player_who_looks_ahead_keeps_the_rules():
    table = {"players": 3, "seats": "lookahead,tactician,saboteur", "rotate": True}
    scenario = scenario_of(table | {"policies.lookahead.playouts": 24})
    for game in documents(scenario, 1, 0, 2):
        review(game)


def test_every_switch_is_varied():
    assert {*SWITCHES, "points", *HOUSE_RULES} == set(Rules.model_fields)


def test_what_the_command_line_stores_and_replays_keeps_the_rules(tmp_path):
    def paletti(*words):
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def referee(games):
        command = [sys.executable, "-m", "tests.referee.referee"]
        text = json.dumps(games)
        return subprocess.run(command, input=text, capture_output=True, text=True, cwd=ROOT)

    folder = str(tmp_path / "run")
    paletti("run", "--players", "3", "--rules", "rulebook", "--games", "10", "--out", folder)
    games = json.loads(paletti("replay", folder, "--game", "0:10", "--json"))
    stored = pandas.read_parquet(f"{folder}/games").to_dict("records")
    assert [game["result"] for game in games] == stored
    verdict = referee(games)
    assert (verdict.returncode, verdict.stdout) == (0, "Games: 10. With a foul: 0.\n")

    games[7]["result"]["aborts"] += 1
    verdict = referee(games[7])
    assert verdict.returncode == 1
    assert verdict.stdout.startswith("Game 7. Broken: the stored row")


def test_the_referee_imports_nothing_from_the_simulator():
    code = "import sys; sys.modules['paletti_sim'] = None; import tests.referee.referee"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)
    for name in (
        "actions",
        "checks",
        "custom",
        "referee",
        "room",
        "row",
        "set_up",
        "statics",
        "tower",
        "turns",
    ):
        assert "paletti_sim" not in Path(__file__).with_name(f"{name}.py").read_text()
