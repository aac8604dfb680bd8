"""Pieces, hands and policies under which outcomes are certain, whatever the defaults are."""

from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.policies import WEIGHTS

BLUE, GREEN, YELLOW, ORANGE, RED = range(1, 6)
BASE_RADIUS, THICK_RADIUS, THIN_RADIUS = 150, 11, 5
# For what must hold in every game, or in some.
GAMES = range(20 if JIT_IS_OFF else 60)


def square(half):
    return [[-half, -half], [half, -half], [half, half], [-half, half]]


PIECES = {
    "base_radius_mm": BASE_RADIUS,
    "pillar_height_mm": 65,
    "thick_radius_mm": THICK_RADIUS,
    "hexagonal_radius_mm": 8,
    "thin_radius_mm": THIN_RADIUS,
    "floor_thickness_mm": 6,
    "density_kg_m3": 690,
    "friction": 0.5,
    "fit_mm": 0,
    "blue_outline": square(100),
    "green_outline": square(90),
    "yellow_outline": square(80),
    "orange_outline": square(70),
    "red_outline": square(60),
}
# So great that a hand with any jolt slips at once.
EFFORT = {
    **dict.fromkeys(("pull", "place", "stack", "floor"), 100),
    **dict.fromkeys(("load", "reach", "crowding", "lift", "put_back"), 0),
    "racking": 1,
}
TIMING = {"set_up_s": 0, "think_s": 1, "pull_s": 10, "place_s": 100, "talk_s": 2, "floor_s": 1000}

# A plain player never slips where the tower can stand, builds if possible, does the duty, prefers
# what is safe and leaves the others alone. Each trait changes one of these things.
PLAIN_HANDS = {"jolt": 0, "aim_mm": 0, "eye_mm": 0, "reaction": 1}
PLAIN_POLICY = {
    **dict.fromkeys(WEIGHTS, 0),
    **dict.fromkeys(("propose", "abort", "objection", "forfeit", "interrupt"), -1000),
    "duty": 1000,
    "risk": 10,
    "trust": 1,
}
FUMBLES = {"jolt": 5, "reaction": 1}
TOPPLES = {"jolt": 5, "reaction": 0}
NEVER_NOTICES = {"reaction": 0}
PROPOSES = {"propose": 1000}
OBJECTS = {"objection": 1000}
TAKES_FORFEIT = {"forfeit": 1000}
SHIRKS = {"duty": -1000}
INTERRUPTS = {"interrupt": 1000}
WHIMSICAL = {"whim": 1}


def scenario(
    players=4,
    seats=None,
    everyone=None,
    pieces=None,
    effort=None,
    custom=None,
    handicap=None,
    **rules,
):
    """`seats` maps a seat to its traits, which go on top of those of `everyone`.

    Seat 1 has the `handicap`.
    """
    hands, policies = {}, {}
    for seat in range(1, players + 1):
        traits = (everyone or {}) | (seats or {}).get(seat, {})
        weights = {key: value for key, value in traits.items() if key not in PLAIN_HANDS}
        hands[f"seat{seat}"] = {key: traits.get(key, plain) for key, plain in PLAIN_HANDS.items()}
        policies[f"seat{seat}"] = PLAIN_POLICY | weights
    return build_scenario(
        {
            "players": players,
            "seats": [
                f"{name}:{name}" + ":aid" * bool(handicap and name == "seat1") for name in hands
            ],
            "handicaps": {"aid": handicap} if handicap else {},
            "rules": rules,
            "custom_rules": custom or {},
            "pieces": PIECES | (pieces or {}),
            "effort": EFFORT | (effort or {}),
            "timing": TIMING,
            "hands": hands,
            "policies": policies,
        }
    )
