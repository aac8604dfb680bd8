"""A training: stages of practice, a short trial after each, and a long one on fresh seeds."""

import base64
from functools import partial
from typing import Self

from pydantic import ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.estimate.estimator import estimate_metric
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.questions.new_player import WINS_OF_ALL, Duel, tally_trial
from paletti_sim.runner.forecast import Stages, Work
from paletti_sim.runner.run import Job, Run
from paletti_sim.runner.workers import LEARNED_GAME_SECONDS, PRACTICE_SECONDS
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.learned import seated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import Weights, pack, unpack, weights_of
from paletti_sim.searches.findings import SearchRecord, store_findings, stored_findings
from paletti_sim.searches.training.lessons import Training, blank_net, practise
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

    @classmethod
    def of(cls, weights: Weights, share: Estimate | None = None) -> Self:
        return cls(weights=base64.b64encode(weights.content).decode(), share=share)

    def unpacked(self, name: str) -> Weights:
        return unpack(base64.b64decode(self.weights), f"The checkpoint {name}")


class TrainingFindings(SearchRecord):
    curve: dict[int, Estimate | None]  # the share of all games won, by the games practised
    trial: Duel | None = None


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


def train(spec: Training, run: Run) -> None:
    held, curve = stored_findings(run, TrainingFindings), dict[int, Estimate | None]()
    stages = {f"training/{stage.stop}": stage for stage in (range(0), *spec.stages)}
    batch, selves = run.manifest.batch_of(BEFORE), list[Weights]()
    short = Batch(run.fresh_seed("curve"), max(1, batch.games // _CURVE_SHARE))

    def work(stage: range) -> Checkpoint:
        weights = practise(spec, stage, selves, run) if stage else _first_weights(spec, run)
        (rows,) = run.trials([Job(_alone(spec, weights), short)])
        return Checkpoint.of(weights, estimate_metric(WINS_OF_ALL, tally_trial(rows), len(stages)))

    run.begin("practice")
    left = [stages[name] for name in stages.keys() - run.stored.ledger.names()]
    with run.counting(sum(len(s) + short.games * spec.table.players for s in left), "Training"):
        for name, stage in stages.items():
            saved = run.step(name, Checkpoint, partial(work, stage))
            selves.append(saved.unpacked(name))
            curve[stage.stop] = saved.share
            # Repeating a finished command only mends its folder, and takes no finding back.
            if not (held and held.is_finished):
                store_findings(run, TrainingFindings(curve=curve))
    run.begin(AFTER)
    run.follow_up({AFTER: _alone(spec, selves[-1])}, batch)
    store_findings(run, TrainingFindings(curve=curve, trial=Duel(BEFORE, AFTER), is_finished=True))


def _first_weights(spec: Training, run: Run) -> Weights:
    players = spec.table.players
    net = weights_of(spec.start).nets[players] if spec.start else blank_net(run.fresh_seed("net"))
    return pack({players: net})


def _alone(spec: Training, weights: Weights) -> Scenario:
    return seated(spec.table, "trained", Policy(weights=weights.id), [0])
