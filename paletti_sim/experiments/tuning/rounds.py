"""Playing a tuning: each round's search and confirmation, and then the checks on the winner."""

from collections.abc import Mapping

import numpy as np

from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.tuning import tables
from paletti_sim.experiments.tuning.duels import WINS
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.experiments.tuning.search import Schedule, Search, Step
from paletti_sim.experiments.tuning.space import TRICKS, searched_weights, space_around
from paletti_sim.runner.play import Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import fresh_seed
from paletti_sim.stats.metrics import DENOMINATORS
from paletti_sim.stats.moments import Floats
from paletti_sim.store.manifest import Batch
from paletti_sim.store.results import Results


def play_tuning(run: Run, question: Question) -> Record:
    """Whatever the folder already holds is read and not played again."""
    record = Record(question, _finish_what_was_begun(run))
    start, table = record.start, tables.rotated(record.start)
    for number in range(1, record.rounds_asked + 2):
        reply = _Searcher(run, table, number).best_reply()
        before, after = tables.confirmation_names(number)
        pair = {before: table, after: tables.with_reply(table, number, reply)}
        record = Record(question, run.follow_up(pair, _confirmation(run, number)))
        if not record.rounds[number - 1].is_adopted:
            break
        table = tables.table_of_reply(start, number, reply)

    if record.winner is None:
        return record
    number, winner, manifest = record.winner.number, record.policy, run.manifest
    if number > 1:
        lone = {tables.return_names(number)[1]: tables.with_reply(start, number, winner)}
        run.follow_up(lone, _confirmation(run, 1))
    worth = Batch(seed=fresh_seed(manifest.seed, "worth", number), games=record.worth_games)
    run.follow_up(_one_weight_back(start, number, winner, record.moved), worth)
    tuned = tables.table_of_reply(start, number, winner)
    recheck = tables.recheck_scenarios(tuned, number, tables.player_counts(start))
    return Record(question, run.follow_up(recheck, manifest.batch))


def _finish_what_was_begun(run: Run) -> Results:
    """Even a stage that this run no longer needs, which would leave the folder partial."""
    results, manifest = run.play(), run.manifest
    begun: dict[Batch, dict[str, Scenario]] = {}
    for name in manifest.follow_ups:
        if results.games_of(name) < (batch := manifest.batch_of(name)).games:
            begun.setdefault(batch, {})[name] = manifest.scenarios[name]
    for batch, scenarios in begun.items():
        results = run.follow_up(scenarios, batch)
    return results


def _confirmation(run: Run, number: int) -> Batch:
    return Batch(seed=fresh_seed(run.manifest.seed, "confirm", number), games=run.manifest.games)


def _one_weight_back(
    start: Scenario, number: int, winner: Policy, moved: Mapping[str, tuple[float, float]]
) -> dict[str, Scenario]:
    policies: dict[str | None, Policy] = {None: winner}
    policies |= {name: winner.model_copy(update={name: old}) for name, (old, _) in moved.items()}
    return {
        tables.worth_name(number, weight): tables.with_reply(start, number, policy)
        for weight, policy in policies.items()
    }


class _Searcher:
    """One round's search, each step of which goes into the ledger."""

    def __init__(self, run: Run, table: Scenario, number: int) -> None:
        self.run, self.table, self.number = run, table, number
        self.policy, self.weights = tables.replier(table), searched_weights(table)
        self.schedule = Schedule.within(run.manifest.recipe["search_games"], table.rotations)
        self.seed = fresh_seed(run.manifest.seed, "search", number)

    def best_reply(self) -> Policy:
        start = np.array([getattr(self.policy, name) for name in self.weights])
        search = Search(space_around(self.policy, self.weights), start, self.schedule, self.seed)
        steps: list[Step] = []
        while document := self.run.ledger.read(self._entry(len(steps))):
            steps.append(Step.from_json(document))
        if to_go := self.schedule.steps - len(steps):
            games = to_go * self.schedule.games_a_step(self.table.rotations)
            with self.run.counting(games, f"Search {self.number}"):
                for index in range(len(steps), self.schedule.steps):
                    steps.append(search.next_step(steps, self._play))
                    document = {"weights": list(self.weights), **steps[-1].to_json()}
                    self.run.ledger.write(self._entry(index), document)
        found = self._policy_at(steps[-1].centre)
        unused = (name for name in TRICKS if name in self.weights and getattr(found, name) < 0)
        return found.model_copy(update=dict.fromkeys(unused, 0.0))

    def _entry(self, index: int) -> str:
        return f"round-{self.number}/step-{index + 1:02}"

    def _policy_at(self, point: Floats) -> Policy:
        return self.policy.model_copy(update=dict(zip(self.weights, point.tolist(), strict=True)))

    def _play(self, step: int, points: Floats) -> Floats:
        jobs = (
            (
                tables.with_reply(self.table, self.number, self._policy_at(point)),
                Batch(seed=fresh_seed(self.seed, step, index), games=self.schedule.units),
            )
            for index, pair in enumerate(points)
            for point in pair
        )
        counts = (WINS.count, DENOMINATORS[WINS.denominator])
        tallies = [[count(rows).sum() for count in counts] for rows in self.run.rows(jobs)]
        return np.array(tallies, dtype=float).reshape(len(points), 2, 2)
