"""Looking again and again at a figure that lies on its bound. The games here are made up."""

from dataclasses import dataclass

import numpy as np
import pytest

from paletti_sim.estimate.metrics import catalogue
from paletti_sim.estimate.tally import Tally
from paletti_sim.judge.goals import our_goals
from paletti_sim.judge.status import Status
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import FIRST_LOOK, LOOKS
from paletti_sim.scorecard.judging import Allowance, Judge
from paletti_sim.scorecard.tables import Table

RUNS = 400
TABLE = Table.as_given(Scenario(), "made up")


def tally(games, total, squares):
    products = np.array([[squares, total], [total, games]], float)
    return Tally(games, np.array([total, games], float), products, np.ones(2))


@dataclass
class MadeUp:
    """A pool whose games come in by their sums. `truth` has the chances, or the mean, by metric."""

    truth: dict
    dice: np.random.Generator
    games: int = 0

    def __post_init__(self):
        self.sums = {key: np.zeros(2) for key in self.truth}

    def play(self, games):
        self.games += games
        if "minutes" in self.truth:
            mean = self.dice.normal(self.truth["minutes"], 9 / games**0.5)
            spread = 81 * self.dice.chisquare(games - 1)
            self.sums["minutes"] += games * mean, spread + games * mean**2
            return
        chances = [*self.truth.values(), max(1 - sum(self.truth.values()), 0)]
        for key, count in zip(self.truth, self.dice.multinomial(games, chances), strict=False):
            self.sums[key] += count

    def scenario(self, _names):
        return Scenario()

    def metrics(self, _names):
        return catalogue(4)

    def tallies(self, _names):
        own = {key: tally(self.games, *sums) for key, sums in self.sums.items()}
        return {"no_winner": tally(self.games, 0, 0)} | own


def statuses(goal, truth, allowance=Allowance(LOOKS, LOOKS)):  # noqa: B008
    """Stop as a run does. A scorecard allows for more than its looks, so this is its worst case."""
    dice, found = np.random.default_rng(1), []
    goals = [each for each in our_goals() if each.name == goal]
    for _ in range(RUNS):
        pool = MadeUp(truth, dice)
        for _ in range(LOOKS):
            pool.play(pool.games or FIRST_LOOK)
            (cell,) = Judge(pool, goals, allowance).cells(TABLE, None)
            if cell.own.status is not Status.OPEN:
                break
        found.append(cell.own.status)
    return {status: found.count(status) / RUNS for status in Status}


def seats(*shares):
    return {f"seat_{seat}_wins": share for seat, share in enumerate(shares, 1)}


@pytest.mark.parametrize(
    ("goal", "truth"),
    [
        ("winner", {"no_winner": 0.1}),
        ("length", {"minutes": 30}),
        ("seats", seats(0.275, 0.24, 0.24, 0.245)),
        ("seats", seats(0.275, 0.275, 0.225, 0.225)),
    ],
)
def test_on_a_bound_each_wrong_status_comes_in_at_most_one_run_in_forty(goal, truth):
    found = statuses(goal, truth)
    assert max(found[Status.MET], found[Status.MISSED]) <= 1 / 40
    assert found[Status.OPEN] == 0


def test_without_the_allowance_for_its_looks_it_would_be_wrong_more_often():
    found = statuses("winner", {"no_winner": 0.1}, Allowance(1, 1))
    assert min(found[Status.MET], found[Status.MISSED]) > 1 / 40


@pytest.mark.parametrize(("share", "status"), [(0.08, Status.MET), (0.12, Status.MISSED)])
def test_a_margin_from_the_bound_it_finds_the_right_side(share, status):
    assert statuses("winner", {"no_winner": share})[status] == 1
