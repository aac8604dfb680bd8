"""The rule switches, and the presets that follow the three descriptions of the game."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from paletti_sim.scenario.fields import Choice, Section, setting

# The pillars that a floor needs, unless it is one of the two upper ones.
USUAL_SUPPORTS = 3


class Floor(Choice):
    """The floors, numbered by their level above the base."""

    BLUE = 1
    GREEN = 2
    YELLOW = 3
    ORANGE = 4
    RED = 5


class SupportRule(Choice):
    WHEN_LAID = 0
    ALWAYS = 1


class Lifting(Choice):
    HAND = 0
    HOOK = 1
    NONE = 2


class AbortLock(Choice):
    FOR_GOOD = 0
    UNTIL_NEXT_FLOOR = 1


class FailedChallenge(Choice):
    FORFEIT = 0
    FORFEIT_AND_FLOOR = 1


class Neutral(Choice):
    PER_FLOOR = 0
    EACH_TURN = 1
    ALL_FIRST = 2
    NEVER = 3


class NeutralInterrupt(Choice):
    STEAL_TURN = 0
    SKIP_TURN = 1
    OFF = 2


class TwoPlayer(Choice):
    TWO_COLOURS = 0
    ONE_COLOUR = 1


class ColourChoice(Choice):
    DRAFT = 0
    RANDOM = 1


class FirstHolderTopples(Choice):
    NO_WINNER = 0
    WINS = 1
    RUNNER_UP = 2


class WinRule(Choice):
    MARKER = 0
    LAST_BUILDER = 1
    MOST_POINTS = 2


class MarkerTies(Choice):
    HOLDER = 0
    BUILDER = 1


Points = Annotated[int, Field(strict=True, ge=1, le=20)]
Bonus = Annotated[int, Field(strict=True, ge=0, le=20)]
NO_BONUS = (0, 0, 0, 0)
# Switches of our own, which no printed rules have.
HOUSE_RULES = ("win_rule", "marker_ties", "seat_bonus")


class Rules(Section):
    """Every switch. The defaults are the `standard` preset."""

    upper_supports: int = setting(
        3,
        "Pillars that the orange and red floors must rest on",
        limits=(2, 3),
        unit="pillars",
        words={"3": "three pillars under the top floors", "2": "two pillars under the top floors"},
    )
    support_rule: SupportRule = setting(
        SupportRule.WHEN_LAID,
        "Whether a floor needs its supports only when laid, or always",
        words={
            "when-laid": "supports only when a floor is laid",
            "always": "three supports at all times",
        },
    )
    floor_overhang: bool = setting(
        True,
        "Whether floors above blue may reach beyond the base",
        words={"true": "floors that may overhang the base", "false": "floors kept within the base"},
    )
    lifting: Lifting = setting(
        Lifting.HAND,
        "How the floor above may be lifted while pulling",
        words={
            "hand": "floors lifted by hand",
            "hook": "floors lifted by hook",
            "none": "no lifting of floors",
        },
    )
    abort_lock: AbortLock = setting(
        AbortLock.FOR_GOOD,
        "How long an aborted pillar is locked",
        words={
            "for-good": "aborted pillars locked for good",
            "until-next-floor": "aborted pillars locked until the next floor",
        },
    )
    red_stacking: bool = setting(
        True,
        "Whether pillars may stand on each other on red",
        words={"true": "stacking on red", "false": "no stacking on red"},
    )
    challenges: bool = setting(
        True,
        "Whether players may object to a proposal",
        words={"true": "objections allowed", "false": "no objections"},
    )
    failed_challenge: FailedChallenge = setting(
        FailedChallenge.FORFEIT,
        "What the proposer gets when the objector aborts",
        words={
            "forfeit": "a forfeit after a failed objection",
            "forfeit-and-floor": "a forfeit and the floor after a failed objection",
        },
    )
    neutral: Neutral = setting(
        Neutral.PER_FLOOR,
        "When three players must move a neutral pillar",
        words={
            "per-floor": "one neutral move a floor",
            "each-turn": "a neutral move each turn",
            "all-first": "all neutral pillars moved first",
            "never": "no neutral duty",
        },
    )
    neutral_interrupt: NeutralInterrupt = setting(
        NeutralInterrupt.STEAL_TURN,
        "What follows when another player takes over an aborted duty",
        words={
            "steal-turn": "interrupting to steal the turn",
            "skip-turn": "interrupting to skip the turn",
            "off": "no interrupting",
        },
    )
    two_player: TwoPlayer = setting(
        TwoPlayer.TWO_COLOURS,
        "Colours that each of two players owns",
        words={"two-colours": "two colours each", "one-colour": "one colour each"},
    )
    colour_choice: ColourChoice = setting(
        ColourChoice.DRAFT,
        "How players get their colours",
        words={"draft": "colours chosen in turn", "random": "colours dealt at random"},
    )
    first_holder_topples: FirstHolderTopples = setting(
        FirstHolderTopples.NO_WINNER,
        "The result when the only holder so far topples the tower",
        words={
            "no-winner": "no winner if the first holder topples",
            "wins": "a win for a first holder who topples",
            "runner-up": "most points deciding a game without a winner",
        },
    )
    points: tuple[Points, Points, Points] = setting(
        (3, 2, 1),
        "Worth of a thick, a hexagonal and a thin pillar",
        unit="points",
        words="pillar points",
    )
    marker_from: Floor = setting(
        Floor.GREEN, "The first floor on which the marker can be taken", words="marker from"
    )
    win_rule: WinRule = setting(
        WinRule.MARKER,
        "Who wins",
        words={
            "marker": "a win by the marker",
            "last-builder": "a win for the last builder",
            "most-points": "a win on most points",
        },
    )
    marker_ties: MarkerTies = setting(
        MarkerTies.HOLDER,
        "Who has the marker when a builder equals its holder",
        words={"holder": "ties to the holder", "builder": "ties to the builder"},
    )
    seat_bonus: tuple[Bonus, Bonus, Bonus, Bonus] = setting(
        NO_BONUS,
        "Each seat's score at the start of every floor; missing seats get 0",
        unit="points",
    )

    @field_validator("seat_bonus", mode="before")
    @classmethod
    def _has_every_seat(cls, given: object) -> object:
        listed = [] if given in (None, "none") else [given] if type(given) is int else given
        return (*listed, *NO_BONUS)[: len(NO_BONUS)] if isinstance(listed, list | tuple) else given

    @model_validator(mode="after")
    def _one_rule_decides(self) -> Self:
        has_fallback = self.first_holder_topples is FirstHolderTopples.RUNNER_UP
        if has_fallback and self.win_rule is not WinRule.MARKER:
            raise ValueError(
                "first_holder_topples = runner-up settles games that the marker leaves open, so "
                f"it needs win_rule = marker, not {self.win_rule.word}"
            )
        return self


PRESETS = {
    "standard": Rules(),
    "french": Rules(
        lifting=Lifting.HOOK,
        abort_lock=AbortLock.UNTIL_NEXT_FLOOR,
        red_stacking=False,
        failed_challenge=FailedChallenge.FORFEIT_AND_FLOOR,
        neutral=Neutral.ALL_FIRST,
        neutral_interrupt=NeutralInterrupt.OFF,
    ),
    "rulebook": Rules(
        floor_overhang=False,
        neutral=Neutral.EACH_TURN,
        neutral_interrupt=NeutralInterrupt.SKIP_TURN,
    ),
}
