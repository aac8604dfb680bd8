"""The JSON documents of `paletti run` and `paletti compare`. Shares run from 0 to 1."""

from typing import Any

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.notice import notice
from paletti_sim.experiments.pairs import Pair, pair_sentence, pairs_of
from paletti_sim.experiments.plans import is_rotated_mix, plan_comparison
from paletti_sim.experiments.players import player_clause
from paletti_sim.experiments.seats import caveat, seat_clause
from paletti_sim.experiments.wording import sentence
from paletti_sim.scenario.seats import show_seat
from paletti_sim.stats.intervals import CONFIDENCE, Estimate
from paletti_sim.stats.summary import Split
from paletti_sim.store.results import Results

Document = dict[str, Any]


def run_summary(results: Results) -> Document:
    evidence = Evidence(results)
    return _scenario(next(iter(evidence.scenarios)), evidence) | provenance(results)


def comparison_summary(results: Results) -> Document:
    """Every scenario after the first, minus the first."""
    evidence = Evidence(results)
    pairs = pairs_of(plan_comparison(evidence.scenarios).agenda.questions[0], evidence)
    return {
        "baseline": next(iter(evidence.scenarios)),
        "variants": [_variant(pair) for pair in pairs],
        "differences": [row for pair in pairs for row in _differences(pair)],
        "scenarios": [_scenario(name, evidence) for name in evidence.scenarios],
    } | provenance(results)


def provenance(results: Results) -> Document:
    manifest = results.manifest
    return {
        "seed": manifest.seed,
        "model_version": manifest.model_version,
        "margin_percent": manifest.margin_percent,
        "confidence": CONFIDENCE,
        "notice": notice(manifest.scenarios.values()),
    }


def _scenario(name: str, evidence: Evidence) -> Document:
    summary, seats = evidence.summary(name), evidence.seats(name)
    document: Document = {
        "scenario": name,
        "games": summary.games,
        "no_winner": summary.count("no_winner"),
        "verdict": str(seats.verdict),
        "sentence": sentence(seat_clause(seats, summary.games)) + caveat([summary.scenario]),
        "seats": _shares(seats, "seat"),
        "seat_gap": estimate_fields(seats.gap, "value"),
        "metrics": {
            key: estimate_fields(evidence.estimate(name, key), "value")
            for key in summary.metrics
            if not key.endswith("_wins")
        },
    }
    if is_rotated_mix(summary.scenario):
        players = summary.players(evidence.tables_of(name))
        document["by_player"] = [
            row | {"plays": show_seat(seat)}
            for row, seat in zip(_shares(players, "player"), summary.scenario.seats, strict=True)
        ]
        document["player_sentence"] = sentence(player_clause(players, summary.scenario))
    return document


def _shares(split: Split, owner: str) -> list[Document]:
    estimates = split.shares or [None] * len(split.counts)
    return [
        {owner: number, "wins": wins} | estimate_fields(share, "share")
        for number, (wins, share) in enumerate(zip(split.counts, estimates, strict=True), 1)
    ]


def _variant(pair: Pair) -> Document:
    return {
        "scenario": pair.variant.scenario,
        "games": pair.comparison.games,
        "games_changed": pair.comparison.games_changed,
        "verdict": str(pair.verdict),
        "sentence": pair_sentence(pair),
    }


def _differences(pair: Pair) -> list[Document]:
    found = [
        (key, d.change, d.metric.margin, d.verdict, d.variance_saved)
        for key, d in pair.differences.items()
    ]
    if pair.gap:
        found.append(("seat_gap", pair.gap.change, pair.gap.margin, pair.gap.verdict, None))
    return [
        {"scenario": pair.variant.scenario, "metric": key}
        | estimate_fields(change, "difference")
        | {"margin": margin, "verdict": str(verdict), "variance_saved": saved}
        for key, change, margin, verdict, saved in found
    ]


def estimate_fields(estimate: Estimate | None, name: str) -> Document:
    if estimate is None:
        return dict.fromkeys((name, "low", "high"))
    return {name: estimate.value, "low": estimate.low, "high": estimate.high}
