"""How do games go: how long are they, how high does the tower get, and how do they end?"""

from collections.abc import Iterator

import numpy as np

from paletti_sim.design.plan import Question
from paletti_sim.estimate.across_worlds import Figure
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.judge.worlds import usual_range
from paletti_sim.questions.finding import (
    CASE,
    METRIC,
    Case,
    Claim,
    Finding,
    RulesToCheck,
    Statement,
    View,
    case_of,
)

_FLOORS = ("green_laid", "yellow_laid", "orange_laid", "red_laid")
_ENDINGS = ("collapse", "blocked", "ruled", "no_winner")
_WITH_A_GOAL = ("no_winner", "minutes", "idle", "toppling")
_WITH_A_RANGE = ("minutes", "collapse", "no_winner", "comebacks")


def ask_course(question: Question, estimates: Estimates) -> Finding:
    names = [case.scenario for case in question.cases]

    def levels(keys: tuple[str, ...], among: list[str] = names) -> list[Row]:
        return [estimates.level(n, key) for n in among for key in keys if estimates.has(n, key)]

    lead = max(names, key=lambda name: estimates.scenario(name).players)
    minutes, collapse = levels(("minutes", "collapse"), [lead])
    *_, top = levels(_FLOORS, [lead])
    judged = [row for row in levels(_WITH_A_GOAL) if row.status and row.estimate]
    missed = sorted((r for r in judged if r.status is Status.MISSED), key=lambda row: row.value)
    worst = {row.metric.key: row for row in missed}.values()
    status = prevailing(row.status or Status.OPEN for row in judged)
    divided = [r for r in judged if r.worlds and r.status is status is Status.BORDERLINE]
    shakiest = {r.metric.key: r for r in sorted(divided, key=lambda row: -(row.met_in or 0))}
    table = [row for name in names for row in estimates.levels(name) if not row.metric.family]
    return Finding(
        verdict="Overview",
        answer=[
            Statement(
                "course.length" + "_careful" * estimates.scenario(lead).has_usual_players,
                case=Case(lead),
                minutes=minutes,
            ),
            Statement(
                "course.height",
                floor=Statement(f"course.floor.{top.metric.key}"),
                top=top,
                collapse=collapse,
            ),
            *(
                Statement(f"course.missed.{r.metric.key}", case=Case(r.scenario), row=r)
                for r in worst
            ),
            *(
                Statement(f"course.divided.{key}", case=Case(r.scenario), worlds=r.worlds)
                for key, r in shakiest.items()
            ),
        ],
        advice=Statement(f"course.advice.{case_of(status, divided)}"),
        rules=RulesToCheck(lead, lead),
        method=[Statement("course.method")],
        views=[
            View(
                "floors", "bars", Statement("course.floors"), levels(_FLOORS, names), METRIC, CASE
            ),
            View(
                "endings", "rows", Statement("course.ends"), levels(_ENDINGS, names), METRIC, CASE
            ),
            View("course", "table", Statement("course.table"), table, METRIC, CASE),
        ],
        claims=list(_ranges(levels(_WITH_A_RANGE, [lead]), estimates)),
        unsettled=[[row.scenario] for row in judged if row.wants_games],
    )


def _ranges(rows: list[Row], estimates: Estimates) -> Iterator[Claim]:
    for row in (each for each in rows if estimates.scenario(each.scenario).worlds):
        name, metric = row.scenario, row.metric
        (found,) = estimates.across.levels(name, [Figure((metric.key,))])
        if found is not None:
            draws, scale = found[:, :, 0], 100 if metric.is_share else 1
            low, high = (round(scale * end) for end in usual_range(draws))
            said = Statement(f"claims.range.{metric.key}", case=Case(name), low=low, high=high)
            yield Claim(said, "range", name, metric.label, draws, np.zeros_like(draws))
