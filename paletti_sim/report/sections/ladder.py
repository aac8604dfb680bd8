"""Do the seats depend on how well people play? And does strong play look like a good game?"""

import math
from collections.abc import Iterator
from dataclasses import replace

from paletti_sim.experiments.ladder import RUSTY, Ladder, LadderResult, sides_of
from paletti_sim.experiments.lone_player import CAREFUL, CARELESS
from paletti_sim.experiments.verdict_change import SeatCheck, VerdictChange
from paletti_sim.report.advice import AT_ANY_SKILL, TOO_FEW, Advice, Trust, depends, open_for
from paletti_sim.report.content import (
    UNDECIDED,
    Answer,
    Cell,
    Chart,
    Context,
    Panel,
    Robustness,
    Series,
    Table,
)
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import Amount, metric_amount, points, shares
from paletti_sim.report.sections.seats import scenario_fields
from paletti_sim.report.sections.splits import CHANGE_WORDS, MOST_PANELS, split_panel, unsettled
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
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.verdicts import Fairness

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
# Strong play stalls if it aborts this many times as often as the tactician, in longer games.
_STALLING = 1.5
# Less than this in a game is hardly ever.
_RARELY = 0.1
_RUNGS = (
    "Careless players choose at random. Careful and bold ones follow rules of thumb (the scripts "
    "tactician and tuned). Strong ones learned by practice, and skilled ones are those with some "
    "whim. A strong mark is the mean of three separate trainings, and its line spans all three: "
    "more games will not narrow that."
)


def ladder_section(result: LadderResult, context: Context) -> Answer:
    ladders, firm, trust = result.ladders, _firm_sentence(result), _trust(result, context)
    learned = by_count((each.label, _learned_clause(each)) for each in ladders)
    robustness = Robustness(CHANGE_WORDS[result.outcome], firm, (trust,))
    return Answer(
        verdict=_WORDS[result.outcome],
        advice=_advice(result, trust),
        headline=" ".join((f"Among learned players: {learned}.", firm, *_conduct(ladders))),
        reason=_RUNGS,
        charts=_charts(ladders[:MOST_PANELS], context),
        tables=(_spread_table(ladders), _conduct_table(ladders), _share_table(ladders)),
        robustness_of_others=dict.fromkeys(result.places, robustness),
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


def _trust(result: LadderResult, context: Context) -> Trust:
    """Name the strongest step at which a verdict on the seats is not the scripted one."""
    if result.outcome is VerdictChange.HOLDS:
        return AT_ANY_SKILL
    for step, rungs in reversed(_STEPS.items()):
        for ladder in result.ladders:
            starts = (ladder.rungs[CAREFUL],) if CAREFUL in ladder.rungs else ()
            cases = (ladder.rungs[rung] for rung in rungs if rung in ladder.rungs)
            checks = [SeatCheck(a.seats, b.seats) for a in starts for b in cases]
            if checks and all(check.outcome is VerdictChange.CHANGES for check in checks):
                split, seat = checks[0].other, checks[0].other.furthest
                is_ahead = shares(split)[seat].value > 100 * split.fair_share
                then = f"{'favours' if is_ahead else 'hurts'} seat {seat + 1}"
                then = "is fair" if split.verdict is Fairness.FAIR else then
                then += f" ({ladder.players} players)" * (len(result.ladders) > 1)
                return depends("skill", f"{step.lower()} play {then}")
    if result.outcome is VerdictChange.CHANGES:
        return depends("skill", "the seats are fair at some levels of play only")
    splits = (case.seats for ladder in result.ladders for case in ladder.rungs.values())
    return open_for(context.count, unsettled(splits), "at other levels of play")


def _advice(result: LadderResult, trust: Trust) -> Advice:
    if stalling := list(filter(_stalls, result.ladders)):
        worst = max(stalling, key=lambda each: _joined(each.trainings, "minutes").value)
        usual = metric_amount(worst.rungs[CAREFUL], "minutes").short
        minutes = _joined(worst.trainings, "minutes").short
        return Advice(
            "Add a rule against stalling", AT_ANY_SKILL, minutes, f"minutes a game, usually {usual}"
        )
    advice = {
        VerdictChange.CHANGES: Advice("Playtest with both novices and experts", AT_ANY_SKILL),
        VerdictChange.UNDECIDED: Advice(TOO_FEW, trust),
        VerdictChange.HOLDS: Advice("One seat rule can serve all levels", trust),
    }[result.outcome]
    last = result.ladders[-1]
    seat = _joined(last.trainings, f"seat_{last.players}_wins").short
    return replace(
        advice, number=seat, meaning=f"of strong wins go to the last of {last.players} seats"
    )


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
    found = f" Firm on every rung: {by_count(firm)}." if firm else ""
    if changing:
        change = f"with {listed_cases(changing)}, the verdict changes with how well people play"
        return sentence(change) + found
    is_same = result.outcome is VerdictChange.HOLDS
    verdict = "the verdict is the same on every rung" if is_same else "some rungs are undecided"
    return sentence(verdict) + found


def _conduct(ladders: list[Ladder]) -> Iterator[str]:
    """Name what all three trainings do that a designer would mind."""
    whole = [each for each in ladders if each.trainings and CAREFUL in each.rungs]
    if stalling := [each.label for each in whole if _stalls(each)]:
        yield f"Strong play stalls with {listed_cases(stalling)}: it aborts in order to pass."
    for key, act in (("challenges", "objects"), ("neutral_moves", "moves a neutral pillar")):
        rare = [
            each.label
            for each in whole
            if any(_means(list(each.rungs.values()), key))
            and max(_means(each.trainings, key)) < _RARELY
        ]
        if rare:
            yield f"With {listed_cases(rare)}, strong play hardly ever {act}."


def _stalls(ladder: Ladder) -> bool:
    sides = ([case for name, case in ladder.rungs.items() if name == CAREFUL], ladder.trainings)
    turns, aborts = ([_joined(side, key) for side in sides] for key in ("turns", "aborts"))
    return turns[1].low > turns[0].high and aborts[1].low > _STALLING * aborts[0].high


def _means(cases: list[Case], key: str) -> list[float]:
    return [found.value if (found := case.estimate(key)) else 0.0 for case in cases]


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
