"""Is seat order fair? And how much of a gap is the order of play, and how much the draft?"""

from paletti_sim.experiments.plan import is_rotated_mix, is_unrotated_mix
from paletti_sim.experiments.seats import Causes, SeatsResult
from paletti_sim.experiments.sweeps import Sweep
from paletti_sim.report.content import Answer, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.numbers import Amount, change, exact_points, percent, points, shares
from paletti_sim.report.sections.players import player_clause
from paletti_sim.report.sections.splits import MOST_PANELS, fairness_tag, seat_labels, split_panel
from paletti_sim.report.wording import (
    DECIDED,
    INTERVALS,
    SHARE,
    SHARE_COLUMN,
    counted,
    listed,
    listed_cases,
    sentence,
)
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import show_value
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness

MOST_NAMED = 4
_MIXED = (
    " Different players keep their seats here, so this mixes their skill with seat order. "
    "Rotate the table (--rotate) to separate the two."
)


def seats_section(result: SeatsResult, context: Context) -> Answer:
    cases = result.cases
    worst = max(cases, key=lambda case: case.seats.severity)
    paragraphs = [_explanation(result)]
    if 1 < len(cases) <= MOST_PANELS:
        paragraphs += [
            f"With {case.label}, {seat_clause(case.seats, case.games)}."
            + _cause_sentence(case, result)
            for case in cases
        ]
    is_mixed = any(is_unrotated_mix(case.scenario) for case in cases)
    return Answer(
        tag=fairness_tag((case.seats.verdict for case in cases), "Fair", "Unfair"),
        headline=_headline(cases, worst) + _cause_sentence(worst, result) + mixed_caveat(is_mixed),
        paragraphs=tuple(paragraphs),
        charts=(_chart(result, context),),
        tables=(_gap_table(cases), _share_table(result)),
    )


def scenario_fields(case: Case) -> Document:
    """Give one scenario's figures, as `run --json` has them."""
    summary, seats = case.summary, case.seats
    document: Document = {
        "scenario": case.name,
        "games": summary.games,
        "no_winner": summary.count("no_winner"),
        "verdict": str(seats.verdict),
        "sentence": sentence(seat_clause(seats, summary.games))
        + mixed_caveat(is_unrotated_mix(case.scenario)),
        "seats": _share_fields(seats, "seat"),
        "seat_gap": estimate_fields(seats.gap, "value"),
        "metrics": {
            key: estimate_fields(case.estimate(key), "value")
            for key in summary.metrics
            if not key.endswith("_wins")
        },
    }
    if is_rotated_mix(summary.scenario):
        players = case.players
        document["by_player"] = [
            row | {"plays": show_seat(seat)}
            for row, seat in zip(
                _share_fields(players, "player"), summary.scenario.seats, strict=True
            )
        ]
        document["player_sentence"] = sentence(player_clause(players, summary.scenario))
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


def mixed_caveat(is_mixed: bool) -> str:
    """Give the sentence to append where a seat's share is not the seat's doing alone."""
    return _MIXED if is_mixed else ""


def _verdicts(cases: list[Case]) -> str:
    parts = []
    for verdict in (Fairness.UNFAIR, Fairness.FAIR, Fairness.UNDECIDED):
        labels = [case.label for case in cases if case.seats.verdict is verdict]
        is_long = len(labels) == len(cases) > 1 and any("," in label for label in labels)
        if labels and len(cases) <= MOST_NAMED and not is_long:
            parts.append(f"{verdict} with {listed_cases(labels)}")
        elif labels:
            amount = "all" if len(labels) == len(cases) else f"{len(labels)} of"
            parts.append(f"{verdict} in {amount} {len(cases)} cases")
    return f"Seat order is {listed(parts)}"


def _headline(cases: list[Case], worst: Case) -> str:
    if len(cases) == 1:
        return sentence(seat_clause(worst.seats, worst.games))
    if worst.seats.shares is None:
        return f"{_verdicts(cases)}: nobody won a game."
    seat = worst.seats.furthest
    return (
        f"{_verdicts(cases)}. With {worst.label}, seat {seat + 1} wins "
        f"{shares(worst.seats)[seat]} of decided games against a fair "
        f"{percent(worst.seats.fair_share)}."
    )


def _cause_sentence(case: Case, result: SeatsResult) -> str:
    if case not in result.causes or case.seats.shares is None:
        return ""
    causes, seat = result.causes[case], case.seats.furthest
    return (
        f" For that seat, turn order is worth {change(causes.order[seat])} and the colour draft "
        f"{change(causes.draft[seat])}."
    )


def _explanation(result: SeatsResult) -> str:
    cases = result.cases
    text = (
        f"Seat 1 starts. A seat counts as fair if its share of the wins is within "
        f"{result.margin_percent:g}% of an equal share: {percent(cases[-1].seats.fair_share)}, "
        f"give or take {exact_points(cases[-1].seats.margin)}, "
        f"for {len(cases[-1].seats.counts)} players."
    )
    if result.causes:
        text += (
            " Seat 1 also gets its colour last. Playing the same games with colours dealt at "
            "random leaves the effect of turn order alone, and the rest is the draft's."
        )
    return text


def _chart(result: SeatsResult, context: Context) -> Chart:
    cases, caption = result.cases, context.caption(DECIDED, INTERVALS)
    title = _verdicts(cases)
    if sweep := result.sweep:
        panels = tuple(_sweep_panel(sweep, line) for line in sweep.lines)
        return Chart("seats", "curve", title, caption, panels, sweep.key, "Fair share", "Margin")
    if len(cases) > MOST_PANELS:
        gaps = Series("", tuple(points(case.seats.gap) for case in cases))
        labels, margin = tuple(c.label for c in cases), min(c.seats.margin for c in cases)
        panel = Panel("Seat gap", "Points from a fair share", labels, (gaps,), 0, (0, 100 * margin))
        return Chart("seats", "rows", title, caption, (panel,), "", "Fair", "Narrowest margin")
    panels = tuple(_panel(case, result.causes.get(case)) for case in cases)
    return Chart("seats", "dots", title, caption, panels, "", "Fair share", "Margin")


def _panel(case: Case, causes: Causes | None) -> Panel:
    series = []
    if causes:
        series = [
            Series("Colours drafted", shares(case.seats)),
            Series("Colours dealt", shares(causes.dealt)),
        ]
    return split_panel(case.label, SHARE, case.seats, seat_labels(case.seats), series)


def _sweep_panel(sweep: Sweep, line: str) -> Panel:
    splits = [case.seats for case in sweep.lines[line]]
    by_seat = zip(*map(shares, splits), strict=True)
    series = [Series(*seat) for seat in zip(seat_labels(splits[0]), by_seat, strict=True)]
    title = line or "Wins by seat"
    return split_panel(
        title, SHARE, splits[0], tuple(map(show_value, sweep.positions)), series, sweep.positions
    )


def _gap_table(cases: list[Case]) -> Table:
    columns = ("Games", "Decided games", "Seat gap (points)", "Margin (points)", "Verdict")
    rows = tuple(
        (
            case.label,
            case.games,
            case.seats.total,
            points(case.seats.gap),
            Amount(100 * case.seats.margin, plain=True),
            str(case.seats.verdict),
        )
        for case in cases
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
        columns += ["From turn order (points)", "From the draft (points)"]
        note = "The last two columns add up to the seat's distance from a fair share."
    return Table(
        "seat-shares",
        "Wins by seat",
        tuple(columns),
        tuple(rows),
        note,
        detail=len(cases) > MOST_NAMED,
    )
