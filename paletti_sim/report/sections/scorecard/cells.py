"""One cell in words, and as JSON."""

from paletti_sim.judge.goals import Company, Goal, Reading
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.numbers import Amount, level
from paletti_sim.report.wording import metric_words, quoted
from paletti_sim.scorecard.advice import Scorecard
from paletti_sim.scorecard.cells import Cell, Effect, Mark
from paletti_sim.scorecard.tables import Table

# What it is to mend each goal, and to harm it.
_EFFECTS = {
    "seats": ("fairer seats", "less fair seats"),
    "players": ("more even players", "less even players"),
    "winner": ("more games with a winner", "fewer games with a winner"),
    "length": ("a better length", "too great a length"),
    "flow": ("better flow", "worse flow"),
    "skill": ("more reward for skill", "less reward for skill"),
    "toppling": ("fewer wins by toppling", "wins by toppling"),
    "same_game": ("the same game", "not the same game"),
}


def goal_words(goal: Goal, effect: Effect) -> str:
    own = (f"nearer to {quoted(goal.name)}", f"further from {quoted(goal.name)}")
    return _EFFECTS.get(goal.name, own)[effect is Effect.HARMS]


def table_words(table: Table) -> str:
    who = "{} adults" if table.company is Company.ADULTS else "family of {}"
    return f"{who.format(table.players)}, {table.play} play"


def where(cell: Cell) -> str:
    is_plain = cell.case in ("", f"{cell.table.players} players")
    return table_words(cell.table) if is_plain else cell.case


def figure_of(cell: Cell) -> tuple[str, str]:
    """Give a card's number, and what it means."""
    if cell.lead is None:
        return "", ""
    metric = cell.lead.metric
    scale, unit = (100, "%") if metric.is_share else (1, "")
    own, *printed = (Amount(scale * each, unit=unit).short for each in cell.levels)
    meaning = metric_words(metric)
    if cell.goal.reading is Reading.LONE:
        meaning = "of wins go to the one careful player"
    elif metric.key.startswith("player_") and cell.table.has_child:
        meaning = f"of wins go to {'the child' if metric.key == 'player_1_wins' else 'one adult'}"
    fair = Amount(100 / cell.table.players, unit="%").short
    usual = f"; fair is {fair}" * (cell.goal.reading is Reading.GAP)
    if printed:
        usual = ", as before" if printed == [own] else f", not {printed[0]}"
    return own, f"{meaning}{usual} ({where(cell)})"


def goal_name(goal: Goal) -> str:
    return quoted(goal.name.replace("_", " ") if goal.name in _EFFECTS else goal.name)


def cell_clause(cell: Cell) -> str:
    return f"{goal_name(cell.goal)}: {' '.join(figure_of(cell))}"


def amount_of(cell: Cell, mark: Mark) -> Amount:
    is_share = cell.goal.reading is not Reading.MOVE and cell.parts[0].metric.is_share
    return level(cell.estimate(mark), is_share=is_share)


def scorecard_fields(card: Scorecard) -> Document:
    return {
        "cells": list(map(cell_fields, card.cells)),
        "advice": card.advice and str(card.advice),
        "confidence": str(card.confidence),
    }


def cell_fields(cell: Cell) -> Document:
    def of(mark: Mark) -> Document:
        return {"status": str(mark.status), **estimate_fields(cell.estimate(mark), "value")}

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
    }
