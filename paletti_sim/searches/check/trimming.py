"""What a check finds beyond its scorecards: a rule that a rulebook would be better without.

One good rule can pay for a bad one beside it. So a trade that leans to printing is played again
without each of its changes in turn.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pydantic import Field, ValidationError

from paletti_sim.design.plan import Question
from paletti_sim.estimate.tally import Floats
from paletti_sim.judge.goals import PlayerGroup
from paletti_sim.questions.finding import RuleChanges
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.catalogue import changed_rules
from paletti_sim.scenario.custom_rules import CUSTOM_RULES
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import looks_of
from paletti_sim.scorecard.advice import Recommendation
from paletti_sim.scorecard.asked import goals_of, rulebooks_of
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.tables import (
    ADULT,
    Entry,
    Play,
    Table,
    beside,
    family_handicaps,
    family_table,
)
from paletti_sim.searches.check.cards import of_variants, scorecard
from paletti_sim.searches.findings import SearchRecord, store_findings, stored_findings
from paletti_sim.searches.training.adapting import adapt
from paletti_sim.store.identity import digest, is_same
from paletti_sim.store.manifest import Batch

_HANDICAPS = "handicaps"
# All of a child's handicap is one change, and all of the adults' is another.
_HOLDERS = {_HANDICAPS: CHILD, f"{_HANDICAPS}.{ADULT}": ADULT}
_MOST_CHANGES = 8
# The rest must score better by this much, in this share of the worlds.
_CLEAR_GAIN, _MOST_WORLDS = 0.25, 0.8


class Trimmed(Section):
    """A rulebook's tables without the change that has this key."""

    key: str
    tables: list[Table]


class Trimmings(SearchRecord):
    """For each rulebook that was tried, by its mark, the change to take out, if there is one."""

    best: dict[str, Trimmed | None] = Field(default={})


class Burden(NamedTuple):
    """A change, and the share of the worlds in which the rest scores better without it."""

    key: str
    change: RuleChanges
    better_in: float


def try_trimming(question: Question, run: Run) -> None:
    books, found = rulebooks_of(question, run.manifest.scenarios), dict[str, Trimmed | None]()
    for card in of_variants(question, run):
        if keys := _keys_to_try(card, entries := books[card.label][1], run):
            better = _improvements(card, keys, entries, run)
            _, found[_mark(card)] = max(better, key=lambda each: each[0], default=(0, None))
    if found:  # Other questions, and earlier rulebooks, share the folder.
        earlier = stored_findings(run, Trimmings) or Trimmings()
        store_findings(run, Trimmings(is_finished=True, best=earlier.best | found))


def burden_of(card: Scorecard, entries: Sequence[Entry], run: Run) -> Burden | None:
    """Read what was found. It raises `NotPlayedError` if that is yet to be tried."""
    if not _keys_to_try(card, entries, run):
        return None
    found = stored_findings(run, Trimmings)
    if found is None or _mark(card) not in found.best:
        raise NotPlayedError
    if (trimmed := found.best[_mark(card)]) is None:
        return None
    run.require((name for table in trimmed.tables for name in table.names), 1)
    if (gains := _gains(card, _reseated(entries, trimmed.tables), run)) is None:
        return None
    pairs = [(_without(trimmed.key, printed, own), own) for printed, own in _sides(entries, run)]
    return Burden(trimmed.key, RuleChanges(pairs), float((gains > 0).mean()))


def _mark(card: Scorecard) -> str:
    """A rulebook is known by its scenarios and its goals, since its file may be renamed."""
    return digest([(cell.goal.name, cell.names) for cell in card.cells])


def _keys_to_try(card: Scorecard, entries: Sequence[Entry], run: Run) -> list[str]:
    if not (card.advice is Recommendation.TRADE and card.is_worth_printing):
        return []
    keys = list(dict.fromkeys(key for sides in _sides(entries, run) for key in _changes(*sides)))
    return keys if 1 < len(keys) <= _MOST_CHANGES else []


def _improvements(
    card: Scorecard, keys: Sequence[str], entries: Sequence[Entry], run: Run
) -> Iterator[tuple[float, Trimmed]]:
    """Play one look's games without each change. Give those that clearly gain, with the gain."""
    enrol, sides = partial(_stored, run), _sides(entries, run)
    for key in keys:
        try:
            books = [(printed, _without(key, printed, own)) for printed, own in sides]
        except ValidationError:  # The other changes need this one.
            continue
        tables = [table for printed, own in books for table in beside(printed, own, enrol, enrol)]
        adapt(rest := _reseated(entries, tables), run)
        gains = _gains(card, rest, run)
        if gains is not None and (gains >= _CLEAR_GAIN).mean() >= _MOST_WORLDS:
            yield float(gains.mean()), Trimmed(key=key, tables=tables)


def _gains(card: Scorecard, rest: Sequence[Entry], run: Run) -> Floats | None:
    """Give how much better the rest scores in each world, if it is worth printing at all."""
    sides, goals = [table.scenario for table in rest[0].sides], goals_of(card.aims, run.manifest)
    guess = scorecard(card.label, sides, rest, goals, run, is_whole=True).best_guess
    if not (guess and guess.worth_printing and card.verdict):
        return None
    gains: Floats = guess.gains.mean(axis=0) - card.verdict.gains.mean(axis=0)
    return gains


def _reseated(entries: Sequence[Entry], tables: Sequence[Table]) -> list[Entry]:
    return [entry._replace(table=table) for entry, table in zip(entries, tables, strict=True)]


def _sides(entries: Sequence[Entry], run: Run) -> list[list[Scenario]]:
    """Give both sides of the careful family's tables, which have every change."""
    kind = PlayerGroup.FAMILY, Play.CAREFUL
    families = (each for each in entries if (each.table.company, each.table.play) == kind)
    return [[run.stored.scenario(table.scenario) for table in each.sides] for each in families]


def _changes(printed: Scenario, own: Scenario) -> list[str]:
    keys = [key for key in changed_rules(printed, own) or {} if not key.startswith(_HANDICAPS)]
    old, new = map(family_handicaps, (printed, own))
    return keys + [key for key, who in _HOLDERS.items() if old.get(who) != new.get(who)]


def _without(key: str, printed: Scenario, own: Scenario) -> Scenario:
    if key in _HOLDERS:
        sides = {who: printed if each == key else own for each, who in _HOLDERS.items()}
        kept = {who: h for who, side in sides.items() if (h := family_handicaps(side).get(who))}
        return family_table(own, kept)
    section, _, name = key.partition(".")
    old, new = (dict(getattr(side, section)) for side in (printed, own))
    values = {k: v for k, v in new.items() if k != name} | {k: old[k] for k in old if k == name}
    part = values if section == CUSTOM_RULES else type(getattr(own, section))(**values)
    return Scenario.model_validate(dict(own) | {section: part})


def _stored(run: Run, scenario: Scenario, table: str) -> str:
    manifest = run.manifest
    for name, known in manifest.scenarios.items():
        if known.players == scenario.players and is_same(known, scenario):
            return name
    mark = digest(scenario.model_dump(mode="json"))[:6]
    name = f"one change fewer {mark}, players={scenario.players}, {table}"
    ceilings = (n * manifest.scenarios[own].rotations for own, n in manifest.ceilings.items())
    most = max(ceilings, default=manifest.games * scenario.rotations)
    first, _ = looks_of(scenario, scenario.rotations, most)
    run.follow_up({name: scenario}, Batch(manifest.seed, first))
    return name
