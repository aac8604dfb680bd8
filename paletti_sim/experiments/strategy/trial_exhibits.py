"""The figure and the table of restrictions, or of tricks."""

from collections.abc import Sequence

from paletti_sim.experiments.content import Chart, Panel, Series, Table
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.strategy.habits import Habit
from paletti_sim.experiments.strategy.phrases import MARGIN, NO_WINNER_COLUMN, caption
from paletti_sim.experiments.strategy.trials import Trial
from paletti_sim.experiments.wording import INTERVALS, change, level


def trial_chart(
    question: Question,
    evidence: Evidence,
    trials: Sequence[Trial],
    habits: Sequence[Habit],
    title: str,
) -> Chart:
    panels = []
    for group in question.groups:
        own = {trial.habit.key: trial for trial in trials if trial.label == group.label}
        changes = tuple(change(own[h.key].change if h.key in own else None) for h in habits)
        band = next(((-100 * t.margin, 100 * t.margin) for t in own.values()), None)
        labels = tuple(habit.label for habit in habits)
        panels.append(
            Panel(group.label, "Points of win share", labels, (Series("", changes),), 0, band)
        )
    notes = caption(question, evidence, "Win shares are of those.", INTERVALS)
    return Chart(question.kind, "rows", title, notes, tuple(panels), "", "Plain play", MARGIN)


def trial_table(slug: str, noun: str, trials: Sequence[Trial]) -> Table:
    rows = tuple(
        (
            trial.label,
            trial.habit.label,
            change(trial.change),
            level(trial.games_changed),
            level(trial.no_winner),
            str(trial.outcome),
        )
        for trial in trials
    )
    columns = (
        "Case",
        noun,
        "Change of win share (points)",
        "Games changed at all (%)",
        NO_WINNER_COLUMN,
        "Verdict",
    )
    return Table(slug, f"Every {noun.lower()}", columns, rows, grouped=True)
