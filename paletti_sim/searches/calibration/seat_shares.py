"""Which seats won and toppled the logged games, beside the simulated ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from paletti_sim.estimate.intervals import Estimate, binomial_interval
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.run import Run
from paletti_sim.searches.calibration.design import Cohort, FitDesign
from paletti_sim.stats.summary import seat_claims, share_roles

ROLES = ("winner", "culprit")
# In fewer games, a large difference is mostly luck, and would promise too quick an answer.
_FEWEST_GAMES = 30
# Another seed fits other values, which may move a simulated share by about this much.
_FIT_NOISE = 0.02


@dataclass(frozen=True)
class LoggedShare:
    """How often one seat had a role, in the logged `games` in which anybody had."""

    cohort: Cohort
    role: str
    seat: int
    count: int
    games: int
    logged: Estimate
    simulated: Estimate

    @property
    def difference(self) -> Estimate:
        ours, model = self.logged, self.simulated
        return Estimate(ours.value - model.value, ours.low - model.high, ours.high - model.low)

    @property
    def differs(self) -> bool:
        return not self.difference.low <= 0 <= self.difference.high

    @property
    def differs_firmly(self) -> bool:
        """Whether it would still differ wherever another seed put the simulated share."""
        slack = self.simulated.high - self.simulated.low + _FIT_NOISE
        return not self.difference.low - slack <= 0 <= self.difference.high + slack

    @property
    def more_games(self) -> int:
        """Size a log that would probably show a difference this large: twice what just would.

        Intervals narrow with the root of the games. A tiny difference counts as a fifth of one.
        """
        reach = (self.difference.high - self.difference.low) / 2
        times = 2 * (reach / min(max(abs(self.difference.value), reach / 5), reach)) ** 2
        needed = max(math.ceil(self.games * times), _FEWEST_GAMES)
        return 0 if self.differs else needed - self.games


@dataclass(frozen=True)
class LoggedSeats(Result):
    design: FitDesign
    shares: list[LoggedShare]


def compare_seats(design: FitDesign, run: Run) -> LoggedSeats:
    """Set the log beside the fitted tables. All the log's intervals hold together."""
    run.require((cohort.fitted for cohort in design.cohorts), 1)
    counts = {(c, role): design.seat_counts(c, role) for c in design.cohorts for role in ROLES}
    claims = sum(seat_claims(cohort.players) for (cohort, _), own in counts.items() if any(own))

    def shares(cohort: Cohort, role: str) -> Iterator[LoggedShare]:
        own, split = counts[cohort, role], run.evidence.case(cohort.fitted).seats
        if role != "winner":
            split = share_roles(run.stored, cohort.fitted, 1)[role]
        for seat, (count, simulated) in enumerate(zip(own, split.shares or (), strict=False), 1):
            logged = binomial_interval(count / sum(own), sum(own), claims)
            yield LoggedShare(cohort, role, seat, count, sum(own), logged, simulated)

    found = [share for key, own in counts.items() if any(own) for share in shares(*key)]
    return LoggedSeats(design, found)
