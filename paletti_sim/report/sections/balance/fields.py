"""A search for rules as JSON."""

from paletti_sim.questions.finding import Document, estimate_fields, fairness_word
from paletti_sim.report.content import Context
from paletti_sim.report.rulebook import rulebook_sentence
from paletti_sim.report.sections.scorecard.fields import scorecard_fields
from paletti_sim.scenario.keys import WITH_PLAYERS
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.tables import CHILD
from paletti_sim.searches.balance.changes import HANDICAP_KEYS, handicap_name
from paletti_sim.searches.balance.experiment import Balance
from paletti_sim.searches.balance.trials import Trial

# The goals that `costs` has other names for.
_COST_KINDS = {"winner": "unwon", "flow": "stalling"}


def balance_fields(result: Balance, _context: Context) -> Document:
    search = result.search
    return {
        "outcome": str(result.outcome),
        "of": "cells" if search.is_whole else search.evens_out,
        "margin": search.margin,
        "before": _trial_fields(result, result.before),
        "best": _trial_fields(result, result.best),
        "candidates": [_trial_fields(result, each) for each in result.finalists],
        "raced": len(result.record.runners),
        "conflicts": [{"goal": goal, "with": rivals} for goal, rivals in result.conflicts.items()],
    }


def sentence_of(trial: Trial) -> str:
    given = trial.search.book
    return rulebook_sentence(*((given[players], own) for players, own in trial.book.items()))


def _trial_fields(result: Balance, trial: Trial) -> Document:
    harmed = {cell.goal.name: cell for cell in reversed(trial.card.shown(Effect.HARMS))}
    name, learned = trial.played(is_learned=False)[-1].table.scenario, trial.gap(is_learned=True)
    return {
        "changes": _changes(result, trial),
        "sentence": sentence_of(trial),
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


def _changes(result: Balance, trial: Trial) -> dict[str, object]:
    """Give the keys as `--set` takes them, in a clause unless every count has that value."""
    table = result.search.table
    helped = table.seats[result.record.helped]
    name = CHILD if result.search.is_whole else handicap_name(table, helped)
    return {
        f"{WITH_PLAYERS}.{players}." * any(change not in own for own in trial.edits.values())
        + f"handicaps.{name}." * (change.key in HANDICAP_KEYS)
        + change.key: change.value
        for players, changes in trial.edits.items()
        for change in changes
    }
