"""Which changes make the table fair, at what cost, and how sure is that?"""

from dataclasses import replace

from paletti_sim.experiments.balance.experiment import Balance, Outcome
from paletti_sim.experiments.balance.race import gap_of
from paletti_sim.experiments.balance.trials import Cost, Trial, widest
from paletti_sim.report.advice import (
    SETTLED,
    SURVIVES,
    TOO_FEW,
    UNFINISHED,
    Advice,
    Trust,
    depends,
    open_for,
)
from paletti_sim.report.content import Answer, Cell, Chart, Context, Series, Table
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.numbers import POINTS, Amount, exact_points, points, shares
from paletti_sim.report.sections.balance.rulebook import (
    rulebook_sentence,
    settings_of,
    who_is_helped,
)
from paletti_sim.report.sections.splits import share_panel, unsettled
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    counted,
    quoted,
)
from paletti_sim.scenario.seats import show_seat
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.verdicts import Fairness

_COSTS = {
    "length": "games of {1:.0f} minutes, not {0:.0f}",
    "unwon": "{1:.0%} of games without a winner, not {0:.0%}",
    "stalling": "more stalling among strong players ({1:.1f} aborts a game, not {0:.1f})",
    "skill": "less reward for skill (one careful player among careless wins {1:.0%}, not {0:.0%})",
    "toppling": "wins by toppling the tower in {1:.0%} of strong players' games",
}
_OPENINGS = {
    Outcome.FAIR: "That makes the table fair for every kind of player tried.",
    Outcome.UNDECIDED: "That may make the table fair.",
    Outcome.NARROWER: "Nothing tried makes the table fair, but that narrows the gap.",
}
# A fix holds at other assumptions if the table is fair, or fairer, at this share of them.
_NEARLY_ALL = 0.9
_METHOD = (
    "A gap is how far the furthest share of the wins is from fair. Candidates raced on seeds of "
    "their own, among the given players and learned ones. The finalists then played fresh seeds, "
    "also among learned players who had practised their rules: a rule that only fools the others "
    "fails there. Fewer and smaller changes are preferred, and so are those that cost nothing."
)


def balance_section(result: Balance, context: Context) -> Answer:
    before, best, search = result.before, result.best, result.search
    margin = f"Up to {exact_points(search.margin)} counts as fair."
    headline = f"The gap is {points(before.gap)} at its widest. {margin}"
    advice = Advice("Keep the rules", SETTLED, points(best.gap).short, f"{POINTS} from fair")
    if best is not before:
        headline = (
            f"{_OPENINGS[result.outcome]} At its widest the gap is {points(best.gap)}, against "
            f"{points(before.gap)}. {margin}"
        )
        costs = "; ".join(map(_cost, best.costs(before)))
        headline += f" The cost: {costs}." if costs else " No cost was found."
        number, meaning = _figure(result)
        verb = "No full fix. Closest:" if result.outcome is Outcome.NARROWER else "Print"
        text = f"{verb} {quoted(rulebook_sentence(best.changes, result).removesuffix('.'))}"
        meaning += f". The cost: {costs}" * bool(costs)
        advice = Advice(text, _trust(result, context), number, meaning)
    elif result.outcome is Outcome.UNDECIDED:
        advice = replace(advice, text=TOO_FEW, trust=_trust(result, context))
        headline += " No change is shown to help."
        if not all(case.players.gap for case in before.cases):
            advice = replace(advice, number="")
            headline = "At some table nobody won a game, so there are no shares to even out."
    elif result.outcome is Outcome.NOTHING:
        advice = replace(advice, text="No change tried makes it fair")
        headline += " Allow more with --among or --max-changes."
    return Answer(
        verdict=str(result.outcome).capitalize(),
        advice=advice if result.is_finished else UNFINISHED,
        headline=headline,
        reason=" ".join(filter(None, (*map(_fooling, result.finalists), _elsewhere(result)))),
        paragraphs=(_METHOD,),
        charts=(_chart(result, context),),
        tables=(_finalists(result), _shares(result), *[_race(result)] * bool(result.runners)),
    )


def balance_fields(result: Balance, _context: Context) -> Document:
    def fields(trial: Trial) -> Document:
        strong = {"learned": trial.learned, "adapted": list(filter(None, [trial.adapted]))}
        return {
            "changes": settings_of(trial.changes, result),
            "sentence": rulebook_sentence(trial.changes, result),
            **estimate_fields(trial.own.players.gap, "gap"),
            **{k: estimate_fields(widest(v), "gap") if v else None for k, v in strong.items()},
            "verdict": str(trial.verdict),
            "costs": [cost._asdict() for cost in trial.costs(result.before)],
            "seats": list(map(show_seat, trial.own.scenario.seats)),
            "scenario": trial.own.name,
        }

    return {
        "outcome": str(result.outcome),
        "of": "players" if result.search.table.is_mixed else "seats",
        "margin": result.search.margin,
        "before": fields(result.before),
        "best": fields(result.best),
        "candidates": list(map(fields, result.finalists)),
        "raced": len(result.runners),
        "other_assumptions": [{"before": a, "gap": b} for a, b in result.elsewhere],
    }


