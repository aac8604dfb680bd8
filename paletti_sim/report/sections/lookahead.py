"""How far does looking ahead beat the tactician, and how does that grow with the budget?"""

from paletti_sim.experiments.lookahead import LookaheadResult, Strength
from paletti_sim.report.advice import SETTLED, TOO_FEW, Advice, open_until
from paletti_sim.report.content import UNDECIDED, Answer, Chart, Context, Series, Table
from paletti_sim.report.fields import Document, lone_player_fields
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
    quoted,
)
from paletti_sim.stats.intervals import Estimate

_METHOD = (
    "A player who looks ahead makes each turn's main choice by playing its options out, as many "
    "games in all as its budget of playouts, and is otherwise a tactician. What it wins above a "
    "fair share is what the tactician's script leaves on the table, at the least. All have the "
    "same hands, and the lone player takes every seat in turn. It leaves the script's choice only "
    "on clear evidence, so with very few playouts it plays exactly as the tactician does."
)


def lookahead_section(result: LookaheadResult, context: Context) -> Answer:
    strengths, curve = result.strengths, result.curve
    scripts = [each for each in strengths if not each.playouts]
    players, label, margin = result.players, result.label, result.margin
    verdict, finding = _verdict(curve, 1 / players)
    figures = [
        f"{_who(each)} wins {level(each.share)}" for each in (*curve[-1:], *scripts) if each.share
    ]
    headline = f"{finding}."
    if figures:
        headline += (
            f" Of decided games with {label}, {', and '.join(figures)}. "
            f"A fair share is {percent(1 / players)}."
        )
    panels = tuple(
        share_panel(
            f"{who} among {own[0].table}",
            players,
            margin,
            [f"{each.playouts:,}" for each in own],
            [Series("", tuple(level(each.share) for each in own))],
        )
        for who, own in (("Lookahead", curve), ("Tactician", scripts))
        if own
    )
    notes = context.caption(DECIDED, INTERVALS)
    chart = Chart(
        "lookahead", "curve", finding, notes, panels, "Playouts", FAIR_SHARE, MARGIN, True
    )
    rows = tuple(
        (
            each.policy,
            each.table,
            each.playouts,
            each.case.games,
            level(each.share),
            level(each.no_winner),
        )
        for each in strengths
    )
    columns = ("Lone player", "Table", "Playouts", "Games", SHARE_COLUMN, NO_WINNER_COLUMN)
    texts = {"Stronger": "Do not take the scripts for best play", "Weaker": "Look further ahead"}
    trust = SETTLED if verdict in texts else open_until("try four times the --lookahead-games")
    number = level(curve[-1].share if curve else None).short
    return Answer(
        verdict=verdict,
        advice=Advice(texts.get(verdict, TOO_FEW), trust, number, f"of wins go to it ({label})"),
        headline=headline,
        reason=" ".join(_growth(curve, result.growth)),
        paragraphs=(_METHOD,),
        charts=(chart,),
        tables=(Table("lookahead", f"Strength with {label}", columns, rows),),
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


def _who(strength: Strength) -> str:
    playouts = counted(strength.playouts, "playout")
    who = f"player with {playouts}" if strength.playouts else quoted(strength.policy)
    return f"one {who} among {quoted(strength.table)}"


def _verdict(curve: list[Strength], fair: float) -> tuple[str, str]:
    shares = [each.share for each in curve]
    if any(share and share.low > fair for share in shares):
        return "Stronger", "Looking ahead wins more than a fair share"
    if shares and all(share and share.high < fair for share in shares):
        return "Weaker", "Looking ahead wins less than a fair share"
    return UNDECIDED, "Whether looking ahead beats the tactician is undecided"


def _growth(curve: list[Strength], growth: Estimate | None) -> list[str]:
    if growth is None:
        return []
    finding = "Whether strength grows with the budget is undecided"
    if growth.low > 0 or growth.high < 0:
        finding = f"Strength {'grows' if growth.value > 0 else 'falls'} with the budget"
    span = f"from {curve[0].playouts:,} to {curve[-1].playouts:,} playouts"
    return [f"{finding}: {span}, the share changes by {change(growth)}."]
