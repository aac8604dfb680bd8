"""Which rules earn their place, and does a cheap trick break the game?

One tactician takes on a habit, and is set against the plain table on the same seeds.
"""

from collections.abc import Sequence
from typing import NamedTuple

from paletti_sim.design.habits import PLAIN, RESTRICTIONS, TRICKS, Habit
from paletti_sim.design.plan import Question
from paletti_sim.estimate.intervals import Estimate, share_interval
from paletti_sim.judge.contrasts import Contrast
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import (
    Document,
    Finding,
    Listing,
    Plot,
    Point,
    Quantity,
    Statement,
)
from paletti_sim.questions.lone_players import LonePlayers, wins

_GAINS, _LOSES, _UNDECIDED = "gains", "loses", "undecided"
_BREAKAGE = {"breaks": "Breaks", "variant": "Only a variant", "holds": "Holds"}
_COLUMNS = ("case", "habit", "change", "changed", "verdict")


class _Trial(NamedTuple):
    lone: LonePlayers
    habit: Habit
    scenario: str
    is_variant: bool  # whether it took other rules than the run's own
    change: Contrast  # of the player's share of decided games
    games_changed: Estimate

    @property
    def name(self) -> Statement:
        return Statement(f"habits.names.{self.habit.key}")

    @property
    def moved(self) -> Quantity:
        return Quantity(self.change.estimate, "change")

    @property
    def outcome(self) -> str:
        change, margin = self.change.estimate, self.change.margin
        word = self.change.word((_GAINS, _LOSES, "no difference that matters"))
        if change is None or word in (_GAINS, _LOSES):
            return word
        # So few changed games could not move a share of the decided ones by the margin.
        unwon = self.lone.estimates.level(self.scenario, "no_winner").estimate
        if unwon and self.games_changed.high < margin * (1 - unwon.high):
            return "too rare to tell"
        # Of a trick it is asked only whether it gains; of a restriction, whether it loses.
        is_harmless = word == _UNDECIDED and self.habit in TRICKS and change.high < margin
        return "no gain that matters" if is_harmless else word


def ask_restricted(question: Question, estimates: Estimates) -> Finding:
    trials, is_open = _tried(RESTRICTIONS, question, estimates)
    costly, count = _told(trials, _LOSES), len(RESTRICTIONS)
    case = "costly" if costly else "open" if is_open else "free"
    verdict = {"costly": f"{len(costly)} of {count}", "open": "Undecided", "free": "None"}[case]
    opening = Statement(f"habits.restrictions.{case}", costly=len(costly), count=count)
    answer = [opening, *costly, *_told(trials, _GAINS)]
    return _finding("restrictions", verdict, case, answer, trials)


def ask_tricks(question: Question, estimates: Estimates) -> Finding:
    trials, is_open = _tried(TRICKS, question, estimates)
    paying = [trial for trial in trials if trial.outcome == _GAINS]
    case = "open" if is_open else "variant" if paying else "holds"
    case = "breaks" if any(not trial.is_variant for trial in paying) else case
    answer = [Statement(f"habits.tricks.{case}"), *_told(trials, _GAINS)]
    return _finding("tricks", _BREAKAGE.get(case, "Undecided"), case, answer, trials)


def _tried(
    habits: Sequence[Habit], question: Question, estimates: Estimates
) -> tuple[list[_Trial], bool]:
    """Also say whether any is undecided under the run's own rules, or missing from the folder."""
    family, trials = len(habits) * len(question.groups), []
    for group in question.groups:
        lone = LonePlayers(group.variants, estimates, family)
        names = {variant.label: variant.scenario for variant in group.variants}
        for habit in (each for each in habits if names.keys() >= {each.key, each.baseline}):
            name, plain = names[habit.key], names[habit.baseline]
            change = lone.contrast([wins(name), wins(plain, -1)])
            changed = share_interval(estimates.estimator.changed(plain, name), family)
            trials.append(_Trial(lone, habit, name, plain != names.get(PLAIN), change, changed))
    is_open = any(each.outcome == _UNDECIDED and not each.is_variant for each in trials)
    return trials, is_open or len(trials) < family


def _told(trials: Sequence[_Trial], outcome: str) -> list[Statement]:
    """Tell of each habit that has this outcome once, at the largest table where it does."""
    last = {each.habit.key: each for each in trials if each.outcome == outcome}
    return [
        Statement(f"habits.{outcome}", players=each.lone.players, habit=each.name, by=each.moved)
        for each in last.values()
    ]


def _finding(
    topic: str, verdict: str, case: str, answer: list[Statement], trials: Sequence[_Trial]
) -> Finding:
    points, rows = [], []
    for each in trials:
        lone, changed = each.lone, Quantity(each.games_changed)
        band = (-lone.margin, lone.margin)
        points.append(Point(each.name, each.moved, lone.count, reference=0, band=band))
        rows.append((lone.count, each.name, each.moved, changed, each.outcome))
    title, unit = Statement(f"habits.{topic}.chart"), Statement("habits.unit")
    plain, small = Statement("habits.plain"), Statement("habits.small")
    columns = [Statement(f"habits.columns.{name}") for name in _COLUMNS]
    plot = Plot(topic, "rows", title, unit, points, reference=plain, band=small)
    return Finding(
        verdict=verdict,
        answer=answer,
        advice=Statement(f"habits.advice.{case}"),
        trust=("open", Statement("habits.trust")),
        method=[Statement(f"habits.{topic}.method")],
        views=[plot] if points else [],
        listings=[
            Listing(topic, Statement(f"habits.{topic}.table"), columns, rows, is_grouped=True)
        ],
        fields={topic: list(map(_fields, trials))},
    )


def _fields(trial: _Trial) -> Document:
    return {
        "name": trial.habit.key,
        "verdict": trial.outcome,
        "share_changed": trial.games_changed.value,
        **trial.lone.fields(trial.scenario, trial.change, "difference"),
    }
