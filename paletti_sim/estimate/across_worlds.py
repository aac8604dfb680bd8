"""A figure in every world, with the games' noise taken out.

A result is an array of (draws, worlds, metrics). Each draw is one set of true figures that the
games leave plausible, so whatever is worked out from it is as uncertain as its draws differ.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from paletti_sim.estimate.counting import Columns, MetricColumn, WorldOf, tally_games
from paletti_sim.estimate.estimator import Estimator, Term
from paletti_sim.estimate.metrics import LIKELY_NO_WINNER, Metric
from paletti_sim.estimate.pooling import draw_truths
from paletti_sim.estimate.tally import Floats, Tally, WorldTally
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.world_recipe import HAND_MODEL, Worlds
from paletti_sim.store.columns import Rows

# Many worlds need fewer draws, since they average each other's out.
_DRAWS, _DRAWS_OF_MANY, _MANY_WORLDS = 128, 32, 256
# As with intervals, a few imagined units stand for whatever the games have not yet shown.
_IMAGINED_UNITS = 4
_UNITS_TO_BE_SAME = 500
# Draws come in opposite pairs, so a few have the mean of many.
_DRAWS_FOR_A_MEAN = 8


class Figure(NamedTuple):
    """One metric, or all the shares of a family. With `trick`, only that trick's games count."""

    keys: tuple[str, ...]
    trick: int | None = None


class Sample(NamedTuple):
    """What the games show, as `draw_truths` takes it."""

    observed: Floats
    noise: Floats
    scales: Floats


class AcrossWorlds:
    """Reading games costs the most, so ask for all that is wanted of a scenario in one call.

    A figure's draws are None where there was nothing to count.
    """

    def __init__(self, estimator: Estimator) -> None:
        self._estimator, self._stored = estimator, estimator.stored

    def levels(self, name: str, figures: Sequence[Figure]) -> list[Floats | None]:
        samples = zip(figures, self.read([name], figures), strict=True)
        return [self._in_range(self._draw([name], f, sample), name, f) for f, sample in samples]

    def differences(
        self, baseline: str, name: str, figures: Sequence[Figure]
    ) -> list[Floats | None]:
        """Draw a scenario's figures less its baseline's, from the games that they share."""
        samples = zip(figures, self.read([baseline, name], figures), strict=True)
        return [self._draw([baseline, name], f, sample) for f, sample in samples]

    def beside(self, baseline: str, name: str, figures: Sequence[Figure]) -> list[Floats | None]:
        """Draw a scenario's figures so that they can be compared, draw by draw, with its
        baseline's `levels`: as those plus the difference, unless that is the noisier way.
        """
        sides = (self.read(names, figures) for names in ([baseline], [name], [baseline, name]))
        found = []
        for figure, before, own, change in zip(figures, *sides, strict=True):
            if before and own and change and np.trace(change.noise) < np.trace(own.noise):
                parts = (([baseline], before), ([baseline, name], change))
                start, move = (self._draw(names, figure, sample) for names, sample in parts)
                start = self._in_range(start, baseline, figure)
                found.append(None if start is None or move is None else start + move)
            else:
                found.append(self._draw([name], figure, own))
        return [self._in_range(own, name, f) for own, f in zip(found, figures, strict=True)]

    def contrast(self, terms: Sequence[Term]) -> Floats | None:
        """Draw a weighted sum of shares, from the games that they share, as (draws, worlds)."""
        weights, names = self._estimator.weights(terms), [term.scenario for term in terms]

        def draw() -> Floats | None:
            (tally,) = self._tally(names, [[WorldOf(names[0]), *weights]])
            sample = _weighted_sample(tally, np.array([list(weights.values())]))
            draws = self._draw(names, Figure((terms[0].key,)), sample)
            return None if draws is None else draws[:, :, 0]

        return self._estimator.kept(("contrast", *terms), names, draw)

    def read(self, names: Sequence[str], figures: Sequence[Figure]) -> list[Sample | None]:
        """Read these figures in one pass, and keep them for when they are asked for one by one."""
        kept = self._estimator.kept(("worlds", *names), names, dict[Figure, Sample | None])
        if missing := [each for each in dict.fromkeys(figures) if each not in kept]:
            tallies = self._tally(names, [self._columns(names, each) for each in missing])
            kept |= {f: _sample(t, len(names)) for f, t in zip(missing, tallies, strict=True)}
        return [kept[each] for each in figures]

    def _tally(self, names: Sequence[str], wanted: Sequence[Columns]) -> list[WorldTally]:
        empty = partial(WorldTally.empty, self._stored.scenario(names[0]).world_count)
        return tally_games(self._estimator.blocks(names), wanted, empty)

    def _draw(self, names: Sequence[str], figure: Figure, sample: Sample | None) -> Floats | None:
        if sample is None:
            return None
        design = _design([self._stored.scenario(name) for name in names])
        draws = _DRAWS if len(design) <= _MANY_WORLDS else _DRAWS_OF_MANY
        truths = _truths(sample, design, draws)
        if len(figure.keys) == 1:
            return truths
        last = (len(names) == 1) - truths.sum(axis=2, keepdims=True)
        return np.concatenate([truths, last], axis=2)

    def _columns(self, names: Sequence[str], figure: Figure) -> Columns:
        """The last share of a family is what the others leave."""
        keys = figure.keys[:-1] or figure.keys

        def metric(name: str, key: str) -> Metric:
            return LIKELY_NO_WINNER if key == "no_winner" else self._estimator.metric(name, key)

        own = (
            MetricColumn(name, metric(name, k), trick=figure.trick) for name in names for k in keys
        )
        return [WorldOf(names[0]), *own]

    def _in_range(self, draws: Floats | None, name: str, figure: Figure) -> Floats | None:
        most = 1 if self._estimator.metric(name, figure.keys[0]).is_share else None
        return None if draws is None else draws.clip(0, most)


