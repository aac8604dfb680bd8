"""Do the seats depend on how well people play?"""

import math

from paletti_sim.experiments.ladder import RUSTY, Ladder, LadderResult, sides_of
from paletti_sim.experiments.verdict_change import VerdictChange
from paletti_sim.report.content import (
    UNDECIDED,
    Answer,
    Cell,
    Chart,
    Context,
    Panel,
    Series,
    Table,
)
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import Amount, metric_amount, points, shares
from paletti_sim.report.sections.seats import scenario_fields
from paletti_sim.report.sections.splits import MOST_PANELS, split_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    SHARE_COLUMN,
    by_count,
    listed,
    listed_cases,
    sentence,
)
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scorecard.tables import CAREFUL, CARELESS
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Fairness

# Each step of the ladder, with its rungs.
_STEPS = {
    "Careless": (CARELESS,),
    "Careful": (CAREFUL,),
    "Bold": ("tuned",),
    "Skilled": (RUSTY,),
    "Strong": SHIPPED,
}
_WORDS = {
    VerdictChange.CHANGES: "Depends on play",
    VerdictChange.UNDECIDED: UNDECIDED,
    VerdictChange.HOLDS: "Same at every level",
}
_CONDUCT = {
    "minutes": "Minutes",
    "aborts": "Aborts",
    "challenges": "Objections",
    "blocked": "Ends blocked (%)",
    "no_winner": "Nobody wins (%)",
}
_RUNGS = (
    "Careless players choose at random. Careful and bold ones follow rules of thumb (the scripts "
    "tactician and tuned). Strong ones learned by practice, and skilled ones are those with some "
    "whim. A strong mark is the mean of three separate trainings, and its line spans all three: "
    "more games will not narrow that."
)


def ladder_section(result: LadderResult, context: Context) -> Answer:
    ladders = result.ladders
    learned = by_count((each.label, _learned_clause(each)) for each in ladders)
    return Answer(
        verdict=_WORDS[result.outcome],
        headline=f"Among learned players: {learned}. {_firm_sentence(result)}",
        reason=_RUNGS,
        charts=_charts(ladders[:MOST_PANELS], context),
        tables=(_spread_table(ladders), _conduct_table(ladders), _share_table(ladders)),
    )


def ladder_fields(result: LadderResult, _context: Context) -> Document:
    return {
        "ladders": [
            {
                "case": ladder.label,
                "players": ladder.players,
                "outcome": str(ladder.outcome),
                "rungs": [{"rung": n} | scenario_fields(c) for n, c in ladder.rungs.items()],
                "spread": [
                    {"seat": seat, "least": spread[0], "most": spread[1]}
                    for seat in range(1, ladder.players + 1)
                    if (spread := ladder.spread(seat))
                ],
            }
            for ladder in result.ladders
        ]
    }


def _joined(cases: list[Case], key: str) -> Amount:
    """Take the mean of several trainings, with an interval that spans all of theirs."""
    found = [metric_amount(case, key) for case in cases]
    if not found:
        return Amount(math.nan)
    ends = min(each.low for each in found), max(each.high for each in found)
    return Amount(sum(each.value for each in found) / len(found), *ends, found[0].unit)


def _learned_clause(ladder: Ladder) -> str:
    sides, fair = sides_of(ladder.trainings), 1 / ladder.players
    spreads = {seat: spread for seat in sides if (spread := ladder.spread(seat))}
    if ladder.learned_verdict is Fairness.FAIR:
        return "the seats are fair in all three trainings"
    if not spreads:
        return "no seat is shown to be ahead or behind in all three trainings"
    seat = max(spreads, key=lambda seat: min(round(abs(end - fair), 9) for end in spreads[seat]))
    least, most = (Amount(100 * end, unit="%").text for end in spreads[seat])
    beyond = " beyond the margin" if ladder.learned_verdict is Fairness.UNFAIR else ""
    return f"{_standing(seat, sides[seat])}{beyond} ({least} to {most} over three trainings)"


def _standing(seat: int, side: int) -> str:
    return f"seat {seat} is {'ahead' if side > 0 else 'behind'}"


def _firm_sentence(result: LadderResult) -> str:
    changing = [each.label for each in result.ladders if each.outcome is VerdictChange.CHANGES]
    firm = [
        (each.label, listed([_standing(*side) for side in each.firm_sides.items()]))
        for each in result.ladders
        if each.firm_sides
    ]
    found = f" On every rung: {by_count(firm)}." if firm else ""
    if changing:
        change = f"with {listed_cases(changing)}, the verdict changes with how well people play"
        return sentence(change) + found
    is_same = result.outcome is VerdictChange.HOLDS
    verdict = "the verdict is the same on every rung" if is_same else "some rungs are undecided"
    return sentence(verdict) + found


def _charts(ladders: list[Ladder], context: Context) -> tuple[Chart, Chart]:
    def line(name: str, ladder: Ladder, key: str) -> Series:
        steps = ([ladder.rungs[r] for r in rungs if r in ladder.rungs] for rungs in _STEPS.values())
        return Series(name, tuple(_joined(cases, key) for cases in steps))

    seats = tuple(
        split_panel(
            each.label,
            next(iter(each.rungs.values())).seats,
            tuple(_STEPS),
            [line(f"Seat {n}", each, f"seat_{n}_wins") for n in range(1, each.players + 1)],
        )
        for each in ladders
    )
    conduct = tuple(
        Panel(
            _CONDUCT[key],
            "In a game",
            tuple(_STEPS),
            tuple(line(each.label, each, key) for each in ladders),
        )
        for key in ("minutes", "aborts")
    )
    caption, across = context.caption(DECIDED, INTERVALS), "How well everybody plays"
    title = "Each seat's wins, from careless to strong play"
    return (
        Chart("ladder", "curve", title, caption, seats, across, FAIR_SHARE, NEAR_ENOUGH),
        Chart(
            "conduct",
            "curve",
            "Length and aborts, from careless to strong play",
            caption,
            conduct,
            across,
        ),
    )


def _spread_table(ladders: list[Ladder]) -> Table:
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (each.label, seat, *(Amount(100 * end, unit="%", plain=True) for end in spread))
        for each in ladders
        for seat in range(1, each.players + 1)
        if (spread := each.spread(seat))
    )
    columns = ("Case", "Seat", "Least (%)", "Most (%)")
    return Table(
        "spread", "Each seat's share over the three trainings", columns, rows, grouped=True
    )


def _conduct_table(ladders: list[Ladder]) -> Table:
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            each.label,
            name,
            str(case.seats.verdict),
            points(case.seats.gap),
            *(metric_amount(case, key) for key in _CONDUCT),
        )
        for each in ladders
        for name, case in each.rungs.items()
    )
    columns = ("Case", "Players", "Seats", "Seat gap (percentage points)", *_CONDUCT.values())
    return Table("conduct", "How each rung plays", columns, rows, detail=True, grouped=True)


def _share_table(ladders: list[Ladder]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (each.label, name, seat, share)
        for each in ladders
        for name, case in each.rungs.items()
        for seat, share in enumerate(shares(case.seats), 1)
    ]
    columns = ("Case", "Players", "Seat", SHARE_COLUMN)
    return Table("ladder", "Wins by seat", columns, tuple(rows), detail=True, grouped=True)
