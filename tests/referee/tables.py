"""Hypothesis strategies for scenarios, from the ordinary to the absurd."""

import math

from hypothesis import reject
from hypothesis import strategies as st

from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.built_in_policies import SCRIPTED_POLICIES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.hands import HANDS
from tests.referee.tower import FLOORS

SWITCHES = {
    "upper_supports": [3, 2],
    "support_rule": ["when-laid", "always"],
    "floor_overhang": [True, False],
    "lifting": ["hand", "hook", "none"],
    "abort_lock": ["for-good", "until-next-floor"],
    "red_stacking": [True, False],
    "challenges": [True, False],
    "failed_challenge": ["forfeit", "forfeit-and-floor"],
    "neutral": ["per-floor", "each-turn", "all-first", "never"],
    "neutral_interrupt": ["steal-turn", "skip-turn", "off"],
    "two_player": ["two-colours", "one-colour"],
    "colour_choice": ["draft", "random"],
    "first_holder_topples": ["no-winner", "wins"],
    "marker_from": list(FLOORS),
}
# The built-in players seldom reach the corners of the rules. These go there.
ODD_PLAYERS = {
    "hands": {
        "steady": {"based_on": "expert", "jolt": 0.002, "eye_mm": 0.2},
        "jittery": {"based_on": "child", "jolt": 0.15, "reaction": 0.85},
    },
    "policies": {
        "trickster": {"feint": 0.5, "holder_abort": 4, "topple": 3},
        "quarrelsome": {
            "based_on": "random",
            "whim": 2,
            "propose": 0,
            "abort": 0,
            "duty": 0,
            "objection": 1,
            "forfeit": 3,
            "interrupt": 3,
        },
        "hasty": {"based_on": "saboteur", "propose": 3, "objection": -50, "trap": 3},
    },
}


def floor_radii(*radii):
    return {f"{floor}_radius_mm": radius for floor, radius in zip(FLOORS, radii, strict=True)}


def measured(corners):
    """Five floors of one shape, given within the unit circle."""
    return {
        f"{floor}_outline": [[round(x * size, 2), round(y * size, 2)] for x, y in corners]
        for floor, size in zip(FLOORS, (110, 100, 88, 76, 64), strict=True)
    }


def star(reaches):
    angles = [2 * math.pi * corner / len(reaches) for corner in range(len(reaches))]
    return [(r * math.cos(a), r * math.sin(a)) for r, a in zip(reaches, angles, strict=True)]


CROWDED_BASE = {"base_radius_mm": 52, **floor_radii(46, 42, 38, 34, 30)}
TINY_FLOORS = floor_radii(98, 34, 24, 17, 10)
FAT_PILLARS = {"thick_radius_mm": 24, "hexagonal_radius_mm": 17, "thin_radius_mm": 12}
THIN_IS_WIDEST = {"thick_radius_mm": 2, "hexagonal_radius_mm": 6, "thin_radius_mm": 13}
DEEP_LOBES = {"lobe_depth": 0.4, "blue_cut": 0.5, "base_radius_mm": 125}
LIGHT_FLOORS = {"floor_thickness_mm": 1, "pillar_height_mm": 120}
HORSESHOE = measured(
    [
        (0.7, 0.7),
        (-0.7, 0.7),
        (-0.7, -0.7),
        (0.7, -0.7),
        (0.7, -0.2),
        (-0.2, -0.2),
        (-0.2, 0.2),
        (0.7, 0.2),
    ]
)
PLANK = measured([(-0.9, -0.3), (0.9, -0.3), (0.9, 0.3), (-0.9, 0.3)])

pieces = st.one_of(
    st.just({}),
    st.sampled_from([CROWDED_BASE, TINY_FLOORS, FAT_PILLARS, THIN_IS_WIDEST]),
    st.sampled_from([DEEP_LOBES, LIGHT_FLOORS, HORSESHOE, PLANK]),
    st.lists(st.floats(0.45, 1), min_size=3, max_size=64).map(star).map(measured),
)
points = st.just([3, 2, 1]) | st.lists(st.integers(1, 20), min_size=3, max_size=3)
seats = st.builds(
    "{}:{}".format,
    st.sampled_from([*SCRIPTED_POLICIES, *ODD_PLAYERS["policies"]]),
    st.sampled_from([*HANDS, *ODD_PLAYERS["hands"]]),
)


@st.composite
def tables(draw, players=(2, 3, 4), seats=seats, pieces=pieces, effort=None, **switches):
    """Settings, shaped like a scenario file. A switch that is named takes only the values given."""
    count = draw(st.sampled_from(players))
    rules = {key: draw(st.sampled_from(values)) for key, values in (SWITCHES | switches).items()}
    return {
        "players": count,
        "seats": draw(st.lists(seats, min_size=count, max_size=count)),
        "rotate": draw(st.booleans()),
        "rules": rules | {"points": draw(points)},
        "effort": effort or {},
        "pieces": draw(pieces),
    }


def scenario_of(table):
    return build_scenario(ODD_PLAYERS, table)


def scenario_or_reject(table):
    """Only an outline drawn at random may be refused, since blue may not stand on anything."""
    try:
        return scenario_of(table)
    except BadInputError as refusal:
        if "blue floor" not in str(refusal) or "blue_outline" not in table["pieces"]:
            raise
        reject()
