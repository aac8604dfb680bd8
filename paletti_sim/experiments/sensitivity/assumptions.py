"""What a point changes: the assumptions, and in further arms the players or the hand model."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from typing import Any, Literal

from paletti_sim.scenario.catalogue import Setting, decides_nothing, differences, list_settings
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.idle import why_idle
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.learned import seated, shipped_policy
from paletti_sim.scenario.model import DEFAULT_HANDS, DEFAULT_POLICY, Scenario
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scorecard.tables import CARELESS

# What is changed: the assumptions alone, or with them the players or the hand model.
Arm = Literal["assumptions", "policy", "hand_model", "learned"]
SCRIPTED_ARMS: tuple[Arm, ...] = ("assumptions", "policy", "hand_model")
ARMS: tuple[Arm, ...] = (*SCRIPTED_ARMS, "learned")
Values = Mapping[str, Any]
HAND_MODEL = "effort.hand_model"
_DIGITS = 5
# The sections of settings that the default table reads.
_SCREENED = (["pieces"], ["effort"], ["timing"], ["hands", DEFAULT_HANDS])
_TUNED = "tuned"


class Fixed(StrEnum):
    """Why an assumption is not varied. The ledger holds these values."""

    VARIED = "varied by a question"
    GIVEN = "set for this run"
    NO_RANGE = "no declared range"


class Span(Section):
    """An assumption's range. It is covered evenly in ratio, so the middle of 1 to 4 is 2: the
    ranges are declared that way about their defaults.
    """

    key: str
    unit: str
    own: float
    low: float
    high: float
    is_fitted: bool = False  # or measured

    def value_at(self, place: float) -> float:
        low, high = self._scaled(self.low), self._scaled(self.high)
        scaled = low + place * (high - low)
        value = float(f"{math.exp(scaled) if self.low > 0 else scaled:.{_DIGITS}g}")
        return min(max(value, self.low), self.high)

    def place_of(self, value: float) -> float:
        low, high = self._scaled(self.low), self._scaled(self.high)
        return (self._scaled(value) - low) / (high - low)

    def _scaled(self, value: float) -> float:
        return math.log(value) if self.low > 0 else value


class AssumptionSpace(Section):
    """The range of every open assumption, and why each other one is fixed.

    `table` has the study's settings that the default table takes over when it screens a point.
    """

    spans: tuple[Span, ...]
    fixed: dict[str, Fixed]
    table: dict[str, Any]
    hand_model: HandModel

    @property
    def other_model(self) -> HandModel:
        return next(model for model in HandModel if model is not self.hand_model)

    def model_of(self, arm: Arm) -> HandModel:
        return self.other_model if arm == "hand_model" else self.hand_model

    def spans_under(self, model: HandModel) -> list[Span]:
        return [span for span in self.spans if not decides_nothing(span.key, model)]

    def idle_at(self, tables: Sequence[Scenario]) -> tuple[str, ...]:
        """The open assumptions that can apply at none of these tables, under either hand model."""
        tables = [each for model in HandModel for each in moved(tables, {HAND_MODEL: model})]
        return tuple(s.key for s in self.spans if all(why_idle(s.key, each) for each in tables))


def space_of(scenarios: Sequence[Scenario], given: Collection[str]) -> AssumptionSpace:
    """Find the open assumptions. `given` has the keys that the user set, to whatever value."""
    present = {DEFAULT_HANDS} | {seat.hands for scenario in scenarios for seat in scenario.seats}
    versions: dict[str, list[Setting]] = {}
    for scenario in scenarios:
        hands = {name: each for name, each in scenario.hands.items() if name in present}
        for setting in list_settings(scenario.model_copy(update={"hands": hands, "policies": {}})):
            if setting.group == "assumptions":
                versions.setdefault(setting.key, []).append(setting)
    spans, fixed, table = [], {}, {}
    for key, own in versions.items():
        first, usual = own[0], _usual(own)
        if usual != first.default and key.split(".")[:-1] in _SCREENED:
            table[key] = usual
        if key == HAND_MODEL or all(setting.value is None for setting in own):
            continue
        is_fitted = first.origin in ("fitted", "measured")
        if any(setting.value != first.value for setting in own):
            fixed[key] = Fixed.VARIED
        elif not is_fitted and (key in given or first.value != first.default):
            fixed[key] = Fixed.GIVEN
        elif first.plausible is None or first.plausible[0] == first.plausible[1]:
            fixed[key] = Fixed.NO_RANGE
        else:
            low, high = first.plausible
            spans.append(
                Span(key=key, unit=first.unit, own=usual, low=low, high=high, is_fitted=is_fitted)
            )
    model = HandModel.parse(_usual(versions[HAND_MODEL]))
    return AssumptionSpace(spans=tuple(spans), fixed=fixed, table=table, hand_model=model)


def _usual(versions: Sequence[Setting]) -> Any:
    """The value that most scenarios have, or else the default."""
    ((text, count),) = Counter(repr(setting.value) for setting in versions).most_common(1)
    commonest = next(setting for setting in versions if repr(setting.value) == text)
    return commonest.value if 2 * count > len(versions) else commonest.default


def moved(scenarios: Iterable[Scenario], values: Values) -> list[Scenario]:
    """Put these assumptions in place of the scenarios' own, without checking the pieces."""
    changes: dict[tuple[str, ...], dict[str, Any]] = {}
    for written, value in values.items():
        key = full_key(written)
        changes.setdefault(key[:-1], {})[key[-1]] = value
    return [_changed(scenario, changes) for scenario in scenarios]


