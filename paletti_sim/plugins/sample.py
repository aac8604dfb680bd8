"""Made-up options that are like those of real games, and the same in every process."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from paletti_sim.plugins.outline import FEATURE_NAMES
from paletti_sim.scenario.features import FEATURES

SAMPLE_SIZE = 2_000
_KINDS = FEATURE_NAMES[: FEATURE_NAMES.index("value")]


@cache
def sample_options() -> NDArray[np.void]:
    """Features go together as they do in play, since a function may rely on that."""
    draw, size = np.random.default_rng(0), SAMPLE_SIZE
    options, kinds = np.zeros(size, FEATURES), np.resize(_KINDS, size)
    for kind in _KINDS:
        options[kind] = kinds == kind
    in_play = kinds != "is_colour"
    is_risky = in_play & ~np.isin(kinds, ("is_proposal", "is_abort"))
    has_pillar = in_play & ~np.isin(kinds, ("is_proposal", "is_floor"))

    options["value"] = draw.uniform(-30, 12, size) * draw.random(size)
    for chance in ("risk", "danger"):
        options[chance] = is_risky * np.clip(draw.uniform(-0.1, 1.02, size), 0, 1) ** 3
    options["points"] = has_pillar * draw.integers(1, 4, size)
    options["takes_marker"] = np.isin(kinds, ("is_build", "is_spot")) * draw.integers(2, size=size)
    marker = in_play * draw.integers(3, size=size)
    options["holds_marker"], options["is_previous_holder"] = marker == 1, marker == 2
    options["score"], others = in_play * draw.integers(-3, 16, (2, size)).clip(0)
    options["holder_score"] = np.where(marker == 1, options["score"], others)
    is_own = np.isin(kinds, ("is_build", "is_proposal", "is_abort"))
    options["pillars_left"] = draw.integers(is_own, 11)
    options["top_floor"] = draw.integers(1, np.select([~in_play, kinds == "is_floor"], [2, 5], 6))
    options["turn"] = in_play * draw.integers(1, 100, size)
    options["players"] = draw.integers(2, 5, size)
    options["seat"] = draw.integers(1, options["players"] + 1)
    return options
