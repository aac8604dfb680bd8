"""The search: a race, and then fresh games for its finalists."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from statistics import fmean

from paletti_sim.experiments.balance.heats import Runner
from paletti_sim.experiments.balance.race import FINALISTS, Field, Standing, Team, race, race_stages
from paletti_sim.experiments.balance.tables import AS_GIVEN, METHOD_VERSION, Search, Stage
from paletti_sim.experiments.balance.trials import Trial
from paletti_sim.experiments.plan import Result
from paletti_sim.experiments.training.adapting import adapt
from paletti_sim.runner.forecast import Stages, Work, further_looks, in_all, seconds_of
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.tables import Entry
from paletti_sim.stats.findings import Fairness
from paletti_sim.store.identity import is_same
from paletti_sim.store.manifest import Batch, Manifest

_FINALIST = "finalist"


class Outcome(StrEnum):
    UNFINISHED = "unfinished"
    ALREADY_FAIR = "already fair"
    FAIR = "fair"
    UNDECIDED = "undecided"
    NARROWER = "narrower"
    NOTHING = "nothing works"


@dataclass
class Balance(Result):
    """`conflicts` has each goal that the best still misses, with those that meeting it would cost.

    That is None if no candidate met it.
    """

    search: Search
    before: Trial
    helped: Seat
    outcome: Outcome = Outcome.UNFINISHED
    finalists: list[Trial] = field(default_factory=list)  # from the best down
    runners: dict[Runner, Standing] = field(default_factory=dict)
    conflicts: dict[str, list[str] | None] = field(default_factory=dict)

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


def search_stages(search: Search, manifest: Manifest) -> Stages:
    """Each finalist is taken to cost what the given rules do."""
    names = [name for entry in search.entries for name in entry.table.names] * FINALISTS
    trials = in_all([Work.exactly(seconds_of(names, manifest)), further_looks(names, manifest)])
    return race_stages(search) | {_FINALIST: trials}


def balance(search: Search, run: Run) -> Balance:
    for name in search.planned:
        run.require([name], 1 if search.ceilings else run.manifest.batch_of(name).games)
    read = partial(Trial.read, search, run)
    given = partial(read, AS_GIVEN, search.book, {}, search.entries)
    result = Balance(search, given(), _to_be_helped(given()))
    with suppress(NotPlayedError):
        _adapt(search.entries, search, run)
        run.settle(lambda: given().unsettled())
        result = Balance(search, given(), result.helped)
        # Finalists bring the given rules more games, which must not undo what led to them.
        has_raced = any(name.startswith(_FINALIST) for name in run.manifest.scenarios)
        if result.before.verdict is Fairness.FAIR and not has_raced:
            result.outcome = Outcome.ALREADY_FAIR
            return result
        # In a whole search the child is helped, under whatever handicap it has at that count.
        fields = [
            Field(search, players, table.seats[0] if search.is_whole else result.helped)
            for players, table in search.book.items()
        ]
        teams, result.runners = race(fields, search, run)
        teams = teams if search.recipe.method == METHOD_VERSION else _on_record(result.runners, run)
        labels = {f"{_FINALIST} {place}": team for place, team in enumerate(teams, 1)}
        finalists, stages = [], dict[str, Stage]()
        for label, team in labels.items():
            book = {runner.table.players: runner.table for runner in team}
            changes = {runner.table.players: runner.changes for runner in team}
            finalists.append((label, book, changes, search.seat(label, book, stages)))
        run.begin(_FINALIST)
        _store(stages, run)
        _adapt([entry for *_, entries in finalists for entry in entries], search, run)

        def ranked() -> list[Trial]:
            return sorted((read(*each) for each in finalists), key=lambda trial: trial.rank)

        settled = slice(None if search.is_whole else 1)
        run.settle(
            lambda: (names for each in (given(), *ranked()[settled]) for names in each.unsettled())
        )
        # Read only now, since intervals hold together with those of all the tables played.
        result.before, result.finalists = given(), ranked()
        result.outcome = _outcome(result.finalists, result.before)
        chosen = labels.get(result.best.label) or [each.start for each in fields]
        result.conflicts = _conflicts(result.best, fields, chosen)
    return result


def _to_be_helped(before: Trial) -> Seat:
    """Find who wins least, or of those with a handicap, since that may be too large as well."""
    wins, case = defaultdict[Seat, list[float]](list), before.given[-1]
    for seat, amount in zip(case.scenario.seats, case.players.amounts, strict=True):
        wins[seat].append(amount)
    return min(wins, key=lambda seat: (seat.handicap == NO_HANDICAP, fmean(wins[seat])))


def _on_record(runners: Collection[Runner], run: Run) -> list[Team]:
    stored = run.manifest.scenarios
    tables = [stored[name] for name in stored if re.fullmatch(rf"{_FINALIST} \d", name)]
    if not tables:
        raise NotPlayedError
    return [(next(each for each in runners if is_same(each.table, table)),) for table in tables]


def _helps(finalists: list[Trial], before: Trial) -> bool:
    """A fair finalist is no reason to change a table that may be fair already."""
    return before.verdict is Fairness.UNFAIR and any(
        t.is_better_than(before) for t in finalists[:1]
    )


def _outcome(finalists: list[Trial], before: Trial) -> Outcome:
    verdict = finalists[0].verdict if finalists else Fairness.UNFAIR
    if verdict is Fairness.FAIR and _helps(finalists, before):
        return Outcome.FAIR
    if Fairness.UNDECIDED in (verdict, before.verdict):
        return Outcome.UNDECIDED
    is_narrower = any(
        each.misses < before.misses or (each.search.seeks_gap and each.gap.high < before.gap.low)
        for each in finalists[:1]
    )
    return Outcome.NARROWER if is_narrower else Outcome.NOTHING


def _conflicts(
    best: Trial, fields: Sequence[Field], team: Sequence[Runner]
) -> dict[str, list[str] | None]:
    prices = defaultdict[str, list[set[str] | None]](list)
    for own, runner in zip(fields, team, strict=True):
        for cell in (each for each in best.missed if each.table.players == runner.table.players):
            prices[cell.goal.name].append(own.price_of(cell, runner))
    return {
        goal: sorted(set[str]().union(*filter(None, own)))
        if any(p is not None for p in own)
        else None
        for goal, own in prices.items()
    }


def _store(stages: dict[str, Stage], run: Run) -> None:
    """Play the finalists' tables on the run's own seed, which the race never used."""
    batches = defaultdict[tuple[int, int], dict[str, Scenario]](dict)
    for name, (scenario, games, ceiling) in stages.items():
        batches[games, ceiling][name] = scenario
    for (games, ceiling), own in batches.items():
        run.follow_up(own, Batch(run.manifest.seed, games), ceiling)


def _adapt(entries: Sequence[Entry], search: Search, run: Run) -> None:
    if search.recipe.method == METHOD_VERSION:
        adapt((entry.sides for entry in entries), run)
