"""The search: a race, and then fresh games for its finalists."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from statistics import fmean

from paletti_sim.experiments.balance.race import Runner, demerit, race
from paletti_sim.experiments.balance.tables import AS_GIVEN, METHOD_VERSION, Search
from paletti_sim.experiments.balance.trials import Trial
from paletti_sim.experiments.plan import Result
from paletti_sim.experiments.training.adapting import adapt
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scorecard.advice import Scorecard
from paletti_sim.scorecard.cells import Effect
from paletti_sim.stats.findings import Fairness
from paletti_sim.store.identity import is_same
from paletti_sim.store.manifest import Batch


class Outcome(StrEnum):
    UNFINISHED = "unfinished"
    ALREADY_FAIR = "already fair"
    FAIR = "fair"
    UNDECIDED = "undecided"
    NARROWER = "narrower"
    NOTHING = "nothing works"


@dataclass
class Balance(Result):
    search: Search
    before: Trial
    helped: Seat
    outcome: Outcome = Outcome.UNFINISHED
    finalists: list[Trial] = field(default_factory=list)  # from the best down
    runners: list[Runner] = field(default_factory=list)

    @property
    def is_finished(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    @property
    def cards(self) -> list[Scorecard]:
        return [self.best.card]

    @property
    def best(self) -> Trial:
        """The first finalist, unless it may well be no better than the given rules."""
        if self.outcome not in (Outcome.FAIR, Outcome.UNDECIDED, Outcome.NARROWER):
            return self.before
        return self.finalists[0] if _helps(self.finalists, self.before) else self.before


def balance(search: Search, run: Run) -> Balance:
    for name, table in search.trial(AS_GIVEN, search.table).items():
        run.require([name], search.indices(table, is_own=name == AS_GIVEN))
    given = partial(Trial.read, AS_GIVEN, (), search, run)
    result = Balance(search, given(), _to_be_helped(given()))
    with suppress(NotPlayedError):
        _adapt(AS_GIVEN, search, run)
        run.settle(lambda: given().unsettled())
        result = Balance(search, given(), result.helped)
        if result.before.verdict is Fairness.FAIR:
            result.outcome = Outcome.ALREADY_FAIR
            return result
        finalists, result.runners = race(search, result.helped, run)
        if search.recipe.method < METHOD_VERSION:
            stored = run.manifest.scenarios
            tables = [stored[name] for name in stored if re.fullmatch(r"finalist \d", name)]
            finalists = [next(r for r in result.runners if is_same(r.table, t)) for t in tables]
            if not finalists:
                raise NotPlayedError
        labels = {f"finalist {place}": each for place, each in enumerate(finalists, 1)}
        for label, runner in labels.items():
            _store(label, runner, search, run)
            _adapt(label, search, run)

        def ranked() -> list[Trial]:
            trials = (
                Trial.read(label, each.changes, search, run) for label, each in labels.items()
            )
            return sorted(trials, key=partial(_rank, search.margin))

        run.settle(lambda: (names for best in ranked()[:1] for names in best.unsettled()))
        # Read only now, since intervals hold together with those of all the tables played.
        result.before, result.finalists = given(), ranked()
        result.outcome = _outcome(result.finalists, result.before)
    return result


def _to_be_helped(before: Trial) -> Seat:
    """Find who wins least, or of those with a handicap, since that may be too large as well."""
    wins = defaultdict[Seat, list[float]](list)
    for seat, amount in zip(before.own.scenario.seats, before.own.players.amounts, strict=True):
        wins[seat].append(amount)
    return min(wins, key=lambda seat: (seat.handicap == NO_HANDICAP, fmean(wins[seat])))


def _rank(margin: float, trial: Trial) -> tuple[bool, bool, float]:
    harmed = {cell.goal.name for cell in trial.card.shown(Effect.HARMS)}
    score = demerit(trial.gap.value / margin, trial.changes, len(harmed))
    return trial.verdict is not Fairness.FAIR, trial.verdict is Fairness.UNFAIR, score


def _helps(finalists: list[Trial], before: Trial) -> bool:
    """A fair finalist is no reason to change a table that may be fair already."""
    is_better = any(t.gap.value < before.gap.low for t in finalists[:1])
    return is_better and before.verdict is Fairness.UNFAIR


def _outcome(finalists: list[Trial], before: Trial) -> Outcome:
    verdict = finalists[0].verdict if finalists else Fairness.UNFAIR
    if verdict is Fairness.FAIR and _helps(finalists, before):
        return Outcome.FAIR
    if Fairness.UNDECIDED in (verdict, before.verdict):
        return Outcome.UNDECIDED
    is_narrower = finalists and finalists[0].gap.high < before.gap.low
    return Outcome.NARROWER if is_narrower else Outcome.NOTHING


def _store(label: str, runner: Runner, search: Search, run: Run) -> None:
    """Play a finalist's tables on the run's own seed, which the race never used."""
    tables = search.trial(label, runner.table)
    batches = defaultdict[Batch, dict[str, Scenario]](dict)
    for name, table in tables.items():
        batches[Batch(run.manifest.seed, search.indices(table, is_own=name == label))][name] = table
    for batch, own in batches.items():
        run.follow_up(own, batch, search.ceiling(batch.games))


def _adapt(label: str, search: Search, run: Run) -> None:
    if search.recipe.method == METHOD_VERSION:
        adapt(zip(search.tables(AS_GIVEN), search.tables(label), strict=True), run)
