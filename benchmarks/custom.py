"""What custom rules cost a turn."""

from functools import partial

from benchmarks.measuring import Figure, in_slices, ratios
from benchmarks.pace import pace_of
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.model import Scenario

GAMES, SLICES = 1_000, 12
FOUR_RULES = {
    "deep": {"when": "build", "only_if": "from_floor == 0", "then": "points", "amount": 1},
    "no-rush": {
        "when": "proposal",
        "only_if": ["holds_marker", "pillars_left > 2"],
        "then": "forbid",
    },
    "sit-out": {"when": "abort", "only_if": "is_objecting", "then": "skip-turn"},
    "two-strikes": {
        "when": "abort",
        "only_if": ["aborts >= 2", "not has_handicap"],
        "then": "lose",
    },
}


def _turn_seconds(table: Scenario) -> float:
    return 1 / pace_of(table, GAMES).turns


def measure(repeats: int) -> list[Figure]:
    tables = {"plain": Scenario(), "ruled": build_scenario({"custom_rules": FOUR_RULES})}
    trials = {name: partial(_turn_seconds, table) for name, table in tables.items()}
    plain, ruled = in_slices(trials, repeats, SLICES).values()
    return [Figure("A turn with four rules, against none", ratios(ruled, plain), "x", at_most=1.2)]
