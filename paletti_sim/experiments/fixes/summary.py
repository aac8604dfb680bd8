"""What `paletti compare --json` says of the candidates. Shares run from 0 to 1."""

from paletti_sim.experiments.fixes.confirmation import (
    Confirmation,
    fresh_batches,
    read_confirmations,
)
from paletti_sim.experiments.fixes.ranking import Entry, Ranking, rankings_in
from paletti_sim.experiments.fixes.sentences import confirmation_sentences
from paletti_sim.experiments.fixes.trials import Trial
from paletti_sim.experiments.summaries import Document, estimate_fields
from paletti_sim.stats.summary import Split
from paletti_sim.store.results import Results


def fix_summary(results: Results) -> Document:
    """Of a finished run. Both lists are empty unless its variants differ in their rules."""
    confirmed = [
        each
        for rankings in rankings_in(results)
        for each in read_confirmations(rankings, results).items()
    ]
    return {
        "ranking": [_place(ranking, e) for ranking, _ in confirmed for e in ranking.entries],
        "confirmations": [_fresh(ranking, c, results) for ranking, own in confirmed for c in own],
    }


def _place(ranking: Ranking, entry: Entry) -> Document:
    best, worst = ranking.places(entry)
    places = {"place": ranking.entries.index(entry) + 1, "best_place": best, "worst_place": worst}
    return _who(ranking, entry) | places | _figures(entry.seats, entry.trial)


def _fresh(ranking: Ranking, confirmation: Confirmation, results: Results) -> Document:
    entry, trial, batches = confirmation.entry, confirmation.trial, fresh_batches(ranking, results)
    rotations = results.scenario(entry.variant.scenario).rotations
    document = _who(ranking, entry) | {
        "outcome": str(confirmation.outcome),
        "sentence": confirmation_sentences(confirmation),
        "seeds": [batch.seed for batch in batches],
        "games": rotations * sum(batch.games for batch in batches),
    }
    if trial is None:
        return document
    baseline_gap = estimate_fields(trial.baseline_seats.gap, "value")
    return document | {"baseline_gap": baseline_gap} | _figures(trial.seats, trial)


def _who(ranking: Ranking, entry: Entry) -> Document:
    return {
        "scenario": entry.variant.scenario,
        "baseline": ranking.baseline.variant.scenario,
        "players": len(entry.seats.counts),
    }


def _figures(seats: Split, trial: Trial | None) -> Document:
    return {
        "seat_gap": estimate_fields(seats.gap, "value"),
        "margin": seats.margin,
        "verdict": str(seats.verdict),
        "gap_change": estimate_fields(trial.gap_change if trial else None, "difference"),
        "side_effects": [
            {"metric": key}
            | estimate_fields(effect.change, "difference")
            | {"margin": effect.metric.margin, "verdict": str(effect.verdict)}
            for key, effect in (trial.side_effects.items() if trial else ())
        ],
        "few_decided": trial is not None and trial.decides_few,
    }
