"""Variants of a scenario: lists and sweeps of values, crossed."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import Key, full_key
from paletti_sim.scenario.layers import Layers, clause_counts, stated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import parse_value, show_value, split_list

MAX_VARIANTS = 200
# The name of a variant that changes nothing.
BASELINE = "baseline"


def cross_variants(base_layers: Layers, vary: Mapping[str, Sequence[Any]]) -> dict[str, Scenario]:
    """Every combination, named like `upper_supports=2, players=3`. The first is the baseline."""
    _check_axes(vary)
    if (count := math.prod(map(len, vary.values()))) > MAX_VARIANTS:
        raise BadInputError(
            f"Crossing these values makes {count:,} variants; the limit is {MAX_VARIANTS}."
        )
    stated(base_layers)  # So that a bad key is not blamed on the first variant.
    variants: dict[str, Scenario] = {}
    for values in itertools.product(*vary.values()):
        changes = dict(zip(vary, values, strict=True))
        name = ", ".join(f"{key.strip()}={show_value(value)}" for key, value in changes.items())
        name = short_numbers(name.lower()) or BASELINE
        try:
            scenario = build_scenario(*base_layers, changes)
        except BadInputError as error:
            raise BadInputError(f"In the variant '{name[:200]}': {error}") from None
        for other_name, other in variants.items():
            if other == scenario or other_name == name:
                advice = (
                    "Give its clause's --players" if clause_counts([changes]) else "Leave one out"
                )
                raise BadInputError(
                    f"The variants '{other_name}' and '{name}' are the same scenario. {advice}."
                )
        variants[name] = scenario
    return variants


def each_alone(base_layers: Layers, vary: Mapping[str, Sequence[Any]]) -> dict[str, Scenario]:
    """Build, at each player count, what the layers make and then that with one value changed.

    A value that the baseline has already is passed over.
    """
    _check_axes(vary)
    counts = {key: values for key, values in vary.items() if full_key(key) == ("players",)}
    variants = cross_variants(base_layers, counts)
    baselines = list(variants.values())
    for key, values in vary.items():
        if key not in counts:
            tried = cross_variants(base_layers, {**counts, key: values})
            variants |= {name: each for name, each in tried.items() if each not in baselines}
    if len(variants) == len(baselines):
        raise BadInputError(
            "--each needs a value that the baseline does not have, as in "
            "--vary colour_choice=random --vary marker_from=blue,yellow."
        )
    if len(variants) > MAX_VARIANTS:
        raise BadInputError(
            f"These values make {len(variants):,} variants; the limit is {MAX_VARIANTS}."
        )
    order = [baseline.players for baseline in baselines]
    return dict(sorted(variants.items(), key=lambda item: order.index(item[1].players)))


def short_numbers(name: str) -> str:
    """Drop the noise of arithmetic, as in 0.30000000000000004."""
    return re.sub(
        r"\d+\.\d{13,}(?:e-?\d+)?", lambda n: show_value(float(f"{float(n[0]):.12g}")), name
    )


def parse_values(text: str) -> list[object]:
    """What follows `KEY=` in `--vary`: values between commas, each of which may be a sweep."""
    values: list[object] = []
    for item in split_list(text):
        if not item:
            raise BadInputError(f"'{text}' has an empty value. Write A,B or LOW:HIGH:STEPS.")
        parts = [parse_value(part) for part in item.split(":")]
        is_sweep = len(parts) > 1 and isinstance(parts[0], int | float)
        values += _sweep(item, parts) if is_sweep else [parse_value(item)]
    return values


def _sweep(text: str, parts: list[object]) -> list[float]:
    match parts:
        case [int() | float() as low, int() | float() as high, int(steps)] if (
            math.isfinite(high - low) and low != high and 2 <= steps <= MAX_VARIANTS
        ):
            points = (low + (high - low) * step / (steps - 1) for step in range(1, steps - 1))
            # Rounding keeps names short: 0.3 rather than 0.30000000000000004.
            digits = 5 - math.floor(math.log10(abs(high - low)))
            return [low, *(round(point, digits) + 0.0 for point in points), high]
    raise BadInputError(
        f"The sweep '{text}' must be LOW:HIGH:STEPS: two different numbers, and how many values "
        f"to take, from 2 to {MAX_VARIANTS}."
    )


def _check_axes(vary: Mapping[str, Sequence[Any]]) -> None:
    seen: set[Key] = set()
    for written, values in vary.items():
        key = full_key(written)
        if key in seen:
            raise BadInputError(f"'{'.'.join(key)}' is varied twice. Give its values in one list.")
        if not values:
            raise BadInputError(f"'{written}' is varied over no values.")
        seen.add(key)
