"""What makes two scenarios, or two documents, the same."""

import hashlib
import json
from collections.abc import Mapping

from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.hands import HANDS, Hands
from paletti_sim.scenario.model import Scenario

_BUILT_IN: dict[str, Mapping[str, object]] = {"hands": HANDS, "policies": POLICIES}


def digest(content: object) -> str:
    """Twelve hexadecimal digits that identify JSON-ready content."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def key_of(name: str, scenario: Scenario, seed: int) -> str:
    """From what differs from the defaults, so that new settings move no default folder."""
    unchanged = {
        field: {own for own, value in getattr(scenario, field).items() if value == usual.get(own)}
        for field, usual in _BUILT_IN.items()
    }
    changes = _in_effect(scenario).model_dump(mode="json", exclude_defaults=True, exclude=unchanged)
    return digest([MODEL_VERSION, seed, name, changes])


def is_same(one: Scenario, other: Scenario) -> bool:
    """A setting that is newer than a folder was read with its default. Hands or a policy that
    only one side defines can have no seat, and may be newer too.
    """
    one, other = _in_effect(one), _in_effect(other)
    for field in Scenario.model_fields:
        ours, theirs = getattr(one, field), getattr(other, field)
        if field in _BUILT_IN:
            ours, theirs = theirs | ours, ours | theirs  # Each borrows what it lacks.
        if ours != theirs:
            return False
    return True


def _in_effect(scenario: Scenario) -> Scenario:
    """Without a `slip` that decides nothing. A folder may lack it, and its default varies."""
    if scenario.effort.hand_model is HandModel.CONSTANT:
        return scenario
    plain = {"slip": Hands.model_fields["slip"].default}
    hands = {name: each.model_copy(update=plain) for name, each in scenario.hands.items()}
    return scenario.model_copy(update={"hands": hands})
