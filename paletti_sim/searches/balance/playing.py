"""The search: a race, and then fresh games for its finalists."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from paletti_sim.judge.status import Status
from paletti_sim.runner.forecast import Stages, Work, further_looks, in_all, seconds_of
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.searches.balance.race import FINALISTS, race, race_stages
from paletti_sim.searches.balance.record import Finalist, RaceRecord
from paletti_sim.searches.balance.tables import FINALIST, BalanceSpec, Stage
from paletti_sim.searches.balance.trials import Trial, concluded
from paletti_sim.searches.findings import store_findings, stored_findings
from paletti_sim.searches.training.adapting import adapt
from paletti_sim.store.manifest import Batch, Manifest


def search_stages(search: BalanceSpec, manifest: Manifest) -> Stages:
    """Each finalist is taken to cost what the given rules do."""
    names = [name for entry in search.entries for name in entry.table.names] * FINALISTS
    trials = in_all([Work.exactly(seconds_of(names, manifest)), further_looks(names, manifest)])
    return race_stages(search) | {FINALIST: trials}


def play_search(search: BalanceSpec, run: Run) -> None:
    adapt(search.entries, run)
    run.settle(lambda: Trial.given(search, run).unsettled())
    before = Trial.given(search, run)
    # Finalists bring the given rules more games, which must not undo what led to them.
    given = {name for entry in before.entries for table in entry.sides for name in table.names}
    if before.status is Status.MET and given.issuperset(run.manifest.follow_ups):
        store_findings(run, RaceRecord(helped=before.weakest, status=Status.MET, is_finished=True))
        return
    record = stored_findings(run, RaceRecord)
    if record is None or not record.runners:
        store_findings(run, record := race(search, before.weakest, run))
    run.begin(FINALIST)
    record = record.model_copy(update={"finalists": _play_finalists(record, search, run)})
    store_findings(run, concluded(record, search, run))


def _play_finalists(record: RaceRecord, search: BalanceSpec, run: Run) -> list[Finalist]:
    """They play on the run's own seed, which the race never used."""
    finalists, stages = list[Finalist](), dict[str, Stage]()
    # The first to be seated names a table that several share, so they keep the race's order.
    for each in sorted(record.finalists, key=lambda each: each.label):
        tables = search.seat(each.label, search.edited(each.edits, record.helped), stages)
        finalists.append(each.model_copy(update={"tables": tables}))
    batches = defaultdict[tuple[int, int], dict[str, Scenario]](dict)
    for name, (scenario, games, ceiling) in stages.items():
        batches[games, ceiling][name] = scenario
    for (games, ceiling), own in batches.items():
        run.follow_up(own, Batch(run.manifest.seed, games), ceiling)
    adapt([entry for each in finalists for entry in search.beside_printed(each.tables)], run)

    def unsettled() -> Iterator[Collection[str]]:
        """At one table, only the finalist that leads needs to be known."""
        trials = (Trial.of(each, record.helped, search, run) for each in finalists)
        ranked = sorted(trials, key=lambda trial: trial.rank)
        for trial in (Trial.given(search, run), *ranked[: None if search.is_whole else 1]):
            yield from trial.unsettled(is_finalist=True)

    run.settle(unsettled)
    return finalists
