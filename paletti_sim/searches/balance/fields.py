"""One set of rules that a search tried, as JSON."""

from paletti_sim.design.lone_player import CHILD
from paletti_sim.questions.finding import Document, Statement, estimate_fields, fairness_word
from paletti_sim.scenario.keys import WITH_PLAYERS
from paletti_sim.scenario.model import show_seat
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.fields import scorecard_fields
from paletti_sim.searches.balance.changes import HANDICAP_KEYS, handicap_name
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
    table = trial.search.table
    name = CHILD if trial.search.is_whole else handicap_name(table, table.seats[helped])
    return {
        f"{WITH_PLAYERS}.{players}." * any(change not in own for own in trial.edits.values())
        + f"handicaps.{name}." * (change.key in HANDICAP_KEYS)
        + change.key: change.value
        for players, changes in trial.edits.items()
        for change in changes
    }
