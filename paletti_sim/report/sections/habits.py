"""Which rules earn their place, and does a cheap trick break the game?"""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.experiments.habits import (
    HABITS,
    RESTRICTIONS,
    Habit,
    HabitEffect,
    HabitsResult,
    HabitTrial,
)
from paletti_sim.report.advice import SETTLED, TOO_FEW, Advice, depends, open_for
from paletti_sim.report.content import UNDECIDED, Answer, Chart, Context, Panel, Series, Table
from paletti_sim.report.fields import Document, estimate_fields, game_counts
from paletti_sim.report.numbers import POINTS, change, level, negated, points
from paletti_sim.report.wording import (
    DECIDED,
    INTERVALS,
    MARGIN,
    NO_WINNER_COLUMN,
    listed_cases,
    sentence,
)
from paletti_sim.scenario.plain_words import phrase_of

# For each habit, its label and what a sentence calls the rule.
_NAMES = {
    "never-object": ("Never object", "objecting"),
    "never-pass": ("Never abort on purpose", "aborting on purpose"),
    "never-abort": ("Never abort at all", "the right to abort"),
    "never-propose": ("Never propose while able to build", "proposing early"),
    "ignore-marker": ("Ignore the marker", "playing for the marker"),
    "ignore-traps": ("Lay floors without regard to traps", "trapping pillars"),
    "always-propose": ("Always propose", "always proposing"),
    "always-object": ("Always object", "always objecting"),
    "always-pass": ("Always abort to pass", "always aborting to pass"),
    "holder-pass": (
        "Abort to pass while holding the marker",
        "aborting to pass while holding the marker",
    ),
    "feint": ("Object only to abort and lock the pillar", "objecting only to lock the pillar"),
    "topple": ("Topple on purpose, where the first holder wins by it", "toppling on purpose"),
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
_LESSER_FINDINGS = {
    HabitEffect.NEGLIGIBLE: "Little is lost without",
    HabitEffect.RARE: "Too seldom used for these games to say anything",
    HabitEffect.UNDECIDED: "Undecided",
}


def restrictions_section(result: HabitsResult, context: Context) -> Answer:
    trials = result.trials
    earning = _by_habit(trials, HabitEffect.LOSES)
    found = [
        sentence(
            f"{_subject(own[0].habit)} earns its place {_where(own)}: "
            f"going without costs {_size(own)}"
        )
        for own in earning
    ] + [
        sentence(f"the tactician is better off without {_subject(own[0].habit)} {_where(own)}")
        for own in _by_habit(trials, HabitEffect.GAINS)
    ]
    if earning:
        verdict = f"{len(earning)} of {len(RESTRICTIONS)}"
        finding = f"a player is shown to lose by {len(earning)} of {len(RESTRICTIONS)} restrictions"
    elif result.is_open:
        verdict, finding = UNDECIDED, "whether any rule earns its place is undecided"
    else:
        verdict, finding = "None", "no restriction costs a player more than the margin"
    rest = [
        f"{lead}: {names}."
        for outcome, lead in _LESSER_FINDINGS.items()
        if (names := _named(trials, outcome))
    ]
    return Answer(
        verdict=verdict,
        advice=_advice(result, earning, "Keep {}", "No rule tried is essential", context),
        headline=" ".join(found if earning else [sentence(finding), *found]),
        reason=" ".join(rest),
        paragraphs=(_RESTRICTED,),
        charts=(_chart("restricted", result, context, sentence(finding)[:-1]),),
        tables=(_table("restrictions", "Restriction", trials),),
    )


def tricks_section(result: HabitsResult, context: Context) -> Answer:
    trials = result.trials
    paying = _by_habit(trials, HabitEffect.GAINS)
    if printed := [own for own in paying if any(not trial.is_variant for trial in own)]:
        verdict, finding = "Breaks", "A cheap trick breaks the game"
    elif result.is_open:
        verdict = UNDECIDED
        finding = "Whether a trick breaks the game under these rules is undecided"
    else:
        verdict = "Only a variant" if paying else "Holds"
        finding = "No trick tried breaks the game under these rules"
    headline = [f"{finding}.", *map(_break, paying)]
    if rare := _named(trials, HabitEffect.RARE):
        headline.append(f"Hardly came up: {rare}.")
    undecided = _named(trials, HabitEffect.UNDECIDED)
    advice = _advice(result, printed, "Add a rule against {}", "No trick needs a rule", context)
    if (
        others := [own[0].habit for own in paying if own not in printed]
    ) and advice.trust is SETTLED:
        trust = depends("rules", f"{_subject(others[0])} pays with {_reading(others[0])}")
        advice = replace(advice, trust=trust)
    return Answer(
        verdict=verdict,
        advice=advice,
        headline=" ".join(headline),
        paragraphs=(*([f"Undecided: {undecided}."] if undecided else []), _TRICKED),
        charts=(_chart("tricks", result, context, finding),),
        tables=(_table("tricks", "Trick", trials),),
    )


def restrictions_fields(result: HabitsResult, _context: Context) -> Document:
    return {"restrictions": list(map(_fields, result.trials))}


def tricks_fields(result: HabitsResult, _context: Context) -> Document:
    return {"tricks": list(map(_fields, result.trials))}


def _advice(
    result: HabitsResult, found: list[list[HabitTrial]], text: str, otherwise: str, context: Context
) -> Advice:
    """Advise on the habit that moves a share most, of those `found` to matter."""
    own = [trial for trial in result.trials if not trial.is_variant]
    trials = [trial for each in found for trial in each] or own
    most = max(trials, key=lambda t: abs(t.change.value) if t.change else 0, default=None)
    meaning = f"{POINTS} for one who would {_label(most.habit).lower()}" if most else ""
    figure = change(most.change if most else None).short, meaning
    if found and most:
        return Advice(text.format(_subject(most.habit)), SETTLED, *figure)
    unsettled = [(t.change, t.margin) for t in own if t.outcome is HabitEffect.UNDECIDED]
    if result.is_open:
        return Advice(TOO_FEW, open_for(context.count, unsettled), *figure)
    return Advice(otherwise, SETTLED, *figure)


def _fields(trial: HabitTrial) -> Document:
    return {
        "players": trial.players,
        "name": trial.habit.key,
        **estimate_fields(trial.change, "difference"),
        "verdict": str(trial.outcome),
        "share_changed": trial.games_changed.value,
        **game_counts(trial.case),
    }


def _label(habit: Habit) -> str:
    return _NAMES[habit.key][0]


def _subject(habit: Habit) -> str:
    return _NAMES[habit.key][1]


def _by_habit(trials: Sequence[HabitTrial], outcome: HabitEffect) -> list[list[HabitTrial]]:
    """Gather by habit the trials that have this outcome."""
    found = ([t for t in trials if t.habit is h and t.outcome is outcome] for h in HABITS.values())
    return [own for own in found if own]


def _named(trials: Sequence[HabitTrial], outcome: HabitEffect) -> str:
    """The habits with this outcome, and their player counts unless that is all of them."""
    counts = len({trial.label for trial in trials})
    return "; ".join(
        _subject(own[0].habit) + (f" {_where(own)}" if len(own) < counts else "")
        for own in _by_habit(trials, outcome)
    )


def _where(own: Sequence[HabitTrial]) -> str:
    return f"with {listed_cases([trial.label for trial in own])}"


def _size(own: Sequence[HabitTrial]) -> str:
    """Give the size of the loss or the gain, at the largest table."""
    last = own[-1]
    size = points(negated(last.change) if last.outcome is HabitEffect.LOSES else last.change)
    return f"{size} with {last.label}" if len(own) > 1 else str(size)


def _reading(habit: Habit) -> str:
    return ", ".join(phrase_of(rule, value.word) for rule, value in habit.rules.items())


def _break(own: Sequence[HabitTrial]) -> str:
    habit = own[0].habit
    condition = f"given {_reading(habit)}, " if habit.rules else ""
    return sentence(f"{condition}{_subject(habit)} breaks it {_where(own)}: it gains {_size(own)}")


def _chart(slug: str, result: HabitsResult, context: Context, title: str) -> Chart:
    panels, trials, habits = [], result.trials, result.habits
    for label in result.labels:
        own = {trial.habit.key: trial for trial in trials if trial.label == label}
        changes = tuple(change(own[h.key].change if h.key in own else None) for h in habits)
        band = next(((-100 * t.margin, 100 * t.margin) for t in own.values()), None)
        labels = tuple(map(_label, habits))
        panels.append(
            Panel(
                label, "Percentage points of the wins", labels, (Series("", changes),), 0, (band,)
            )
        )
    notes = context.caption(DECIDED, "Win shares are of those.", INTERVALS)
    return Chart(slug, "rows", title, notes, tuple(panels), "", "Plain play", MARGIN)


def _table(slug: str, noun: str, trials: Sequence[HabitTrial]) -> Table:
    rows = tuple(
        (
            trial.label,
            _label(trial.habit),
            change(trial.change),
            level(trial.games_changed),
            level(trial.case.estimate("no_winner")),
            str(trial.outcome),
        )
        for trial in trials
    )
    columns = (
        "Case",
        noun,
        "Change of win share (percentage points)",
        "Games changed at all (%)",
        NO_WINNER_COLUMN,
        "Verdict",
    )
    return Table(slug, f"Every {noun.lower()}", columns, rows, grouped=True)
