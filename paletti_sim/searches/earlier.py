"""The one reader of searches that stored no findings, as those of versions 0.1 to 0.3 did not.

It pieces today's tables together from their ledgers and their stored scenarios.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np
from pydantic import ValidationError

from paletti_sim.judge.goals import PlayerGroup
from paletti_sim.judge.status import Status
from paletti_sim.questions.new_player import Duel
from paletti_sim.runner.run import NotPlayedError, Run
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.layers import read_layers
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scorecard.tables import Table
from paletti_sim.searches.balance.changes import (
    HANDICAP_KEYS,
    KEYS,
    Change,
    Changes,
    Edits,
    single_changes,
    switch_of,
)
from paletti_sim.searches.balance.record import FILE, FILE_ENTRY, Finalist, RaceRecord, Ran
from paletti_sim.searches.balance.tables import FINALIST, METHOD_VERSION, BalanceSpec
from paletti_sim.searches.balance.trials import Trial, concluded
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.fit import Fit, fitted_tables, tabulate
from paletti_sim.searches.calibration.posterior import Posterior
from paletti_sim.searches.training.lessons import Training
from paletti_sim.searches.training.search import AFTER, BEFORE, TrainingFindings
from paletti_sim.searches.tuning import tables
from paletti_sim.searches.tuning.search import Round, Tuning, TuningFindings
from paletti_sim.store.ledger import find_unchanged_file

_STATUSES = {"fair": Status.MET, "already fair": Status.MET, "undecided": Status.OPEN}


def earlier_tuning(spec: Tuning, run: Run) -> TuningFindings:
    """Name every stage that follows from the rounds. The reader leaves out those not played."""
    manifest, rounds = run.manifest, list[Round]()
    for number in range(1, spec.rounds + 2):
        duel = tables.confirmation_names(number)
        is_gain = duel.is_played(run.estimates) and duel.is_gain(run.estimates)
        is_adopted = is_gain and number <= spec.rounds
        rounds.append(Round(number=number, duel=duel, is_confirmed=is_gain, is_adopted=is_adopted))
        if not is_adopted:
            break
    asked = spec.rounds, manifest.games
    found = TuningFindings(asked=asked, rounds=tuple(rounds), is_finished=True)
    if (winner := found.winner) is None:
        return found
    policy = tables.replier(manifest.scenarios[winner.duel.after])
    counts = sorted({each.players for each in manifest.planned.values()})
    tuned = tables.recheck_scenarios(spec.start, winner.number, counts)
    checks = {
        "against_start": tables.return_names(winner.number),
        "worths": tables.worth_names(spec.start, winner.number, policy),
        "twins": dict(zip(manifest.planned, tuned, strict=False)),
    }
    return found.model_copy(update=checks)


def earlier_training(_spec: Training, run: Run) -> TrainingFindings:
    """Its checkpoints hold the learning curve."""
    ledger, curve = run.stored.ledger, {}
    for name in ledger.names():
        folder, _, games = name.partition("/")
        if folder == "training" and games.isdecimal() and (checkpoint := ledger.read(name)):
            curve[int(games)] = checkpoint.get("share")
    return TrainingFindings(curve=dict(sorted(curve.items())), trial=Duel(BEFORE, AFTER))


class _Replicas(Section):
    tallies: list[list[list[float]]]


def earlier_fit(design: FitDesign, run: Run) -> Fit:
    """Its ledger holds the posterior, and the logs that were simulated from it."""
    try:
        posterior = Posterior.model_validate(run.stored.ledger.read("posterior"))
        replicas = np.array(_Replicas.model_validate(run.stored.ledger.read("replicas")).tallies)
    except ValidationError:
        raise NotPlayedError from None
    # The entries of version 0.1 do not name their run, but its fitted tables follow from them.
    shape = (len(design.cohorts), design.parts[0].observed.shape[-1])
    if posterior.sample.keys() == design.fitted.keys() and replicas.shape[1:] == shape:
        fit = tabulate(design, posterior, replicas)
        tables, stored = fitted_tables(fit, design, run.manifest), run.manifest.scenarios
        pairs = ((own, stored.get(name, own)) for name, own in tables.items())
        if all((own.hands, own.timing) == (held.hands, held.timing) for own, held in pairs):
            return fit
    raise BadInputError(
        "This folder's ledger/ is foreign: it holds the fit of another run. Put its own back, or "
        "fit the log again in a new folder."
    )


def earlier_race(search: BalanceSpec, run: Run) -> RaceRecord | None:
    """The outcome is the one in the file that was handed over. Without that it is judged anew."""
    if search.recipe.method >= METHOD_VERSION or run.stored.is_partial:
        return None
    (outcome, chosen), books = _handed_over(search, run), dict(_finalists(search, run))
    if any(chosen.values()) and chosen not in books.values():
        books["the chosen finalist"] = chosen
    finalists = [_seated(label, edits, search, run) for label, edits in books.items()]
    names = {name for each in finalists for table in each.tables for name in table.names}
    if not (outcome or finalists) or not names <= run.stored.scenarios.keys():
        return None
    helped = Trial.given(search, run).weakest
    raced = RaceRecord(helped=helped, runners=_runners(search, helped, run), finalists=finalists)
    record = concluded(raced, search, run)
    if outcome is None:
        return record
    ending = {
        "finalists": sorted(record.finalists, key=lambda each: each.edits != chosen),
        "is_changed": any(chosen.values()),
        "status": _STATUSES.get(outcome, Status.MISSED),
    }
    return record.model_copy(update=ending)


def _handed_over(search: BalanceSpec, run: Run) -> tuple[str | None, Edits]:
    """Read the outcome and the chosen changes from the file, unless it has been edited."""
    path, edits = find_unchanged_file(run.stored.ledger, FILE_ENTRY, FILE), Edits()
    if path and (said := re.search(r"(?m)^# Outcome: (.+)\.$", path.read_text("utf-8"))):
        with suppress(BadInputError):
            for players, given in search.book.items():
                table = build_scenario(*read_layers(path), {"players": players})
                if search.is_whole:
                    tables, played = search.raced_at(table)
                    (table,) = played[next(each for each in tables if each.has_child).scenario]
                edits[players] = _changes_between(given, table)
            return said[1], edits
    return None, {}


def _finalists(search: BalanceSpec, run: Run) -> Iterator[tuple[str, Edits]]:
    """Where a finalist has no table of its own, it kept the given rules or shared an earlier
    one's. If it may have done either, it is left out.
    """
    stored, book, taken = run.manifest.scenarios, search.book, set[int]()
    for label in (f"{FINALIST} {place}" for place in (1, 2, 3)):
        names = {n: label + f", players={n}, family" * search.is_whole for n in book}
        own = {n: stored[name] for n, name in names.items() if name in stored}
        if own and taken <= own.keys():
            yield label, {n: _changes_between(each, own.get(n, each)) for n, each in book.items()}
        taken |= own.keys()


def _seated(label: str, edits: Edits, search: BalanceSpec, run: Run) -> Finalist:
    """Find a finalist's stored tables. It shared those that another had played already."""
    stored = run.manifest.scenarios
    if not search.is_whole:
        return Finalist(label=label, edits=edits, tables=search.recipe.tables(label, search.table))

    def twin(name: str, table: Table) -> str:
        is_family, given = table.company is PlayerGroup.FAMILY, stored[name]
        felt = tuple(c for c in edits[table.players] if is_family or c.key not in HANDICAP_KEYS)
        alike = (n for n, each in stored.items() if _seating(each) == _seating(given))
        return next((n for n in alike if _changes_between(given, stored[n]) == felt), name)

    tables = [
        t.model_copy(update={"scenario": twin(t.scenario, t), "lone": t.lone and twin(t.lone, t)})
        for t in (entry.table for entry in search.entries)
    ]
    return Finalist(label=label, edits=edits, tables=tables)


