"""Changes of rule as a rulebook would put them."""

import re
from typing import Any

from paletti_sim.report.custom_sentences import either, rule_sentence
from paletti_sim.report.plain_words import phrase_of
from paletti_sim.report.wording import counted, listed, quoted, sentence
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PIECE_SET
from paletti_sim.scenario.rules import PRESETS, FirstHolderTopples, WinRule
from paletti_sim.scenario.text import show_value

_CLAUSES: dict[str, dict[object, str]] = {
    "upper_supports": {2: "the two smallest floors may rest on two pillars"},
    "colour_choice": {"random": "deal the colours at random"},
    "support_rule": {"always": "never leave a floor on fewer pillars than it needed to be laid"},
    "challenges": {False: "nobody may object to a claim to be stuck"},
    "two_player": {"one-colour": "two players take only one colour each"},
    "neutral": {
        "per-floor": "move one neutral pillar onto each floor",
        "each-turn": "start every turn by moving a neutral pillar",
        "all-first": "move all neutral pillars up before anybody builds",
        "never": "leave the neutral pillars where they are",
    },
    "win_rule": {
        "last-builder": "the last player to have built wins, unless they toppled the tower",
        "most-points": "add up the points of all floors, and the highest total wins, leaving out "
        "whoever toppled the tower",
    },
    "first_holder_topples": {
        "wins": "the first to hold the marker wins even by toppling the tower",
        "runner-up": "if the marker names no winner, the highest total of all floors wins (the "
        "first to reach it, in a tie), leaving out whoever toppled the tower",
    },
    "marker_ties": {"builder": "equalling the holder's score takes the marker"},
    "wins_ties": {
        True: "{who} takes the marker on a tie, and never loses it to one",
        False: "{who} has no privilege in a tie",
    },
    "wins_toppling": {
        True: "{who} may win even after toppling the tower",
        False: "{who} is out after toppling the tower",
    },
    "unchallenged": {
        True: "nobody may object when {who} claims to be stuck",
        False: "anybody may object when {who} claims to be stuck",
    },
}
_POINTS = re.compile(r"\d+ points?")
_SIZES = ("thick", "hexagonal", "thin")
_BY_A_BUILD = {
    WinRule.MARKER: ", but takes the marker only by building",
    WinRule.MOST_POINTS: ", but must build to win",
}


def rulebook_sentence(*pairs: tuple[Scenario, Scenario]) -> str:
    return " ".join(rulebook_sentences(*pairs))


def rulebook_sentences(*pairs: tuple[Scenario, Scenario]) -> tuple[str, ...]:
    """Word the changes from each table to its variant. What some counts lack is said by count."""
    found: dict[object, dict[int, str]] = {}
    for before, after in pairs:
        for key, value in (changed_rules(before, after) or {}).items():
            text = _change(key, value, before, after)
            frame = _POINTS.sub("", text) if key.endswith(".bonus") else text
            found.setdefault(frame, {})[after.players] = text
    everywhere = {after.players for _, after in pairs}
    told = sorted(found.values(), key=lambda own: (-len(own), min(own)))
    return tuple(_by_count(own, everywhere) for own in told) or ("Keep the rules as they are.",)


def _by_count(texts: dict[int, str], everywhere: set[int]) -> str:
    """Join sentences that differ at most in their points."""
    counts, text = sorted(texts), texts[min(texts)]
    if len(set(texts.values())) > 1:
        amounts = [f"{_POINTS.findall(texts[n])[0]} ({n} players)" for n in counts]
        return _POINTS.sub(either(amounts), text)
    return f"With {either([*map(str, counts)])} players: " * (set(counts) != everywhere) + text


def unprinted_rules(table: Scenario, rotation: int) -> list[str]:
    """Word the rules in force that no preset has, the handicaps by seat, and the custom rules."""
    presets = [preset.model_dump(mode="json") for preset in PRESETS.values()]
    clauses = [
        _clause(f"rules.{key}", value, table)
        for key, value in table.rules.model_dump(mode="json").items()
        if all(value != preset[key] for preset in presets)
    ]
    if table.rules.win_rule is not WinRule.MARKER:
        clauses.append("the marker still moves, but decides nothing")
    clauses += [
        _clause(f"pieces.{key}", value, table)
        for key, value in table.pieces.model_dump(mode="json", exclude_defaults=True).items()
        if key in PIECE_SET
    ]
    clauses += [
        _clause(f"handicaps.{seat.handicap}.{key}", value, table, f"seat {number}")
        for number, seat in enumerate(table.seating(rotation), 1)
        for key, value in table.handicaps[seat.handicap]
        if value
    ]
    custom = (f"{quoted(name)}: {rule_sentence(rule)}" for name, rule in table.live_rules.items())
    return [*map(sentence, clauses), *custom]


def who_is(hands: str) -> str:
    return "a child" if hands == "child" else "the weaker player"


def _change(written: str, value: Any, before: Scenario, after: Scenario) -> str:
    section, _, name = written.partition(".")
    if section != CUSTOM_RULES:
        return sentence(_clause(written, value, after))
    if value is None:
        return f"Drop this rule: {rule_sentence(before.custom_rules[name])}"
    return rule_sentence(value)


def _clause(written: str, value: Any, table: Scenario, who: str = "") -> str:
    *owner, key = written.split(".")
    helped = (who_is(seat.hands) for seat in table.seats if seat.handicap == owner[-1])
    who = who or next(helped, "that player")
    when = "the game" if table.rules.win_rule is WinRule.MOST_POINTS else "every floor"
    proviso = _BY_A_BUILD.get(table.rules.win_rule, "")
    if table.rules.first_holder_topples is FirstHolderTopples.RUNNER_UP:
        proviso += ", and a total has them only once"
    if key == "bonus":
        return f"{who} starts {when} with {counted(value, 'point')}{proviso * bool(value)}"
    if key == "seat_bonus":
        own = enumerate(value[: table.players], 1)
        starts = [f"seat {seat} with {counted(points, 'point')}" for seat, points in own if points]
        first, *later = starts or ["every seat with 0 points"]
        starting = listed([first.replace(" with ", f" starts {when} with "), *later])
        return starting + (proviso.replace("takes", "take") if later else proviso) * bool(starts)
    if key == "points":
        return f"{listed(_SIZES)} pillars score {listed(list(map(str, value)))}"
    if key == "pillars":
        *others, (count, last) = ((n, size) for n, size in zip(value, _SIZES, strict=True) if n)
        kinds = [*(f"{n} {size}" for n, size in others), counted(count, f"{last} pillar")]
        return f"use {listed(kinds)} of each colour"
    if key == "marker_from":
        return f"the marker is in play from the {value} floor"
    clause = (
        _CLAUSES.get(key, {}).get(value) or f"play with {phrase_of(written, show_value(value))}"
    )
    return clause.format(who=who)
