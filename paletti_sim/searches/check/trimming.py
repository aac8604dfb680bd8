"""What a check finds beyond its scorecards: a rule that a rulebook would be better without.

One good rule can pay for a bad one beside it. So a trade that leans to printing is played again
without each of its changes in turn.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pydantic import ValidationError

from paletti_sim.design.plan import Question
from paletti_sim.experiments.plan import Result
from paletti_sim.judge.goals import PlayerGroup
from paletti_sim.runner.run import Run
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import looks_of
from paletti_sim.scorecard.advice import Recommendation
from paletti_sim.scorecard.asked import goals_of, rulebooks_of
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.tables import CHILD, Entry, Play, beside, child_handicap
from paletti_sim.searches.check.cards import of_variants, scorecard
from paletti_sim.searches.training.adapting import adapt
from paletti_sim.store.identity import digest, is_same
from paletti_sim.store.manifest import Batch

_HANDICAPS = "handicaps"
_MOST_CHANGES = 8
# The rest must score better by this much, in this share of the worlds.
_CLEAR_GAIN, _MOST_WORLDS = 0.25, 0.8


class Burden(NamedTuple):
    """A change, by its key, with the rulebook's tables without it and with it."""

    key: str
    pairs: Sequence[tuple[Scenario, Scenario]]
    better_in: float
    gain: float


@dataclass(frozen=True)
class Checked(Result):
    burdens: Mapping[str, Burden]  # by the rulebook's label


def check(question: Question, run: Run) -> Checked:
    books, burdens = rulebooks_of(question, run.manifest.scenarios), {}
    for card in of_variants(question, run):
        leans = card.advice is Recommendation.TRADE and card.verdict and card.verdict.worth_printing
        if leans and (found := list(_burdens(card, books[card.label][1], run))):
            burdens[card.label] = max(found, key=lambda each: each.gain)
    return Checked(burdens)


def _burdens(card: Scorecard, entries: Sequence[Entry], run: Run) -> Iterator[Burden]:
    # The careful family's table has every change.
    families = (
        e for e in entries if (e.table.company, e.table.play) == (PlayerGroup.FAMILY, Play.CAREFUL)
    )
    sides = [[run.stored.scenario(table.scenario) for table in each.sides] for each in families]
    changes = (key for printed, own in sides for key in _changes(printed, own))
    keys = list(dict.fromkeys(changes))
    for key in keys if 1 < len(keys) <= _MOST_CHANGES else ():
        try:
            books = [(printed, _without(key, printed, own), own) for printed, own in sides]
        except ValidationError:  # The other changes need this one.
            continue
        rest = _judged(card, [book[:2] for book in books], entries, run)
        if rest.best_guess and rest.best_guess.worth_printing and card.verdict:
            gains = rest.best_guess.gains.mean(axis=0) - card.verdict.gains.mean(axis=0)
            if (gains >= _CLEAR_GAIN).mean() >= _MOST_WORLDS:
                pairs = [book[1:] for book in books]
                yield Burden(key, pairs, float((gains > 0).mean()), float(gains.mean()))


def _changes(printed: Scenario, own: Scenario) -> list[str]:
    """All help for a child is one change."""
    keys = changed_rules(printed, own) or {}
    return [_HANDICAPS if key.startswith(_HANDICAPS) else key for key in keys]


def _without(key: str, printed: Scenario, own: Scenario) -> Scenario:
    section, _, name = key.partition(".")
    if section == _HANDICAPS:
        return own.model_copy(update={section: own.handicaps | {CHILD: child_handicap(printed)}})
    old, new = (dict(getattr(side, section)) for side in (printed, own))
    values = {k: v for k, v in new.items() if k != name} | {k: old[k] for k in old if k == name}
    part = values if section == CUSTOM_RULES else type(getattr(own, section))(**values)
    return Scenario.model_validate(dict(own) | {section: part})


def _judged(
    card: Scorecard, books: Sequence[tuple[Scenario, ...]], entries: Sequence[Entry], run: Run
) -> Scorecard:
    """Judge another rulebook beside the same baseline, on one look's games."""
    enrol = partial(_stored, run)
    tables = [table for printed, own in books for table in beside(printed, own, enrol, enrol)]
    own = [entry._replace(table=table) for entry, table in zip(entries, tables, strict=True)]
    adapt(own, run)
    sides = [table.scenario for table in own[0].sides]
    goals = goals_of(card.aims, run.manifest)
    return scorecard(card.label, sides, own, goals, run, is_whole=True)


def _stored(run: Run, scenario: Scenario, table: str) -> str:
    manifest = run.manifest
    for name, known in manifest.scenarios.items():
        if known.players == scenario.players and is_same(known, scenario):
            return name
    mark = digest(scenario.model_dump(mode="json"))[:6]
    name = f"one change fewer {mark}, players={scenario.players}, {table}"
    most = max(n * manifest.scenarios[own].rotations for own, n in manifest.ceilings.items())
    first, _ = looks_of(scenario, scenario.rotations, most)
    run.follow_up({name: scenario}, Batch(manifest.seed, first))
    return name
