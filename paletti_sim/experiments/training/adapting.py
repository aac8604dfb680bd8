"""Strong players practise a rulebook that is new to them before they judge it.

A plan seats the shipped nets, since it is made before any game. Each such table gets a twin with
the adapted nets, as a later stage, and a scorecard reads the twin. Practice moves a net's play
even under the same rules, by about a margin, so the rulebook's baseline is practised as much.
"""

import base64
from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter

from paletti_sim.experiments.training.curriculum import is_practised
from paletti_sim.experiments.training.experiment import Checkpoint
from paletti_sim.experiments.training.lessons import Training, practise
from paletti_sim.runner.run import Run
from paletti_sim.scenario.learned import ADAPTED, all_seated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import SHIPPED, unpack, weights_of
from paletti_sim.scorecard.tables import Table
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Manifest

ADAPTING_GAMES = 15_360
# One table under each of the rulebooks that are set side by side.
Sides = Sequence[Table]


def adapt(compared: Iterable[Sides], run: Run) -> None:
    """Train a net for each training, count of players and rulebook, and store its first games."""
    manifest, groups, wanted = run.manifest, dict[str, dict[str, Scenario]](), set[str]()
    for sides in (each for each in compared if len(each[0].scenarios) == len(SHIPPED)):
        for name in (name for table in sides for name in table.scenarios):
            scenario = manifest.scenarios[name]
            of_table = {"seats", "rotate", "handicaps", "losers_may_win"}
            book = scenario.model_dump(mode="json", exclude=of_table)
            groups.setdefault(digest(book), {})[name] = scenario
            wanted.update([name] * _need_practice(sides, manifest))
    steps = {run.step_name("adapted", own): own for own in groups.values() if wanted & own.keys()}
    left = steps.keys() - run.stored.ledger.names()
    with run.counting(ADAPTING_GAMES * len(left), "Practising the rules"):
        saved = {
            step: run.step(step, Checkpoint, partial(_practise, [*own.values()], run))
            for step, own in steps.items()
        }
    for step, own in steps.items():
        weights = unpack(base64.b64decode(saved[step].weights), f"The checkpoint {step}")
        for name, scenario in (each for each in own.items() if each[0] in wanted):
            twin = all_seated(
                scenario, scenario.seats[0].policy + ADAPTED, Policy(weights=weights.id)
            )
            batch, ceiling = manifest.batch_of(name), manifest.ceilings.get(name, 0)
            if ceiling:  # Another question may have added to the games of the planned table.
                batch = min(batch, manifest.apart.get(_twin(name), batch), key=attrgetter("games"))
            run.follow_up({_twin(name): twin}, batch, ceiling)


def as_adapted(sides: Sides, manifest: Manifest) -> Sides:
    twins = [t.model_copy(update={"scenarios": tuple(map(_twin, t.scenarios))}) for t in sides]
    is_stored = all(name in manifest.scenarios for table in twins for name in table.scenarios)
    return twins if is_stored and _need_practice(sides, manifest) else sides


def _need_practice(sides: Sides, manifest: Manifest) -> bool:
    return not all(is_practised(manifest.scenarios[table.scenarios[0]]) for table in sides)


def _twin(name: str) -> str:
    return f"{name}, adapted"


def _practise(tables: Sequence[Scenario], run: Run) -> Checkpoint:
    (start,) = tables[0].nets
    spec = Training(tables[0], ADAPTING_GAMES, start, None, False, "", tuple(tables[1:]))
    weights = practise(spec, range(ADAPTING_GAMES), [weights_of(start)], run)
    return Checkpoint(weights=base64.b64encode(weights.content).decode(), share=None)
