"""Assumptions about skill: how steady hands are, and how well eyes judge."""

from paletti_sim.scenario.fields import Range, Section, assumption

CHILD = "child"


class Hands(Section):
    """One kind of hands. The defaults and plausible ranges are those of `casual`."""

    jolt: float = assumption(
        0.035,
        "How hard the hand nudges the tower for one unit of effort",
        unit="reserve",
        limits=(0, 5),
        plausible=(0.02, 0.06),
        words="shakiness",
    )
    aim_mm: float = assumption(
        1.5,
        "Standard deviation of where a piece lands around its aim",
        unit="mm",
        limits=(0, 50),
        plausible=(0.8, 2.5),
        words="error of aim",
    )
    eye_mm: float = assumption(
        4,
        "Standard deviation of the error in judging a margin",
        unit="mm",
        limits=(0, 100),
        plausible=(2, 7),
        words="error of eye",
    )
    reaction: float = assumption(
        0.65,
        "Chance of noticing a slip in time to abort",
        unit="chance",
        limits=(0, 1),
        plausible=(0.45, 0.85),
        words="chance of catching a slip",
    )
    slip: float = assumption(
        0.004,
        "Chance of slipping in any action that the tower can bear, if hand_model is constant",
        unit="chance",
        limits=(0, 1),
        plausible=(0.001, 0.012),
        words="chance of a slip",
    )


# Force noise at age 8 is about 2.6 to 3 times an adult's (interpolated from PubMed 15585899).
CHILD_JOLT_RATIO = 2.8

HANDS = {
    CHILD: Hands(
        jolt=round(CHILD_JOLT_RATIO * Hands().jolt, 4),
        aim_mm=3.0,
        eye_mm=8.0,
        reaction=0.5,
        slip=0.012,
    ),
    "casual": Hands(),
    "expert": Hands(jolt=0.025, aim_mm=0.8, eye_mm=2.0, reaction=0.8, slip=0.002),
}

# The one value above that is not a guess.
DERIVED = {(CHILD, "jolt")}


def plausible_range(kind: str, key: str, casual_range: Range) -> Range:
    """The range of a built-in kind of hands: that of `casual`, scaled as its default is."""
    scale = getattr(HANDS[kind], key) / getattr(HANDS["casual"], key)
    low, high = (round(end * scale, 4) for end in casual_range)
    return (low, min(high, 1.0)) if key == "reaction" else (low, high)
