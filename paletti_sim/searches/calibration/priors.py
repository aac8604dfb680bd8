"""Which assumptions a log is asked about, and what is believed of each before it is read.

`aim_mm` is left out, since its whole plausible range moves none of a log's figures visibly.
"""

import math
from collections.abc import Collection, Mapping
from typing import Self

import numpy as np
from pydantic import model_validator

from paletti_sim.estimate.tally import Floats
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.effort import HandModel
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario
from paletti_sim.scenario.timing import Timing

PACE = "pace"
TIMING_KEYS = tuple(f"timing.{name}" for name in Timing.model_fields)
# The declared ranges are guesses, and a real table may lie well outside them.
WIDENING = 2.5
_CHANCE_LIMITS = (0.02, 0.98)


class Prior(Section):
    """A prior that is even between its ends: in ratios if it `is_ratio`, else in differences."""

    key: str
    assumed: float
    low: float
    high: float
    is_ratio: bool = True

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if not 0 < self.low < self.high:
            raise ValueError("a prior needs a range above zero")
        return self

    @property
    def name(self) -> str:
        """The key without its kind of hands."""
        return self.key.rpartition(".")[2]

    @property
    def hands(self) -> str:
        """Empty for the pace, which all kinds of hands share."""
        return self.key.removeprefix("hands.").rpartition(".")[0]

    def value_at(self, quantile: Floats) -> Floats:
        if self.is_ratio:
            return self.low * np.exp(quantile * math.log(self.high / self.low))
        return self.low + quantile * (self.high - self.low)

    @property
    def assumed_quantile(self) -> float:
        scale = math.log if self.is_ratio else float
        held = min(max(self.assumed, self.low), self.high)
        return (scale(held) - scale(self.low)) / (scale(self.high) - scale(self.low))


PACE_PRIOR = Prior(key=PACE, assumed=1, low=0.25, high=4)


def hand_priors(scenario: Scenario, kind: str, fixed: Collection[str]) -> tuple[Prior, ...]:
    """Scale the ranges of casual hands to this kind, and widen them. Aim barely shows in a log."""
    steadiness = "slip" if scenario.effort.hand_model is HandModel.CONSTANT else "jolt"
    declared = {setting.key: setting for setting in list_settings()}
    priors = []
    for name in (steadiness, "eye_mm", "reaction"):
        key, casual = f"hands.{kind}.{name}", declared[f"hands.{DEFAULT_HANDS}.{name}"]
        if key in fixed or not (casual.plausible and casual.limits):
            continue
        assumed = getattr(scenario.hands[kind], name)
        low, high = (end * (assumed / casual.default or 1) for end in casual.plausible)
        if is_ratio := name != "reaction":
            low, high = low / WIDENING, min(high * WIDENING, casual.limits[1])
        else:
            spare, (least, most) = (casual.plausible[1] - casual.plausible[0]) / 2, _CHANCE_LIMITS
            low, high = max(low - spare, least), min(high + spare, most)
        low, high = rounded(low), rounded(high)
        priors.append(Prior(key=key, assumed=assumed, low=low, high=high, is_ratio=is_ratio))
    return tuple(priors)


def real_keys(
    values: Mapping[str, float], scenario: Scenario, paced: Collection[str]
) -> dict[str, float]:
    """Turn fitted values into settings: the pace becomes the timings that it scales."""
    settings = {key: value for key, value in values.items() if key != PACE}
    for key in paced if PACE in values else ():
        settings[key] = values[PACE] * getattr(scenario.timing, key.removeprefix("timing."))
    return settings


def with_settings(scenario: Scenario, settings: Mapping[str, float]) -> Scenario:
    """Apply settings unchecked, which is fast and safe: every prior is within its limits."""
    hands, timing = dict(scenario.hands), {}
    for key, value in settings.items():
        owner, name = key.rsplit(".", 1)
        if owner == "timing":
            timing[name] = value
        else:
            kind = owner.removeprefix("hands.")
            hands[kind] = hands[kind].model_copy(update={name: value})
    changed = {"hands": hands, "timing": scenario.timing.model_copy(update=timing)}
    return scenario.model_copy(update=changed)


def rounded(value: float) -> float:
    """Round to three significant digits, which is more than any log can tell."""
    return float(f"{value:.3g}")
