"""Changes of rule as a rulebook would put them."""

from typing import Any

from paletti_sim.report.wording import counted, listed, sentence
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.plain_words import phrase_of
from paletti_sim.scenario.rules import WinRule
from paletti_sim.scenario.text import show_value

_CLAUSES: dict[str, dict[object, str]] = {
    "upper_supports": {2: "the two smallest floors may rest on two pillars"},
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
        "runner-up": "if the marker names no winner, the most points built in the whole game win",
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
_SIZES = ("thick", "hexagonal", "thin")
_BY_A_BUILD = {
    WinRule.MARKER: ", but takes the marker only by building",
    WinRule.MOST_POINTS: ", but must build to win",
}


def rulebook_sentence(before: Scenario, after: Scenario) -> str:
    clauses = (
        _clause(key, value, after) for key, value in (changed_rules(before, after) or {}).items()
    )
    return " ".join(map(sentence, clauses)) or "Keep the rules as they are."


def who_is(hands: str) -> str:
    return "a child" if hands == "child" else "the weaker player"


def _clause(written: str, value: Any, table: Scenario) -> str:
    *owner, key = written.split(".")
    who = next((who_is(s.hands) for s in table.seats if s.handicap == owner[-1]), "that player")
    when = "the game" if table.rules.win_rule is WinRule.MOST_POINTS else "every floor"
    proviso = _BY_A_BUILD.get(table.rules.win_rule, "")
    if key == "bonus":
        return f"{who} starts {when} with {counted(value, 'point')}{proviso * bool(value)}"
    if key == "seat_bonus":
        own = enumerate(value[: table.players], 1)
        starts = [f"seat {seat} with {counted(points, 'point')}" for seat, points in own if points]
        return f"start {when} at 0" + f", and {listed(starts)}. It takes a build to lead" * bool(
            starts
        )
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
