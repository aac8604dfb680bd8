"""Do the seats depend on how well people play? The ladder runs from careless to learned players."""

from itertools import combinations

import numpy as np

from paletti_sim.design.plan import Question
from paletti_sim.judge.estimates import Estimates, InWorlds, Split
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.finding import (
    GROUP,
    MOST_PANELS,
    SEAT,
    Claim,
    Document,
    Finding,
    RulesToCheck,
    Statement,
    View,
    Within,
    case_of,
    verdict_claim,
)
from paletti_sim.questions.scenario_fields import scenario_fields
from paletti_sim.scenario.learned import LEARNED, all_seated, shipped_policy
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import SHIPPED

_SCRIPTS, _RUSTY = ("random", "tactician", "tuned"), "learned-with-whim"
_RUNGS = (*_SCRIPTS, _RUSTY, *SHIPPED)
Ladder = dict[str, Split]  # by rung; an unfinished folder may lack some


def rung_tables(base: Scenario) -> dict[str, Scenario]:
    """Give every seat of a table each rung's policy. All keep their hands."""
    policies = {name: base.policies[name] for name in _SCRIPTS}
    policies[_RUSTY] = shipped_policy(LEARNED).model_copy(update={"whim": 1.0})
    policies |= {name: shipped_policy(name) for name in SHIPPED}
    return {name: all_seated(base, name, policy) for name, policy in policies.items()}


def ask_ladder(question: Question, estimates: Estimates) -> Finding:
    ladders = [{v.label: estimates.split(v.scenario) for v in g.variants} for g in question.groups]
    status, firsts = prevailing(map(_sameness, ladders)), [g.variants[0] for g in question.groups]
    rungs = {s.scenario: Statement(f"ladder.rungs.{n}") for own in ladders for n, s in own.items()}
    drawn = [row for own in ladders for split in own.values() for row in split.shares]
    title, note = Statement("ladder.chart"), Statement("ladder.note")
    worlds = list(map(_in_worlds, ladders))
    cases = [case_of(_sameness(ladder), own) for ladder, own in zip(ladders, worlds, strict=True)]
    answer = [
        Statement(f"ladder.{case}", case=Within(first.scenario), worlds=own)
        for case, own, first in zip(cases[:MOST_PANELS], worlds, firsts, strict=False)
    ]
    if cases[1:] and set(cases) in ({Status.MET}, {Status.MISSED}):
        answer = [Statement(f"ladder.everywhere.{status}")]
    return Finding(
        verdict=status.word("Same at every level", "Depends on play", "Undecided"),
        answer=answer,
        advice=Statement(f"ladder.advice.{case_of(status, any(worlds))}"),
        rules=RulesToCheck(firsts[0].scenario, firsts[0].scenario),
        method=[Statement("ladder.method")],
        views=[View("ladder", "rows", title, drawn, rungs, GROUP, SEAT, note)],
        claims=[claim for ladder in ladders for claim in _claims(ladder)],
        # Learned rungs are too slow to keep up with the others, so each goes on alone.
        unsettled=[[split.scenario] for ladder in ladders for split in _wanting(ladder)],
        fields={
            "ladders": [
                _fields(group.label, ladder, estimates)
                for group, ladder in zip(question.groups, ladders, strict=True)
            ]
        },
    )


def _sameness(ladder: Ladder) -> Status:
    """It is met if the verdict on the seats is the same from any rung to any other."""
    if worlds := _in_worlds(ladder):
        return worlds.standing.status
    statuses = {split.status for split in ladder.values()}
    pairs = combinations(ladder.values(), 2)
    if statuses >= {Status.MET, Status.MISSED} or any(a.is_reversed_in(b) for a, b in pairs):
        return Status.MISSED
    is_known = statuses <= {Status.MET, Status.MISSED} and len(ladder) == len(_RUNGS)
    return Status.MET if is_known else Status.OPEN


def _in_worlds(ladder: Ladder) -> InWorlds | None:
    """Do the same in each world: one rung is fair and another is not, or a seat changes sides."""
    known = [draws for split in ladder.values() if (draws := split.draws) is not None]
    if len(known) < len(_RUNGS):
        return None
    first = next(iter(ladder.values()))
    leads = (np.array(known) - first.fair_share) / first.gap.metric.margin
    gaps, ahead, behind = np.abs(leads).max(axis=3), leads.max(axis=0), -leads.min(axis=0)
    is_both = np.minimum(gaps.max(axis=0) - 1, 1 - gaps.min(axis=0))
    is_reversed = np.minimum(np.minimum(ahead, behind), np.maximum(ahead, behind) - 1).max(axis=2)
    is_withheld = any(split.gap.is_withheld for split in ladder.values())
    return InWorlds(np.maximum(is_both, is_reversed), is_withheld)


def _wanting(ladder: Ladder) -> list[Split]:
    """Across worlds, a rung's own status decides nothing once the ladder's is known."""
    splits, worlds = [s for s in ladder.values() if s.gap.wants_games], _in_worlds(ladder)
    if worlds is None:
        return splits
    if worlds.standing.status is Status.OPEN:
        return splits or list(ladder.values())
    return splits if worlds.standing.wants_games else []


def _claims(ladder: Ladder) -> list[Claim]:
    gap = max(ladder.values(), key=lambda split: split.severity).gap
    return verdict_claim("ladder", _in_worlds(ladder), gap, case=Within(gap.scenario))


def _fields(label: str, ladder: Ladder, estimates: Estimates) -> Document:
    trainings = [
        ladder[name].shares for name in SHIPPED if name in ladder and ladder[name].gap.estimate
    ]
    by_seat = zip(*trainings, strict=True) if len(trainings) == len(SHIPPED) else ()
    return {
        "case": label,
        "players": len(next(iter(ladder.values())).shares),
        "outcome": _sameness(ladder).word("holds", "changes", "undecided"),
        "rungs": [{"rung": n} | scenario_fields(s.scenario, estimates) for n, s in ladder.items()],
        "spread": [
            {"seat": seat, "least": min(r.value for r in own), "most": max(r.value for r in own)}
            for seat, own in enumerate(by_seat, 1)
        ],
    }
