"""Handicaps: help or hindrance that belongs to a player, and moves with them between seats."""

from paletti_sim.scenario.fields import Section, setting

NO_HANDICAP = "none"


class Handicap(Section):
    bonus: int = setting(
        0, "The player's score at the start of every floor", limits=(0, 20), unit="points"
    )
    wins_ties: bool = setting(
        False,
        "Whether the player takes the marker by equalling, and never loses it to a tie",
        words={"true": "winning ties", "false": "the usual ties"},
    )
    wins_toppling: bool = setting(
        False,
        "Whether the player can win after toppling the tower",
        words={"true": "free toppling", "false": "the usual toppling"},
    )
    unchallenged: bool = setting(
        False,
        "Whether nobody may object to the player's proposals",
        words={"true": "no objections", "false": "the usual objections"},
    )
    pillar_bonus: int = setting(
        0, "What each of the player's builds scores on top", limits=(0, 5), unit="points"
    )
    second_try: bool = setting(
        False,
        "Whether the player may try one other pillar after giving up a build",
        words={"true": "a second try", "false": "no second try"},
    )
    no_lifting: bool = setting(
        False,
        "Whether the player may not lift a floor while pulling",
        words={"true": "no lifting", "false": "the usual lifting"},
    )
    steadied: bool = setting(
        False,
        "Whether somebody holds the tower while the player acts",
        words={"true": "a steadied tower", "false": "no steadying"},
    )
    weak_hand: bool = setting(
        False,
        "Whether the player uses their weaker hand",
        words={"true": "the weaker hand", "false": "either hand"},
    )


HANDICAPS = {NO_HANDICAP: Handicap()}
# Each multiplies its player's jolt and slip by the assumption of the same name in `effort`.
HAND_FACTORS = ("steadied", "weak_hand")
