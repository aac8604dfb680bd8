"""Do hands or choices win? A study's short answer, and a tournament's with the child's chances."""

from collections.abc import Sequence

from paletti_sim.experiments.skill import SkillResult, Skills
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import Advice, see_check
from paletti_sim.report.content import UNDECIDED, Answer, Chart, Context, DataTable, Series
from paletti_sim.report.fields import lone_player_fields, merged
from paletti_sim.report.numbers import change, level, percent
from paletti_sim.report.plain_words import player_words
from paletti_sim.report.sections.splits import share_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    by_count,
    capital,
    counted,
    quoted,
    sentence,
)
from paletti_sim.scorecard.tables import CARELESS

_FINDINGS = {
    "hands": ("Mostly hands", "hands count for more than choices"),
    "choices": ("Mostly choices", "choices count for more than hands"),
    "alike": ("Both alike", "hands and choices count alike"),
    "undecided": (UNDECIDED, "whether hands or choices count more is undecided"),
}


def skill_section(result: SkillResult, context: Context) -> Answer:
    counts, last = result.counts, result.counts[-1]
    text = f"{capital(_FINDINGS[last.weightier][1])} ({last.label})"
    meaning = (
        f"of wins go to a child with no handicap, against {counted(last.players - 1, 'adult')}"
    )
    return Answer(
        verdict=_FINDINGS[result.weightier][0] if result.weightier else "It varies",
        advice=Advice(text, see_check("a handicap"), level(last.share(last.child)).short, meaning),
        headline=_headline(counts),
        reason=_method(last),
        charts=(_chart(counts, context),),
        tables=(_table(counts),),
    )


def hands_fields(result: SkillResult, _context: Context) -> Document:
    return merged(map(_fields, result.counts))


def _fields(skills: Skills) -> Document:
    count: Document = {"players": skills.players}
    gains = {
        "hands": skills.hands,
        "choices": skills.choices,
        "hands_over_choices": skills.hands_over_choices,
        "sitting_after_child": skills.next_seat_gain,
    }
    verdicts = {"best_policy": skills.best_policy, "weightier": skills.weightier}
    return {
        "lone_players": [
            count | {"policy": seat.policy, "hands": seat.hands} | lone_player_fields(each)
            for seat, each in skills.contenders.items()
        ],
        "gains": [
            count | verdicts | {k: estimate_fields(v, "difference") for k, v in gains.items()}
        ],
        "child_policies": [
            count | {"policy": policy} | estimate_fields(gain, "difference")
            for policy, gain in skills.child_gains.items()
        ],
        "after_child": [
            count | {"position": position} | estimate_fields(share, "share")
            for position, share in enumerate(skills.after_child, 1)
        ],
    }


def _headline(counts: Sequence[Skills]) -> str:
    """Give the verdict at every count, and the figures of the largest table."""
    last, clauses = counts[-1], []
    if last.hands and last.choices:
        clauses.append(
            f"better hands buy {change(last.hands)} of win share and better choices "
            f"{change(last.choices)}"
        )
    if child := last.share(last.child):
        fair = percent(1 / last.players)
        clauses.append(f"a child wins {level(child)} of decided games, where fair is {fair}")
    figures = [sentence(f"with {last.label}, {'; '.join(clauses)}")] if clauses else []
    return " ".join((sentence(_finding(counts)), *figures))


def _method(skills: Skills) -> str:
    return (
        f"One player changes, at a table of {quoted(player_words(skills.usual))}, and takes every "
        "seat in turn. Better hands are an expert's in place of a child's, with the same policy. "
        f"Better choices are the best policy tried in place of {quoted(CARELESS)}, with the same "
        "hands. All the hands are assumptions, so what they buy is only as true as those are."
    )


def _chart(counts: Sequence[Skills], context: Context) -> Chart:
    """Draw every lone player's share, from the strongest at the largest table."""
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
    table = f"Each row is one player at a table of {quoted(player_words(counts[-1].usual))}."
    notes = context.caption(DECIDED, table, INTERVALS)
    return Chart("skill", "rows", title, notes, panels, "", FAIR_SHARE, NEAR_ENOUGH)


def _table(counts: Sequence[Skills]) -> DataTable:
    rows = tuple(
        (
            skills.label,
            change(skills.hands),
            change(skills.choices),
            skills.best_policy or "",
            change(skills.hands_over_choices),
            level(skills.share(skills.child)),
            change(skills.next_seat_gain),
        )
        for skills in counts
    )
    columns = (
        "Case",
        "Better hands buy (percentage points)",
        "Better choices buy (percentage points)",
        "Best policy",
        "Hands minus choices (percentage points)",
        "A child wins (% of decided games)",
        "The adult after the child, minus the others (percentage points)",
    )
    return DataTable("hands-and-choices", "What hands and choices buy", columns, rows)


def _finding(counts: Sequence[Skills]) -> str:
    return by_count((skills.label, _FINDINGS[skills.weightier][1]) for skills in counts)
