"""The search: a race, then for each finalist adapted players and fresh games, then other hands."""

import base64
from collections import defaultdict
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from random import Random
from statistics import fmean

from paletti_sim.experiments.balance.race import Heat, Look, Runner, demerit, gap_of, race
from paletti_sim.experiments.balance.tables import ADAPTED, AS_GIVEN, Search
from paletti_sim.experiments.balance.trials import Trial
from paletti_sim.experiments.plan import Result
from paletti_sim.experiments.sensitivity.assumptions import moved, space_of
from paletti_sim.experiments.training.experiment import Checkpoint
from paletti_sim.experiments.training.lessons import Training, practise
from paletti_sim.runner.run import Job, NotPlayedError, Run
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.learned import LEARNED, all_seated
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import Weights, unpack, weights_of
from paletti_sim.stats.verdicts import Fairness
from paletti_sim.store.manifest import Batch

# As multiples of the search's games: a finalist's practice, and one set of assumptions.
_PRACTICE, _ELSEWHERE = 3, 0.2
ASSUMPTION_SETS = 16


class Outcome(StrEnum):
    UNFINISHED = "unfinished"
    ALREADY_FAIR = "already fair"
    FAIR = "fair"
    UNDECIDED = "undecided"
    NARROWER = "narrower"
    NOTHING = "nothing works"


@dataclass
class Balance(Result):
    """`elsewhere` has the gaps before and after the best changes, at other assumptions."""

    search: Search
    before: Trial
    helped: Seat
    outcome: Outcome = Outcome.UNFINISHED
    finalists: list[Trial] = field(default_factory=list)  # from the best down
    runners: list[Runner] = field(default_factory=list)
    elsewhere: list[tuple[float, float]] = field(default_factory=list)

    @property
    def is_finished(self) -> bool:
        return self.outcome is not Outcome.UNFINISHED

    @property
    def best(self) -> Trial:
        """The first finalist, unless it may well be no better than the given rules."""
        if self.outcome not in (Outcome.FAIR, Outcome.UNDECIDED, Outcome.NARROWER):
            return self.before
        return self.finalists[0] if _helps(self.finalists, self.before) else self.before


def balance(search: Search, run: Run) -> Balance:
    for name, table in search.trial(AS_GIVEN, search.table).items():
        run.require([name], search.indices(table, is_own=name == AS_GIVEN))
    before = Trial.read(AS_GIVEN, (), search, run)
    result = Balance(search, before, _to_be_helped(before))
    if before.verdict is Fairness.FAIR:
        result.outcome = Outcome.ALREADY_FAIR
        return result
    with suppress(NotPlayedError):
        finalists, result.runners = race(search, result.helped, run)
        labels = {f"finalist {place}": each for place, each in enumerate(finalists, 1)}
        for label, runner in labels.items():
            _store(label, runner, search, run)
        # Read only now, since intervals hold together with those of all the tables played.
        before = result.before = Trial.read(AS_GIVEN, (), search, run)
        trials = [Trial.read(label, each.changes, search, run) for label, each in labels.items()]
        result.finalists = sorted(trials, key=partial(_rank, before, search.margin))
        outcome = _outcome(result.finalists, before)
        if outcome is not Outcome.NOTHING and _helps(result.finalists, before):
            result.elsewhere = _at_other_assumptions(result.finalists[0], search, run)
        result.outcome = outcome
    return result


def _to_be_helped(before: Trial) -> Seat:
    """Find who wins least, or of those with a handicap, since that may be too large as well."""
    wins = defaultdict[Seat, list[float]](list)
    for seat, amount in zip(before.own.scenario.seats, before.own.players.amounts, strict=True):
        wins[seat].append(amount)
    return min(wins, key=lambda seat: (seat.handicap == NO_HANDICAP, fmean(wins[seat])))


def _rank(before: Trial, margin: float, trial: Trial) -> tuple[bool, bool, float]:
    score = demerit(trial.gap.value / margin, trial.changes, len(list(trial.costs(before))))
    return trial.verdict is not Fairness.FAIR, trial.verdict is Fairness.UNFAIR, score


def _helps(finalists: list[Trial], before: Trial) -> bool:
    return any(t.verdict is Fairness.FAIR or t.gap.value < before.gap.low for t in finalists[:1])


def _outcome(finalists: list[Trial], before: Trial) -> Outcome:
    verdict = finalists[0].verdict if finalists else Fairness.UNFAIR
    if verdict is Fairness.FAIR:
        return Outcome.FAIR
    if Fairness.UNDECIDED in (verdict, before.verdict):
        return Outcome.UNDECIDED
    is_narrower = finalists and finalists[0].gap.high < before.gap.low
    return Outcome.NARROWER if is_narrower else Outcome.NOTHING


def _store(label: str, runner: Runner, search: Search, run: Run) -> None:
    """Play a finalist's tables on the run's own seed, which the race never used."""
    tables = search.trial(label, runner.table)
    if search.recipe.learned:
        policy = Policy(weights=_adapted(runner, search, run).id)
        tables[f"{label}, {ADAPTED}"] = all_seated(runner.table, ADAPTED, policy)
    batches = defaultdict[Batch, dict[str, Scenario]](dict)
    for name, table in tables.items():
        batches[Batch(run.manifest.seed, search.indices(table, is_own=name == label))][name] = table
    for batch, own in batches.items():
        run.follow_up(own, batch)


def _adapted(runner: Runner, search: Search, run: Run) -> Weights:
    """Let a learned player practise the new rules, and so find whatever they reward."""
    start, games = search.recipe.learned[LEARNED], _PRACTICE * search.recipe.games
    spec = Training(runner.table, games, start, None, is_general=False, name=ADAPTED)

    def work() -> Checkpoint:
        selves = [weights_of(start)]
        with run.counting(games, "Adapting a learned player"):
            for stage in spec.stages:
                selves.append(practise(spec, stage, selves, run))
        return Checkpoint(weights=base64.b64encode(selves[-1].content).decode(), share=None)

    name = run.step_name("adapted", [AS_GIVEN], runner.changes)
    return unpack(base64.b64decode(run.step(name, Checkpoint, work).weights), name)


def _at_other_assumptions(best: Trial, search: Search, run: Run) -> list[tuple[float, float]]:
    """Draw hands and efforts from their ranges. All kinds of hands move alike, to keep order."""
    tables = [search.table, best.own.scenario]
    spans = [s for s in space_of(tables, ()).spans if s.key.startswith(("hands.", "effort."))]
    games = max(1, int(search.recipe.games * _ELSEWHERE) // search.table.rotations)

    def jobs(point: int) -> list[Job]:
        seed = run.fresh_seed("elsewhere", point)
        places = defaultdict[str, float](Random(seed).random)
        values = {span.key: span.value_at(places[span.key.rpartition(".")[2]]) for span in spans}
        return [Job(table, Batch(seed, games)) for table in moved(tables, values)]

    def work(points: list[int]) -> Generator[Heat, None, None]:
        with run.counting(2 * len(points) * games * search.table.rotations, "Other assumptions"):
            played = run.trials(job for point in points for job in jobs(point))
            for _ in points:
                yield Heat(looks=[Look.at([next(played)]) for _ in tables])

    points = range(ASSUMPTION_SETS if spans else 0)
    tasks = {run.step_name("elsewhere", [AS_GIVEN], best.changes, n): n for n in points}
    heats = run.steps(tasks, Heat, work).values()
    return [(gap_of(heat.looks[0].shares), gap_of(heat.looks[1].shares)) for heat in heats]
