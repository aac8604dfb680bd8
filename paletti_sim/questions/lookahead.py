"""How far looking ahead beats the tactician, and how that grows with the budget of playouts."""

from paletti_sim.design.plan import Question
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import Finding, Point, Quantity, Statement
from paletti_sim.questions.lone_players import LonePlayers, shares_plot, wins


def ask_lookahead(question: Question, estimates: Estimates) -> Finding:
    """It is stronger if any budget wins more than a fair share, and weaker if all win less."""
    lone = LonePlayers(question.cases, estimates, 1)
    fair, tables = lone.fair_share, lone.tables
    curve = {table.playouts: lone.share(name) for name, table in tables.items() if table.playouts}
    shares, verdict = [row.estimate for row in curve.values()], "undecided"
    if any(share and share.low > fair for share in shares):
        verdict = "stronger"
    elif shares and all(share and share.high < fair for share in shares):
        verdict = "weaker"
    answer, details = [Statement(f"lookahead.{verdict}")], []
    if shares and shares[-1]:
        least, most = min(curve), max(curve)
        facts = {"players": lone.players, "playouts": most, "share": curve[most], "fair": fair}
        answer.append(Statement("lookahead.share", **facts))
        # The script's table has more games or fewer, so it is not read with these.
        ends = [wins(curve[most].scenario), wins(curve[least].scenario, -1)]
        if least < most and (growth := estimates.estimator.contrast(ends, 1)):
            change = Quantity(growth, "change")
            details = [Statement("lookahead.growth", least=least, most=most, change=change)]
    points = [Point(f"{playouts:,}", share, reference=fair) for playouts, share in curve.items()]
    title, across = Statement("lookahead.chart"), Statement("lookahead.playouts")
    confidence = "open" if verdict == "undecided" else "firm"
    return Finding(
        verdict=verdict.capitalize(),
        answer=answer,
        advice=Statement(f"lookahead.advice.{verdict}"),
        trust=(confidence, Statement(f"lookahead.trust.{confidence}")),
        details=details,
        method=[Statement("lookahead.method")],
        views=[shares_plot("lookahead", "curve", title, points, across)] if points else [],
        fields={
            "lookahead": [
                {"policy": t.seats[0].policy, "table": t.seats[1].policy, "playouts": t.playouts}
                | lone.fields(name, lone.share(name))
                for name, t in tables.items()
            ]
        },
    )
