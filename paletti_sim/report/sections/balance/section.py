"""Which changes make the table fair, at what cost, and how sure is that?"""

from collections.abc import Iterator

from paletti_sim.experiments.balance.changes import HANDICAP_KEYS, handicap_name
from paletti_sim.experiments.balance.experiment import Balance, Outcome
from paletti_sim.experiments.balance.race import gap_of
from paletti_sim.experiments.balance.trials import Trial, widest
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.content import Answer, Cell, Chart, Context, Series, Table
from paletti_sim.report.numbers import POINTS, Amount, exact_points, points, shares
from paletti_sim.report.rulebook import rulebook_sentence
from paletti_sim.report.sections.scorecard.exhibits import scorecard_chart, scorecard_table
from paletti_sim.report.sections.scorecard.fields import cell_fields
from paletti_sim.report.sections.splits import share_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    capital,
    counted,
    listed,
    quoted,
)
from paletti_sim.scenario.keys import WITH_PLAYERS
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scorecard.cells import Effect
from paletti_sim.scorecard.tables import CHILD
from paletti_sim.stats.evidence import Case

# The goals that `costs` in JSON has other names for.
_COST_KINDS = {"winner": "unwon", "flow": "stalling"}
_OPENINGS = {
    Outcome.FAIR: "That makes the table fair for every kind of player tried.",
    Outcome.UNDECIDED: "That may make the table fair.",
    Outcome.NARROWER: "Nothing tried makes the table fair, but that narrows the gap.",
}
_NO_CHANGE = {
    Outcome.ALREADY_FAIR: " Keep the rules.",
    Outcome.NOTHING: " No change tried makes it fair: allow more with --among or --max-changes.",
}
_PEOPLE = {"casual": "Adult"}
_METHOD = (
    "A gap is how far the furthest share of the wins is from fair. Candidates raced on seeds of "
    "their own, among scripted or given players and learned ones. The finalists then played fresh "
    "seeds. Fewer and smaller changes are preferred, and so are those that harm no goal."
)


def balance_section(result: Balance, context: Context) -> Answer:
    if result.search.is_whole:
        return _rulebook_section(result, context)
    before, best = result.before, result.best
    margin = f"Up to {exact_points(result.search.margin)} counts as fair."
    headline = f"The gap is {points(before.gap)} at its widest. {margin}"
    if best is not before and not best.missed:
        headline = (
            f"{_OPENINGS[result.outcome]} At its widest the gap is {points(best.gap)}, against "
            f"{points(before.gap)}. {margin}"
        )
    elif best is not before:
        headline += f" With the change it is {points(best.gap)}."
    elif not all(case.players.gap for case in before.cases):
        headline = "At some table nobody won a game, so there are no shares to even out."
    elif result.is_finished:
        headline += _NO_CHANGE.get(result.outcome, " No change is shown to help.")
    return Answer(
        verdict=str(result.outcome).capitalize(),
        headline=" ".join([headline, *_conflicts(result)]),
        paragraphs=(_METHOD,),
        charts=(_chart(result, context),),
        tables=(_finalists(result), _shares(result), *[_race(result)] * bool(result.runners)),
    )


def _rulebook_section(result: Balance, context: Context) -> Answer:
    (card,), best, before = context.cards, result.best, result.before
    headline = f"The given rules miss {len(before.missed)} of {len(before.sought)} cells"
    if best is not before:
        headline += f", and this rulebook {len(best.missed) or 'none'}"
        if unknown := len(best.card.with_status(Status.OPEN)):
            headline += f" so far ({unknown} still open)"
    elif result.is_finished and before.missed:
        headline += ", and no change tried is shown to do better"
    title = "The scorecard of " + ("this rulebook" if card.is_change else "the printed game")
    rows = tuple(
        (trial.label.capitalize(), sentence_of(trial), len(trial.missed), _harmed(trial))
        for trial in (before, *result.finalists)
    )
    columns = ("Rules", "Changes", "Cells missed", "Harms")
    return Answer(
        verdict=str(result.outcome).capitalize(),
        headline=" ".join([f"{headline}.", *_conflicts(result)]),
        reason=f"{told(card, has_card=True)} {fairness(card)}".strip(),
        paragraphs=(_METHOD,),
        charts=(scorecard_chart(card, title),) if card.cells else (),
        tables=(
            scorecard_table(card, "Scorecard", "cells", leads=True),
            Table("finalists", "The best trades, on fresh seeds", columns, rows),
            *[_race(result)] * bool(result.runners),
        ),
    )


def _conflicts(result: Balance) -> Iterator[str]:
    for goal, rivals in result.conflicts.items():
        others = [quoted(each) for each in rivals or () if each != goal]
        if rivals is None:
            yield f"Nothing tried meets {quoted(goal)} where it is still missed."
        elif rivals:
            others += ["the same goal at other tables"] * (goal in rivals)
            yield f"{quoted(goal)} seems to conflict with {listed(others)}."


