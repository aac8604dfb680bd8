"""One set of rules that a search tried, as JSON."""

from paletti_sim.questions.finding import Document, Statement, estimate_fields, fairness_word
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.keys import WITH_PLAYERS
from paletti_sim.scenario.model import show_seat
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.fields import scorecard_fields
from paletti_sim.scorecard.tables import ADULT, HINDRANCES
from paletti_sim.searches.balance.changes import HANDICAP_KEYS
from paletti_sim.searches.balance.trials import Trial

# The goals that `costs` has other names for.
_COST_KINDS = {"winner": "unwon", "flow": "stalling"}


def trial_fields(trial: Trial, helped: int) -> Document:
    harmed = {cell.goal.name: cell for cell in reversed(trial.card.shown(Effect.HARMS))}
    name, learned = trial.played(is_learned=False)[-1].table.scenario, trial.gap(is_learned=True)
    return {
        "changes": _changes(trial, helped),
        "sentence": Statement("check.rules", rules=trial.changes),
        **estimate_fields(trial.gap(is_learned=False), "gap"),
        "learned": learned and estimate_fields(learned, "gap"),
        "verdict": fairness_word(trial.status),
        "costs": list(map(_cost, harmed.values())),
        **scorecard_fields(trial.card),
        "seats": list(map(show_seat, trial.run.manifest.scenarios[name].seats)),
        "scenario": name,
    }


def _cost(cell: Cell) -> Document:
    before, after = (
        mark.levels.get(cell.lead) if mark and cell.lead else None
        for mark in (cell.printed, cell.own)
    )
    kind = _COST_KINDS.get(cell.goal.name, cell.goal.name)
    return {"kind": kind, "before": before, "after": after}


def _changes(trial: Trial, helped: int) -> dict[str, object]:
    """Give the keys as `--set` takes them, in a clause unless every count has that value."""
    return {
        f"{WITH_PLAYERS}.{players}." * any(change not in own for own in trial.edits.values())
        + key: change.value
        for players, changes in trial.edits.items()
        for change in changes
        for key in _written(change.key, trial, helped)
    }


def _written(key: str, trial: Trial, helped: int) -> list[str]:
    """A handicap's key goes under the name of each handicap that it changes."""
    if key not in HANDICAP_KEYS:
        return [key]
    if trial.search.is_whole:
        return [f"handicaps.{ADULT if key in HINDRANCES else CHILD}.{key}"]
    (table,) = trial.book.values()
    own = (seat for seat in table.seats if (seat != table.seats[helped]) is (key in HINDRANCES))
    return [f"handicaps.{seat.handicap}.{key}" for seat in own]
