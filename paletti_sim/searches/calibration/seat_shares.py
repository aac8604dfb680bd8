"""Which seats won and toppled the logged games, beside the simulated ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from paletti_sim.estimate.intervals import Estimate, binomial_interval
from paletti_sim.estimate.metrics import Family
from paletti_sim.playtests.seating import is_mixed
from paletti_sim.questions.finding import (
    Document,
    Finding,
    Plot,
    Point,
    Quantity,
    Statement,
    estimate_fields,
)
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.searches.calibration.answer import log_named, table_named, trust_in
from paletti_sim.searches.calibration.design import Cohort, FitDesign

_ROLES = {"winner": Family.SEAT_WINS, "culprit": Family.TOPPLINGS}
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


def ask_logged_seats(design: FitDesign, run: Run) -> Finding:
    run.require((cohort.fitted for cohort in design.cohorts), 1)
    shares = list(_shares(design, run))
    fields = {"seats": list(map(_fields, shares))}
    if not shares:
        answer, advice = Statement("logged_seats.nothing"), Statement("logged_seats.advice.play")
        return Finding("Undecided", [answer], advice, fields=fields)
    lead = min(shares, key=lambda each: (each.role != "winner", -each.games, each.more_games))
    lead = next((each for each in shares if each.differs), lead)
    side = "differs" if lead.differs else "open"
    more = "more_alike" if is_mixed(lead.cohort.hands) else "more"
    figures = Statement(
        f"logged_seats.figures.{lead.role}",
        table=table_named(lead.cohort.players, lead.cohort.hands),
        seat=lead.seat,
        count=lead.count,
        games=lead.games,
        log=log_named(design),
        logged=Quantity(lead.logged),
        simulated=Quantity(lead.simulated),
    )
    return Finding(
        verdict="Differ" if lead.differs else "Undecided",
        answer=[Statement(f"logged_seats.{side}"), figures],
        advice=Statement(f"logged_seats.advice.{side}"),
        trust=trust_in("seats", is_firm=any(each.differs_firmly for each in shares))
        if lead.differs
        else (Confidence.OPEN, Statement(f"logged_seats.{more}", games=lead.more_games)),
        details=[Statement("logged_seats.skill")],
        views=[_chart(shares)],
        fields=fields,
    )


def _shares(design: FitDesign, run: Run) -> Iterator[LoggedShare]:
    """Set the log beside the fitted tables. All the log's intervals hold together."""
    counts = {(c, role): design.seat_counts(c, role) for c in design.cohorts for role in _ROLES}
    counts = {key: own for key, own in counts.items() if any(own)}
    # Of two shares, one settles the other.
    intervals = sum(1 if len(own) == 2 else len(own) for own in counts.values())
    for (cohort, role), own in counts.items():
        for seat, count in enumerate(own, 1):
            if simulated := run.estimates.level(cohort.fitted, _ROLES[role].format(seat)).estimate:
                logged = binomial_interval(count / sum(own), sum(own), intervals)
                yield LoggedShare(cohort, role, seat, count, sum(own), logged, simulated)


def _chart(shares: list[LoggedShare]) -> Plot:
    points = [
        Point(
            Statement("logged_seats.seat", seat=each.seat),
            Quantity(share),
            Statement(
                f"logged_seats.panel.{each.role}",
                table=table_named(each.cohort.players, each.cohort.hands),
            ),
            Statement(f"prediction.{series}"),
        )
        for each in shares
        for series, share in (("predicted", each.simulated), ("logged", each.logged))
    ]
    title, unit = Statement("logged_seats.chart"), Statement("logged_seats.unit")
    caption = Statement("logged_seats.caption")
    return Plot("logged-seats", "dots", title, unit, points, caption=caption)


def _fields(share: LoggedShare) -> Document:
    return {
        "players": share.cohort.players,
        "hands": share.cohort.hands,
        "role": share.role,
        "seat": share.seat,
        "count": share.count,
        "games": share.games,
        "logged": estimate_fields(share.logged, "share"),
        "simulated": estimate_fields(share.simulated, "share"),
        "differs": share.differs,
        "more_games": share.more_games,
    }
