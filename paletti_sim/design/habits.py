"""The habits that a lone tactician takes on: going without a rule, or leaning on one as a trick."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat
from paletti_sim.scenario.rules import FirstHolderTopples

NEVER = -1000.0
# Above any other value, yet small enough that single precision still tells the pillars apart.
ALWAYS = 100.0
# The label of the table without the habit.
PLAIN = "plain"
_NO_ABORTS = {"abort": NEVER, "holder_abort": 0.0, "feint": 0.0, "duty": -NEVER}
_MARKER_WEIGHTS = (
    "marker", "lead", "fresh_floor", "holder_risk", "holder_danger", "holder_propose",
    "holder_abort",
)  # fmt: skip


@dataclass(frozen=True)
class Habit:
    """Changes to a tactician's weights, and perhaps hands or rules. Plans know it by `key`."""

    key: str
    weights: Mapping[str, float]
    hands: Mapping[str, float] = field(default_factory=dict)
    rules: Mapping[str, FirstHolderTopples] = field(default_factory=dict)

    @property
    def baseline(self) -> str:
        """The label of the plain table under the same rules."""
        return f"{PLAIN} for {self.key}" if self.rules else PLAIN

    def ruled(self, base: Scenario) -> Scenario:
        return base.model_copy(update={"rules": base.rules.model_copy(update=self.rules)})

    def taken_on(self, base: Scenario, usual: Seat) -> tuple[Scenario, Seat]:
        """Add a policy, and perhaps hands, named after the habit, and return their seat too."""
        policy = base.policies[usual.policy].model_copy(update=self.weights)
        changes: dict[str, object] = {"policies": base.policies | {self.key: policy}}
        if self.hands:
            hands = base.hands[usual.hands].model_copy(update=self.hands)
            changes["hands"] = base.hands | {self.key: hands}
        seat = Seat(policy=self.key, hands=self.key if self.hands else DEFAULT_HANDS)
        return self.ruled(base).model_copy(update=changes), seat


RESTRICTIONS = (
    Habit("never-object", {"objection": NEVER}),
    Habit("never-pass", _NO_ABORTS),
    Habit("never-abort", _NO_ABORTS | {"trust": 1.0}, hands={"reaction": 0.0}),
    Habit("never-propose", {"propose": NEVER}),
    Habit("ignore-marker", dict.fromkeys(_MARKER_WEIGHTS, 0.0)),
    Habit("ignore-traps", {"trap": 0.0, "keep_free": 0.0}),
)
TRICKS = (
    Habit("always-propose", {"propose": ALWAYS}),
    Habit("always-object", {"objection": ALWAYS}),
    Habit("always-pass", {"abort": ALWAYS}),
    Habit("holder-pass", {"holder_abort": ALWAYS}),
    Habit("feint", {"feint": ALWAYS}),
    Habit("topple", {"topple": ALWAYS}, rules={"first_holder_topples": FirstHolderTopples.WINS}),
)