def balance_fields(result: Balance, _context: Context) -> Document:
    search = result.search

    def fields(trial: Trial) -> Document:
        harmed = {cell.goal.name: cell for cell in reversed(trial.card.shown(Effect.HARMS))}
        return {
            "changes": _changes(result, trial),
            "sentence": sentence_of(trial),
            **estimate_fields(widest(trial.given), "gap"),
            "learned": estimate_fields(widest(trial.learned), "gap") if trial.learned else None,
            "verdict": str(trial.verdict),
            "costs": [
                {"kind": _COST_KINDS.get(goal, goal), "before": c.levels[1], "after": c.levels[0]}
                for goal, c in harmed.items()
            ],
            "cells": list(map(cell_fields, trial.card.cells)),
            "seats": list(map(show_seat, trial.given[-1].scenario.seats)),
            "scenario": trial.given[-1].name,
        }

    return {
        "outcome": str(result.outcome),
        "of": "cells" if search.is_whole else "players" if search.table.is_mixed else "seats",
        "margin": search.margin,
        "before": fields(result.before),
        "best": fields(result.best),
        "candidates": list(map(fields, result.finalists)),
        "raced": len(result.runners),
        "conflicts": [{"goal": goal, "with": rivals} for goal, rivals in result.conflicts.items()],
    }


def sentence_of(trial: Trial) -> str:
    given = trial.search.book
    return rulebook_sentence(*((given[players], own) for players, own in trial.book.items()))


def _changes(result: Balance, trial: Trial) -> dict[str, object]:
    """Give the keys as `--set` takes them, in a clause unless every count has that value."""
    name = CHILD if result.search.is_whole else handicap_name(result.search.table, result.helped)
    return {
        f"{WITH_PLAYERS}.{players}." * any(change not in own for own in trial.changes.values())
        + f"handicaps.{name}." * (change.key in HANDICAP_KEYS)
        + change.key: change.value
        for players, changes in trial.changes.items()
        for change in changes
    }


def _harmed(trial: Trial) -> str:
    return listed([*dict.fromkeys(cell.goal.name for cell in trial.card.shown(Effect.HARMS))])


def _kinds(trial: Trial) -> dict[str, list[Case]]:
    given = ", ".join(dict.fromkeys(seat.policy for seat in trial.given[0].scenario.seats))
    return {f"As given ({given})": trial.given, "Learned": trial.learned}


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


def _chart(result: Balance, context: Context) -> Chart:
    search, sides = result.search, {"Before": result.before, "After": result.best}
    panels = tuple(
        share_panel(
            title,
            search.table.players,
            search.margin,
            _who(result),
            [
                Series(name, shares(max(own, key=lambda case: case.players.severity).players))
                for name, own in _kinds(trial).items()
                if own
            ],
        )
        for title, trial in sides.items()
        if title == "Before" or trial is not result.before
    )
    caption = f"Of three learned trainings, the least fair is drawn. {DECIDED} {INTERVALS}"
    title = "Shares of the wins" + ", before and after" * (len(panels) > 1)
    return Chart(
        "balance", "dots", title, context.caption(caption), panels, "", FAIR_SHARE, NEAR_ENOUGH
    )


def _finalists(result: Balance) -> Table:
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            trial.label.capitalize(),
            sentence_of(trial),
            *(points(widest(own) if own else None) for own in _kinds(trial).values()),
            _harmed(trial),
        )
        for trial in (result.before, *result.finalists)
    )
    columns = ("Rules", "Changes", *_kinds(result.before), "Harms")
    return Table("finalists", f"Gaps on fresh seeds, in {POINTS}", columns, rows)


def _shares(result: Balance) -> Table:
    cases = (case for trial in (result.before, *result.finalists) for case in trial.cases)
    rows: list[tuple[Cell, ...]] = [
        (each.name, each.games, *shares(each.players)) for each in cases
    ]
    columns = ("Scenario", "Games", *(f"{who} (%)" for who in _who(result)))
    return Table("shares", "Shares of decided games", columns, tuple(rows), detail=True)


def _race(result: Balance) -> Table:
    is_whole = result.search.is_whole
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            rulebook_sentence((result.search.book[each.table.players], each.table)),
            each.table.players,
            sum(look.games for look in each.looks),
            standing.missed
            if is_whole
            else Amount(100 * gap_of(each.shares), unit=POINTS, plain=True),
        )
        for each, standing in result.runners.items()
    )
    title = f"The race of {counted(len(rows), 'candidate')}"
    note = "These games chose the finalists, so the best figures here are flattered by luck."
    columns = ("Changes", "Players", "Games", "Cells missed" if is_whole else f"Gap ({POINTS})")
    return Table("race", title, columns, rows, note, detail=True)
