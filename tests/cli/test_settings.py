import re

from paletti_sim.scenario.built_in_policies import POLICIES, POLICY_SUMMARIES
from paletti_sim.scenario.catalogue import list_settings
from tests.cli.settings_page import COMMAND, PAGE, settings_page


def test_the_manual_matches_the_declarations():
    assert PAGE.read_text(encoding="utf-8") == settings_page(), f"Regenerate it with: {COMMAND}"


def test_every_key_is_listed_with_its_meaning(paletti):
    listing = paletti.prose("settings")
    for setting in list_settings():
        key = re.sub(r"^(policies|handicaps)\.\w+", r"\1.NAME", setting.key)
        assert f"{key} = " in listing
        assert setting.meaning in listing


def test_every_policy_is_listed_with_how_it_plays(paletti):
    listing = paletti.prose("settings")
    for name in POLICIES:
        assert f"{name} {POLICY_SUMMARIES[name]}" in listing


def test_the_json_listing_gives_defaults_and_ranges(paletti):
    listed = {row["key"]: row for row in paletti.json("settings")}
    assert list(listed) == [setting.key for setting in list_settings()]
    supports = listed["rules.upper_supports"]
    assert (supports["default"], supports["limits"], supports["unit"]) == (3, [2, 3], "pillars")
    assert listed["rules.lifting"]["choices"] == ["hand", "hook", "none"]
