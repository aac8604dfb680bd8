"""Settings that cannot apply at a table, so that every value of them is the same game."""

from paletti_sim.scenario.catalogue import decides_nothing, differences
from paletti_sim.scenario.custom_rules import CUSTOM_RULES, Fact
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.handicaps import HAND_FACTORS
from paletti_sim.scenario.keys import SEAT_FIELDS, full_key, short_key
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import (
    ColourChoice,
    FirstHolderTopples,
    Floor,
    Lifting,
    Neutral,
    NeutralInterrupt,
    WinRule,
)

# The rules that only one number of players reads.
ONLY_WITH = {"neutral": 3, "neutral_interrupt": 3, "two_player": 2}
_OF_CHALLENGES = ("exposure", "objection", "forfeit", "knock_out", "feint")


def no_effect_reasons(one: Scenario, other: Scenario) -> tuple[str, ...]:
    """Say why none of the settings in which two scenarios differ can apply. Empty if any can."""
    reasons = []
    for name in one.custom_rules | other.custom_rules:
        rules = [side.live_rules.get(name) for side in (one, other)]
        if len({rule and rule.substance for rule in rules}) > 1:
            return ()
        if one.custom_rules.get(name) != other.custom_rules.get(name):
            how = "plays the same either way" if any(rules) else "is inactive, or cannot apply"
            reasons.append(f"the rule '{name}' {how}")
    for key, (ours, theirs) in differences(one, other).items():
        if key.startswith(CUSTOM_RULES):
            continue
        reason = why_idle(key, one) and why_idle(key, other)
        if key == "rules.seat_bonus" and ours[: one.players] == theirs[: one.players]:
            reason = f"differs only for seats that {one.players} players do not have"
        if key == "rules.points" and all(ours[size] == theirs[size] for size in one.pieces.sizes):
            reason = "differs only for pillars that are not in play"
        if not reason:
            return ()
        reasons.append(f"{short_key(full_key(key))} {reason}")
    return tuple(reasons)


def why_idle(key: str, table: Scenario) -> str:
    """Say what a setting, under its full key, lacks at this table. Empty if it can apply."""
    section, *owner, name = full_key(key) if "." in key else ("", key)
    seats = [seat for seat in table.seats if owner and getattr(seat, SEAT_FIELDS[section]) in owner]
    if owner and not seats:
        return f"needs a seat with the {SEAT_FIELDS[section]} '{owner[0]}'"
    if decides_nothing(key, table.effort.hand_model):
        return f"is not used with hand_model = {table.effort.hand_model.word}"
    if section == "effort" and name in HAND_FACTORS:
        return "" if name in table.seated_handicaps else f"needs a handicap with {name}"
    if section == "handicaps" and Fact.HAS_HANDICAP in table.facts_read:
        return ""
    rules = table.rules
    may_lift = not all(table.handicaps[seat.handicap].no_lifting for seat in table.seats)
    may_topple = any(table.handicaps[seat.handicap].wins_toppling for seat in seats)
    # For each thing that a table may lack: whether this one has it, and the settings that need it.
    needs = {
        "3 players": (table.players == 3, "neutral", "neutral_interrupt", "duty", "interrupt"),
        "2 players": (table.players == 2, "two_player"),
        "a neutral duty": (
            rules.neutral is not Neutral.NEVER,
            *("neutral_interrupt", "duty", "interrupt"),
        ),
        "interrupting": (rules.neutral_interrupt is not NeutralInterrupt.OFF, "interrupt"),
        "challenges": (rules.challenges, "failed_challenge", "unchallenged", *_OF_CHALLENGES),
        "colour_choice = draft": (
            rules.colour_choice is ColourChoice.DRAFT,
            *("draft_free", "draft_inner"),
        ),
        "win_rule = marker": (rules.win_rule is WinRule.MARKER, "first_holder_topples"),
        "a way to win by toppling": (
            rules.first_holder_topples is FirstHolderTopples.WINS or may_topple,
            "topple",
        ),
        "lifting": (rules.lifting is not Lifting.NONE, "lift", "no_lifting"),
        "hand_model = reserve": (table.effort.hand_model is HandModel.RESERVE, "no_lifting"),
        "a player who may lift": (may_lift, "lift", "drag_by_hand", "drag_by_hook"),
        "lifting = hand": (rules.lifting is Lifting.HAND, "drag_by_hand"),
        "lifting = hook": (rules.lifting is Lifting.HOOK, "drag_by_hook"),
        "pieces without a density of their own": (
            not (table.pieces.pillar_density_kg_m3 and table.pieces.floor_density_kg_m3),
            "density_kg_m3",
        ),
        "red_stacking": (rules.red_stacking, "stack"),
    }
    for floor in Floor:
        radius, outline = f"{floor.word}_radius_mm", f"{floor.word}_outline"
        needs[f"floors = {floor.value} or more"] = (table.pieces.floors >= floor, radius, outline)
        needs[f"no {outline}"] = (getattr(table.pieces, outline) is None, radius)
    lacking = (need for need, (is_met, *names) in needs.items() if name in names and not is_met)
    return next((f"needs {need}" for need in lacking), "")