def likely_levels(
    table: Scenario, rows: Rows, columns: Sequence[MetricColumn]
) -> list[Floats | None]:
    """Give each column's expected level in each world, from games that are not stored.

    A trick's games are too few to tell worlds apart, so it has one level in all.
    """
    name, count = columns[0].scenario, table.world_count
    if table.worlds is None or columns[0].trick is not None:
        sums = tally_games([{name: rows}], [[each] for each in columns], Tally.empty)
        return [np.full(count, each.ratio) if each.denominator else None for each in sums]
    wanted: list[Columns] = [[WorldOf(name), each] for each in columns]
    tallies = tally_games([{name: rows}], wanted, partial(WorldTally.empty, count))
    samples, design = (_sample(each, 1) for each in tallies), _design([table])
    return [own and _truths(own, design, _DRAWS_FOR_A_MEAN).mean(axis=(0, 2)) for own in samples]


def _truths(sample: Sample, design: Floats, draws: int) -> Floats:
    if sample.noise.any():
        return draw_truths(*sample, design, draws)
    return np.zeros((draws, *sample.observed.shape))


def _sample(tally: WorldTally, sides: int) -> Sample | None:
    """Read a level from a tally of one side, or the second side less the first."""
    each = np.eye(len(tally.whole.parts()) // sides)
    return _weighted_sample(tally, each if sides == 1 else np.hstack([-each, each]))


def _weighted_sample(tally: WorldTally, weights: Floats) -> Sample | None:
    """Read a weighted sum of a tally's ratios for each row of `weights`."""
    tops, bottoms = tally.sums[:, 0::2], tally.sums[:, 1::2]
    sizes = bottoms.min(axis=1)
    if not (seen := sizes > 0).any():
        return None
    observed = tops / np.where(seen[:, None], bottoms, np.nan) @ weights.T
    whole, worlds = tally.whole, int(seen.sum())
    if whole.units >= _UNITS_TO_BE_SAME and not observed[seen].any():
        return Sample(observed, np.zeros((len(weights),) * 2), np.ones(len(seen)))
    step = max(part.cluster / part.denominator for part in whole.parts())
    unseen = _IMAGINED_UNITS * step**2 * np.eye(len(weights))
    noise = worlds * (weights @ tally.covariance() @ weights.T + unseen)
    scales = np.divide(sizes[seen].mean(), sizes, out=np.full(len(sizes), np.inf), where=seen)
    return Sample(observed, noise, scales)


def _design(tables: Sequence[Scenario]) -> Floats:
    """Mark each world's script and net, where they have a seat, and its hand model."""
    worlds, seated = tables[0].worlds, [table.seated_policies for table in tables]
    if worlds is None:
        raise ValueError("This scenario is not played across worlds.")
    has_scripts = any(own.issuperset(worlds.careful) for own in seated)
    has_nets = any(own.issuperset(worlds.strong) for own in seated)
    scripts, nets = worlds.careful[1:] * has_scripts, worlds.strong[1:] * has_nets
    players = [worlds.players_in(number + 1) for number in range(worlds.count)]
    marks = [
        [True] * worlds.count,
        *([script == each for script, _ in players] for each in scripts),
        *([net == each for _, net in players] for each in nets),
        *[_are_constant(worlds.draws)] * worlds.draws_hand_model,
    ]
    return np.array(marks, dtype=np.float64).T


@cache
def _are_constant(draws: tuple[int, ...]) -> list[bool]:
    models = Worlds(ranges={}, draws=draws)
    return [models.settings_at(draw)[HAND_MODEL] == HandModel.CONSTANT.word for draw in draws]
