"""A tuning: search for a reply, confirm it on fresh seeds, adopt it and go on; then check it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from pydantic import Field

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.questions.new_player import Duel
from paletti_sim.runner.forecast import Stages, Work, seconds_of
from paletti_sim.runner.run import Run
from paletti_sim.runner.workers import game_seconds
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import DEFAULT_TUNED_NAME, MAX_ROUNDS
from paletti_sim.searches.findings import SearchRecord, store_findings, stored_findings
from paletti_sim.searches.tuning import tables
from paletti_sim.searches.tuning.best_reply import best_reply, searched_weights
from paletti_sim.store.manifest import Batch, Manifest

# Raise it whenever a search could not go on from the steps that an earlier version stored.
METHOD_VERSION = 1
# Each weight that moved is tried on this share of a confirmation's games.
_WORTH_SHARE = 4


@dataclass(frozen=True)
class Tuning:
    """The spec: the starting table, the replies to adopt, and the games of each one's search."""

    start: Scenario
    rounds: int
    search_games: int
    name: str

    @classmethod
    def read(cls, question: Question, manifest: Manifest) -> Self:
        table, rounds = str(question.details.get("table")), question.details.get("rounds", 0)
        search_games = manifest.recipe.get("search_games")
        is_sound = rounds in range(1, MAX_ROUNDS + 1) and isinstance(search_games, int)
        if table not in manifest.scenarios or not is_sound:
            raise damaged_plan()
        named = re.search(r""" --name ['"]?([\w-]+)""", manifest.command)
        name = named[1] if named else DEFAULT_TUNED_NAME
        return cls(manifest.scenarios[table], rounds, manifest.recipe["search_games"], name)

    def stages(self, manifest: Manifest) -> Stages:
        """As if every reply were adopted, and moved every weight."""
        game = game_seconds(self.start)
        table, seconds = manifest.games * self.start.players * game, dict[str, float]()
        for number in range(1, self.rounds + 2):
            seconds |= {f"search {number}": self.search_games * game, f"duel {number}": 2 * table}
        seconds["worths"] = table * (len(searched_weights(self.start)) + 1) / _WORTH_SHARE
        seconds["recheck"] = seconds_of(manifest.planned, manifest)
        return {stage: Work.exactly(each) for stage, each in seconds.items()}


class Round(Section):
    """The round after the last is never adopted: it only shows how much is left to gain."""

    number: int
    duel: Duel
    is_confirmed: bool
    is_adopted: bool


class TuningFindings(SearchRecord):
    """The rounds, and then the checks on their winner, which are empty until they are played."""

    asked: tuple[int, int]  # the rounds and the games
    rounds: tuple[Round, ...] = ()
    against_start: Duel | None = None
    worths: dict[str, Duel] = Field(default={})  # from each weight's old value to its new one
    twins: dict[str, str] = Field(default={})  # each planned scenario, and its tuned one

    @property
    def winner(self) -> Round | None:
        return next((each for each in reversed(self.rounds) if each.is_adopted), None)


def tune(spec: Tuning, run: Run) -> None:
    found = TuningFindings(asked=(spec.rounds, run.manifest.games))
    held = stored_findings(run, TuningFindings)
    # Repeating a finished command only mends its folder, and takes no finding back meanwhile.
    is_repeat = held and held.is_finished and held.asked == found.asked
    for more in _stages(spec, run):
        found = found.model_copy(update=more)
        if found.is_finished or not is_repeat:
            store_findings(run, found)


def _stages(spec: Tuning, run: Run) -> Iterator[dict[str, object]]:
    """Play each stage, and yield what it adds to the findings."""
    start, table, rounds = spec.start, tables.rotated(spec.start), list[Round]()
    yield {}
    for number in range(1, spec.rounds + 2):
        rounds.append(_play_round(spec, table, number, run))
        yield {"rounds": tuple(rounds)}
        if not rounds[-1].is_adopted:
            break
        winner = tables.replier(run.stored.scenario(rounds[-1].duel.after))
        table = tables.table_of_reply(start, number, winner)
    if number := len(rounds) - 1:
        # Replies can go in circles, so a later winner also plays the starting table.
        duel = tables.return_names(number)
        run.follow_up({duel.after: tables.with_reply(start, number, winner)}, _confirmation(1, run))
        yield {"against_start": duel}
        run.begin("worths")
        yield {"worths": _play_worths(start, number, winner, run)}
        run.begin("recheck")
        counts = sorted({each.players for each in run.manifest.planned.values()})
        tuned = tables.recheck_scenarios(table, number, counts)
        run.follow_up(tuned, run.manifest.batch)
        yield {"twins": dict(zip(run.manifest.planned, tuned, strict=True))}
    yield {"is_finished": True}


def _play_round(spec: Tuning, table: Scenario, number: int, run: Run) -> Round:
    duel = tables.confirmation_names(number)
    run.begin(f"search {number}")
    reply = best_reply(table, number, spec.search_games, run)
    if duel.after in run.manifest.scenarios:
        # Its stored games tell what the reply was, whatever became of the search's steps.
        reply = tables.replier(run.stored.scenario(duel.after))
    run.begin(f"duel {number}")
    sides = {duel.before: table, duel.after: tables.with_reply(table, number, reply)}
    run.follow_up(sides, _confirmation(number, run))
    is_gain = duel.is_gain(run.estimates)
    is_adopted = is_gain and number <= spec.rounds
    return Round(number=number, duel=duel, is_confirmed=is_gain, is_adopted=is_adopted)


def _confirmation(number: int, run: Run) -> Batch:
    return Batch(run.fresh_seed("confirm", number), run.manifest.games)


def _play_worths(start: Scenario, number: int, winner: Policy, run: Run) -> dict[str, Duel]:
    """Put back each weight that moved, alone, at the starting table."""
    duels, first = tables.worth_names(start, number, winner), tables.replier(start)
    policies = {duel.after: winner for duel in duels.values()} | {
        duel.before: winner.model_copy(update={weight: getattr(first, weight)})
        for weight, duel in duels.items()
    }
    run.follow_up(
        {name: tables.with_reply(start, number, policy) for name, policy in policies.items()},
        Batch(run.fresh_seed("worth", number), max(1, run.manifest.games // _WORTH_SHARE)),
    )
    return duels
