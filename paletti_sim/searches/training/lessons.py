"""The schedule of a training, and one stage of it: from a checkpoint's weights to the next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice, pairwise
from random import Random

import numpy as np

from paletti_sim.runner.run import Run
from paletti_sim.scenario.learned import Exercise
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.net_shape import ACTOR, CRITIC, FIRST_LAYER, NET_SIZE, POSITION, WIDTH
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import Net, Weights, pack
from paletti_sim.searches.training import curriculum

# Raise it whenever the same settings would train differently, so that no folder mixes the two.
METHOD_VERSION = 2
STEP_GAMES = 128
# The tables are drawn anew after this many games.
_LESSON_GAMES = 50 * STEP_GAMES
_STAGE_GAMES, _FEWEST_STAGES, _MOST_STAGES = 25_000, 5, 20
# Each falls in a straight line from its first value to its last.
_RATE_FROM_NOTHING, _RATE_TO_ADAPT = (0.003, 0.000_03), (0.000_7, 0.000_03)
_GAMES_AT_FULL_RATE = 300_000
_CURIOSITY_FROM_NOTHING, _CURIOSITY_TO_ADAPT = (0.004, 0.000_2), (0.001, 0.000_2)


@dataclass(frozen=True)
class Training:
    """The spec. `start` is an id of weights, or empty. A general net learns every rule and hand."""

    table: Scenario
    games: int
    start: str
    rival: Policy | None
    is_general: bool
    name: str
    other_tables: tuple[Scenario, ...] = ()  # at which it practises in turn

    @property
    def stages(self) -> list[range]:
        """The games between two checkpoints."""
        steps = -(-self.games // STEP_GAMES)
        count = min(max(self.games // _STAGE_GAMES, _FEWEST_STAGES), _MOST_STAGES, steps)
        ends = (min(steps * each // count * STEP_GAMES, self.games) for each in range(count + 1))
        return [range(first, stop) for first, stop in pairwise(ends)]


def blank_net(seed: int) -> Net:
    """Make a net that chooses evenly. Weights of the setting are 0, so unmet rules do nothing."""
    net, dice = np.zeros(NET_SIZE, np.float32), Random(seed)
    for trunk in (ACTOR, CRITIC):
        for layer, rows, reach in ((trunk, POSITION, 0.35), (trunk + FIRST_LAYER, WIDTH, 0.26)):
            values = [reach * (2 * dice.random() - 1) for _ in range(rows * WIDTH)]
            net[layer + WIDTH :][: len(values)] = values
    return net


def practise(spec: Training, stage: range, selves: Sequence[Weights], run: Run) -> Weights:
    """Train the last of `selves` on a stage's games. Those are all that a stage depends on."""
    players, seed = spec.table.players, run.fresh_seed("practice")
    trainer, ids = run.trainer(selves[-1].nets[players]), [each.id for each in selves]
    # Noise limits a long training, so its steps are smaller.
    gentleness = math.sqrt(min(_GAMES_AT_FULL_RATE / spec.games, 1))
    rates = [gentleness * each for each in (_RATE_TO_ADAPT if spec.start else _RATE_FROM_NOTHING)]
    curiosities = _CURIOSITY_TO_ADAPT if spec.start else _CURIOSITY_FROM_NOTHING
    for first in stage[::STEP_GAMES]:
        if (first - stage.start) % _LESSON_GAMES == 0:
            trainer.lay(_exercises(spec, ids, Random(run.fresh_seed("tables", first))))
        rate, curiosity = (a + (b - a) * first / spec.games for a, b in (rates, curiosities))
        trainer.step(seed, range(first, min(first + STEP_GAMES, stage.stop)), rate, curiosity)
    return pack({players: trainer.net})


def _exercises(spec: Training, selves: Sequence[str], dice: Random) -> list[Exercise]:
    if spec.rival:
        return [curriculum.against(spec.table, spec.rival, place) for place in range(STEP_GAMES)]
    # The blank net teaches nothing, so later selves are met more often.
    recent = selves[len(selves) // 3 :]
    return [
        curriculum.at_large(
            table, recent, dice, is_general=spec.is_general, is_adapted=bool(spec.start)
        )
        for table in islice(cycle((spec.table, *spec.other_tables)), STEP_GAMES)
    ]
