"""Handicaps: help that belongs to a player, and moves with them when the table rotates."""

from paletti_sim.scenario.fields import Section, setting

NO_HANDICAP = "none"


class Handicap(Section):
    bonus: int = setting(
        0, "The player's score at the start of every floor", limits=(0, 20), unit="points"
    )
    wins_ties: bool = setting(
        False, "Whether the player takes the marker by equalling, and never loses it to a tie"
    )
    wins_toppling: bool = setting(False, "Whether the player can win after toppling the tower")
    unchallenged: bool = setting(False, "Whether nobody may object to the player's proposals")


HANDICAPS = {NO_HANDICAP: Handicap()}
