"""Which weights a search moves, and how far one stride of each goes."""

from dataclasses import dataclass

import numpy as np

from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import WEIGHTS, Policy
from paletti_sim.scenario.rules import ColourChoice, FirstHolderTopples, Neutral, NeutralInterrupt
from paletti_sim.stats.metrics import NEUTRAL_PLAYERS
from paletti_sim.stats.moments import Floats

# A change that alters some choices without wrecking them, where a point built is worth about 1.
# Weights that multiply a small chance need more, and those that multiply points less.
SCALES = {
    "whim": 0.2,
    "risk": 3.0,
    "holder_risk": 6.0,
    "trust": 0.1,
    "danger": 3.0,
    "holder_danger": 4.0,
    "points": 0.3,
    "marker": 1.5,
    "lead": 0.3,
    "propose": 0.7,
    "holder_propose": 1.0,
    "fresh_floor": 0.15,
    "exposure": 0.3,
    "abort": 0.7,
    "holder_abort": 1.0,
    "lock": 0.3,
    "topple": 6.0,  # It must outbid the best build before it changes anything.
    "objection": 0.4,
    "forfeit": 0.6,
    "knock_out": 0.2,
    "feint": 0.2,
    "duty": 1.0,
    "interrupt": 1.0,
    "spot_room": 0.3,
    "spot_inner": 0.3,
    "trap": 0.08,
    "keep_free": 0.08,
    "draft_free": 0.3,
    "draft_inner": 0.3,
}
# A weight that is already large strides by this share of itself.
RELATIVE_SCALE = 0.2
# Below zero these are as good as zero. A search may go there, so that fewer of its trials use them.
TRICKS = ("topple", "feint")


@dataclass(frozen=True)
class Space:
    scales: Floats
    lowest: Floats
    highest: Floats

    def snapped(self, points: Floats) -> Floats:
        """Within the limits, and with no more decimals than a scale deserves."""
        grid = 10 ** np.maximum(0, 1 - np.floor(np.log10(self.scales)))
        snapped: Floats = np.clip(np.round(points * grid) / grid, self.lowest, self.highest) + 0.0
        return snapped


def space_around(policy: Policy, weights: tuple[str, ...]) -> Space:
    fields = Policy.model_json_schema()["properties"]
    relative = {name: RELATIVE_SCALE * abs(getattr(policy, name)) for name in weights}
    relative["trust"] = 0  # A chance, whose size says nothing of its scale.
    return Space(
        scales=np.array([max(SCALES[name], relative[name]) for name in weights]),
        lowest=np.array([fields[name]["minimum"] for name in weights], dtype=float),
        highest=np.array([fields[name]["maximum"] for name in weights], dtype=float),
    )


def searched_weights(table: Scenario) -> tuple[str, ...]:
    """Those that can matter to the first player."""
    rules = table.rules
    has_duty = table.players == NEUTRAL_PLAYERS and rules.neutral is not Neutral.NEVER
    conditions = {
        # A table that never adapts gives no reason to start playing at random.
        ("whim",): table.policies[table.seats[0].policy].whim > 0,
        ("topple",): rules.first_holder_topples is FirstHolderTopples.WINS,
        ("exposure", "objection", "forfeit", "knock_out", "feint"): rules.challenges,
        ("duty",): has_duty,
        ("interrupt",): has_duty and rules.neutral_interrupt is not NeutralInterrupt.OFF,
        ("draft_free", "draft_inner"): rules.colour_choice is ColourChoice.DRAFT,
    }
    idle = {name for names, matters in conditions.items() if not matters for name in names}
    return tuple(name for name in WEIGHTS if name not in idle)
