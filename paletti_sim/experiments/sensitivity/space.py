"""The assumptions that points vary, and a scenario as it is at one of those points."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

from paletti_sim.scenario.catalogue import Setting, decides_nothing, list_settings
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.keys import full_key
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario

Values = Mapping[str, Any]

HAND_MODEL = "effort.hand_model"
_DIGITS = 5
# The sections of settings that the default table reads.
_SCREENED = (["pieces"], ["effort"], ["timing"], ["hands", DEFAULT_HANDS])


class Span(Section):
    """An assumption's range. It is covered evenly in ratio, so the middle of 1 to 4 is 2: the
    ranges are declared that way about their defaults.
    """

    key: str
    unit: str
    own: float
    low: float
    high: float
    is_fitted: bool = False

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


class Space(Section):
    """`fixed` says why each assumption that has no span has none. `table` has those settings of
    the study that the default table takes over when it screens a point.
    """

    spans: tuple[Span, ...]
    fixed: dict[str, str]
    table: dict[str, Any]
    hand_model: HandModel

    @property
    def other_model(self) -> HandModel:
        return next(model for model in HandModel if model is not self.hand_model)

    def spans_under(self, model: HandModel) -> list[Span]:
        return [span for span in self.spans if not decides_nothing(span.key, model)]

    def idle_at(self, tables: Sequence[Scenario]) -> tuple[str, ...]:
        """The open assumptions about hands, or a way of lifting, that none of these tables has."""
        seated = {seat.hands for table in tables for seat in table.seats}
        ways = {f"effort.drag_by_{table.rules.lifting.word}" for table in tables}
        return tuple(
            key
            for key in (span.key for span in self.spans)
            if (key.startswith("hands.") and full_key(key)[1] not in seated)
            or (key.startswith("effort.drag_by_") and key not in ways)
        )


def space_of(scenarios: Sequence[Scenario], given: Collection[str]) -> Space:
    """`given` has the keys that the user set, to whatever value."""
    seated = {DEFAULT_HANDS} | {seat.hands for scenario in scenarios for seat in scenario.seats}
    versions: dict[str, list[Setting]] = {}
    for scenario in scenarios:
        hands = {name: each for name, each in scenario.hands.items() if name in seated}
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
        is_fitted = first.origin == "fitted"
        if any(setting.value != first.value for setting in own):
            fixed[key] = "varied by a question"
        elif not is_fitted and (key in given or first.value != first.default):
            fixed[key] = "set for this run"
        elif first.plausible is None or first.plausible[0] == first.plausible[1]:
            fixed[key] = "no declared range"
        else:
            low, high = first.plausible
            spans.append(
                Span(key=key, unit=first.unit, own=usual, low=low, high=high, is_fitted=is_fitted)
            )
    model = HandModel.parse(_usual(versions[HAND_MODEL]))
    return Space(spans=tuple(spans), fixed=fixed, table=table, hand_model=model)


def _usual(versions: Sequence[Setting]) -> Any:
    """The value that most scenarios have, or else the default."""
    ((text, count),) = Counter(repr(setting.value) for setting in versions).most_common(1)
    commonest = next(setting for setting in versions if repr(setting.value) == text)
    return commonest.value if 2 * count > len(versions) else commonest.default


def moved(scenarios: Iterable[Scenario], values: Values) -> list[Scenario]:
    """With these assumptions in place of their own. Whether pieces can be set up is not checked."""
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
