"""Which rules earn their place, and does a cheap trick break the game?"""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.experiments.habits import (
    Breakage,
    HabitEffect,
    HabitsResult,
    HabitTrial,
)
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import (
    PLAY_MORE,
    TOO_FEW,
    Advice,
    see_check,
)
from paletti_sim.report.content import UNDECIDED, Answer, Chart, Context, DataTable, Panel, Series
from paletti_sim.report.fields import game_counts
from paletti_sim.report.numbers import change, level
from paletti_sim.report.wording import (
    DECIDED,
    INTERVALS,
    MARGIN,
    NO_WINNER_COLUMN,
    capital,
    listed_cases,
    quoted,
)

_LABELS = {
    "never-object": "Never objecting",
    "never-pass": "Never aborting on purpose",
    "never-abort": "Never aborting at all",
    "never-propose": "Never proposing while able to build",
    "ignore-marker": "Ignoring the marker",
    "ignore-traps": "Laying floors without regard to traps",
    "always-propose": "Always proposing",
    "always-object": "Always objecting",
    "always-pass": "Always aborting to pass",
    "holder-pass": "Aborting to pass while holding the marker",
    "feint": "Objecting only to abort and lock the pillar",
    "topple": "Toppling on purpose, where the first holder wins by it",
}
_BREAKAGE = {
    Breakage.BREAKS: "A cheap trick pays under these rules",
    Breakage.VARIANT: "A trick pays only under other rules",
    Breakage.HOLDS: "No trick tried pays under these rules",
    Breakage.UNDECIDED: TOO_FEW,
}
_TABLE = (
    "at a table of tacticians, and takes every seat in turn. Each game is set against the same "
    "game with a plain tactician in that seat."
)
_RESTRICTED = (
    f"One tactician goes without a rule {_TABLE} A rule earns its place if going without it costs "
    "more than the margin. A rule that seldom changes a game says little: the tactician hardly "
    "uses it, and another player might. A rule can also matter as a threat that is never "
    "carried out, which this does not measure."
)
_TRICKED = (
    f"One tactician plays a trick whenever it can, {_TABLE} A trick breaks the game if it gains "
    "more than the margin. The others do not adapt to it, as people would."
)


def restrictions_section(result: HabitsResult, context: Context) -> Answer:
    verdict, finding = "None", "No restriction costs a player more than the margin"
    if costly := result.with_outcome(HabitEffect.LOSES):
        verdict = f"{len(costly)} of {len(result.habits)}"
        finding = f"A player loses by {verdict} restrictions"
    elif result.is_open:
        verdict, finding = UNDECIDED, TOO_FEW
    told = (HabitEffect.LOSES, HabitEffect.GAINS)
    return replace(
        _answer("restriction", verdict, finding, told, result, context), paragraphs=(_RESTRICTED,)
    )


def tricks_section(result: HabitsResult, context: Context) -> Answer:
    verdict, told = result.breakage, [HabitEffect.GAINS]
    answer = _answer("trick", str(verdict), _BREAKAGE[verdict], told, result, context)
    return replace(answer, paragraphs=(_TRICKED,))


def restrictions_fields(result: HabitsResult, _context: Context) -> Document:
    return {"restrictions": list(map(_fields, result.trials))}


def tricks_fields(result: HabitsResult, _context: Context) -> Document:
    return {"tricks": list(map(_fields, result.trials))}


def _answer(
    noun: str,
    verdict: str,
    finding: str,
    told: Sequence[HabitEffect],
    result: HabitsResult,
    context: Context,
) -> Answer:
    """Follow the finding with each habit whose outcome is among those `told`."""
    habits = [own for outcome in told for own in result.with_outcome(outcome)]
    trust = PLAY_MORE if verdict == UNDECIDED else see_check("a change of rule")
    return Answer(
        verdict=verdict,
        advice=Advice(finding, trust),
        headline=" ".join([f"{finding}.", *map(_sentence, habits)]),
        charts=(_chart(noun, result, context),),
        tables=(_table(noun, result.trials),),
    )


def _sentence(own: Sequence[HabitTrial]) -> str:
    last, where = own[-1], listed_cases([trial.label for trial in own])
    size = str(change(last.change)) + f" with {last.label}" * (len(own) > 1)
    return f"{quoted(_LABELS[last.habit.key])} {last.outcome} with {where}: {size}."


def _fields(trial: HabitTrial) -> Document:
    return {
        "players": trial.players,
        "name": trial.habit.key,
        **estimate_fields(trial.change, "difference"),
        "verdict": str(trial.outcome),
        "share_changed": trial.games_changed.value,
        **game_counts(trial.case),
    }


def _chart(noun: str, result: HabitsResult, context: Context) -> Chart:
    panels, trials, habits = [], result.trials, result.habits
    for label in result.labels:
        own = {trial.habit.key: trial for trial in trials if trial.label == label}
        changes = tuple(change(own[h.key].change if h.key in own else None) for h in habits)
        band = next(((-100 * t.margin, 100 * t.margin) for t in own.values()), None)
        labels = tuple(_LABELS[habit.key] for habit in habits)
        panels.append(
            Panel(
                label, "Percentage points of the wins", labels, (Series("", changes),), 0, (band,)
            )
        )
    notes = context.caption(DECIDED, "Win shares are of those.", INTERVALS)
    title = f"What each {noun} does to a player's wins"
    return Chart(f"{noun}s", "rows", title, notes, tuple(panels), "", "Plain play", MARGIN)


def _table(noun: str, trials: Sequence[HabitTrial]) -> DataTable:
    rows = tuple(
        (
            trial.label,
            _LABELS[trial.habit.key],
            change(trial.change),
            level(trial.games_changed),
            level(trial.case.estimate("no_winner")),
            str(trial.outcome),
        )
        for trial in trials
    )
    columns = (
        "Case",
        capital(noun),
        "Change of win share (percentage points)",
        "Games changed at all (%)",
        NO_WINNER_COLUMN,
        "Verdict",
    )
    return DataTable(f"{noun}s", f"Every {noun}", columns, rows, grouped=True)
