"""A training: stages of practice, a short trial after each, and a long one on fresh seeds."""

import base64
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from pydantic import ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.estimate.estimator import estimate_metric
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import unit_counts
from paletti_sim.estimate.tally import Tally
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.chunks import LEARNED_GAME_SECONDS, PRACTICE_SECONDS
from paletti_sim.runner.forecast import Stages, Work
from paletti_sim.runner.run import Job, NotPlayedError, Run
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.learned import seated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import Weights, pack, unpack, weights_of
from paletti_sim.searches.training.lessons import Training, blank_net, practise
from paletti_sim.searches.tuning.duels import WINS, Duel, duel
from paletti_sim.store.manifest import Batch, Manifest

BEFORE, AFTER = "before training", "after training"
# A point of the learning curve has this share of the last trial's games.
_CURVE_SHARE = 8


class Recipe(Section):
    """What decides a training, beside its table and seed. The policy's name does not."""

    method: int
    games: int
    is_adapted: bool
    is_reply: bool
    is_general: bool = False


class Checkpoint(Section):
    weights: str  # the file, in base 64
    share: Estimate | None


@dataclass
class TrainingResult(Result):
    """In an unfinished folder the curve is short, and there is no policy or trial yet."""

    spec: Training
    curve: dict[int, Estimate | None] = field(default_factory=dict)  # by the games practised
    policy: Policy | None = None
    trial: Duel | None = None

    @property
    def is_finished(self) -> bool:
        return self.trial is not None


def trial_games(games: int, players: int) -> int:
    """Size the last trial, in game indices, to cost a small part of the training."""
    return min(max(games // (5 * players), 100), 20_000)


def read_training(question: Question, manifest: Manifest) -> Training:
    try:
        recipe, table = Recipe.model_validate(manifest.recipe), manifest.scenarios[BEFORE]
    except (ValidationError, KeyError):
        raise damaged_plan() from None
    first, other = (table.policies[seat.policy] for seat in table.seats[:2])
    start, rival = first.weights if recipe.is_adapted else "", other if recipe.is_reply else None
    name = str(question.details.get("name"))
    return Training(table, recipe.games, start, rival, recipe.is_general, name)


def training_stages(spec: Training, manifest: Manifest) -> Stages:
    trial = manifest.batch_of(BEFORE).games * spec.table.players * LEARNED_GAME_SECONDS
    practice = spec.games * PRACTICE_SECONDS + trial * (len(spec.stages) + 1) / _CURVE_SHARE
    return {"practice": Work.exactly(practice), AFTER: Work.exactly(trial)}


def train(spec: Training, run: Run) -> TrainingResult:
    result = TrainingResult(spec)
    with suppress(NotPlayedError):
        run.begin("practice")
        weights = _practise_all(spec, run, result.curve)
        result.policy = Policy(weights=weights.id)
        run.begin(AFTER)
        run.follow_up({AFTER: _alone(spec, weights)}, run.manifest.batch_of(BEFORE))
        result.trial = duel(run.stored.paired(BEFORE, AFTER), BEFORE, AFTER)
    return result


def _practise_all(spec: Training, run: Run, curve: dict[int, Estimate | None]) -> Weights:
    stages = {f"training/{stage.stop}": stage for stage in (range(0), *spec.stages)}
    indices = max(1, run.manifest.batch_of(BEFORE).games // _CURVE_SHARE)
    selves: list[Weights] = []

    def work(stage: range) -> Checkpoint:
        weights = practise(spec, stage, selves, run) if stage else _first_weights(spec, run)
        (rows,) = run.trials([Job(_alone(spec, weights), Batch(run.fresh_seed("curve"), indices))])
        tally = Tally.empty()
        tally.add(*unit_counts(rows, [WINS]))
        share = estimate_metric(WINS, tally, len(stages))
        return Checkpoint(weights=base64.b64encode(weights.content).decode(), share=share)

    left = [stages[name] for name in stages.keys() - run.stored.ledger.names()]
    with run.counting(sum(len(each) + indices * spec.table.players for each in left), "Training"):
        for name, stage in stages.items():
            saved = run.step(name, Checkpoint, partial(work, stage))
            selves.append(unpack(base64.b64decode(saved.weights), f"The checkpoint {name}"))
            curve[stage.stop] = saved.share
    return selves[-1]


def _first_weights(spec: Training, run: Run) -> Weights:
    players = spec.table.players
    net = weights_of(spec.start).nets[players] if spec.start else blank_net(run.fresh_seed("net"))
    return pack({players: net})


def _alone(spec: Training, weights: Weights) -> Scenario:
    return seated(spec.table, "trained", Policy(weights=weights.id), [0])
