"""Learned policies in a scenario. A shipped one is there only if it is named, so that scripted
runs never read its weights, and keep their identity when better ones ship.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Denial, Policy
from paletti_sim.scenario.reading import user_path
from paletti_sim.scenario.weights import SHIPPED, is_id, read_weights, shipped, weights_of

LEARNED = SHIPPED[0]
ADAPTED = "-adapted"  # ends the name of a net that has practised the rules
LEARNED_SUMMARIES = {
    LEARNED: "A net that learned to win by practice, under all the rules and with all the hands",
    **dict.fromkeys(SHIPPED[1:], "The same, trained again from another seed"),
}
# The only settings that a learned player reads.
LEARNED_KEYS = ("weights", "whim", "without")

# In place of an id of weights: the net that is being trained.
LEARNER = "learner"


def shipped_policy(name: str) -> Policy:
    return Policy(weights=shipped(name).id)


def shipped_among(names: Iterable[str]) -> dict[str, Policy]:
    named = set(names)
    return {name: shipped_policy(name) for name in SHIPPED if name in named}


def with_shipped(scenario: Scenario, names: Iterable[str]) -> Scenario:
    """Define the shipped policies among these names, unless the user has taken the name."""
    added = shipped_among(set(names) - scenario.policies.keys())
    return scenario.model_copy(update={"policies": scenario.policies | added})


def seated(scenario: Scenario, name: str, policy: Policy, seats: Iterable[int]) -> Scenario:
    """Give these players a policy, under `name` or one like it that is free. Hands are kept."""
    while scenario.policies.get(name, policy) != policy:
        name = f"new-{name}"
    chosen = set(seats)
    table = tuple(
        seat.model_copy(update={"policy": name}) if place in chosen else seat
        for place, seat in enumerate(scenario.seats)
    )
    return scenario.model_copy(
        update={"seats": table, "policies": scenario.policies | {name: policy}}
    )


def all_seated(scenario: Scenario, name: str, policy: Policy) -> Scenario:
    return seated(scenario, name, policy, range(scenario.players))


def settled(policy: Policy, given: Mapping[str, Any], at: str) -> Policy:
    """Read a learned policy's file, and drop the script's values. `given` is its own table."""
    if not policy.weights:
        if policy.without is not Denial.NOTHING:
            raise BadInputError(
                f'{at}.without is for a learned player. Add based_on = "{LEARNED}".'
            )
        return policy
    # A trick is refused even if it is inherited, since dropping it would pass for its failure.
    for key in (given.keys() | {"trick"}) - set(LEARNED_KEYS):
        if getattr(policy, key) != Policy.model_fields[key].default:
            raise BadInputError(
                f"{at}.{key} is for a script. A learned player has only {', '.join(LEARNED_KEYS)}."
            )
    try:
        written = policy.weights
        weights = weights_of(written) if is_id(written) else read_weights(user_path(written))
    except BadInputError as error:
        raise BadInputError(f"{at}.weights: {error}") from None
    return Policy(weights=weights.id, whim=policy.whim, without=policy.without)


def check_nets(scenario: Scenario) -> None:
    """Refuse a seated net that was not trained for this number of players."""
    for name in dict.fromkeys(seat.policy for seat in scenario.seats):
        if (weights := scenario.policies[name].weights) and (
            scenario.players not in (known := weights_of(weights).nets)
        ):
            counts = " and ".join(map(str, known))
            raise BadInputError(
                f"The policy '{name}' was trained for {counts} players, not {scenario.players}. "
                f"Play it with --players {min(known)}, or train one for this table."
            )


class Exercise(NamedTuple):
    """The scenario is not rotated. If `is_watched`, the critic learns from scripts' seats too."""

    scenario: Scenario
    is_watched: bool = False
