"""A goal at a table, as the bounds on single metrics that make it up. The worst part counts."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeVar

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import Family, Metric, catalogue
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.goals import Goal, PlayerGroup, Statistic
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import TRICKS
from paletti_sim.scenario.rules import Floor, WinRule

Values = TypeVar("Values", float, Floats)
_OF_THE_MARKER = ("marker_changes", "comebacks")
_MARGIN_OF_TURNS_EACH = 0.5


class GoalPart(NamedTuple):
    """A metric, or its move, of which `scale * (it - centre)` should be at most `limit`.

    Parts of one `side` fail in the same way, so that only the worst of them counts as a fault.
    """

    goal: Goal
    metric: Metric
    scale: float
    limit: float
    margin: float
    centre: float = 0
    side: int = 0
    trick: int | None = None  # its place among the tricks

    def loss(self, values: Values) -> Values:
        return self.scale * (values - self.centre)

    def excess(self, values: Values) -> Values:
        """Measure by how many margins the bound is missed. It is negative where it is kept."""
        return (self.loss(values) - self.limit) / self.margin

    def turned(self, estimate: Estimate) -> Estimate:
        ends = sorted(map(self.loss, (estimate.low, estimate.high)))
        return Estimate(self.loss(estimate.value), *ends)


Parts = tuple[GoalPart, ...]  # of one goal


def parts_by_goal(
    goals: Sequence[Goal],
    company: PlayerGroup,
    own: Scenario,
    printed: Scenario,
    missing_columns: Collection[str] = (),
) -> Iterator[Parts]:
    """Give the parts of each goal at a table. Bounds that share a name are one goal."""
    metrics = catalogue(own.players, own.may_topple).items()
    known = {key: each for key, each in metrics if set(each.needs).isdisjoint(missing_columns)}
    found: dict[str, list[GoalPart]] = {}
    for goal in (each for each in goals if company in each.at):
        parts = found.setdefault(goal.name, [])
        side = len({part.side for part in parts})
        wanted = [known[key] for key in goal.keys_at(own.players) if key in known]
        parts += (p._replace(side=p.side + side) for p in _parts(goal, wanted, own, printed))
    return (tuple(parts) for parts in found.values() if parts)


def _parts(
    goal: Goal, metrics: list[Metric], own: Scenario, printed: Scenario
) -> Iterator[GoalPart]:
    limit, players = goal.limit_at(own.players), own.players
    for metric in metrics:
        if goal.reading is Statistic.GAP:
            # Where unlike players keep their seats, a share says nothing of seat order.
            if metric.family is Family.SEAT_WINS and own.is_unrotated_mix:
                return
            for scale in (1, -1):
                # The others' too little is the first player's too much.
                is_other = metric.family is Family.PLAYER_WINS and metric.number > 1
                side = int((scale < 0) != is_other)
                yield GoalPart(goal, metric, scale, limit, metric.margin, 1 / players, side)
        elif goal.reading is Statistic.MOVE:
            if not _is_moot(metric.key, own, printed):
                yield from (
                    GoalPart(goal, metric, way / metric.margin, limit, 1) for way in (1, -1)
                )
        elif goal.reading is Statistic.TRICK:
            places = range(len(TRICKS))
            yield from (GoalPart(goal, metric, 1, limit, metric.margin, trick=n) for n in places)
        else:
            is_each = goal.reading is Statistic.EACH
            margin = _MARGIN_OF_TURNS_EACH * players if is_each else metric.margin
            yield GoalPart(goal, metric, -1 if goal.is_floor else 1, limit, margin)


def _is_moot(key: str, *sides: Scenario) -> bool:
    if key in _OF_THE_MARKER:
        return all(each.rules.win_rule is not WinRule.MARKER for each in sides)
    return key == "red_laid" and all(each.pieces.floors < Floor.RED for each in sides)
