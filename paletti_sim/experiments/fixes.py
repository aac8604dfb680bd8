"""Which change of rule makes the seats fairest: rank the candidates, then confirm the best.

The best of several owes part of its lead to luck, so it plays again beside its baseline, on games
that had no part in choosing it.
"""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import groupby, product
from typing import Self

import numpy as np

from paletti_sim.experiments.fix_ranking import (
    SIDE_EFFECTS,
    Candidate,
    FixTrial,
    Ranking,
    rank_candidates,
)
from paletti_sim.experiments.plan import Question, Result
from paletti_sim.runner.run import Job, NotPlayedError, Run
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.comparison import Comparison, tally_pairs
from paletti_sim.stats.metrics import metrics_for
from paletti_sim.stats.summary import Split, Summary
from paletti_sim.stats.tally import Tally
from paletti_sim.stats.verdicts import Fairness
from paletti_sim.store.manifest import Batch

# A batch is held in memory, and lost if it is interrupted, so a long confirmation takes several.
BATCH_GAMES = 250_000


class FreshVerdict(StrEnum):
    FAIR = "confirmed fair"
    SMALLER = "confirmed smaller"
    NOT_CONFIRMED = "not confirmed"
    NOT_PLAYED = "not played yet"


class FixVerdict(Enum):
    """What a ranking and its confirmations come to, from the verdict that prevails."""

    UNPLAYED = auto()
    FIXED = auto()
    COSTLY = auto()
    SMALLER = auto()
    UNDECIDED = auto()
    UNFIXED = auto()
    NEEDLESS = auto()
    PARTLY = auto()  # only of several rankings together


@dataclass(frozen=True)
class Confirmation:
    entry: Candidate
    trial: FixTrial | None  # None until all of its games are played
    seeds: tuple[int, ...]
    games: int

    @property
    def outcome(self) -> FreshVerdict:
        """The verdict on fresh games. Fair, but no fairer than the baseline, has fixed nothing."""
        if self.trial is None:
            return FreshVerdict.NOT_PLAYED
        if not self.trial.is_smaller:
            return FreshVerdict.NOT_CONFIRMED
        return (
            FreshVerdict.FAIR if self.trial.seats.verdict is Fairness.FAIR else FreshVerdict.SMALLER
        )

    @property
    def warning(self) -> FixTrial | None:
        """The games in which a drawback shows, if any do; the fresh ones for choice."""
        trials = (self.trial, self.entry.trial)
        return next((trial for trial in trials if trial and trial.has_drawback), None)


# Each ranking of a question, with the confirmations of its finalists.
Confirmed = dict[Ranking, list[Confirmation]]


@dataclass(frozen=True)
class FixResult(Result):
    confirmed: Confirmed

    @property
    def verdicts(self) -> dict[Ranking, FixVerdict]:
        return {ranking: _verdict(ranking, own) for ranking, own in self.confirmed.items()}

    @property
    def verdict(self) -> FixVerdict:
        found = set(self.verdicts.values())
        wanting = found - {FixVerdict.NEEDLESS} or found
        if len(wanting) > 1 and FixVerdict.UNPLAYED not in wanting and FixVerdict.FIXED in wanting:
            return FixVerdict.PARTLY
        return next((each for each in FixVerdict if each in wanting), FixVerdict.UNDECIDED)

    @property
    def is_finished(self) -> bool:
        return FixVerdict.UNPLAYED not in self.verdicts.values()


def find_fix(question: Question, run: Run) -> FixResult:
    rankings = rank_candidates(question, run.evidence)
    claims = sum(len(ranking.finalists) for ranking in rankings)
    return FixResult({ranking: _confirm(ranking, run, claims) for ranking in rankings})


