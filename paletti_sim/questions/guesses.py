"""What to say of a guess that divides the worlds: what it is, where a finding fails, and what to
measure.
"""

from paletti_sim.questions.dividers import CAREFUL_PLAY, STRONG_PLAY, Divider
from paletti_sim.questions.finding import Statement
from paletti_sim.scenario.hands import HANDS

_SCRIPTS = ("tactician", "greedy", "tuned")
# Those with sentences of their own, by the last part of their keys.
_KNOWN = {
    *(CAREFUL_PLAY, STRONG_PLAY, "hand_model", "jolt", "aim_mm", "eye_mm", "reaction", "slip"),
    *("set_up_s", "think_s", "pull_s", "place_s", "talk_s", "floor_s"),
    *("base_radius_mm", "pillar_height_mm", "floor_thickness_mm", "lobe_depth", "blue_cut"),
    *("thick_radius_mm", "hexagonal_radius_mm", "thin_radius_mm", "friction", "fit_mm"),
    *("blue_radius_mm", "green_radius_mm", "yellow_radius_mm", "orange_radius_mm", "red_radius_mm"),
    *("density_kg_m3", "pillar_density_kg_m3", "floor_density_kg_m3"),
    *("pull", "load", "reach", "crowding", "lift", "drag_by_hand", "drag_by_hook", "put_back"),
    *("place", "stack", "floor", "finger_mm", "give_mm", "racking", "steadied", "weak_hand"),
}


def subject_of(key: str) -> Statement:
    """Name a guess so that it can follow "our guess about"."""
    return _of(key, "about")


def measurement_of(key: str) -> Statement:
    return _of(key, "measure")


def failure_at(divider: Divider) -> Statement:
    """Its effect is on a figure that is lower where the finding fails."""
    key, choice, effect = divider
    if key == CAREFUL_PLAY:
        script = choice if choice in _SCRIPTS else "own"
        return Statement(f"dividers.script.{script}.{'there' if effect < 0 else 'elsewhere'}")
    if key == STRONG_PLAY:
        return Statement("dividers.strong.fails")
    return _of(key, "high" if effect < 0 else "low")


def people_with(hands: str) -> Statement:
    return Statement(f"dividers.who.{hands if hands in HANDS else 'own'}", hands=hands)


def _of(key: str, part: str) -> Statement:
    *owners, name = key.split(".")
    who = people_with(owners[1]) if owners[1:] else None
    return Statement(f"dividers.{name if name in _KNOWN else 'other'}.{part}", who=who, key=key)