def _figure(result: Balance) -> tuple[str, str]:
    table, sides = result.search.table, (result.best, result.before)
    if not table.is_mixed:
        after, before = (points(each.gap).short for each in sides)
        return after, f"{POINTS} from fair at worst, not {before}"
    helped = table.seats.index(result.helped)
    after, before = (shares(each.own.players)[helped].short for each in sides)
    meaning = f"of wins go to {who_is_helped(result)}, not {before}"
    worst = max(result.best.cases, key=lambda case: widest([case]).value)
    if result.outcome is Outcome.NARROWER and worst is not result.best.own and worst.players.shares:
        meaning += f". Among strong players it is {shares(worst.players)[helped].short}"
    return after, meaning


def _cost(cost: Cost) -> str:
    return _COSTS[cost.kind].format(cost.before, cost.after)


def _counts(result: Balance) -> tuple[int, int]:
    """Count the sets of assumptions at which the fix is fair, and is fair or fairer."""
    margin, pairs = result.search.margin, result.elsewhere
    return sum(b < margin for _, b in pairs), sum(b < max(a, margin) for a, b in pairs)


def _trust(result: Balance, context: Context) -> Trust:
    if result.outcome is Outcome.UNDECIDED:
        return open_for(context.count, unsettled(case.players for case in result.best.cases))
    (fair, fairer), sets = _counts(result), len(result.elsewhere)
    if fairer < _NEARLY_ALL * sets:
        return depends("our assumptions", f"it helps at {fairer} of {sets} other sets")
    if result.outcome is Outcome.FAIR and fair < _NEARLY_ALL * sets:
        return depends("our assumptions", f"it helps, but is fair at {fair} of {sets} other sets")
    return SURVIVES if sets and result.best.learned else SETTLED


def _elsewhere(result: Balance) -> str:
    (fair, fairer), sets = _counts(result), len(result.elsewhere)
    return (
        f"Of {sets} other sets of assumptions about hands, the given players' table is fair at "
        f"{fair}, and fair or fairer than before at {fairer}."
    ) * bool(sets)


def _fooling(trial: Trial) -> str:
    verdict = trial.adapted and trial.adapted.players.verdict
    if trial.own.players.verdict is Fairness.UNFAIR or verdict is not Fairness.UNFAIR:
        return ""
    return f"{trial.own.name.capitalize()} is unfair among players who have practised it."


def _kinds(trial: Trial) -> dict[str, list[Case]]:
    given = ", ".join(dict.fromkeys(seat.policy for seat in trial.own.scenario.seats))
    adapted = list(filter(None, [trial.adapted]))
    return {f"As given ({given})": [trial.own], "Learned": trial.learned, "Adapted": adapted}


def _who(result: Balance) -> list[str]:
    table = result.search.table
    if table.is_mixed:
        return [f"{number}. {seat.hands}" for number, seat in enumerate(table.seats, 1)]
    return [f"Seat {number}" for number in range(1, table.players + 1)]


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
            trial.own.name.capitalize(),
            rulebook_sentence(trial.changes, result),
            *(points(widest(own) if own else None) for own in _kinds(trial).values()),
            "; ".join(map(_cost, trial.costs(result.before))),
        )
        for trial in (result.before, *result.finalists)
    )
    columns = ("Rules", "Changes", *_kinds(result.before), "Costs")
    return Table("finalists", f"Gaps on fresh seeds, in {POINTS}", columns, rows)


def _shares(result: Balance) -> Table:
    cases = (case for trial in (result.before, *result.finalists) for case in trial.cases)
    rows: list[tuple[Cell, ...]] = [
        (each.name, each.games, *shares(each.players)) for each in cases
    ]
    columns = ("Scenario", "Games", *(f"{who} (%)" for who in _who(result)))
    return Table("shares", "Shares of decided games", columns, tuple(rows), detail=True)


def _race(result: Balance) -> Table:
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            rulebook_sentence(each.changes, result),
            sum(look.games for look in each.looks),
            Amount(100 * gap_of(each.shares), unit=POINTS, plain=True),
        )
        for each in result.runners
    )
    title = f"The race of {counted(len(rows), 'candidate')}"
    note = "These games chose the finalists, so the best gaps here are flattered by luck."
    return Table("race", title, ("Changes", "Games", f"Gap ({POINTS})"), rows, note, detail=True)
