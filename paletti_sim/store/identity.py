"""What makes two scenarios, or two documents, the same."""

import hashlib
import json

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.custom_rules import Then
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import FirstHolderTopples, WinRule
from paletti_sim.scenario.worlds import without_idle_factors


def early_faults(scenario: Scenario) -> list[str]:
    """Name the fields that turn on an earlier version's faults, where they change these games."""
    rules = scenario.rules
    is_literal = rules.first_holder_topples is FirstHolderTopples.WINS
    culprit_may_win = scenario.may_topple or (is_literal and rules.win_rule is WinRule.MARKER)
    may_lose = any(rule.then is Then.LOSE for rule in scenario.live_rules.values())
    changes = {
        "nets_may_hold_floors": scenario.nets,
        "losers_may_win": may_lose and culprit_may_win,
        "points_are_unscaled": scenario.point_scale != 1,
    }
    return [field for field, is_changed in changes.items() if is_changed]


def digest(content: object) -> str:
    """Twelve hexadecimal digits that identify JSON-ready content."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def key_of(name: str, scenario: Scenario, seed: int, model: int = MODEL_VERSION) -> str:
    """Hash what differs from the defaults, so that new settings move no default folder."""
    scenario = _without_idle_ranges(scenario)
    unchanged = {
        field: {own for own, value in getattr(scenario, field).items() if value == usual.get(own)}
        for field, usual in BUILT_IN.items()
    }
    changes = scenario.model_dump(mode="json", exclude_defaults=True, exclude=unchanged)
    # Without a fault, these are other games than an earlier version stored for the same settings.
    for field in early_faults(scenario):
        if not changes.pop(field, False):
            changes[field] = False
    if not _uses_slip(scenario):
        for hands in changes.get("hands", {}).values():
            hands.pop("slip", None)
    return digest([model, seed, name, changes])


def is_same(one: Scenario, other: Scenario) -> bool:
    """A setting that is newer than a folder was read with its default. Hands or a policy that
    only one side defines can have no seat, and may be newer too.
    """
    one, other = (_without_idle_ranges(_without_idle_slip(each)) for each in (one, other))
    # These faults mark only the tables that they change, and their folders take no more games.
    for field in Scenario.model_fields.keys() - {"losers_may_win", "points_are_unscaled"}:
        ours, theirs = getattr(one, field), getattr(other, field)
        if field in BUILT_IN:
            ours, theirs = theirs | ours, ours | theirs  # Each borrows what it lacks.
        if ours != theirs:
            return False
    return True


def _without_idle_ranges(scenario: Scenario) -> Scenario:
    """An older folder's worlds do not draw the factors of handicaps."""
    if scenario.worlds is None:
        return scenario
    return scenario.model_copy(update={"worlds": without_idle_factors(scenario.worlds, [scenario])})


def _uses_slip(scenario: Scenario) -> bool:
    """Whether `slip` is read. Otherwise it is ignored, since an older folder may lack it."""
    is_drawn = scenario.worlds is not None and scenario.worlds.draws_hand_model
    return is_drawn or scenario.effort.hand_model is HandModel.CONSTANT


def _without_idle_slip(scenario: Scenario) -> Scenario:
    if _uses_slip(scenario):
        return scenario
    hands = {name: each.model_copy(update={"slip": 0.0}) for name, each in scenario.hands.items()}
    return scenario.model_copy(update={"hands": hands})
