"""The pieces of JSON that many results share. Shares run from 0 to 1."""

from collections.abc import Iterable
from typing import Any

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.experiments.lone_player import LonePlayer
from paletti_sim.stats.evidence import Case

Document = dict[str, Any]


def estimate_fields(estimate: Estimate | None, name: str) -> Document:
    if estimate is None:
        return dict.fromkeys((name, "low", "high"))
    return {name: estimate.value, "low": estimate.low, "high": estimate.high}


def merged(documents: Iterable[Document]) -> Document:
    """Put documents together. Lists under one key are joined, and otherwise the first wins."""
    whole: Document = {}
    for key, value in (item for document in documents for item in document.items()):
        is_joined = isinstance(value, list) and isinstance(whole.get(key), list)
        whole[key] = whole[key] + value if is_joined else whole.get(key, value)
    return whole


def lone_player_fields(player: LonePlayer) -> Document:
    return estimate_fields(player.share, "share") | game_counts(player.case)


def game_counts(case: Case) -> Document:
    return {
        "games": case.games,
        "no_winner": case.summary.count("no_winner"),
        "scenario": case.name,
    }
