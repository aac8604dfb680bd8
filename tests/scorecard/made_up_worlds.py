"""Cells whose true figure in every world is known, judged as `check` judges them.

`python -m tests.scorecard.made_up_worlds` prints the table in reports/evidence/worlds.md.
"""

from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.across_worlds import _DRAWS, _design, _sample
from paletti_sim.estimate.pooling import draw_truths
from paletti_sim.estimate.tally import Tally, WorldTally
from paletti_sim.judge.status import Status
from paletti_sim.judge.worlds import standing_of
from paletti_sim.scenario.runs import looks_of
from tests.across_worlds import across

WORLDS, RUNS = 64, 400
TABLE = across({}, WORLDS)
DESIGN = _design([TABLE])
FIRST, CEILING = looks_of(TABLE, 1, None)

# How the worlds differ. The method assumes the first two, and knows nothing of the others.
SHAPES = {
    "normal": lambda dice: dice.normal(size=WORLDS),
    "by script": lambda dice: dice.normal(size=WORLDS) / 2 + np.arange(WORLDS) % 3 - 1,
    "skewed": lambda dice: dice.exponential(size=WORLDS) - 1,
    "two camps": lambda dice: dice.normal(size=WORLDS) / 4 + dice.choice([-1, 1], WORLDS),
    "outliers": lambda dice: dice.standard_t(3, WORLDS) / 3**0.5,
}


class Judged(NamedTuple):
    truth: float
    met_in: float
    status: Status
    games: int

    @property
    def error(self):
        return abs(self.met_in - self.truth)

    @property
    def is_opposite(self):
        is_met, is_missed = self.status is Status.MET, self.status is Status.MISSED
        return (is_met and self.truth < 0.5) or (is_missed and self.truth > 0.5)


def tally_of(counts):
    """Tally games that each had one of several outcomes, from (worlds, outcomes) counts."""
    games, figures = counts.sum(axis=1), counts.shape[1] - 1
    rows = np.ones((2 * figures, figures + 1))
    rows[0::2] = np.eye(figures, figures + 1)
    totals = counts.sum(axis=0)
    whole = Tally(games.sum(), rows @ totals, rows * totals @ rows.T, np.ones(len(rows)))
    return WorldTally(whole, games, counts @ rows.T)


def judge(chances, excess_of, dice):
    """Double the games until the judge wants no more."""
    counts = dice.multinomial(FIRST // WORLDS, chances)
    while True:
        shares = draw_truths(*_sample(tally_of(counts), 1), DESIGN, _DRAWS)
        shares = np.concatenate([shares, 1 - shares.sum(axis=2, keepdims=True)], axis=2)
        standing, games = standing_of(excess_of(shares.clip(0, 1))), counts.sum()
        if not standing.wants_games or games >= CEILING:
            truth = np.mean(excess_of(chances) <= 0)
            return Judged(truth, standing.met_in, standing.status, games)
        counts += dice.multinomial(games // WORLDS, chances)


def near(bound, margin, shape, dice):
    """Give worlds that differ by a tenth of a margin to three, so placed that the bound often
    divides them.
    """
    spread = margin * np.exp(dice.uniform(np.log(0.1), np.log(3)))
    return bound + spread * (SHAPES[shape](dice) + dice.uniform(-2, 2))


def winner_cell(shape, dice):
    unwon = near(0.1, 0.02, shape, dice).clip(0.001, 0.999)
    return judge(np.column_stack([unwon, 1 - unwon]), lambda shares: shares[..., 0] - 0.1, dice)


def seats_cell(players):
    fair = 1 / players

    def cell(shape, dice):
        first = near(1.1 * fair, 0.1 * fair, shape, dice).clip(0.02, 0.98)
        others = 1 + dice.normal(size=(WORLDS, players - 1)) * dice.uniform(0, 0.05)
        others *= ((1 - first) / others.sum(axis=1))[:, None]
        chances = np.column_stack([first, others])
        return judge(chances, lambda shares: abs(shares - fair).max(axis=-1) - 0.1 * fair, dice)

    return cell


CELLS = {"winner": winner_cell, "seats of 2": seats_cell(2), "seats of 4": seats_cell(4)}


def simulate(cell, shape, runs, seed=1):
    dice = np.random.default_rng([seed, list(CELLS).index(cell), list(SHAPES).index(shape)])
    return [CELLS[cell](shape, dice) for _ in range(runs)]


def row(label, runs):
    errors = np.array([each.error for each in runs])
    shares = (
        np.mean([each.is_opposite for each in runs]),
        np.mean(errors <= 0.1),
        np.mean(errors <= 0.2),
        np.mean([each.status is Status.OPEN for each in runs]),
    )
    games = np.mean([each.games for each in runs])
    figures = " | ".join(f"{100 * share:.1f}" for share in shares)
    return f"| {label} | {figures} | {errors.max():.2f} | {games:,.0f} |"


if __name__ == "__main__":
    everything = []
    for cell in CELLS:
        for shape in SHAPES:
            everything += (runs := simulate(cell, shape, RUNS))
            print(row(f"{cell}, {shape}", runs), flush=True)
    print(row("All", everything))
    hardest = [each for each in everything if 0.35 <= each.truth <= 0.65]
    print(row(f"The {len(hardest):,} that are met in 35% to 65% of the worlds", hardest))
