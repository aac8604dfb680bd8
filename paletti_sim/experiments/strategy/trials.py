"""What a habit does to its lone player, against the plain table on the same seeds."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Group, Question
from paletti_sim.experiments.strategy.habits import HABITS, PLAIN, TRICKS, Habit
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.metrics import player_wins, seat_margin


class Outcome(StrEnum):
    GAINS = "gains"
    LOSES = "loses"
    RARE = "too rare to tell"
    NEGLIGIBLE = "no difference that matters"
    NO_GAIN = "no gain that matters"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Trial:
    label: str  # of the player count
    players: int
    margin: float
    habit: Habit
    scenario: str
    is_variant: bool  # whether it took other rules than the run's own
    change: Estimate | None  # of the player's share of decided games
    games_changed: Estimate
    no_winner: Estimate | None

    @property
    def outcome(self) -> Outcome:
        # So few changed games could not move a share by the margin, however they ended.
        if self.games_changed.high < self.margin:
            return Outcome.RARE
        if self.change is None:
            return Outcome.UNDECIDED
        if self.change.low > self.margin:
            return Outcome.GAINS
        if self.change.high < -self.margin:
            return Outcome.LOSES
        if self.change.high >= self.margin:
            return Outcome.UNDECIDED
        if self.change.low > -self.margin:
            return Outcome.NEGLIGIBLE
        # Of a trick it is asked only whether it gains; of a restriction, whether it loses.
        return Outcome.NO_GAIN if self.habit in TRICKS else Outcome.UNDECIDED


def trials_of(question: Question, evidence: Evidence) -> list[Trial]:
    """The changes of share hold together. A habit whose plain table has no games is left out."""
    claims = max(1, sum(variant.label in HABITS for g in question.groups for variant in g.variants))
    return [trial for group in question.groups for trial in _trials(group, evidence, claims)]


def _trials(group: Group, evidence: Evidence, claims: int) -> Iterator[Trial]:
    names = {variant.label: variant.scenario for variant in group.variants}
    for habit in HABITS.values():
        if habit.key not in names or habit.baseline not in names:
            continue
        name, baseline = names[habit.key], names[habit.baseline]
        players, comparison = evidence.scenarios[name].players, evidence.comparison(baseline, name)
        margin = seat_margin(players, evidence.margin_percent)
        yield Trial(
            label=group.label,
            players=players,
            margin=margin,
            habit=habit,
            scenario=name,
            is_variant=baseline != names.get(PLAIN),
            change=comparison.difference(player_wins(1, margin).key, claims).change,
            games_changed=comparison.share_changed(claims),
            no_winner=evidence.estimate(name, "no_winner"),
        )
