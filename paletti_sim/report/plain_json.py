"""Results as the plain values that JSON has."""

import math
from collections.abc import Mapping
from typing import Any


def as_json(value: object) -> Any:
    """Copy a value as JSON would read it back: lists for tuples, and null for NaN or infinity."""
    if isinstance(value, Mapping):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value
