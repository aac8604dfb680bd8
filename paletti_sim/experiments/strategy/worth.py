"""Hands against choices, in the words and figures that a tournament and a study share."""

from collections.abc import Sequence

from paletti_sim.experiments.content import UNDECIDED, Chart, Series, Table, Tag
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.strategy.phrases import (
    FAIR_SHARE,
    MARGIN,
    NO_WINNER_COLUMN,
    by_count,
    caption,
    share_panel,
)
from paletti_sim.experiments.strategy.seating import CARELESS
from paletti_sim.experiments.strategy.skills import Skills
from paletti_sim.experiments.wording import (
    INTERVALS,
    SHARE_COLUMN,
    change,
    level,
    percent,
    quoted,
    sentence,
)
from paletti_sim.scenario.seats import show_seat
from paletti_sim.stats.verdicts import Effect, judge_effect

_FINDINGS = {
    "hands": (Tag("Mostly hands", "notable"), "hands count for more than choices"),
    "choices": (Tag("Mostly choices", "notable"), "choices count for more than hands"),
    "alike": (Tag("Both alike", "calm"), "hands and choices count alike"),
    "undecided": (UNDECIDED, "whether hands or choices count more is undecided"),
}


def weightier(skills: Skills) -> str:
    """Which buys more: `hands`, `choices`, `alike` or `undecided`."""
    lead = skills.hands_over_choices
    effect = judge_effect(lead, skills.margin)
    if lead and effect is Effect.MATTERS:
        return "hands" if lead.value > 0 else "choices"
    return "alike" if effect is Effect.NEGLIGIBLE else "undecided"


def worth_tag(counts: Sequence[Skills]) -> Tag:
    found = set(map(weightier, counts))
    if len(found - {"undecided"}) > 1:
        return Tag("It varies", "notable")
    return _FINDINGS["undecided" if "undecided" in found else found.pop()][0]


def worth_headline(counts: Sequence[Skills]) -> str:
    """The verdict at every count, and the figures of the largest table."""
    last, clauses = counts[-1], []
    if last.hands and last.choices:
        clauses.append(
            f"better hands buy {change(last.hands)} of win share and better choices "
            f"{change(last.choices)}"
        )
    if child := last.share(last.child):
        fair = percent(1 / last.players)
        clauses.append(f"a child wins {level(child)} of decided games, where fair is {fair}")
    figures = [sentence(clause) for clause in _led_by(last, clauses, len(counts) > 1)]
    return " ".join((sentence(_finding(counts)), *figures))


def worth_method(skills: Skills) -> str:
    return (
        f"One player changes, at a table of {quoted(show_seat(skills.usual))}, and takes every "
        "seat in turn. Better hands are an expert's in place of a child's, with the same policy. "
        f"Better choices are the best policy tried in place of {quoted(CARELESS)}, with the same "
        "hands. All the hands are assumptions, so what they buy is only as true as those are."
    )


def worth_chart(question: Question, evidence: Evidence, counts: Sequence[Skills]) -> Chart:
    """Strongest first, as at the largest table."""
    seats = sorted(
        {seat: None for skills in counts for seat in skills.contenders},
        key=lambda seat: -share.value if (share := counts[-1].share(seat)) else 1,
    )
    panels = tuple(
        share_panel(
            skills.label,
            skills.players,
            skills.margin,
            [f"{seat.policy}, {seat.hands} hands" for seat in seats],
            [Series("", tuple(level(skills.share(seat)) for seat in seats))],
        )
        for skills in counts
    )
    title = sentence(_finding(counts)).removesuffix(".")
    table = f"Each row is one player at a table of {quoted(show_seat(counts[-1].usual))}."
    notes = caption(question, evidence, table, INTERVALS)
    return Chart("skill", "rows", title, notes, panels, "", FAIR_SHARE, MARGIN)


def worth_tables(counts: Sequence[Skills]) -> tuple[Table, Table]:
    gains = tuple(
        (
            skills.label,
            change(skills.hands),
            change(skills.choices),
            skills.best_policy or "",
            change(skills.hands_over_choices),
            level(skills.share(skills.child)),
        )
        for skills in counts
    )
    gain_columns = (
        "Case",
        "Better hands buy (points)",
        "Better choices buy (points)",
        "Best policy",
        "Hands minus choices (points)",
        "A child wins (% of decided games)",
    )
    shares = tuple(
        (skills.label, seat.policy, seat.hands, level(each.share), level(each.no_winner))
        for skills in counts
        for seat, each in skills.contenders.items()
    )
    columns = ("Case", "Policy", "Hands", SHARE_COLUMN, NO_WINNER_COLUMN)
    return (
        Table("hands-and-choices", "What hands and choices buy", gain_columns, gains),
        Table("lone-players", "Every lone player", columns, shares, detail=True, grouped=True),
    )


def _finding(counts: Sequence[Skills]) -> str:
    return by_count((skills.label, _FINDINGS[weightier(skills)][1]) for skills in counts)


def _led_by(skills: Skills, clauses: list[str], is_one_of_several: bool) -> list[str]:
    if clauses and is_one_of_several:
        return [f"with {skills.label}, {clauses[0]}", *clauses[1:]]
    return clauses
