import json
from pathlib import Path

import pytest

from paletti_sim.scenario.fields import Choice
from paletti_sim.scenario.rules import HOUSE_RULES, PRESETS, Rules
from tests.rules.position import NEUTRAL, Position, thin
from tests.rules.table import BLUE, FUMBLES, INTERRUPTS, OBJECTS, SHIRKS

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"

STANDARD = {
    "upper_supports": 3,
    "support_rule": "when-laid",
    "floor_overhang": True,
    "lifting": "hand",
    "abort_lock": "for-good",
    "red_stacking": True,
    "challenges": True,
    "failed_challenge": "forfeit",
    "neutral": "per-floor",
    "neutral_interrupt": "steal-turn",
    "two_player": "two-colours",
    "colour_choice": "draft",
    "first_holder_topples": "no-winner",
    "points": [3, 2, 1],
    "marker_from": "green",
}
FRENCH = STANDARD | {
    "lifting": "hook",
    "abort_lock": "until-next-floor",
    "red_stacking": False,
    "failed_challenge": "forfeit-and-floor",
    "neutral": "all-first",
    "neutral_interrupt": "off",
}
RULEBOOK = STANDARD | {
    "floor_overhang": False,
    "neutral": "each-turn",
    "neutral_interrupt": "skip-turn",
}


def switches(rules):
    return rules.model_dump(mode="json", exclude=set(HOUSE_RULES))


def switch_table():
    rows = [["Switch", *(f"`{name}`" for name in PRESETS), "Other values"]]
    rows.append(["---"] * len(rows[0]))
    for key in STANDARD:
        field = Rules.model_fields[key]
        values = [switches(rules)[key] for rules in PRESETS.values()]
        others = [value for value in every_value(field) if value not in values]
        rows.append([f"`{key}`", *map(shown, values), ", ".join(map(shown, others))])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def every_value(field):
    """Of a switch that has few enough to list."""
    if isinstance(field.default, Choice):
        return field.default.words()
    if isinstance(field.default, bool):
        return [True, False]
    limits = {
        name: getattr(m, name) for m in field.metadata for name in ("ge", "le") if hasattr(m, name)
    }
    return range(limits["ge"], limits["le"] + 1) if limits else []


def shown(value):
    return json.dumps(value).strip('"')


def test_each_preset_follows_its_description_of_the_game():
    presets = {name: switches(rules) for name, rules in PRESETS.items()}
    assert presets == {"standard": STANDARD, "french": FRENCH, "rulebook": RULEBOOK}


@pytest.mark.parametrize(
    ("preset", "turn"),
    [
        ("standard", ["1 abort", "2 interrupt", "2 move", "2 propose"]),
        ("french", ["1 abort"]),
        ("rulebook", ["1 abort", "2 interrupt", "2 move"]),
    ],
)
def test_each_preset_settles_an_aborted_duty_in_its_own_way(preset, turn):
    pillars = {"m": thin(NEUTRAL), "n": thin(NEUTRAL)}
    position = Position(pillars, players=3, everyone=SHIRKS | INTERRUPTS, preset=preset)
    position.play()
    assert [f"{event['seat']} {event['kind']}" for event in position.events] == turn


@pytest.mark.parametrize("preset", PRESETS)
def test_only_the_french_preset_lays_a_floor_and_unlocks_after_a_failed_challenge(preset):
    pillars = {f"leg {leg}": thin(level=BLUE) for leg in range(4)} | {"a": thin(1)}
    position = Position(pillars, seats={2: OBJECTS | FUMBLES}, preset=preset)
    last, locked = ("1 floor", set()) if preset == "french" else ("2 abort a", {"a"})
    assert (position.propose()[-1], position.locked) == (last, locked)


def test_the_table_of_switches_is_current():
    table = switch_table()
    blocks = PAGE.read_text(encoding="utf-8").strip().split("\n\n")
    assert table in blocks, f"{PAGE.name} should have:\n{table}"
