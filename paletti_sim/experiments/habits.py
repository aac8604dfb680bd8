"""What a habit does to a lone tactician: going without a rule, or leaning on one as a trick.

Each is set against the plain table on the same seeds.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.design.habits import PLAIN, RESTRICTIONS, TRICKS, Habit
from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import player_wins, seat_margin
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.run import Run
from paletti_sim.stats.evidence import Case, Evidence

HABITS = {habit.key: habit for habit in (*RESTRICTIONS, *TRICKS)}


class HabitEffect(StrEnum):
    GAINS = "gains"
    LOSES = "loses"
    RARE = "too rare to tell"
    NEGLIGIBLE = "no difference that matters"
    NO_GAIN = "no gain that matters"
    UNDECIDED = "undecided"


class Breakage(StrEnum):
    """What the tricks do to the game."""

    BREAKS = "Breaks"
    VARIANT = "Only a variant"
    HOLDS = "Holds"
    UNDECIDED = "Undecided"


@dataclass(frozen=True)
class HabitTrial:
    label: str  # of the player count
    players: int
    margin: float
    habit: Habit
    case: Case
    is_variant: bool  # whether it took other rules than the run's own
    change: Estimate | None  # of the player's share of decided games
    games_changed: Estimate

    @property
    def outcome(self) -> HabitEffect:
        if self.change is None:
            return HabitEffect.UNDECIDED
        if self.change.low > self.margin:
            return HabitEffect.GAINS
        if self.change.high < -self.margin:
            return HabitEffect.LOSES
        # So few changed games could not move a share of the decided ones by the margin.
        unwon = self.case.estimate("no_winner")
        if unwon and self.games_changed.high < self.margin * (1 - unwon.high):
            return HabitEffect.RARE
        if self.change.high >= self.margin:
            return HabitEffect.UNDECIDED
        if self.change.low > -self.margin:
            return HabitEffect.NEGLIGIBLE
        # Of a trick it is asked only whether it gains; of a restriction, whether it loses.
        return HabitEffect.NO_GAIN if self.habit in TRICKS else HabitEffect.UNDECIDED


@dataclass(frozen=True)
class HabitsResult(Result):
    labels: list[str]  # of the player counts
    habits: tuple[Habit, ...]
    trials: list[HabitTrial]

    @property
    def is_open(self) -> bool:
        """Whether any is undecided under the run's own rules, or missing from a partial run."""
        is_partial = len(self.trials) < len(self.habits) * len(self.labels)
        own = (trial for trial in self.trials if not trial.is_variant)
        return is_partial or any(trial.outcome is HabitEffect.UNDECIDED for trial in own)

    def with_outcome(self, outcome: HabitEffect) -> list[list[HabitTrial]]:
        """Gather by habit the trials that have this outcome."""
        found = [trial for trial in self.trials if trial.outcome is outcome]
        return [own for habit in self.habits if (own := [t for t in found if t.habit is habit])]

    @property
    def breakage(self) -> Breakage:
        paying = [trial for trial in self.trials if trial.outcome is HabitEffect.GAINS]
        if any(not trial.is_variant for trial in paying):
            return Breakage.BREAKS
        if self.is_open:
            return Breakage.UNDECIDED
        return Breakage.VARIANT if paying else Breakage.HOLDS


def try_restrictions(question: Question, run: Run) -> HabitsResult:
    return _try(RESTRICTIONS, question, run.evidence)


def try_tricks(question: Question, run: Run) -> HabitsResult:
    return _try(TRICKS, question, run.evidence)


def _try(habits: tuple[Habit, ...], question: Question, evidence: Evidence) -> HabitsResult:
    """Measure the habits whose plain table has games, with intervals that hold together."""
    claims = max(1, sum(variant.label in HABITS for g in question.groups for variant in g.variants))
    trials = [trial for group in question.groups for trial in _trials(group, evidence, claims)]
    return HabitsResult([group.label for group in question.groups], habits, trials)


def _trials(group: Group, evidence: Evidence, claims: int) -> Iterator[HabitTrial]:
    names = {variant.label: variant.scenario for variant in group.variants}
    for habit in HABITS.values():
        if habit.key not in names or habit.baseline not in names:
            continue
        name, baseline = names[habit.key], names[habit.baseline]
        players, comparison = evidence.scenarios[name].players, evidence.comparison(baseline, name)
        margin = seat_margin(players, evidence.margin_percent)
        yield HabitTrial(
            label=group.label,
            players=players,
            margin=margin,
            habit=habit,
            case=evidence.case(name),
            is_variant=baseline != names.get(PLAIN),
            change=comparison.difference(player_wins(1, margin).key, claims).change,
            games_changed=comparison.share_changed(claims),
        )
