"""What an answer asserts across worlds. A finding has its own claims, and these are the others'."""

from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import Claim, Finding


def claims_of(result: object, _estimates: Estimates) -> list[Claim]:
    return list(result.claims) if isinstance(result, Finding) else []
