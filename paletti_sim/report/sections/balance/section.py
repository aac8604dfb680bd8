"""Which rules should be printed, what do they mend, and what do they cost?"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from paletti_sim.judge.estimates import Split
from paletti_sim.judge.goals import OURS
from paletti_sim.questions.finding import Statement
from paletti_sim.report.advice import Advice, Trust
from paletti_sim.report.content import Answer, Chart, Context, DataTable, Series
from paletti_sim.report.custom_sentences import either
from paletti_sim.report.numbers import Amount, amount_of, percent, points
from paletti_sim.report.rulebook import rulebook_sentence
from paletti_sim.report.sections.balance.fields import sentence_of
from paletti_sim.report.sections.scorecard.cards import advice_of, say, scope_of, what_to_do
from paletti_sim.report.sections.scorecard.cells import fault_of, gain_of, told
from paletti_sim.report.sections.scorecard.exhibits import scorecard_chart, scorecard_table
from paletti_sim.report.sections.splits import share_panel
from paletti_sim.report.wording import DECIDED, FAIR_SHARE, INTERVALS, NEAR_ENOUGH, capital, quoted
from paletti_sim.scorecard.advice import Confidence
from paletti_sim.scorecard.cells import Cell, Effect
from paletti_sim.searches.balance.experiment import Balance, Outcome
from paletti_sim.searches.balance.trials import Trial

_PEOPLE = {"casual": "Adult"}
_KINDS_OF_PLAYER = {False: "The given players", True: "Very good players"}


def balance_section(result: Balance, context: Context) -> Answer:
    search, (card,) = result.search, context.cards
    scope = "whole" if search.is_whole else "table"
    title = Statement("check.chart" if card.is_change else "check.chart_printed")
    if search.is_whole:
        charts = (scorecard_chart(card, title),) if card.cells else ()
        table, facts = scorecard_table(card, title, "cells", leads=True), _effects(result.best)
    else:
        charts, table, facts = (_chart(result, context),), _shares(result), _worst_cases(result)
    players = either([*map(str, search.book)])
    return Answer(
        verdict=str(result.outcome).capitalize(),
        headline=say(Statement(f"balance.{scope}.{_case(result)}", players=players), *facts),
        advice=_advice(result),
        reason=say(*_refusals(result), *_conflicts(result), *scope_of(card)),
        paragraphs=(say(Statement(f"balance.{scope}.method")),),
        charts=charts,
        tables=(table, _finalists(result), *[_race(result)] * bool(result.record.runners)),
    )


def _case(result: Balance) -> str:
    is_likely = result.outcome is Outcome.UNDECIDED and result.best is not result.before
    return "likely" if is_likely else result.outcome.name.lower()


def _advice(result: Balance) -> Advice:
    """Rules that differ from the printed ones get the card that a check would give them."""
    card = result.best.card
    advice = advice_of(card)
    if card.is_change or not result.is_finished:
        return advice
    text = say(Statement(f"balance.advice.{_case(result)}")).removesuffix(".")
    if not result.search.is_whole:  # Its headline has the facts that were asked for.
        return replace(advice, text=text, why="")
    trust = Trust(Confidence.OPEN, say(Statement("balance.advice.more_games")))
    is_open = result.outcome is Outcome.UNDECIDED and card.worlds
    return replace(advice, text=text, trust=trust if is_open else advice.trust)


def _effects(best: Trial) -> Iterator[Statement]:
    """Say what a rulebook mends, what it costs and what it leaves, and at which counts."""
    if not best.card.is_change:
        return
    # A goal has one verdict at each count, and a harm at any of its tables prevails.
    harmed = best.card.shown(Effect.HARMS)
    costs = {(cell.goal.name, cell.table.players) for cell in harmed}
    mended, left = (
        [cell for cell in own if (cell.goal.name, cell.table.players) not in costs]
        for own in (best.card.shown(Effect.MENDS), best.missed)
    )
    by_count = partial(_by_count, len(best.book))
    yield from by_count("mends", mended, lambda cell: gain_of(cell.goal))
    yield from by_count("costs", harmed, fault_of)
    yield from [Statement("balance.no_cost")] * bool(best.card.verdict and not harmed)
    yield from by_count("leaves", left, fault_of)


def _by_count(
    searched: int, template: str, cells: Iterable[Cell], name: Callable[[Cell], Statement]
) -> Iterator[Statement]:
    counts: dict[str, set[str]] = {}
    for cell in cells:
        counts.setdefault(say.phrase(name(cell)), set()).add(str(cell.table.players))
    for what, players in counts.items():
        where = "at_every_count" if len(players) == searched else "at_some_counts"
        yield Statement(f"balance.{where}.{template}", what=what, players=either(sorted(players)))


def _worst_cases(result: Balance) -> Iterator[Statement]:
    """Tell of each sought goal where it does worst, among whichever kind of player."""
    search, cells = result.search, result.best.sought
    for goal in dict.fromkeys(cell.goal.name for cell in cells):
        own = (cell for cell in cells if cell.goal.name == goal)
        cell = max(own, key=lambda each: max(each.own.excesses.values(), default=math.inf))
        # The card tells what the change mends, from where it started.
        yield from told(replace(cell, lead=cell.own.worst))[:1] or [Statement("balance.no_figure")]
        if goal == search.evens_out:
            fair = 1 / search.table.players
            low, high = max(fair - search.margin, 0), min(fair + search.margin, 1)
            yield Statement("balance.fair_range", low=percent(low), high=percent(high))


def _refusals(result: Balance) -> Iterator[Statement]:
    """Say why a rulebook that scores better than the chosen one is not advised."""
    for trial in result.finalists if result.best.card.worlds else ():
        harms = trial.cheap_play or trial.card.shown(Effect.HARMS)
        if harms and trial.card.verdict and trial.demerit < result.best.demerit:
            yield Statement("balance.refused", fault=fault_of(harms[0]))
            return


def _conflicts(result: Balance) -> Iterator[Statement]:
    def named(goal: str) -> str:
        return quoted(say(Statement(f"cell.asks.{goal}")) if goal in OURS else goal)

    for goal, rivals in result.conflicts.items():
        if rivals is None:
            yield Statement("balance.out_of_reach", goal=named(goal))
        elif others := [named(each) for each in rivals if each != goal]:
            yield Statement("balance.conflict", goal=named(goal), rivals=either(others))
        elif rivals:
            yield Statement("balance.conflict_elsewhere", goal=named(goal))


def _who(result: Balance) -> list[str]:
    table = result.search.table
    if not table.is_mixed:
        return [f"Seat {number}" for number in range(1, table.players + 1)]
    names = [_PEOPLE.get(seat.hands, capital(seat.hands)) for seat in table.seats]
    if len(set(names)) == 1:
        names = [capital(seat.policy) for seat in table.seats]
    return [
        name + f" {names[: place + 1].count(name)}" * (names.count(name) > 1)
        for place, name in enumerate(names)
    ]


def _amounts(split: Split) -> tuple[Amount, ...]:
    return tuple(map(amount_of, split.shares))


def _chart(result: Balance, context: Context) -> Chart:
    search, sides = result.search, {"Before": result.before, "After": result.best}
    panels = tuple(
        share_panel(
            title,
            search.table.players,
            search.margin,
            _who(result),
            [
                Series(name, _amounts(max(own, key=lambda split: split.severity)))
                for is_learned, name in _KINDS_OF_PLAYER.items()
                if (own := trial.splits(is_learned=is_learned))
            ],
        )
        for title, trial in sides.items()
        if title == "Before" or trial is not result.before
    )
    caption = context.caption(say(Statement("balance.chart_note")), DECIDED, INTERVALS)
    title = say(Statement("balance.chart_both" if panels[1:] else "balance.chart"))
    return Chart("balance", "dots", title, caption, panels, "", FAIR_SHARE, NEAR_ENOUGH)


def _finalists(result: Balance) -> DataTable:
    def judgement(trial: Trial) -> str:
        if trial.cheap_play and trial.card.verdict:
            return say(Statement("check.advice.grave", cost=fault_of(trial.cheap_play[0])))
        return say(what_to_do(trial.card))

    is_whole = result.search.is_whole
    rows = tuple(
        (
            capital(trial.label),
            sentence_of(trial),
            len(trial.missed) if is_whole else points(trial.widest_gap),
            judgement(trial),
        )
        for trial in (result.before, *result.finalists)
    )
    figure = "Faults left" if is_whole else "Furthest from a fair share (percentage points)"
    title = say(Statement("balance.finalists"))
    return DataTable("finalists", title, ("Rules", "Changes", figure, "Advice"), rows)


def _shares(result: Balance) -> DataTable:
    rows: tuple[tuple[str | float | Amount, ...], ...] = tuple(
        (split.scenario, trial.run.estimates.estimator.games(split.scenario), *_amounts(split))
        for trial in (result.before, *result.finalists)
        for is_learned in _KINDS_OF_PLAYER
        for split in trial.splits(is_learned=is_learned)
    )
    columns = ("Scenario", "Games", *(f"{who} (%)" for who in _who(result)))
    return DataTable("shares", say(Statement("balance.chart")), columns, rows, detail=True)


def _race(result: Balance) -> DataTable:
    rows = tuple(
        (
            rulebook_sentence((result.search.book[each.players], table)),
            each.players,
            each.heats,
            Amount(math.nan if each.score is None else each.score, plain=True),
        )
        for each in result.record.runners
        for table in result.book_of({each.players: each.changes}).values()
    )
    title, note = say(Statement("balance.race")), say(Statement("balance.race_note"))
    return DataTable(
        "race", title, ("Changes", "Players", "Heats", "Score"), rows, note, detail=True
    )
