"""Scorecards as JSON."""

from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.goals import Statistic
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.policies import TRICKS
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell, Mark


def scorecard_fields(card: Scorecard) -> Document:
    verdict = card.verdict
    return {
        "cells": list(map(cell_fields, card.cells)),
        "advice": verdict and str(verdict.advice),
        "confidence": str(card.confidence),
        "better_in": verdict and verdict.better_in,
        "worth_printing": verdict and verdict.worth_printing,
    }


def cell_fields(cell: Cell) -> Document:
    def of(mark: Mark) -> Document:
        sign = -1 if cell.goal.is_floor else 1
        return {
            "status": str(mark.status),
            **estimate_fields(cell.estimate(mark), "value"),
            "met_in": mark.met_in,
            "range": mark.usual and sorted(sign * end for end in mark.usual),
        }

    return {
        "players": cell.table.players,
        "table": str(cell.table.company),
        "play": str(cell.table.play),
        "goal": cell.goal.name,
        **of(cell.own),
        "bound": abs(cell.limit),
        "games": cell.own.games,
        "printed": cell.printed and of(cell.printed),
        "effect": cell.effect and str(cell.effect),
        "grave": cell.is_grave,
        **_particulars(cell),
    }


def _particulars(cell: Cell) -> Document:
    """Say who is out of line, which trick gains most, or how a goal's second bound stands."""
    own, worst = cell.own, cell.own.worst
    if cell.goal.reading is Statistic.GAP:
        if worst is None:
            return {"who": None, "share": None}
        is_seat = worst.metric.family is Family.SEAT_WINS
        part = max(own.levels, key=own.levels.__getitem__) if is_seat else worst
        is_child = not is_seat and cell.table.has_child and part.metric.number == 1
        return {"who": CHILD if is_child else part.metric.number, "share": own.levels[part]}
    if cell.goal.reading is Statistic.TRICK:
        return {"trick": TRICKS[worst.trick or 0].word if worst else None}
    for part in (each for each in cell.parts if each.goal != cell.goal):
        level, bound = own.levels.get(part), abs(part.limit)
        return {"also": {"metric": part.metric.key, "value": level, "bound": bound}}
    return {}
