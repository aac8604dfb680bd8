"""The three ways in which a claim is tried, and which of them make sense for it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from paletti_sim.experiments.plans import Kind
from paletti_sim.experiments.sensitivity.claims import ARMS, Arm
from paletti_sim.experiments.sensitivity.space import HAND_MODEL, Space, Values, moved
from paletti_sim.experiments.strategy.seating import CARELESS
from paletti_sim.scenario.catalogue import decides_nothing, differences
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.model import DEFAULT_POLICY, Scenario

_TUNED = "tuned"


def model_of(arm: Arm, space: Space) -> HandModel:
    """That of the arm's points."""
    return space.other_model if arm == "hand_model" else space.hand_model


def policies_of(scenario: Scenario) -> tuple[str, str]:
    """The policy that most seats have (of equals, the last), and the one to try in its place."""
    ((usual, _),) = Counter(seat.policy for seat in reversed(scenario.seats)).most_common(1)
    return usual, DEFAULT_POLICY if usual == _TUNED else _TUNED


def at_point(
    scenarios: Mapping[str, Scenario], values: Values, arm: Arm, space: Space
) -> dict[str, Scenario]:
    if arm == "hand_model":
        values = {**values, HAND_MODEL: space.other_model}
    tables = moved(scenarios.values(), values)
    return dict(zip(scenarios, map(_reseated, tables) if arm == "policy" else tables, strict=True))


def arms_for(kind: Kind, scenarios: Sequence[Scenario], space: Space) -> tuple[Arm, ...]:
    """Those that do not undo the very thing that the claim is about."""
    applies = {
        "assumptions": True,
        "policy": _allows_another_policy(kind, scenarios),
        "hand_model": _allows_the_other_model(scenarios, space),
    }
    return tuple(arm for arm in ARMS if applies[arm])


def _reseated(scenario: Scenario) -> Scenario:
    usual, other = policies_of(scenario)
    seats = tuple(
        seat.model_copy(update={"policy": other}) if seat.policy == usual else seat
        for seat in scenario.seats
    )
    return scenario.model_copy(update={"seats": seats})


def _allows_another_policy(kind: Kind, scenarios: Sequence[Scenario]) -> bool:
    seated = {
        (seat.policy, each.policies[seat.policy]) for each in scenarios for seat in each.seats
    }
    if kind != "skill":
        return len(seated) == 1
    usual, other = policies_of(scenarios[0])
    return usual != CARELESS and other not in {name for name, _ in seated}


def _allows_the_other_model(scenarios: Sequence[Scenario], space: Space) -> bool:
    hands = {seat.hands for scenario in scenarios for seat in scenario.seats}
    varied = (key for scenario in scenarios[1:] for key in differences(scenarios[0], scenario))
    return (
        all(scenario.effort.hand_model is space.hand_model for scenario in scenarios)
        and not any(decides_nothing(key, space.other_model) for key in varied)
        # Hands of the user's own may differ from the others only in what that model ignores.
        and (len(hands) == 1 or hands <= HANDS.keys())
    )
