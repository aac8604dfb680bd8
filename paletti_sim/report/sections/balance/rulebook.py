"""Changes as a rulebook would put them, and as settings."""

from collections.abc import Sequence
from typing import Any

from paletti_sim.experiments.balance.changes import HANDICAP_KEYS, Change, handicap_name
from paletti_sim.experiments.balance.experiment import Balance
from paletti_sim.experiments.lone_player import CHILD
from paletti_sim.report.wording import counted, listed, sentence
from paletti_sim.scenario.plain_words import phrase_of
from paletti_sim.scenario.text import show_value

_CLAUSES: dict[tuple[str, object], str] = {
    (
        "win_rule",
        "last-builder",
    ): "the last player to have built wins, unless they toppled the tower",
    ("win_rule", "most-points"): "add up the points of all floors, and the highest total wins, "
    "leaving out whoever toppled the tower",
    ("first_holder_topples", "runner-up"): "if the marker names no winner, the most points built "
    "in the whole game win",
    ("marker_ties", "builder"): "equalling the holder's score takes the marker",
    ("wins_ties", True): "{who} takes the marker on a tie, and never loses it to one",
    ("wins_toppling", True): "{who} may win even after toppling the tower",
    ("unchallenged", True): "nobody may object when {who} claims to be stuck",
    ("wins_ties", False): "{who} has no privilege in a tie",
    ("wins_toppling", False): "{who} is out after toppling the tower",
    ("unchallenged", False): "anybody may object when {who} claims to be stuck",
}
_SIZES = ("thick", "hexagonal", "thin")


def rulebook_sentence(changes: Sequence[Change], result: Balance) -> str:
    table = result.search.table
    rule = dict(changes).get("win_rule", table.rules.win_rule.word)
    when = "the game" if rule == "most-points" else "every floor"
    clauses = [_clause(change, who_is_helped(result), when) for change in changes]
    if "seat_bonus" in dict(changes) and any(table.rules.seat_bonus[: table.players]):
        clauses.append("drop any earlier bonus for a seat")
    return " ".join(map(sentence, filter(None, clauses))) or "Keep the rules as they are."


def settings_of(changes: Sequence[Change], result: Balance) -> dict[str, Any]:
    """Give the changes under the keys that `--set` takes."""
    handicap = f"handicaps.{handicap_name(result.search.table, result.helped)}."
    return {handicap * (key in HANDICAP_KEYS) + key: value for key, value in changes}


def who_is_helped(result: Balance) -> str:
    return "a child" if result.helped.hands == CHILD else "the weaker player"


def _clause(change: Change, who: str, when: str) -> str:
    key, value = change
    if key == "bonus":
        return f"{who} starts {when} with {counted(value, 'point')}"
    if key == "seat_bonus":
        seats = [str(seat) for seat, points in enumerate(value, 1) if points]
        if not seats:
            return ""
        verb = "s {} start" if seats[1:] else " {} starts"
        return f"seat{verb.format(listed(seats))} {when} with {counted(max(value), 'point')}"
    if key == "points":
        return f"{listed(_SIZES)} pillars score {listed(list(map(str, value)))}"
    if key == "pillars":
        *others, (count, last) = ((n, size) for n, size in zip(value, _SIZES, strict=True) if n)
        kinds = [*(f"{n} {size}" for n, size in others), counted(count, f"{last} pillar")]
        return f"use {listed(kinds)} of each colour"
    if key == "marker_from":
        return f"the marker is in play from the {value} floor"
    clause = _CLAUSES.get((key, value)) or f"play with {phrase_of(key, show_value(value))}"
    return clause.format(who=who)
