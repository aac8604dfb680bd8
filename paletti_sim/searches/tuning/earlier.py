"""The findings of a tuning that stored none, as its scenarios show them."""

from paletti_sim.runner.run import Run
from paletti_sim.searches.tuning import tables
from paletti_sim.searches.tuning.search import Round, Tuning, TuningFindings


def earlier_tuning(spec: Tuning, run: Run) -> TuningFindings:
    """Name every stage that follows from the rounds. The reader leaves out those not played."""
    manifest, rounds = run.manifest, list[Round]()
    for number in range(1, spec.rounds + 2):
        duel = tables.confirmation_names(number)
        is_gain = duel.is_played(run.estimates) and duel.is_gain(run.estimates)
        is_adopted = is_gain and number <= spec.rounds
        rounds.append(Round(number=number, duel=duel, is_confirmed=is_gain, is_adopted=is_adopted))
        if not is_adopted:
            break
    asked = spec.rounds, manifest.games
    found = TuningFindings(asked=asked, rounds=tuple(rounds), is_finished=True)
    if (winner := found.winner) is None:
        return found
    policy = tables.replier(manifest.scenarios[winner.duel.after])
    counts = sorted({each.players for each in manifest.planned.values()})
    tuned = tables.recheck_scenarios(spec.start, winner.number, counts)
    checks = {
        "against_start": tables.return_names(winner.number),
        "worths": tables.worth_names(spec.start, winner.number, policy),
        "twins": dict(zip(manifest.planned, tuned, strict=False)),
    }
    return found.model_copy(update=checks)