def keeps_order(scenario: Scenario, kinds: Collection[str], values: Values) -> bool:
    """Whether, in every respect, the steadier of any two kinds of hands is still the steadier."""
    before, after = scenario.hands, moved([scenario], values)[0].hands
    return all(
        (value - getattr(before[other], name))
        * (getattr(after[one], name) - getattr(after[other], name))
        >= 0
        for one, other in combinations(before.keys() & kinds, 2)
        for name, value in before[one]
    )


def _changed(scenario: Scenario, changes: Mapping[tuple[str, ...], Values]) -> Scenario:
    parts: dict[str, Any] = {
        path[0]: getattr(scenario, path[0]).model_copy(update=own)
        for path, own in changes.items()
        if len(path) == 1
    }
    parts["hands"] = {
        name: hands.model_copy(update=changes.get(("hands", name), {}))
        for name, hands in scenario.hands.items()
    }
    return scenario.model_copy(update=parts)


def policies_of(scenario: Scenario) -> tuple[str, str]:
    """The policy that most seats have (of equals, the last), and the one to try in its place."""
    ((usual, _),) = Counter(seat.policy for seat in reversed(scenario.seats)).most_common(1)
    return usual, DEFAULT_POLICY if usual == _TUNED else _TUNED


def at_point(
    scenarios: Mapping[str, Scenario], number: int, values: Values, arm: Arm, space: AssumptionSpace
) -> dict[str, Scenario]:
    """Move scenarios to the point of that number. The three trainings take turns at the points."""
    if arm == "hand_model":
        values = {**values, HAND_MODEL: space.other_model}
    tables = moved(scenarios.values(), values)
    if arm in ("policy", "learned"):
        training = SHIPPED[number % len(SHIPPED)] if arm == "learned" else None
        tables = [_reseated(table, training) for table in tables]
    return dict(zip(scenarios, tables, strict=True))


def arms_for(
    kind: str, scenarios: Sequence[Scenario], space: AssumptionSpace, arms: Sequence[Arm]
) -> tuple[Arm, ...]:
    """Choose those of `arms` that do not undo the very thing that the claim is about."""
    allows_others = _allows_another_policy(kind, scenarios)
    applies = {
        "assumptions": True,
        "policy": allows_others,
        "hand_model": _allows_the_other_model(scenarios, space),
        "learned": allows_others,
    }
    return tuple(arm for arm in arms if applies[arm])


def _reseated(scenario: Scenario, training: str | None) -> Scenario:
    usual, other = policies_of(scenario)
    seats = (place for place, seat in enumerate(scenario.seats) if seat.policy == usual)
    policy = shipped_policy(training) if training else scenario.policies[other]
    return seated(scenario, training or other, policy, seats)


def _allows_another_policy(kind: str, scenarios: Sequence[Scenario]) -> bool:
    present = {
        (seat.policy, each.policies[seat.policy]) for each in scenarios for seat in each.seats
    }
    if kind != "skill":
        return len(present) == 1
    usual, other = policies_of(scenarios[0])
    return usual != CARELESS and other not in {name for name, _ in present}


def _allows_the_other_model(scenarios: Sequence[Scenario], space: AssumptionSpace) -> bool:
    hands = {seat.hands for scenario in scenarios for seat in scenario.seats}
    varied = (key for scenario in scenarios[1:] for key in differences(scenarios[0], scenario))
    return (
        all(scenario.effort.hand_model is space.hand_model for scenario in scenarios)
        and not any(decides_nothing(key, space.other_model) for key in varied)
        # Hands of the user's own may differ from the others only in what that model ignores.
        and (len(hands) == 1 or hands <= HANDS.keys())
    )
