"""Is seat order fair? And how much of a gap is the order of play, and how much the draft?"""

from dataclasses import dataclass

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import Answer, Cell, Chart, Panel, Series, Table
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question, Variant
from paletti_sim.experiments.splits import (
    MOST_PANELS,
    furthest,
    overall,
    seat_labels,
    severity,
    shares,
    split_panel,
)
from paletti_sim.experiments.sweeps import Sweep, find_sweep
from paletti_sim.experiments.wording import (
    DECIDED,
    INTERVALS,
    SHARE,
    SHARE_COLUMN,
    change,
    counted,
    exact_points,
    listed,
    listed_cases,
    negated,
    percent,
    points,
    sentence,
)
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Fairness

MOST_NAMED = 4
_MIXED = (
    " Different players keep their seats here, so this mixes their skill with seat order. "
    "Rotate the table (--rotate) to separate the two."
)


@dataclass(frozen=True)
class _Causes:
    """Each seat's distance from a fair share, as two parts that add up to it."""

    dealt: Split
    order: tuple[Amount, ...]
    draft: tuple[Amount, ...]


@dataclass(frozen=True)
class _Case:
    label: str
    games: int
    split: Split
    causes: _Causes | None


def answer_seats(question: Question, evidence: Evidence) -> Answer:
    cases = [
        _Case(v.label, evidence.games(v.scenario), evidence.seats(v.scenario), _causes(v, evidence))
        for v in question.cases
    ]
    scenarios = [evidence.scenarios[name] for name in question.scenario_names]
    worst = max(cases, key=lambda case: severity(case.split))
    paragraphs = [_explanation(cases, evidence.margin_percent)]
    if 1 < len(cases) <= MOST_PANELS:
        paragraphs += [
            f"With {case.label}, {seat_clause(case.split, case.games)}.{_cause_sentence(case)}"
            for case in cases
        ]
    return Answer(
        question=question.title,
        tag=overall((case.split.verdict for case in cases), "Fair", "Unfair"),
        headline=_headline(cases, worst) + _cause_sentence(worst) + caveat(scenarios),
        paragraphs=tuple(paragraphs),
        charts=(_chart(question, cases, evidence),),
        tables=(_gap_table(cases), _share_table(cases)),
    )


def seat_clause(split: Split, games: int) -> str:
    """The verdict on one table's seats, with the figure that it turns on."""
    if split.shares is None:
        return f"seat order is undecided: nobody won in {counted(games, 'game')}"
    seat = furthest(split)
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


def caveat(scenarios: list[Scenario]) -> str:
    """A sentence to append where a seat's share is not the seat's doing alone."""
    is_mixed = any(len(set(one.seats)) > 1 and not one.rotate for one in scenarios)
    return _MIXED if is_mixed else ""


def _causes(case: Variant, evidence: Evidence) -> _Causes | None:
    if case.without_draft is None:
        return None
    dealt = evidence.seats(case.without_draft)
    if dealt.shares is None:
        return None
    fair, seats = dealt.fair_share, range(1, len(dealt.counts) + 1)
    order = (Estimate(s.value - fair, s.low - fair, s.high - fair) for s in dealt.shares)
    dealing = evidence.comparison(case.scenario, case.without_draft).differences(
        (f"seat_{seat}_wins" for seat in seats), evidence.tables
    )
    draft = (negated(difference.change) for difference in dealing)
    return _Causes(dealt, tuple(map(change, order)), tuple(map(change, draft)))


def _verdicts(cases: list[_Case]) -> str:
    parts = []
    for verdict in (Fairness.UNFAIR, Fairness.FAIR, Fairness.UNDECIDED):
        labels = [case.label for case in cases if case.split.verdict is verdict]
        is_long = len(labels) == len(cases) > 1 and any("," in label for label in labels)
        if labels and len(cases) <= MOST_NAMED and not is_long:
            parts.append(f"{verdict} with {listed_cases(labels)}")
        elif labels:
            amount = "all" if len(labels) == len(cases) else f"{len(labels)} of"
            parts.append(f"{verdict} in {amount} {len(cases)} cases")
    return f"Seat order is {listed(parts)}"


