"""Do the seats depend on how well people play?"""

import math

from paletti_sim.experiments.ladder import RUSTY, Ladder, LadderResult
from paletti_sim.experiments.verdict_change import VerdictChange
from paletti_sim.report.content import (
    UNDECIDED,
    Answer,
    Cell,
    Chart,
    Context,
    Series,
    Table,
)
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import Amount, metric_amount, points
from paletti_sim.report.sections.seats import scenario_fields
from paletti_sim.report.sections.splits import MOST_PANELS, split_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    by_count,
    sentence,
)
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scorecard.tables import CAREFUL, CARELESS
from paletti_sim.stats.evidence import Case

# Each step of the ladder, with its rungs.
_STEPS = {
    "Careless": (CARELESS,),
    "Careful": (CAREFUL,),
    "Bold": ("tuned",),
    "Skilled": (RUSTY,),
    "Strong": SHIPPED,
}
_WORDS = {
    VerdictChange.CHANGES: ("Depends on play", "changes with how well people play"),
    VerdictChange.UNDECIDED: (UNDECIDED, "is undecided at some levels of play"),
    VerdictChange.HOLDS: ("Same at every level", "is the same at every level of play"),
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
    clauses = (
        (each.label, f"the verdict on the seats {_WORDS[each.outcome][1]}") for each in ladders
    )
    return Answer(
        verdict=_WORDS[result.outcome][0],
        headline=sentence(by_count(clauses)),
        reason=_RUNGS,
        charts=(_chart(ladders[:MOST_PANELS], context),),
        tables=(_conduct_table(ladders),),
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


def _chart(ladders: list[Ladder], context: Context) -> Chart:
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
    caption, across = context.caption(DECIDED, INTERVALS), "How well everybody plays"
    title = "Each seat's wins, from careless to strong play"
    return Chart("ladder", "curve", title, caption, seats, across, FAIR_SHARE, NEAR_ENOUGH)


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
    return Table("conduct", "How each rung plays", columns, rows, grouped=True)
