"""What `tune` and `train` share: a new player, who takes player 1's place on the same seeds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from paletti_sim.estimate.counting import MetricColumn, tally_games
from paletti_sim.estimate.estimator import Term, estimate_metric
from paletti_sim.estimate.intervals import Estimate, difference_interval
from paletti_sim.estimate.metrics import Denominator, Family, share_of
from paletti_sim.estimate.tally import Tally
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import Finding, Statement
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.text import command_line
from paletti_sim.store.columns import Rows

WINS = "player_1_wins"
WINS_OF_ALL = replace(share_of(Family.PLAYER_WINS, 1, margin=0), denominator=Denominator.GAMES)


@dataclass(frozen=True, kw_only=True)
class NewPlayer(Finding):
    """A finding that also hands over a policy, under a name, from a table of so many players."""

    name: str
    policy: Policy
    players: int


@dataclass(frozen=True)
class Shift:
    """One share, before and after the change. An estimate is None if its denominator is empty."""

    before: Estimate | None
    after: Estimate | None
    change: Estimate | None


class Duel(NamedTuple):
    """Two stored scenarios that differ only in player 1's policy."""

    before: str
    after: str

    def is_played(self, estimates: Estimates) -> bool:
        """Whether both have all their games, so that no verdict rests on a peek."""
        stored, batch_of = estimates.stored, estimates.stored.manifest.batch_of
        return all(n in stored.scenarios and stored.games_of(n) == batch_of(n).games for n in self)

    def change(self, estimates: Estimates, key: str = WINS, family: int = 1) -> Estimate | None:
        terms = [Term(self.before, key, -1), Term(self.after, key)]
        return estimates.estimator.contrast(terms, family)

    def shift(self, estimates: Estimates, key: str = WINS) -> Shift:
        """Each side is a contrast too, so that a later stage on its seed never widens it."""
        before, after = (estimates.estimator.contrast([Term(name, key)], 1) for name in self)
        return Shift(before, after, self.change(estimates, key))

    def shift_of_all(self, estimates: Estimates) -> Shift:
        """Give player 1's wins over all games, which is no metric of the catalogue."""
        pair = estimates.estimator.tally([MetricColumn(name, WINS_OF_ALL) for name in self])
        before, after = (estimate_metric(WINS_OF_ALL, side, 1) for side in pair.parts())
        return Shift(before, after, difference_interval(pair, is_share=True))

    def is_gain(self, estimates: Estimates) -> bool:
        """Either share alone can rise just because fewer games, or more, have a winner."""
        changes = self.change(estimates), self.shift_of_all(estimates).change
        return all(change and change.low > 0 for change in changes)


def tally_trial(rows: Rows) -> Tally:
    """Tally player 1's wins over all of a trial's games, which are not stored."""
    (tally,) = tally_games([{"trial": rows}], [[MetricColumn("trial", WINS_OF_ALL)]], Tally.empty)
    return tally


def how_to_seat(name: str, players: int, *, has_plugin: bool = False) -> Statement:
    """A page may move, so the command has no path."""
    words = ["paletti", "run", "policy.toml", "--players", str(players), "--seats", name]
    command = command_line(words + ["--plugin", "FILE"] * has_plugin)
    return Statement("new_player.saved", name=name, command=command)
