"""A table at which a net practises."""

from typing import NamedTuple

from paletti_sim.scenario.model import Scenario

# In place of an id of weights: the net that is being trained.
PUPIL = "pupil"


class Exercise(NamedTuple):
    """The scenario is not rotated. If `is_watched`, the critic learns from scripts' seats too."""

    scenario: Scenario
    is_watched: bool = False
