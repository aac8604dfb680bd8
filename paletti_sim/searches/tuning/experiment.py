"""A tuning: search for a reply, confirm it on fresh seeds, adopt it and go on; then check it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.chunks import game_seconds
from paletti_sim.runner.forecast import Stages, Work, seconds_of
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import WEIGHTS, Policy
from paletti_sim.scenario.runs import MAX_ROUNDS
from paletti_sim.searches.tuning import tables
from paletti_sim.searches.tuning.best_reply import best_reply, searched_weights
from paletti_sim.searches.tuning.duels import Duel, duel
from paletti_sim.searches.tuning.recheck import Recheck, recheck
from paletti_sim.store.manifest import Batch, Manifest

# Raise it whenever a search could not go on from the steps that an earlier version stored.
METHOD_VERSION = 1
# Each weight that moved is tried on this share of a confirmation's games.
WORTH_SHARE = 4


@dataclass(frozen=True)
class Tuning:
    """The spec: the starting table, the replies to adopt, and the games of each one's search."""

    start: Scenario
    rounds: int
    search_games: int

    @classmethod
    def read(cls, question: Question, manifest: Manifest) -> Self:
        table, rounds = str(question.details.get("table")), question.details.get("rounds", 0)
        search_games = manifest.recipe.get("search_games")
        is_sound = rounds in range(1, MAX_ROUNDS + 1) and isinstance(search_games, int)
        if table not in manifest.scenarios or not is_sound:
            raise damaged_plan()
        return cls(manifest.scenarios[table], rounds, manifest.recipe["search_games"])

    def stages(self, manifest: Manifest) -> Stages:
        """As if every reply were adopted, and moved every weight."""
        game = game_seconds(self.start)
        table, seconds = manifest.games * self.start.players * game, dict[str, float]()
        for number in range(1, self.rounds + 2):
            seconds |= {f"search {number}": self.search_games * game, f"duel {number}": 2 * table}
        seconds["worths"] = table * (len(searched_weights(self.start)) + 1) / WORTH_SHARE
        seconds["recheck"] = seconds_of(manifest.planned, manifest)
        return {stage: Work.exactly(each) for stage, each in seconds.items()}


@dataclass(frozen=True)
class Round:
    number: int
    policy: Policy
    duel: Duel
    is_spare: bool  # the one after the last, which only shows how much is left to gain

    @property
    def is_confirmed(self) -> bool:
        return self.duel.is_gain

    @property
    def is_adopted(self) -> bool:
        return self.is_confirmed and not self.is_spare


@dataclass
class TuningResult(Result):
    """What a tuning found. In an unfinished folder, the later fields are still empty."""

    start: Scenario
    rounds: list[Round] = field(default_factory=list)
    against_start: Duel | None = None
    worths: dict[str, Duel] = field(default_factory=dict)  # of each weight that moved
    recheck: Recheck | None = None

    @property
    def is_search_over(self) -> bool:
        return bool(self.rounds) and not self.rounds[-1].is_adopted

    @property
    def winner(self) -> Round | None:
        return next((each for each in reversed(self.rounds) if each.is_adopted), None)

    @property
    def policy(self) -> Policy:
        return self.winner.policy if self.winner else tables.replier(self.start)

    @property
    def moved(self) -> dict[str, tuple[float, float]]:
        """The old and the new value of each weight that the winner changed."""
        first, last = tables.replier(self.start), self.policy
        values = {name: (getattr(first, name), getattr(last, name)) for name in WEIGHTS}
        return {name: (old, new) for name, (old, new) in values.items() if old != new}

    @property
    def is_finished(self) -> bool:
        if self.winner is None:
            return self.is_search_over
        return bool(self.against_start and self.worths and self.recheck)


def tune(spec: Tuning, run: Run) -> TuningResult:
    """Run the rounds, and then each check on the winner, as far as the run has games."""
    result = TuningResult(spec.start)
    with suppress(NotPlayedError):
        for each in _rounds(spec, run):
            result.rounds.append(each)
    if winner := result.winner:
        with suppress(NotPlayedError):
            result.against_start = _against_start(spec.start, winner, run)
        run.begin("worths")
        with suppress(NotPlayedError):
            result.worths = _worths(spec.start, winner, result.moved, run)
        run.begin("recheck")
        if result.is_search_over:
            with suppress(NotPlayedError):
                result.recheck = recheck(spec.start, winner.number, winner.policy, run)
    return result


def _rounds(spec: Tuning, run: Run) -> Iterator[Round]:
    """Yield each round, up to the first whose reply is not adopted."""
    table = tables.rotated(spec.start)
    for number in range(1, spec.rounds + 2):
        before, after = tables.confirmation_names(number)
        run.begin(f"search {number}")
        try:
            reply = best_reply(table, number, spec.search_games, run)
        except NotPlayedError:
            run.require([after], run.manifest.games)
        if after in run.manifest.scenarios:
            # Its stored games tell what the reply was, whatever became of the search's steps.
            reply = tables.replier(run.stored.scenario(after))
        pair = {before: table, after: tables.with_reply(table, number, reply)}
        run.begin(f"duel {number}")
        run.follow_up(pair, _confirmation(number, run))
        found = Round(number, reply, duel(run.stored, before, after), number > spec.rounds)
        yield found
        if not found.is_adopted:
            return
        table = tables.table_of_reply(spec.start, number, reply)


def _confirmation(number: int, run: Run) -> Batch:
    return Batch(run.fresh_seed("confirm", number), run.manifest.games)


def _against_start(start: Scenario, winner: Round, run: Run) -> Duel:
    """Play the winner at the starting table, since replies can go in circles."""
    if winner.number == 1:
        return winner.duel
    before, after = tables.return_names(winner.number)
    lone = tables.with_reply(start, winner.number, winner.policy)
    run.follow_up({after: lone}, _confirmation(1, run))
    return duel(run.stored.paired(before, after), before, after)


def _worths(
    start: Scenario, winner: Round, moved: Mapping[str, tuple[float, float]], run: Run
) -> dict[str, Duel]:
    """Measure what each new value gains over the old at the starting table, the rest being new."""
    number, whole = winner.number, tables.worth_name(winner.number, None)
    policies = {whole: winner.policy} | {
        tables.worth_name(number, weight): winner.policy.model_copy(update={weight: old})
        for weight, (old, _) in moved.items()
    }
    run.follow_up(
        {name: tables.with_reply(start, number, policy) for name, policy in policies.items()},
        Batch(run.fresh_seed("worth", number), max(1, run.manifest.games // WORTH_SHARE)),
    )
    return {
        weight: duel(run.stored, tables.worth_name(number, weight), whole, len(moved))
        for weight in moved
    }
