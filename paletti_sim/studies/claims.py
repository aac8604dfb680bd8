"""What an answer asserts across worlds. A finding has its own claims, and these are the others'."""

from collections.abc import Iterator, Sequence

import numpy as np

from paletti_sim.design.plan import Question
from paletti_sim.estimate.across_worlds import Figure
from paletti_sim.estimate.tally import Floats
from paletti_sim.experiments.skill import SkillResult, Skills
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.goals import Statistic
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import Claim, Finding, Statement, Within
from paletti_sim.report.sections.scorecard.cells import fault_of
from paletti_sim.report.wording import quoted
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.cells import Cell
from paletti_sim.scorecard.parts import GoalPart

_LONE_WINS = Figure(("player_1_wins",))


def claims_of(
    question: Question, result: object, cards: Sequence[Scorecard], estimates: Estimates
) -> list[Claim]:
    claims: list[Claim] = []
    for card in (each for each in cards if each.is_whole and each.worlds):
        claims += _of_advice(card, question) if card.is_change else _of_faults(card, estimates)
    if isinstance(result, SkillResult):
        claims += (claim for skills in result.counts for claim in _of_skill(skills, estimates))
    return [*claims, *(result.claims if isinstance(result, Finding) else ())]


def _of_advice(card: Scorecard, question: Question) -> Iterator[Claim]:
    if (verdict := card.verdict) is None:
        return
    gains, support = verdict.gains.astype(np.float64), verdict.rightness - 0.5
    leaning = {True: "print", False: "leave_out", None: "optional"}[verdict.worth_printing]
    owner = "rulebook" if question.kind == "check" else "variant"
    said = Statement(f"claims.{owner}.{leaning}", label=quoted(card.label))
    fullest = max((cell.table for cell in card.cells), key=lambda table: table.has_child)
    yield Claim(said, "verdict", fullest.scenario, "Gain in score", gains, support)


def _of_faults(card: Scorecard, estimates: Estimates) -> Iterator[Claim]:
    """Claim what most worlds show of each goal that is missed, at the table where it most is."""
    faults = (cell for cell in card.cells if cell.own.status in (Status.MISSED, Status.BORDERLINE))
    worst = {c.goal.name: c for c in sorted(faults, key=lambda cell: -(cell.own.met_in or 0))}
    for cell in reversed(worst.values()):
        levels, lead = _levels(cell, estimates), cell.lead
        if lead is None or lead not in levels:
            continue
        excess = np.max([part.excess(own) for part, own in levels.items()], axis=0)
        side, sign = ("missed", 1) if (cell.own.met_in or 0) < 0.5 else ("met", -1)
        table = cell.table
        where = Statement(f"cell.where.{table.company}.{table.play}", players=table.players)
        said = Statement(f"claims.cell.{side}", where=where, fault=fault_of(cell))
        yield Claim(said, "verdict", table.scenario, lead.metric.label, levels[lead], sign * excess)


def _levels(cell: Cell, estimates: Estimates) -> dict[GoalPart, Floats]:
    """Draw the parts of a cell that are levels of one scenario."""
    found = {}
    for part in (p for p in cell.parts if p.goal.reading not in (Statistic.TRICK, Statistic.MOVE)):
        family, key = part.metric.family, part.metric.key
        is_shared = family and part.goal.reading is Statistic.GAP
        keys = family.keys(cell.table.players) if family and is_shared else [key]
        (draws,) = estimates.across.levels(cell.own.names[0], [Figure(tuple(keys))])
        if draws is not None:
            found[part] = draws[:, :, keys.index(key)]
    return found


def _of_skill(skills: Skills, estimates: Estimates) -> Iterator[Claim]:
    names = [(skills.contenders[seat].case.name, by) for seat, by in skills.hands_less_choices]
    if skills.weightier == "undecided" or not estimates.scenario(names[0][0]).worlds:
        return
    shares = ((estimates.across.levels(name, [_LONE_WINS])[0], by) for name, by in names)
    lead = np.sum([by * draws[:, :, 0] for draws, by in shares if draws is not None], axis=0)
    support = {"hands": lead, "choices": -lead, "alike": skills.margin - np.abs(lead)}
    said = Statement(f"claims.skill.{skills.weightier}", case=Within(names[0][0]))
    figure = "What hands gain over choices"
    yield Claim(said, "verdict", names[0][0], figure, lead, support[skills.weightier])
