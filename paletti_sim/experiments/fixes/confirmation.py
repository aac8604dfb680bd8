"""What the finalists did on fresh games, from the ledger alone.

The best of several owes part of its lead to luck. Games that had no part in choosing it do not.
"""

from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.experiments.fixes.ranking import Entry, Ranking
from paletti_sim.experiments.fixes.tallies import added_up, tallied_metrics
from paletti_sim.experiments.fixes.trials import SIDE_EFFECTS, Trial
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.stats.comparison import Comparison
from paletti_sim.stats.moments import Moments
from paletti_sim.stats.summary import Split, Summary
from paletti_sim.stats.verdicts import Fairness
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Batch
from paletti_sim.store.results import Results

# A batch is held in memory, and lost if it is interrupted, so a long confirmation takes several.
BATCH_GAMES = 250_000


class Outcome(StrEnum):
    FAIR = "confirmed fair"
    SMALLER = "confirmed smaller"
    NOT_CONFIRMED = "not confirmed"
    NOT_PLAYED = "not played yet"


@dataclass(frozen=True)
class Confirmation:
    entry: Entry
    trial: Trial | None  # None until all of its games are played

    @property
    def outcome(self) -> Outcome:
        """A candidate that is fair, but no fairer than the baseline, has fixed nothing."""
        if self.trial is None:
            return Outcome.NOT_PLAYED
        if not self.trial.is_smaller:
            return Outcome.NOT_CONFIRMED
        return Outcome.FAIR if self.trial.seats.verdict is Fairness.FAIR else Outcome.SMALLER

    @property
    def warning(self) -> Trial | None:
        """The games in which a drawback shows, if any do; the fresh ones for choice."""
        trials = (self.trial, self.entry.trial)
        return next((trial for trial in trials if trial and trial.has_drawback), None)


# Each ranking of a question, with the confirmations of its finalists.
Confirmed = dict[Ranking, list[Confirmation]]


def fresh_batches(ranking: Ranking, results: Results) -> list[Batch]:
    """As many games as the ranking rests on."""
    baseline = ranking.baseline.variant.scenario
    games, size = results.games_of(baseline), BATCH_GAMES // results.scenario(baseline).rotations
    return [
        Batch(fresh_seed(results.manifest.seed, "fix", number), min(size, games - first))
        for number, first in enumerate(range(0, games, size))
    ]


def ledger_name(ranking: Ranking, entry: Entry, batch: Batch, results: Results) -> str:
    """From all that decides the tallies, so that no other count or candidate finds them."""
    keys = [results.manifest.keys[each.variant.scenario] for each in (ranking.baseline, entry)]
    return f"fix/{digest([*keys, batch.seed, batch.games])}"


def read_confirmations(rankings: list[Ranking], results: Results) -> Confirmed:
    """The intervals of all the finalists hold together."""
    claims = sum(len(ranking.finalists) for ranking in rankings)
    return {
        ranking: [
            Confirmation(entry, _fresh_trial(ranking, entry, results, claims))
            for entry in ranking.finalists
        ]
        for ranking in rankings
    }


def _fresh_trial(ranking: Ranking, entry: Entry, results: Results, claims: int) -> Trial | None:
    names = (ledger_name(ranking, entry, b, results) for b in fresh_batches(ranking, results))
    documents = [results.ledger.read(name) for name in names]
    if None in documents:
        return None
    scenario, margin = results.scenario(entry.variant.scenario), results.manifest.margin_percent
    metrics = tallied_metrics(scenario, margin)
    pairs = added_up(filter(None, documents), metrics)

    def seats(moments: dict[str, Moments]) -> Split:
        return Summary(scenario, margin, metrics, moments, {}).seats(2 * claims)

    comparison = Comparison(scenario.players, margin, metrics, pairs, Moments())
    gap = comparison.gap_change(claims)
    return Trial(
        seats=seats({key: pair.variant for key, pair in pairs.items()}),
        baseline_seats=seats({key: pair.baseline for key, pair in pairs.items()}),
        gap_change=gap.change if gap else None,
        side_effects={d.metric.key: d for d in comparison.differences(SIDE_EFFECTS, claims)},
    )
