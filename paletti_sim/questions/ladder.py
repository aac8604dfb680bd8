"""Do the seats depend on how well people play? The ladder runs from careless to learned players."""

from itertools import combinations

from paletti_sim.design.plan import Question
from paletti_sim.judge.estimates import Estimates, Split
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.finding import (
    GROUP,
    MOST_PANELS,
    SEAT,
    Document,
    Finding,
    Rules,
    Statement,
    View,
    Within,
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
    splits = [split for ladder in ladders for split in ladder.values()]
    rungs = {s.scenario: Statement(f"ladder.rungs.{n}") for own in ladders for n, s in own.items()}
    drawn = [row for own in ladders[:MOST_PANELS] for split in own.values() for row in split.shares]
    title, note = Statement("ladder.chart"), Statement("ladder.note")
    return Finding(
        verdict=status.word("Same at every level", "Depends on play", "Undecided"),
        answer=[
            Statement(f"ladder.{_sameness(ladder)}", case=Within(first.scenario))
            for ladder, first in zip(ladders[:MOST_PANELS], firsts, strict=False)
        ],
        advice=Statement(f"ladder.advice.{status}"),
        rules=Rules(firsts[0].scenario, firsts[0].scenario),
        method=[Statement("ladder.method")],
        views=[View("ladder", "rows", title, drawn, rungs, GROUP, SEAT, note)],
        # Learned rungs are too slow to keep up with the others, so each goes on alone.
        unsettled=[[split.scenario] for split in splits if split.gap.wants_games],
        fields={
            "ladders": [
                _fields(group.label, ladder, estimates)
                for group, ladder in zip(question.groups, ladders, strict=True)
            ]
        },
    )


def _sameness(ladder: Ladder) -> Status:
    """It is met if the verdict on the seats is the same from any rung to any other."""
    statuses = {split.status for split in ladder.values()}
    pairs = combinations(ladder.values(), 2)
    if statuses >= {Status.MET, Status.MISSED} or any(a.is_reversed_in(b) for a, b in pairs):
        return Status.MISSED
    is_known = statuses <= {Status.MET, Status.MISSED} and len(ladder) == len(_RUNGS)
    return Status.MET if is_known else Status.OPEN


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
