"""A folder's estimates as tidy rows, each with its status."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from paletti_sim.estimate.across_worlds import AcrossWorlds, Figure
from paletti_sim.estimate.estimator import Estimator
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family, Metric, gap_metric, seat_margin
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.gaps import seat_gap, seat_gap_change
from paletti_sim.judge.goals import PlayerGroup, Statistic, our_goals
from paletti_sim.judge.status import Status, status_of, status_within
from paletti_sim.judge.worlds import (
    FEWEST_GAMES,
    Standing,
    average_of,
    figure_of,
    standing_of,
    usual_range,
)
from paletti_sim.scenario.model import Scenario

# A seat that does best in fewer of the worlds than this is only an exception.
_OFTEN = 0.1
_CLEAR = (Status.MET, Status.MISSED)
_GOALS = [goal for goal in our_goals() if goal.reading is Statistic.LEVEL]


@dataclass(frozen=True, eq=False)
class InWorlds:
    """A bound in every world. It is kept where `excess`, of (draws, worlds), is at most 0.

    Its status is withheld if the games are too few to tell their noise from the worlds' spread.
    """

    excess: Floats
    is_withheld: bool = False

    @cached_property
    def standing(self) -> Standing:
        standing = standing_of(self.excess)
        return Standing(standing.met_in, Status.OPEN, True) if self.is_withheld else standing

    @property
    def count(self) -> int:
        return int(self.excess.shape[1])

    @property
    def met(self) -> int:
        return round(self.standing.met_in * self.count)

    @property
    def missed(self) -> int:
        return self.count - self.met


@dataclass(frozen=True)
class Row:
    """One figure: a metric's level in a scenario, or its difference from a `baseline`.

    `acceptable` is the range that its status is judged against. Without one it has no status.
    Across worlds, a row with a status has its `draws`, and its estimate is their average.
    """

    scenario: str
    metric: Metric
    estimate: Estimate | None
    baseline: str = ""
    status: Status | None = None
    acceptable: tuple[float, float] | None = None
    draws: Floats | None = field(default=None, compare=False, repr=False)
    is_withheld: bool = False

    @property
    def worlds(self) -> InWorlds | None:
        if self.draws is None or self.acceptable is None:
            return None
        low, high = self.acceptable
        # Nothing can fall below a range that starts at 0, so that end is no bound.
        excess = np.maximum(self.draws - high, low - self.draws) if low else self.draws - high
        return InWorlds(excess / self.metric.margin, self.is_withheld)

    @property
    def met_in(self) -> float | None:
        return self.worlds.standing.met_in if self.worlds else None

    @property
    def usual_range(self) -> tuple[float, float] | None:
        return None if self.draws is None else usual_range(self.draws)

    @property
    def value(self) -> float:
        return self.estimate.value if self.estimate else float("nan")

    @property
    def size(self) -> float:
        """Its size in margins, which lets a change of minutes be ranked against one of shares."""
        return abs(self.value) / self.metric.margin if self.estimate else 0.0

    @property
    def wants_games(self) -> bool:
        """Where there is nothing to count, more games would settle nothing."""
        if self.worlds:
            return self.worlds.standing.wants_games
        return self.status is Status.OPEN and self.estimate is not None


@dataclass(frozen=True)
class Split:
    """How something is shared out at one table, from seat or player 1 on."""

    shares: tuple[Row, ...]
    gap: Row

    @property
    def scenario(self) -> str:
        return self.gap.scenario

    @property
    def status(self) -> Status:
        return self.gap.status or Status.OPEN

    @property
    def fair_share(self) -> float:
        return 1 / len(self.shares)

    @property
    def ranked(self) -> list[Row]:
        """The shares, from the largest."""
        return sorted(self.shares, key=lambda share: -share.value)

    @property
    def furthest(self) -> Row:
        """The share that is furthest from a fair one. Of two that are as far, the larger."""
        return max(self.ranked, key=lambda share: round(abs(share.value - self.fair_share), 9))

    @property
    def severity(self) -> tuple[int, float]:
        """Order splits by the status that prevails, and then by their gap against a fair share."""
        gap = self.gap.value / self.fair_share if self.gap.estimate else -1
        return -list(Status).index(self.status), gap

    @property
    def draws(self) -> Floats | None:
        """The shares across worlds, as (draws, worlds, shares)."""
        known = [share.draws for share in self.shares if share.draws is not None]
        return np.stack(known, axis=2) if known else None

    @property
    def favourites(self) -> list[tuple[Row, int]]:
        """Count the uneven worlds in which each share is the largest, for those that often are."""
        if (draws := self.draws) is None or self.gap.worlds is None or self.status is Status.OPEN:
            return []
        best, is_uneven = draws.argmax(axis=2), self.gap.worlds.excess > 0
        parts = [float(np.mean(is_uneven & (best == place))) for place in range(len(self.shares))]
        often = sorted(zip(self.shares, parts, strict=True), key=lambda each: -each[1])
        return [(row, int(part * self.gap.worlds.count)) for row, part in often if part >= _OFTEN]

    def is_reversed_in(self, other: "Split") -> bool:
        """Whether a share is beyond its margin at one table, and across a fair one at the other."""
        fair, margin = self.fair_share, self.gap.metric.margin
        for one, two in zip(self.shares, other.shares, strict=True):
            for ahead, behind in ((one.estimate, two.estimate), (two.estimate, one.estimate)):
                distances = (ahead.low - fair, fair - behind.high) if ahead and behind else (0,)
                if min(distances) > 0 and max(distances) > margin:
                    return True
        return False


class Estimates:
    def __init__(self, estimator: Estimator) -> None:
        self.estimator, self.stored = estimator, estimator.stored
        self.across = AcrossWorlds(estimator)

    def scenario(self, name: str) -> Scenario:
        return self.stored.scenario(name)

    def has(self, name: str, key: str) -> bool:
        """Whether a metric means something at this table, and its columns were stored."""
        return key in self.estimator.metrics(name)

    def level(self, name: str, key: str) -> Row:
        """A share is judged against a fair one, and any other metric by our goal for it."""
        metric, estimate = self.estimator.metrics(name)[key], self.estimator.level(name, key)
        if (acceptable := self._acceptable(name, metric)) is None:
            return Row(name, metric, estimate)
        table = self.scenario(name)
        if metric.family:
            status = status_within(estimate, 1 / table.players, self._margin(table, metric.family))
        else:
            status = status_of(estimate, acceptable[1], metric.margin)
        return self._across(Row(name, metric, estimate, "", status, acceptable))

    def levels(self, name: str) -> list[Row]:
        return [self.level(name, key) for key in self.estimator.metrics(name)]

    def difference(self, baseline: str, name: str, key: str) -> Row:
        """A difference is met if it is too small for players to notice."""
        estimate = self.estimator.difference(baseline, name, key)
        return self._across(_change(name, self.estimator.metrics(name)[key], estimate, baseline))

    def differences(self, baseline: str, name: str) -> Iterator[Row]:
        for key in self.estimator.shared_metrics(baseline, name):
            yield self.difference(baseline, name, key)
        if gap := self.gap_change(baseline, name):
            yield gap

    def split(self, name: str, family: Family = Family.SEAT_WINS) -> Split:
        table = self.scenario(name)
        if family is Family.PLAYER_WINS and not table.rotate:
            family = Family.SEAT_WINS  # Each player keeps one seat.
        shares = tuple(self.level(name, key) for key in family.keys(table.players))
        known, margin = (
            [each.estimate for each in shares if each.estimate],
            self._margin(table, family),
        )
        gap = seat_gap(known) if known else None
        status = status_of(gap, margin, margin)
        split = Split(shares, Row(name, gap_metric(margin), gap, "", status, (0, margin)))
        if (draws := split.draws) is None:
            return split
        return replace(split, gap=self._judged_across(split.gap, _gaps(draws)))

    def gap_change(self, baseline: str, name: str) -> Row | None:
        """Bound the change of the seat gap, where both tables have one and it means the same."""
        tables = self.scenario(baseline), self.scenario(name)
        if tables[0].players != tables[1].players or any(t.is_unrotated_mix for t in tables):
            return None
        keys, estimator = Family.SEAT_WINS.keys(tables[0].players), self.estimator
        # Three families must hold at once: the shares before, those after, and their differences.
        before, after, moves = (
            list(filter(None, estimates))
            for estimates in (
                (estimator.level(baseline, key, 3) for key in keys),
                (estimator.level(name, key, 3) for key in keys),
                (estimator.difference(baseline, name, key, 3) for key in keys),
            )
        )
        change = seat_gap_change(before, after, moves) if moves else None
        row = _change(name, gap_metric(self._margin(tables[1], Family.SEAT_WINS)), change, baseline)
        if change is None or not tables[1].worlds:
            return row
        seats = [Figure(tuple(keys))]
        (start,), (end,) = (
            self.across.levels(baseline, seats),
            self.across.beside(baseline, name, seats),
        )
        if start is None or end is None:
            return row
        return self._judged_across(row, _gaps(end) - _gaps(start))

    def _acceptable(self, name: str, metric: Metric) -> tuple[float, float] | None:
        table = self.scenario(name)
        if metric.family:
            fair, margin = 1 / table.players, self._margin(table, metric.family)
            return fair - margin, fair + margin
        company = PlayerGroup.FAMILY if table.is_mixed else PlayerGroup.ADULTS
        for goal in _GOALS:
            if goal.metrics == (metric.key,) and company in goal.at:
                return 0, goal.bound
        return None

    def _across(self, row: Row) -> Row:
        """Judge a row in every world, if its scenario is played in worlds."""
        name, baseline = row.scenario, row.baseline
        if row.estimate is None or not self.scenario(name).worlds:
            return row
        figure = figure_of(row.metric, self.scenario(name).players)
        names = [each for each in (baseline, name) if each]

        def judge() -> Row:
            self.estimator.kept(("read", *names), names, partial(self._read, name, baseline))
            if baseline:
                (draws,) = self.across.differences(baseline, name, [figure])
            else:
                (draws,) = self.across.levels(name, [figure])
            place = figure.keys.index(row.metric.key)
            return row if draws is None else self._judged_across(row, draws[:, :, place])

        return self.estimator.kept((*names, row.metric), names, judge)

    def _judged_across(self, row: Row, draws: Floats) -> Row:
        # What was never seen has no spread to draw from, but is not known to be impossible.
        estimate = average_of(draws) if draws.any() else row.estimate
        # A study keeps thousands of rows, so their size counts.
        judged = replace(row, estimate=estimate, draws=draws.astype(np.float32))
        status = judged.worlds.standing.status if judged.worlds else row.status
        games = min(map(self.estimator.games, filter(None, (row.baseline, row.scenario))))
        if games < FEWEST_GAMES and not (status is row.status and status in _CLEAR):
            return replace(judged, estimate=row.estimate, status=Status.OPEN, is_withheld=True)
        return replace(judged, status=status)

    def _read(self, name: str, baseline: str) -> None:
        """Reading the games costs the most, so all that has a status is read at once."""
        if baseline:
            judged = [*self.estimator.shared_metrics(baseline, name).values()]
        else:
            judged = [m for m in self.estimator.metrics(name).values() if self._acceptable(name, m)]
        figures = [figure_of(each, self.scenario(name).players) for each in judged]
        self.across.read([baseline, name] if baseline else [name], figures)

    def _margin(self, table: Scenario, family: Family) -> float:
        """Unlike players have a wider margin than seats."""
        manifest = self.stored.manifest
        of_players = Family.PLAYER_WINS if table.rotate else Family.SEAT_WINS
        wider = manifest.player_margin_percent if table.is_mixed and family is of_players else None
        return seat_margin(table.players, wider or manifest.margin_percent)


def _change(name: str, metric: Metric, estimate: Estimate | None, baseline: str) -> Row:
    status = status_within(estimate, 0, metric.margin)
    return Row(name, metric, estimate, baseline, status, (-metric.margin, metric.margin))


def _gaps(shares: Floats) -> Floats:
    """Give each world's own gap. That of the average would hide seats that change places."""
    gaps: Floats = np.abs(shares - 1 / shares.shape[2]).max(axis=2)
    return gaps
