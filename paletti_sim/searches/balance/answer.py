"""Which rules should be printed, what do they mend, and what do they cost?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import (
    Finding,
    Grounds,
    Listing,
    PlayerAt,
    Plot,
    Point,
    Quantity,
    RuleChanges,
    Statement,
)
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.advice import Confidence, Recommendation
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cell_statements import aim_of, by_fault, cost_of, fault_of, gain_of, told
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.scorecard.statements import (
    grounds_of,
    scope_of,
    told_of_aims,
    trust_of,
    what_to_do,
    where_wrong,
)
from paletti_sim.scorecard.views import cell_listing, digest_listing, picture_of
from paletti_sim.searches.balance.fields import trial_fields
from paletti_sim.searches.balance.record import RaceRecord
from paletti_sim.searches.balance.tables import AS_GIVEN, BalanceSpec
from paletti_sim.searches.balance.trials import Trial

_MOST_RIVALS = 2
# For each goal that is still missed, those that meeting it would cost. None if nothing met it.
Conflicts = dict[str, list[str] | None]
# So many costs have their figure, and so has the first gain.
_FIGURES = 2


@dataclass(frozen=True, kw_only=True)
class Balance(Finding):
    best: Trial  # whose rules go into the user's file


def ask_balance(search: BalanceSpec, found: RaceRecord | None, run: Run) -> Balance:
    for name in search.planned:
        run.require([name], 1 if run.manifest.ceilings else run.manifest.batch_of(name).games)
    before = Trial.given(search, run)
    record = _finished(found, run) or RaceRecord(helped=before.weakest)
    finalists = [Trial.of(each, record.helped, search, run) for each in record.finalists]
    best = finalists[0] if record.is_changed else before
    card, trials, conflicts = best.card, [before, *finalists], _conflicts(record, best)
    scope = "whole" if search.is_whole else "table"
    change = "changed" if record.is_changed else "kept"
    outcome = Statement(f"balance.{scope}.{change}.{record.status}", players=[*search.book])
    fields = {each.label: trial_fields(each, record.helped) for each in trials}
    finding = Balance(
        verdict=record.outcome.capitalize(),
        answer=[
            outcome if record.is_finished else Statement("balance.unfinished"),
            *(() if search.is_whole else _worst_cases(best)),
            *(scope_of(card) if search.is_whole else told_of_aims(card)),
        ],
        advice=_advice(card),
        trust=trust_of(card),
        grounds=grounds_of(card),
        details=[*_refusals(best, finalists), *_told_conflicts(conflicts), *where_wrong(card)],
        method=[Statement(f"balance.{scope}.method")],
        views=picture_of(card) if search.is_whole else [_chart(before, best)],
        listings=[
            *([digest_listing(card)] if search.is_whole else []),
            cell_listing(card, leads=False) if search.is_whole else _shares(trials),
            _finalists(trials),
            *([_race(record, search)] if record.runners else []),
        ],
        fields={
            "outcome": record.outcome,
            "of": "cells" if search.is_whole else search.evens_out,
            "margin": search.margin,
            "before": fields[before.label],
            "best": fields[best.label],
            "candidates": [fields[each.label] for each in finalists],
            "raced": len(record.runners),
            "conflicts": [{"goal": goal, "with": rivals} for goal, rivals in conflicts.items()],
        },
        is_finished=record.is_finished,
        is_overview=search.is_whole,
        scorecards=[card],
        subjects=[entry.table.scenario for entry in best.played(is_learned=False)],
        best=best,
    )
    if search.is_whole and card.is_change and card.verdict:
        finding = _for_an_editor(finding)
    # Rules that differ from the printed ones get the advice that a check would give them.
    return finding if card.is_change or not record.is_finished else _to_keep(finding, record)


def _advice(card: Scorecard) -> Statement:
    """The reader has not seen the change yet, so it cannot be called "it"."""
    usual = what_to_do(card)
    if not card.is_worth_printing:
        return usual
    case = "trade" if card.advice is Recommendation.TRADE else "whole"
    return Statement(f"balance.advice.{case}", **usual.facts)


def _finished(record: RaceRecord | None, run: Run) -> RaceRecord | None:
    """A finalist is judged only on all its games, so that no verdict rests on a peek."""
    if record is None or not record.is_finished or run.stored.is_partial:
        return None
    names = {name for each in record.finalists for table in each.tables for name in table.names}
    return record if names <= run.stored.scenarios.keys() else None


def _to_keep(finding: Balance, record: RaceRecord) -> Balance:
    finding = replace(finding, advice=Statement(f"balance.advice.{record.status}"))
    if not finding.best.search.is_whole:  # Its answer has the facts that were asked for.
        return replace(finding, grounds=Grounds(()))
    if record.status is Status.OPEN and finding.best.card.worlds:
        return replace(finding, trust=(Confidence.OPEN, Statement("balance.advice.more_games")))
    return finding


def _for_an_editor(finding: Balance) -> Balance:
    """Say what a rulebook mends, what it costs and what it leaves, and at which counts."""
    best, card = finding.best, finding.best.card

    def at_counts(template: str, what: object, cells: Sequence[Cell]) -> Statement:
        players = sorted({cell.table.players for cell in cells})
        where = "at_every_count" if len(players) == len(best.book) else "at_some_counts"
        return Statement(f"balance.{where}.{template}", what=what, players=players)

    # A goal has one verdict at each count, and a harm at any of its tables prevails.
    harmed = card.shown(Effect.HARMS)
    costs = {(cell.goal.name, cell.table.players) for cell in harmed}
    mended, left = (
        [cell for cell in own if (cell.goal.name, cell.table.players) not in costs]
        for own in (card.shown(Effect.MENDS), best.missed)
    )
    changed = {c.table.players for c in card.cells if c.printed and c.printed.names != c.own.names}
    facts = [Statement("balance.counts", players=sorted(changed))] * bool(changed)
    for place, name in enumerate(dict.fromkeys(cell.goal.name for cell in mended)):
        own = [cell for cell in mended if cell.goal.name == name]
        gain = at_counts("also_mends" if place else "mends", gain_of(own[0]), own)
        facts += [gain, *told(own[0]) * (place < _FIGURES)]
    for place, own in enumerate(by_fault(harmed)):
        facts += [at_counts("costs", cost_of(own[0]), own), *told(own[0]) * (place < _FIGURES)]
    faults: dict[frozenset[int], list[list[Cell]]] = {}
    for own in by_fault(left):
        faults.setdefault(frozenset(cell.table.players for cell in own), []).append(own)
    leaves = [
        at_counts("leaves", [fault_of(own[0]) for own in alike], alike[0])
        for alike in faults.values()
    ]
    is_sure = card.advice is Recommendation.PRINT
    return replace(
        finding,
        advice=Statement("balance.advice.print") if is_sure else finding.advice,
        grounds=grounds_of(card)._replace(
            facts=facts if harmed else [*facts, Statement("check.no_cost")]
        ),
        details=[*leaves, *finding.details],
    )


def _worst_cases(best: Trial) -> Iterator[Statement]:
    """Tell of each sought goal where it does worst, among whichever kind of player."""
    search, cells = best.search, best.sought
    for goal in dict.fromkeys(cell.goal.name for cell in cells):
        own = (cell for cell in cells if cell.goal.name == goal)
        cell = max(own, key=lambda each: each.own.excess if each.own.excesses else math.inf)
        # The advice tells what the change mends, from where it started.
        figures = told(replace(cell, lead=cell.own.worst, printed=None))
        at_worst = [Statement("balance.at_worst", figure=figure) for figure in figures]
        yield from at_worst or [Statement("balance.no_figure")]
        if goal == search.evens_out:
            fair = 1 / search.table.players
            low, high = max(fair - search.margin, 0.0), min(fair + search.margin, 1.0)
            yield Statement("balance.fair_range", low=low, high=high)


def _refusals(best: Trial, finalists: Sequence[Trial]) -> Iterator[Statement]:
    """Say why a rulebook that scores better than the chosen one is not advised."""
    for trial in finalists if best.card.worlds else ():
        harms = trial.cheap_play or trial.card.shown(Effect.HARMS)
        if harms and trial.card.verdict and trial.demerit < best.demerit:
            yield Statement("balance.refused", fault=fault_of(harms[0]))
            return


def _conflicts(record: RaceRecord, best: Trial) -> Conflicts:
    found: Conflicts = {}
    missed = [(cell.goal.name, cell.table.players) for cell in best.missed]
    prices = [price for price in record.prices if price.rulebook == best.label]
    for goal in dict.fromkeys(goal for goal, _ in missed if record.prices):
        own = [p.rivals for p in prices if p.goal == goal and (goal, p.players) in missed]
        is_beyond_reach = bool(own) and all(each is None for each in own)
        found[goal] = None if is_beyond_reach else sorted({g for o in own for g in o or ()})
    return found


def _told_conflicts(conflicts: Conflicts) -> Iterator[Statement]:
    # The game would feel the same without any change.
    beyond = [goal for goal, rivals in conflicts.items() if rivals is None and goal != "same_game"]
    yield from [Statement("balance.out_of_reach", aims=[*map(aim_of, beyond)])] * bool(beyond)
    for goal, rivals in conflicts.items():
        if goal == "same_game":  # That is the cost, which has been told.
            continue
        if others := [aim_of(each) for each in rivals or () if each != goal]:
            case = "conflict_with_many" if others[_MOST_RIVALS:] else "conflict"
            yield Statement(f"balance.{case}", aim=aim_of(goal), rivals=others)
        elif rivals:
            yield Statement("balance.conflict_elsewhere", aim=aim_of(goal))


def _who(trial: Trial, number: int) -> object:
    if trial.search.table.is_mixed:
        return PlayerAt(AS_GIVEN, number)
    return Statement("balance.seat", number=number)


def _chart(before: Trial, best: Trial) -> Plot:
    fair, margin = 1 / before.search.table.players, before.search.margin
    sides = {"before": before} | ({} if best is before else {"after": best})
    points = [
        Point(
            _who(trial, share.metric.number),
            share,
            panel=Statement(f"balance.{side}"),
            series=Statement("balance.learned_players" if is_learned else "balance.given_players"),
            reference=fair,
            band=(fair - margin, fair + margin),
        )
        for side, trial in sides.items()
        for is_learned in (False, True)
        if (splits := trial.splits(is_learned=is_learned))
        for share in max(splits, key=lambda split: split.severity).shares
    ]
    return Plot(
        "balance",
        "dots",
        Statement("balance.chart" if best is before else "balance.chart_both"),
        Statement("balance.share"),
        points,
        reference=Statement("balance.fair_share"),
        band=Statement("balance.near_enough"),
        note=Statement("balance.chart_note"),
    )


def _finalists(trials: Sequence[Trial]) -> Listing:
    def advice(trial: Trial) -> Statement:
        if trial.cheap_play and trial.card.verdict:
            return Statement("check.advice.grave", cost=[fault_of(trial.cheap_play[0])])
        return what_to_do(trial.card)

    is_whole = trials[0].search.is_whole
    rows = [
        (
            trial.label.capitalize(),
            trial.changes,
            len(trial.missed) if is_whole else Quantity(trial.widest_gap, "points"),
            advice(trial),
        )
        for trial in trials
    ]
    columns = _columns("rules", "changes", "faults" if is_whole else "gap", "advice")
    return Listing("finalists", Statement("balance.finalists"), columns, rows)


def _shares(trials: Sequence[Trial]) -> Listing:
    rows = [
        (split.scenario, trial.run.estimates.estimator.games(split.scenario), *split.shares)
        for trial in trials
        for is_learned in (False, True)
        for split in trial.splits(is_learned=is_learned)
    ]
    numbers = range(1, trials[0].search.table.players + 1)
    shares = (Statement("balance.columns.share", who=_who(trials[0], n)) for n in numbers)
    columns = [*_columns("scenario", "games"), *shares]
    return Listing("shares", Statement("balance.chart"), columns, rows, is_long=True)


def _race(record: RaceRecord, search: BalanceSpec) -> Listing:
    rows = [
        (RuleChanges([(search.book[n], table)]), n, ran.heats, Quantity(ran.score, "number"))
        for ran in record.runners
        for n, table in search.edited({ran.players: ran.changes}, record.helped).items()
    ]
    title, note = Statement("balance.race"), Statement("balance.race_note")
    columns = _columns("changes", "players", "heats", "score")
    return Listing("race", title, columns, rows, note, is_long=True)


def _columns(*names: str) -> list[Statement]:
    return [Statement(f"balance.columns.{name}") for name in names]
