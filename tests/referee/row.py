"""The stored row, worked out again from a game that has been read to its end."""

import math
from collections import Counter

from tests.referee.checks import Check, require


def check_row(row, reading):
    winner = _winner(reading)
    require(row["winner"] == winner, Check.WINNER, f"{winner}, not {row['winner']}")
    exact = _exact_columns(reading, row["rotation"])
    plausible = _other_columns(row, reading, winner) | _chances(row, reading)
    unknown = set(row) ^ {"winner", *exact, *plausible}
    require(not unknown, Check.ROW, f"missing or unchecked columns: {unknown}")
    for column, holds in plausible.items():
        require(holds, Check.ROW, f"{column} is not {row[column]}")
    for column, value in exact.items():
        require(row[column] == value, Check.ROW, f"{column} is {value}, not {row[column]}")


def _marker(reading):
    *_, previous_holder, holder = None, None, *reading.holders
    return holder, previous_holder


def _winner(reading):
    if reading.declared_winner:
        return reading.declared_winner
    rules, tower = reading.rules, reading.tower
    has_lost = reading.ending == "rule"
    stays_in = tower.enjoys(reading.culprit, "wins_toppling") and not has_lost
    out = None if stays_in else reading.culprit
    builders = [seat for seat in reading.builds if seat != out]
    gains = [(seat, points) for seat, points in reading.gains if seat in builders]
    if rules["win_rule"] == "last-builder":
        return builders[-1] if builders else None
    if rules["win_rule"] == "most-points":
        return _with_most_points(gains, tower)
    holder, previous_holder = _marker(reading)
    if winner := previous_holder if holder == out else holder:
        return winner
    fallbacks = {"wins": None if has_lost else holder, "runner-up": _with_most_points(gains, tower)}
    return fallbacks.get(rules["first_holder_topples"])


def _with_most_points(gains, tower):
    totals = {}
    for seat, points in gains:
        # Moved to the end, so that the totals stand in the order in which they were reached.
        totals[seat] = totals.pop(seat, tower.head_start(seat)) + points
    return max(totals, key=totals.get, default=None)


def _exact_columns(reading, rotation):
    holder, previous_holder = _marker(reading)
    kinds = Counter(event["kind"] for event in reading.events)
    busy = {event["turn"] for event in reading.events if event["kind"] in ("move", "floor")}
    own = [turn for turn, seat in enumerate(reading.movers, 1) if seat == rotation + 1]
    falls = [event for event in reading.events if event["kind"] == "collapse"]
    return {
        "players": reading.players,
        "culprit": reading.culprit,
        "holder": holder,
        "previous_holder": previous_holder,
        "first_holder": reading.holders[0] if reading.holders else None,
        "ending": reading.ending,
        "collapse_during": reading.collapse_during,
        "turns": reading.turn,
        "top_floor": reading.tower.top,
        "ground_pillars": len(reading.tower.on_level(0)),
        "marker_changes": kinds["marker"],
        "aborts": kinds["abort"],
        "challenges": kinds["object"],
        "pillars_removed": kinds["remove"],
        "neutral_moves": len(reading.neutral_movers),
        **{f"neutral_moves_{seat}": reading.neutral_movers.count(seat) for seat in (1, 2, 3)},
        "two_pillar_floors": reading.floor_supports.count(2),
        "idle_turns": sum(turn not in busy for turn in range(1, reading.turn + 1)),
        "last_builder": reading.builds[-1] if reading.builds else None,
        "rules_fired": sum(1 << bit for bit in reading.fired),
        "player_1_turns": len(own),
        "player_1_idle_turns": sum(turn not in busy for turn in own),
        "on_purpose": sum(bool(event.get("on_purpose")) for event in falls),
    }


def _other_columns(row, reading, winner):
    """Those that the events fix only to within rounding, in part or not at all."""
    colours = {pillar["colour"] for pillar in reading.set_up if pillar["owner"] == winner}
    return {
        "minutes": math.isclose(row["minutes"], reading.events[-1]["time"] / 60),
        "winner_colour": row["winner_colour"] in ({None} if winner is None else colours),
        "scenario": isinstance(row["scenario"], str),
        "game": row["game"] >= 0,
        "rotation": row["rotation"] in range(reading.players),
        "world": row["world"] is None or 1 <= row["world"] <= row["game"] + 1,
        "trace": isinstance(row["trace"], int),
    }


def _chances(row, reading):
    """Only a weighted game has them. They rest on play after its end, which no event tells of."""
    names = [f"chance_{seat}" for seat in (1, 2, 3, 4)]
    if not all(name in row for name in names):
        return {}
    is_one_game = sum(row[name] for name in names) <= 1 + 1e-6
    return {
        name: is_one_game and 0 <= row[name] <= (seat <= reading.players)
        for seat, name in enumerate(names, 1)
    }
