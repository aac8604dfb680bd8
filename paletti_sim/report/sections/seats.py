"""Is seat order fair? And how much of a gap is the order of play, and how much the draft?"""

from collections.abc import Mapping, Sequence

from paletti_sim.experiments.seats import Causes, SeatsResult
from paletti_sim.report.content import Answer, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.numbers import Amount, change, exact_points, percent, points, shares
from paletti_sim.report.sections.players import player_clause
from paletti_sim.report.sections.splits import (
    MOST_PANELS,
    fairness_word,
    gap_panel,
    seat_labels,
    split_panel,
)
from paletti_sim.report.sections.sweeps import along, sweep_name
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    SHARE_COLUMN,
    counted,
    listed,
    listed_cases,
    sentence,
)
from paletti_sim.scenario.rules import WinRule
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scorecard.advice import as_judged
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.summary import Split

MOST_NAMED = 4
_METHOD = (
    "Seat 1 starts, and gets its colour last. Where the same games are also played with colours "
    "dealt at random, what is left is the effect of turn order, and the rest is the draft's."
)


def seats_section(result: SeatsResult, context: Context) -> Answer:
    cases, worst = result.cases, result.worst
    splits = {case: as_judged(case.seats, case.name, context.cards) for case in cases}
    headline = sentence(seat_clause(splits[worst], worst.games))
    if cases[1:] and worst.seats.shares:
        seat, fair = worst.seats.furthest, percent(worst.seats.fair_share)
        wins = f"seat {seat + 1} wins {shares(worst.seats)[seat]} of decided games"
        headline = f"{_verdicts(splits)}. With {worst.label}, {wins}, against a fair {fair}."
    return Answer(
        verdict=fairness_word(result.verdict, "Fair", "Unfair"),
        headline=headline,
        reason=_reason(worst, result),
        paragraphs=(_METHOD,),
        charts=(_chart(result, splits, context),),
        tables=(_gap_table(splits), _share_table(result)),
    )


def scenario_fields(case: Case) -> Document:
    """Give one scenario's figures, as `run --json` has them."""
    summary, seats, table = case.summary, case.seats, case.scenario
    of_seats = seat_clause(seats, summary.games)
    document: Document = {
        "scenario": case.name,
        "games": summary.games,
        "no_winner": summary.count("no_winner"),
        "verdict": str(seats.verdict),
        "sentence": sentence(player_clause(seats, table) if table.is_unrotated_mix else of_seats),
        "seats": _share_fields(seats, "seat"),
        "seat_gap": estimate_fields(seats.gap, "value"),
        "metrics": {
            key: estimate_fields(case.estimate(key), "value")
            for key in summary.metrics
            if not key.endswith("_wins")
        },
    }
    if table.is_mixed:
        players = case.players
        document["by_player"] = [
            row | {"plays": show_seat(seat)}
            for row, seat in zip(_share_fields(players, "player"), table.seats, strict=True)
        ]
        document["player_sentence"] = sentence(player_clause(players, table))
    return document


def _share_fields(split: Split, owner: str) -> list[Document]:
    estimates = split.shares or [None] * len(split.counts)
    return [
        {owner: number, "wins": wins} | estimate_fields(share, "share")
        for number, (wins, share) in enumerate(zip(split.counts, estimates, strict=True), 1)
    ]


def seat_clause(split: Split, games: int) -> str:
    """Word the verdict on one table's seats, with the figure that it turns on."""
    if split.shares is None:
        return f"seat order is undecided: nobody won in {counted(games, 'game')}"
    seat = split.furthest
    wins = f"wins {shares(split)[seat]} of decided games"
    fair, margin = percent(split.fair_share), exact_points(split.margin)
    if split.verdict is Fairness.UNFAIR:
        return (
            f"seat order is unfair: seat {seat + 1} {wins}, more than {margin} from a fair {fair}"
        )
    if split.verdict is Fairness.FAIR:
        return (
            f"seat order is fair: every seat is within {margin} of {fair}, and the furthest, "
            f"seat {seat + 1}, {wins}"
        )
    return (
        f"seat order is undecided: seat {seat + 1} {wins}, and these games cannot tell whether "
        f"every seat is within {margin} of a fair {fair}"
    )


