"""One scenario's figures, as `run --json` has them."""

from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates, Split
from paletti_sim.questions.finding import Document, estimate_fields, fairness_word
from paletti_sim.questions.players import verdict_on_players
from paletti_sim.questions.seats import verdict_on_seats
from paletti_sim.scenario.model import show_seat


def scenario_fields(name: str, estimates: Estimates) -> Document:
    table, seats = estimates.scenario(name), estimates.split(name)
    others = (row for row in estimates.levels(name) if not row.metric.is_wins)
    document: Document = {
        "scenario": name,
        "games": estimates.estimator.games(name),
        "no_winner": estimates.estimator.count(name, "no_winner"),
        "verdict": fairness_word(seats.status),
        "sentence": verdict_on_players(seats)
        if table.is_unrotated_mix
        else verdict_on_seats(seats),
        "seats": _shares(seats, "seat", estimates),
        "seat_gap": estimate_fields(seats.gap.estimate, "value"),
        "metrics": {row.metric.key: estimate_fields(row.estimate, "value") for row in others},
    }
    if table.is_mixed:
        players = estimates.split(name, Family.PLAYER_WINS)
        rows = zip(_shares(players, "player", estimates), table.seats, strict=True)
        document["by_player"] = [row | {"plays": show_seat(seat)} for row, seat in rows]
        document["player_sentence"] = verdict_on_players(players)
    return document


def _shares(split: Split, owner: str, estimates: Estimates) -> list[Document]:
    return [
        {owner: row.metric.number, "wins": estimates.estimator.count(row.scenario, row.metric.key)}
        | estimate_fields(row.estimate, "share")
        for row in split.shares
    ]