def _headline(cases: list[_Case], worst: _Case) -> str:
    if len(cases) == 1:
        return sentence(seat_clause(worst.split, worst.games))
    if worst.split.shares is None:
        return f"{_verdicts(cases)}: nobody won a game."
    seat = furthest(worst.split)
    return (
        f"{_verdicts(cases)}. With {worst.label}, seat {seat + 1} wins "
        f"{shares(worst.split)[seat]} of decided games against a fair "
        f"{percent(worst.split.fair_share)}."
    )


def _cause_sentence(case: _Case) -> str:
    if case.causes is None or case.split.shares is None:
        return ""
    seat = furthest(case.split)
    return (
        f" For that seat, turn order is worth {case.causes.order[seat]} and the colour draft "
        f"{case.causes.draft[seat]}."
    )


def _explanation(cases: list[_Case], margin_percent: float) -> str:
    text = (
        f"Seat 1 starts. A seat counts as fair if its share of the wins is within "
        f"{margin_percent:g}% of an equal share: {percent(cases[-1].split.fair_share)}, give or "
        f"take {exact_points(cases[-1].split.margin)}, for {len(cases[-1].split.counts)} players."
    )
    if any(case.causes for case in cases):
        text += (
            " Seat 1 also gets its colour last. Playing the same games with colours dealt at "
            "random leaves the effect of turn order alone, and the rest is the draft's."
        )
    return text


def _chart(question: Question, cases: list[_Case], evidence: Evidence) -> Chart:
    caption = f"{evidence.games_behind(question.scenario_names)} {DECIDED} {INTERVALS}"
    title = _verdicts(cases)
    if sweep := find_sweep(question.cases, evidence.scenarios):
        panels = tuple(_sweep_panel(sweep, line, evidence) for line in sweep.lines)
        return Chart("seats", "curve", title, caption, panels, sweep.key, "Fair share", "Margin")
    if len(cases) > MOST_PANELS:
        gaps = Series("", tuple(points(case.split.gap) for case in cases))
        labels, margin = tuple(c.label for c in cases), min(c.split.margin for c in cases)
        panel = Panel("Seat gap", "Points from a fair share", labels, (gaps,), 0, (0, 100 * margin))
        return Chart("seats", "rows", title, caption, (panel,), "", "Fair", "Narrowest margin")
    panels = tuple(map(_panel, cases))
    return Chart("seats", "dots", title, caption, panels, "", "Fair share", "Margin")


def _panel(case: _Case) -> Panel:
    series = []
    if case.causes:
        series = [
            Series("Colours drafted", shares(case.split)),
            Series("Colours dealt", shares(case.causes.dealt)),
        ]
    return split_panel(case.label, SHARE, case.split, seat_labels(case.split), series)


def _sweep_panel(sweep: Sweep, line: str, evidence: Evidence) -> Panel:
    splits = [evidence.seats(name) for name in sweep.lines[line]]
    by_seat = zip(*map(shares, splits), strict=True)
    series = [Series(*seat) for seat in zip(seat_labels(splits[0]), by_seat, strict=True)]
    title = line or "Wins by seat"
    return split_panel(title, SHARE, splits[0], sweep.labels, series, sweep.positions)


def _gap_table(cases: list[_Case]) -> Table:
    columns = ("Games", "Decided games", "Seat gap (points)", "Margin (points)", "Verdict")
    rows = tuple(
        (
            case.label,
            case.games,
            case.split.total,
            points(case.split.gap),
            Amount(100 * case.split.margin, plain=True),
            str(case.split.verdict),
        )
        for case in cases
    )
    note = "The seat gap is the largest distance of any seat from a fair share of decided games."
    return Table("seat-gap", "The seat gap", ("Case", *columns), rows, note)


def _share_table(cases: list[_Case]) -> Table:
    has_causes = any(case.causes for case in cases)
    rows: list[tuple[Cell, ...]] = []
    for case in cases:
        for seat, share in enumerate(shares(case.split)):
            parts = [change(None)] * 2 if has_causes else []
            if case.causes:
                parts = [case.causes.order[seat], case.causes.draft[seat]]
            rows.append((case.label, seat + 1, case.split.counts[seat], share, *parts))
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
