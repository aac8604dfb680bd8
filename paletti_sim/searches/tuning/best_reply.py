"""One round's search: which weights move, how far a stride of each goes, and its trial games."""

from collections.abc import Sequence

import numpy as np

from paletti_sim.estimate.tally import Floats
from paletti_sim.methods.search import Generation, Schedule, Search, SearchSpace
from paletti_sim.questions.new_player import tally_trial
from paletti_sim.runner.run import Job, Run
from paletti_sim.scenario.idle import why_idle
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import WEIGHTS, Policy
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.scenario.validation import limits_of
from paletti_sim.searches.tuning import tables
from paletti_sim.store.manifest import Batch

# A change that alters some choices without wrecking them, where a point built is worth about 1.
# Weights that multiply a small chance need more, and those that multiply points less.
SCALES = {
    "whim": 0.2,
    "risk": 3.0,
    "holder_risk": 6.0,
    "trust": 0.1,
    "danger": 3.0,
    "holder_danger": 4.0,
    "points": 0.3,
    "marker": 1.5,
    "lead": 0.3,
    "propose": 0.7,
    "holder_propose": 1.0,
    "fresh_floor": 0.15,
    "exposure": 0.3,
    "abort": 0.7,
    "holder_abort": 1.0,
    "lock": 0.3,
    "topple": 6.0,  # It must outbid the best build before it changes anything.
    "objection": 0.4,
    "forfeit": 0.6,
    "knock_out": 0.2,
    "feint": 0.2,
    "duty": 1.0,
    "interrupt": 1.0,
    "spot_room": 0.3,
    "spot_inner": 0.3,
    "trap": 0.08,
    "keep_free": 0.08,
    "draft_free": 0.3,
    "draft_inner": 0.3,
}
# A weight that is already large strides by this share of itself.
RELATIVE_SCALE = 0.2
# Below zero these are as good as zero. A search may go there, so that fewer of its trials use them.
_TRICKS = ("topple", "feint")


def best_reply(table: Scenario, number: int, games: int, run: Run) -> Policy:
    """Search, in about `games` games, for the weights that win player 1 most at this table."""
    policy, weights = tables.replier(table), searched_weights(table)
    schedule, seed = Schedule.within(games, table.rotations), run.fresh_seed("search", number)
    start = np.array([getattr(policy, name) for name in weights])
    search = Search(space_around(policy, weights), start, schedule, seed)

    def policy_at(point: Sequence[float]) -> Policy:
        return policy.model_copy(update=dict(zip(weights, point, strict=True)))

    def play(step: int, points: Floats) -> Floats:
        jobs = (
            Job(
                tables.with_reply(table, number, policy_at(point)),
                Batch(fresh_seed(seed, step, index), schedule.units),
            )
            for index, pair in enumerate(points.tolist())
            for point in pair
        )
        tallies = [tally_trial(rows).sums for rows in run.trials(jobs)]
        return np.array(tallies, dtype=float).reshape(len(points), 2, 2)

    names = [f"round-{number}/step-{step:02}" for step in range(1, schedule.steps + 1)]
    to_go = len(set(names) - set(run.stored.ledger.names()))
    steps: list[Generation] = []
    with run.counting(to_go * schedule.games_a_step(table.rotations), f"Search {number}"):
        for name in names:
            steps.append(run.step(name, Generation, lambda: search.next_step(steps, play)))
    found = policy_at(steps[-1].centre)
    unused = (name for name in _TRICKS if name in weights and getattr(found, name) < 0)
    return found.model_copy(update=dict.fromkeys(unused, 0.0))


def space_around(policy: Policy, weights: tuple[str, ...]) -> SearchSpace:
    limits = np.array([limits_of(Policy.model_fields[name]) for name in weights], dtype=float)
    relative = {name: RELATIVE_SCALE * abs(getattr(policy, name)) for name in weights}
    relative["trust"] = 0  # A chance, whose size says nothing of its scale.
    return SearchSpace(
        scales=np.array([max(SCALES[name], relative[name]) for name in weights]),
        lowest=limits[:, 0],
        highest=limits[:, 1],
    )


def searched_weights(table: Scenario) -> tuple[str, ...]:
    """List the weights that can matter to player 1 under this table's rules."""
    policy = tables.replier(table)
    alone = tables.with_reply(table, 0, policy)
    own = f"policies.{alone.seats[0].policy}"
    live = (name for name in WEIGHTS if not why_idle(f"{own}.{name}", alone))
    # A table that never adapts gives no reason to start playing at random.
    return tuple(name for name in live if name != "whim" or policy.whim > 0)