def _verdicts(cases: Mapping[Case, Split]) -> str:
    parts = []
    for verdict in (Fairness.UNFAIR, Fairness.FAIR, Fairness.UNDECIDED):
        labels = [case.label for case in cases if cases[case].verdict is verdict]
        is_long = len(labels) == len(cases) > 1 and any("," in label for label in labels)
        if labels and len(cases) <= MOST_NAMED and not is_long:
            parts.append(f"{verdict} with {listed_cases(labels)}")
        elif labels:
            amount = "all" if len(labels) == len(cases) else f"{len(labels)} of"
            parts.append(f"{verdict} in {amount} {len(cases)} cases")
    return f"Seat order is {listed(parts)}"


def _reason(case: Case, result: SeatsResult) -> str:
    """Say what the games show behind the share of the seat that is furthest out."""
    split, seat = case.seats, case.seats.furthest
    if not (split.gap and split.gap.low):
        return ""
    floor = case.scenario.rules.marker_from.word
    roles = {
        "first_holder": f"is first onto {floor}, and so to the marker, {{}} of the time",
        "culprit": "causes {} of the collapses",
    }
    uneven = [
        roles[role].format(shares(own)[seat])
        for role, own in result.roles.items()
        if role == "culprit" or case.scenario.rules.win_rule is WinRule.MARKER
        if own.shares and not own.shares[seat].low <= own.fair_share <= own.shares[seat].high
    ]
    told = [f"Seat {seat + 1} {', and '.join(uneven)}."] if uneven else []
    if causes := result.causes.get(case):
        order, draft = change(causes.order[seat]), change(causes.draft[seat])
        told.append(f"For that seat, turn order is worth {order} and the colour draft {draft}.")
    return " ".join(told)


def _chart(result: SeatsResult, splits: Mapping[Case, Split], context: Context) -> Chart:
    cases, caption = result.cases, context.caption(DECIDED, INTERVALS)
    title, key = _verdicts(splits), (FAIR_SHARE, NEAR_ENOUGH)
    if sweep := result.sweep:
        lines = (seat_lines(line or "Wins by seat", own) for line, own in sweep.lines.items())
        panels = tuple(along(sweep, panel) for panel in lines)
        return Chart("seats", "curve", title, caption, panels, sweep_name(sweep), *key)
    if len(cases) > MOST_PANELS:
        panel = gap_panel([c.label for c in cases], {"": [*splits.values()]})
        return Chart("seats", "rows", title, caption, (panel,), "", *key)
    panels = tuple(_panel(case.label, splits[case], result.causes.get(case)) for case in cases)
    return Chart("seats", "dots", title, caption, panels, "", *key)


def _panel(label: str, seats: Split, causes: Causes | None) -> Panel:
    splits = {"Colours drafted": seats, "Colours dealt": causes.dealt} if causes else {}
    series = [Series(name, shares(split)) for name, split in splits.items()]
    return split_panel(label, seats, series=series)


def seat_lines(title: str, cases: Sequence[Case]) -> Panel:
    """Draw a line for each seat, through cases with one number of players."""
    by_seat = zip(*(shares(case.seats) for case in cases), strict=True)
    series = [Series(*seat) for seat in zip(seat_labels(cases[0].seats), by_seat, strict=True)]
    return split_panel(title, cases[0].seats, [case.label for case in cases], series)


def _gap_table(splits: Mapping[Case, Split]) -> Table:
    columns = (
        "Games",
        "Decided games",
        "Seat gap (percentage points)",
        "Margin (percentage points)",
        "Verdict",
    )
    rows = tuple(
        (
            case.label,
            case.games,
            seats.total,
            points(seats.gap),
            Amount(100 * seats.margin, plain=True),
            str(seats.verdict),
        )
        for case, seats in splits.items()
    )
    note = "The seat gap is the largest distance of any seat from a fair share of decided games."
    return Table("seat-gap", "The seat gap", ("Case", *columns), rows, note)


def _share_table(result: SeatsResult) -> Table:
    cases, has_causes = result.cases, bool(result.causes)
    rows: list[tuple[Cell, ...]] = []
    for case in cases:
        for seat, share in enumerate(shares(case.seats)):
            parts = [change(None)] * 2 if has_causes else []
            if causes := result.causes.get(case):
                parts = [change(causes.order[seat]), change(causes.draft[seat])]
            rows.append((case.label, seat + 1, case.seats.counts[seat], share, *parts))
    columns = ["Case", "Seat", "Wins", SHARE_COLUMN]
    note = ""
    if has_causes:
        columns += ["From turn order (percentage points)", "From the draft (percentage points)"]
        note = "The last two columns add up to the seat's distance from a fair share."
    return Table(
        "seat-shares",
        "Wins by seat",
        tuple(columns),
        tuple(rows),
        note,
        detail=len(cases) > MOST_NAMED,
        leads=len(cases) == 1,
    )
