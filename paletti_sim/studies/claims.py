"""What an answer asserts across worlds. A finding has its own claims, and these are the others'."""

from collections.abc import Iterator

import numpy as np

from paletti_sim.estimate.across_worlds import Figure
from paletti_sim.experiments.skill import SkillResult, Skills
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import Claim, Finding, Statement, Within

_LONE_WINS = Figure(("player_1_wins",))


def claims_of(result: object, estimates: Estimates) -> list[Claim]:
    claims: list[Claim] = []
    if isinstance(result, SkillResult):
        claims += (claim for skills in result.counts for claim in _of_skill(skills, estimates))
    return [*claims, *(result.claims if isinstance(result, Finding) else ())]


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
