"""Do the seats depend on how well people play? And does strong play look like a good game?"""

from collections.abc import Iterator

from paletti_sim.experiments.ladder import RUSTY, Ladder, LadderResult, sides_of
from paletti_sim.experiments.lone_player import CAREFUL, CARELESS
from paletti_sim.experiments.verdict_change import VerdictChange
from paletti_sim.report.content import (
    UNDECIDED,
    Answer,
    Cell,
    Chart,
    Context,
    Robustness,
    Series,
    Table,
    Tag,
)
from paletti_sim.report.fields import Document
from paletti_sim.report.numbers import Amount, metric_amount, points, shares
from paletti_sim.report.sections.seats import scenario_fields
from paletti_sim.report.sections.splits import CHANGE_TAGS, MOST_PANELS, split_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    MARGIN,
    SHARE,
    SHARE_COLUMN,
    by_count,
    listed,
    listed_cases,
    sentence,
)
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.verdicts import Fairness

_NAMES = {
    CARELESS: "Careless (random)",
    CAREFUL: "Scripted (tactician)",
    "tuned": "Scripted (tuned)",
    RUSTY: "Learned, with whim",
    "learned": "Learned, training 1",
    "learned-2": "Learned, training 2",
    "learned-3": "Learned, training 3",
}
_TAGS = {
    VerdictChange.CHANGES: Tag("Depends on play", "alert"),
    VerdictChange.UNDECIDED: UNDECIDED,
    VerdictChange.HOLDS: Tag("Same at every level", "calm"),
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
_METHOD = (
    "On each rung every seat plays alike, and keeps its hands. The learned players were trained "
    "three times over, for nothing but winning. Several ways of playing can be stable, so the "
    "spread over the trainings is real, and more games will not narrow it."
)


def ladder_section(result: LadderResult, context: Context) -> Answer:
    ladders, firm = result.ladders, _firm_sentence(result)
    learned = by_count((each.label, _learned_clause(each)) for each in ladders)
    robustness = Robustness(CHANGE_TAGS[result.outcome], firm)
    return Answer(
        tag=_TAGS[result.outcome],
        headline=" ".join((f"Among learned players: {learned}.", firm, *_conduct(ladders))),
        paragraphs=(_METHOD,),
        charts=tuple(_charts(ladders[:MOST_PANELS], firm.partition(".")[0], context)),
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
    if stalling := [each for each in whole if _stalls(each)]:
        worst = max(stalling, key=lambda each: min(_means(each.trainings, "aborts")))
        aborts, usual = _means(worst.trainings, "aborts"), _means([worst.rungs[CAREFUL]], "aborts")
        where = f" with {worst.label}" if stalling[1:] else ""
        yield (
            f"Strong play stalls with {listed_cases([each.label for each in stalling])}: "
            f"{min(aborts):.1f} to {max(aborts):.1f} aborts a game{where}, for the tactician's "
            f"{usual[0]:.1f}."
        )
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
    usual, strong = [ladder.rungs[CAREFUL]], ladder.trainings
    is_longer = min(_means(strong, "turns")) > max(_means(usual, "turns"))
    return is_longer and min(_means(strong, "aborts")) > _STALLING * max(_means(usual, "aborts"))


def _means(cases: list[Case], key: str) -> list[float]:
    return [found.value if (found := case.estimate(key)) else 0.0 for case in cases]


def _charts(ladders: list[Ladder], title: str, context: Context) -> Iterator[Chart]:
    names = [name for name in _NAMES if all(name in each.rungs for each in ladders)]
    if not names:
        return
    panels = []
    for ladder in ladders:
        splits = [ladder.rungs[name].seats for name in names]
        seats = zip(*map(shares, splits), strict=True)
        series = [Series(f"Seat {seat}", amounts) for seat, amounts in enumerate(seats, 1)]
        first = next(iter(ladder.rungs.values())).seats
        panels.append(
            split_panel(ladder.label, SHARE, first, tuple(map(_NAMES.__getitem__, names)), series)
        )
    caption = context.caption(DECIDED, INTERVALS)
    yield Chart("ladder", "rows", title, caption, tuple(panels), "", FAIR_SHARE, MARGIN)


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
            _NAMES.get(name, name),
            str(case.seats.verdict),
            points(case.seats.gap),
            *(metric_amount(case, key) for key in _CONDUCT),
        )
        for each in ladders
        for name, case in each.rungs.items()
    )
    columns = ("Case", "Players", "Seats", "Seat gap (points)", *_CONDUCT.values())
    return Table("conduct", "How each rung plays", columns, rows, detail=True, grouped=True)


def _share_table(ladders: list[Ladder]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (each.label, _NAMES.get(name, name), seat, share)
        for each in ladders
        for name, case in each.rungs.items()
        for seat, share in enumerate(shares(case.seats), 1)
    ]
    columns = ("Case", "Players", "Seat", SHARE_COLUMN)
    return Table("ladder", "Wins by seat", columns, tuple(rows), detail=True, grouped=True)
