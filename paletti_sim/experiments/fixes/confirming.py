"""Playing each ranking's finalists and its baseline again, on a fresh seed."""

from paletti_sim.experiments.fixes.confirmation import fresh_batches, ledger_name
from paletti_sim.experiments.fixes.ranking import rankings_in
from paletti_sim.experiments.fixes.tallies import tallied_metrics, tally
from paletti_sim.runner.play import Run
from paletti_sim.store.manifest import Batch
from paletti_sim.store.results import Results

# For a baseline and a batch, the candidates to set against it, each under its name in the ledger.
Wanted = dict[tuple[str, Batch], dict[str, str]]


def confirm_fixes(run: Run, results: Results) -> None:
    """Plays only what the ledger lacks."""
    wanted, scenarios = _wanted(results), results.scenarios
    total = sum(
        batch.games * scenarios[name].rotations
        for (baseline, batch), candidates in wanted.items()
        for name in (baseline, *candidates.values())
    )
    with run.counting(total, "Confirming"):
        for (baseline, batch), candidates in wanted.items():
            metrics = tallied_metrics(scenarios[baseline], results.manifest.margin_percent)
            jobs = [(scenarios[name], batch) for name in (baseline, *candidates.values())]
            before, *after = run.rows(jobs)
            for name, rows in zip(candidates, after, strict=True):
                run.ledger.write(name, tally(before, rows, metrics))


def _wanted(results: Results) -> Wanted:
    wanted: Wanted = {}
    for ranking in (each for rankings in rankings_in(results) for each in rankings):
        baseline = ranking.baseline.variant.scenario
        for batch in fresh_batches(ranking, results):
            for entry in ranking.finalists:
                name = ledger_name(ranking, entry, batch, results)
                if results.ledger.read(name) is None:
                    wanted.setdefault((baseline, batch), {})[name] = entry.variant.scenario
    return wanted