def _runners(search: BalanceSpec, helped: int, run: Run) -> list[Ran]:
    """A heat's entry is named by a hash of its changes, so look for all that may have run."""
    held, found = set(run.stored.ledger.names()), list[Ran]()
    for size in range(search.recipe.most_changes):
        shorter = {repr(r.changes): r.changes for r in found if len(r.changes) == size}
        for players, table in search.book.items():
            singles = single_changes(table, search.recipe.keys, table.seats[helped])
            pairs, base = product(shorter.values() or [()], singles), [search.names[players]]
            longer = (sorted((*start, more), key=lambda each: each.key) for start, more in pairs)
            for changes in {repr(each): tuple(each) for each in longer}.values():
                if heats := len({run.step_name("race", base, n, changes) for n in range(3)} & held):
                    found.append(Ran(players=players, changes=changes, heats=heats))
    return sorted(found, key=lambda each: (each.players, -each.heats))


def _changes_between(given: Scenario, other: Scenario) -> Changes:
    """Recover the changes that made one table of another."""

    def values(table: Scenario, seat: Seat) -> dict[str, object]:
        sections = (table.rules, table.pieces, table.handicaps[seat.handicap])
        own = {k: v for s in sections for k, v in s.model_dump(mode="json").items() if k in KEYS}
        own["seat_bonus"] = own["seat_bonus"][: table.players]
        return own | {switch_of(name): rule.active for name, rule in table.custom_rules.items()}

    found: dict[str, object] = {}
    for one, two in zip(given.seats, other.seats, strict=True):
        before = values(given, one)
        found |= {key: new for key, new in values(other, two).items() if new != before.get(key)}
    return tuple(Change(key, found[key]) for key in sorted(found))


def _seating(table: Scenario) -> list[tuple[str, str]]:
    return [(seat.policy, seat.hands) for seat in table.seats]