def _confirm(ranking: Ranking, run: Run, claims: int) -> list[Confirmation]:
    """Play the finalists on as many fresh games as the ranking rests on."""
    baseline = ranking.baseline.variant.scenario
    table, games = run.stored.scenario(baseline), run.stored.games_of(baseline)
    size, margin = BATCH_GAMES // table.rotations, run.manifest.margin_percent
    batches = [
        Batch(run.fresh_seed("fix", number), min(size, games - first))
        for number, first in enumerate(range(0, games, size))
    ]
    seats = (f"seat_{seat}_wins" for seat in range(1, table.players + 1))
    metrics = {key: metrics_for(table, margin)[key] for key in (*seats, *SIDE_EFFECTS)}

    def step_name(batch: Batch, finalist: Candidate) -> str:
        return run.step_name("fix", (baseline, finalist.variant.scenario), batch.seed, batch.games)

    def play(tasks: list[tuple[Batch, Candidate]]) -> Generator[dict[str, _Kept], None, None]:
        played = [batch for batch, _ in tasks] + list({batch for batch, _ in tasks})
        with run.counting(table.rotations * sum(batch.games for batch in played), "Confirming"):
            for batch, own in groupby(tasks, key=lambda task: task[0]):
                tables = [table, *(run.stored.scenario(each.variant.scenario) for _, each in own)]
                before, *afters = run.trials(Job(each, batch) for each in tables)
                for after in afters:
                    tallies, _ = tally_pairs([(before, after)], metrics)
                    yield {key: _Kept.of(tally) for key, tally in tallies.items()}

    trials: dict[Candidate, FixTrial] = {}
    with suppress(NotPlayedError):
        tasks = {step_name(*task): task for task in product(batches, ranking.finalists)}
        kept = run.steps(tasks, dict[str, _Kept], play)
        for finalist in ranking.finalists:
            steps = [kept[step_name(batch, finalist)] for batch in batches]
            pairs = {key: sum((s[key].tally() for s in steps), Tally.empty(2)) for key in metrics}
            comparison = Comparison(table.players, margin, metrics, pairs, Tally.empty())
            trials[finalist] = _trial(comparison, table, claims)
    seeds = tuple(batch.seed for batch in batches)
    return [
        Confirmation(finalist, trials.get(finalist), seeds, games * table.rotations)
        for finalist in ranking.finalists
    ]


def _trial(comparison: Comparison, table: Scenario, claims: int) -> FixTrial:
    def seats(side: int) -> Split:
        tallies = {key: pair.parts()[side] for key, pair in comparison.tallies.items()}
        summary = Summary(table, comparison.margin_percent, comparison.metrics, tallies, {})
        return summary.seats(2 * claims)

    gap = comparison.gap_change(claims)
    return FixTrial(
        seats=seats(1),
        baseline_seats=seats(0),
        gap_change=gap.change if gap else None,
        side_effects={d.metric.key: d for d in comparison.differences(SIDE_EFFECTS, claims)},
    )


def _verdict(ranking: Ranking, confirmations: list[Confirmation]) -> FixVerdict:
    if any(each.outcome is FreshVerdict.NOT_PLAYED for each in confirmations):
        return FixVerdict.UNPLAYED
    if ranking.baseline.is_fair:
        return FixVerdict.NEEDLESS
    better = [each for each in confirmations if each.outcome is not FreshVerdict.NOT_CONFIRMED]
    if clean := {each.outcome for each in better if not each.warning}:
        return FixVerdict.FIXED if FreshVerdict.FAIR in clean else FixVerdict.SMALLER
    if better:
        return FixVerdict.COSTLY
    is_hopeless = all(entry.seats.verdict is Fairness.UNFAIR for entry in ranking.entries)
    return FixVerdict.UNFIXED if is_hopeless else FixVerdict.UNDECIDED


class _KeptSide(Section):
    units: int
    sums: list[float]
    products: list[list[float]]
    largest: list[float]


class _Kept(Section):
    """A paired tally as the ledger has it. `products` are those across the two sides."""

    baseline: _KeptSide
    candidate: _KeptSide
    products: list[list[float]]
    changed: int

    @classmethod
    def of(cls, pair: Tally) -> Self:
        baseline, candidate = (
            _KeptSide(
                units=s.units,
                sums=s.sums.tolist(),
                products=s.products.tolist(),
                largest=s.largest.tolist(),
            )
            for s in pair.parts()
        )
        across = pair.products[:2, 2:].tolist()
        return cls(baseline=baseline, candidate=candidate, products=across, changed=pair.changed)

    def tally(self) -> Tally:
        first, second, across = self.baseline, self.candidate, np.array(self.products)
        return Tally(
            first.units,
            np.array(first.sums + second.sums),
            np.block([[np.array(first.products), across], [across.T, np.array(second.products)]]),
            np.array(first.largest + second.largest),
            self.changed,
        )
