"""How far does looking ahead beat the tactician, and how does that grow with the budget?"""

from paletti_sim.experiments.lookahead import LookaheadResult
from paletti_sim.questions.finding import Document
from paletti_sim.report.advice import SETTLED, TOO_FEW, Advice, open_until
from paletti_sim.report.content import Answer, Chart, Context, DataTable, Series
from paletti_sim.report.fields import lone_player_fields
from paletti_sim.report.numbers import change, level, percent
from paletti_sim.report.sections.splits import share_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    MARGIN,
    NO_WINNER_COLUMN,
    SHARE_COLUMN,
    counted,
)
from paletti_sim.stats.findings import Strength

_METHOD = (
    "A player who looks ahead makes each turn's main choice by playing its options out, as many "
    "games in all as its budget of playouts, and is otherwise a tactician. What it wins above a "
    "fair share is what the tactician's script leaves on the table, at the least. All have the "
    "same hands, and the lone player takes every seat in turn. It leaves the script's choice only "
    "on clear evidence, so with very few playouts it plays exactly as the tactician does."
)
_FINDINGS = {
    Strength.STRONGER: ("wins more than a fair share", "Do not take the scripts for best play"),
    Strength.WEAKER: ("wins less than a fair share", "Look further ahead"),
    Strength.UNDECIDED: ("is not shown to win more or less than a fair share", TOO_FEW),
}


def lookahead_section(result: LookaheadResult, context: Context) -> Answer:
    curve, label, (finding, text) = result.curve, result.label, _FINDINGS[result.verdict]
    title, share = f"Looking ahead {finding}", level(curve[-1].share if curve else None)
    headline, reason = f"{title}.", ""
    if share.known:
        headline += (
            f" With {label} and {counted(curve[-1].playouts, 'playout')}, it wins {share} of "
            f"decided games, where fair is {percent(1 / result.players)}."
        )
    if result.growth:
        span = f"{curve[0].playouts:,} to {curve[-1].playouts:,} playouts"
        reason = f"From {span}, the share changes by {change(result.growth)}."
    budgets = [f"{each.playouts:,}" for each in curve]
    series = Series("", tuple(level(each.share) for each in curve))
    panel = share_panel(label, result.players, result.margin, budgets, [series])
    notes = context.caption(DECIDED, INTERVALS)
    chart = Chart(
        "lookahead", "curve", title, notes, (panel,), "Playouts", FAIR_SHARE, MARGIN, True
    )
    rows = tuple(
        (each.policy, each.table, each.case.games, level(each.share), level(each.no_winner))
        for each in result.strengths
    )
    columns = ("Lone player", "Table", "Games", SHARE_COLUMN, NO_WINNER_COLUMN)
    is_open = result.verdict is Strength.UNDECIDED
    trust = open_until("give more --lookahead-games") if is_open else SETTLED
    return Answer(
        verdict=str(result.verdict),
        advice=Advice(text, trust, share.short, f"of wins go to it ({label})"),
        headline=headline,
        reason=reason,
        paragraphs=(_METHOD,),
        charts=(chart,) if curve else (),
        tables=(DataTable("lookahead", f"Strength with {label}", columns, rows),),
    )


def lookahead_fields(result: LookaheadResult, _context: Context) -> Document:
    return {
        "lookahead": [
            {"players": result.players, "policy": each.policy, "table": each.table}
            | {"playouts": each.playouts}
            | lone_player_fields(each)
            for each in result.strengths
        ]
    }
