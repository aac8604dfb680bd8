"""What divides the worlds in which a finding holds from the rest, and what to measure for it."""

from collections.abc import Sequence

from paletti_sim.design.lone_player import CHILD
from paletti_sim.questions.dividers import CAREFUL_PLAY, STRONG_PLAY, Divider
from paletti_sim.questions.finding import Statement
from paletti_sim.report.plain_words import name_of
from paletti_sim.scenario.instruments import MEASURES
from paletti_sim.scenario.world_recipe import HAND_MODEL

_SCRIPTS = ("tactician", "greedy", "tuned")
_READINGS = {each.setting: each for each in MEASURES.values()} | {
    "pieces.density_kg_m3": MEASURES["all_floors_g"],
    "pieces.fit_mm": MEASURES["pillar_height_mm"],
}


def where_it_fails(dividers: Sequence[Divider]) -> list[Statement]:
    """Tell of the strongest divider. Its effect is on a figure that is lower where it fails."""
    if not dividers:
        return [Statement("dividers.none")]
    return [_failing(dividers[0]), _measuring(dividers[0].key)]


def _failing(divider: Divider) -> Statement:
    key, is_there = divider.key, divider.effect < 0
    section, *rest = key.split(".")
    if key == CAREFUL_PLAY:
        style = Statement(
            f"dividers.style.{divider.choice if divider.choice in _SCRIPTS else 'other'}"
        )
        return Statement(
            "dividers.fails.careful" if is_there else "dividers.fails.not_careful", style=style
        )
    if key == STRONG_PLAY:
        return Statement("dividers.fails.strong")
    if key == HAND_MODEL:
        return Statement("dividers.fails.constant" if is_there else "dividers.fails.reserve")
    if section == "timing":
        return Statement("dividers.fails.slow" if is_there else "dividers.fails.quick")
    if section == "hands" and rest[1] == "jolt":
        who = Statement("dividers.whose.child" if rest[0] == CHILD else "dividers.whose.adult")
        return Statement("dividers.fails.shaky" if is_there else "dividers.fails.steady", who=who)
    return Statement(
        "dividers.fails.high" if is_there else "dividers.fails.low", guess=name_of(key)
    )


def _measuring(key: str) -> Statement:
    if key in (CAREFUL_PLAY, STRONG_PLAY):
        return Statement("dividers.measure.play")
    if reading := _READINGS.get(key):
        return Statement(
            "dividers.measure.reading", task=reading.task[0].lower() + reading.task[1:]
        )
    return Statement(
        "dividers.measure.hands" if key.startswith("hands.") else "dividers.measure.guess"
    )
