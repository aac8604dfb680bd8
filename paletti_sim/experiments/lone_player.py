"""Tables with one odd player, who starts in seat 1 and is taken through every seat."""

from dataclasses import dataclass

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.stats.evidence import Case


@dataclass(frozen=True)
class LonePlayer:
    """The odd player of a table, with their share of its decided games."""

    case: Case
    share: Estimate | None

    @property
    def no_winner(self) -> Estimate | None:
        return self.case.estimate("no_winner")
