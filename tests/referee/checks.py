"""Everything that the referee can object to."""

from enum import Enum

# A replay gives coordinates to 0.01 mm, and a distance involves two of them.
TOLERANCE_MM = 0.02


class Check(Enum):
    PIECES = "four colours have one thick, one hexagonal and three thin pillars each"
    OWNERS = "every seat has its share of whole colours"
    LAYOUT = "the pillars start inside the base, clear of each other"
    CLOCK = "time never runs backwards"
    TURN_ORDER = "turns go round the table"
    GRAMMAR = "a turn holds the events that the rules call for, and no others"
    OWN_PILLAR = "a player builds with their own pillar"
    BELOW_TOP = "a pillar is taken from the tower, below the top floor"
    LOCK = "a locked pillar stays"
    SUPPORT_RULE = "a floor keeps the supports that it must always have"
    ROOM = "a pillar is tried only if there is room for it"
    ON_TOP = "a piece goes on the top floor"
    OUTLINE = "a pillar stands wholly inside the floor's outline"
    CLEARANCE = "a pillar stands clear of others at its height"
    STACKING = "a pillar is stacked only where allowed, on the top of a stack on red"
    FLOOR_SHAPE = "each of five floors is a polygon smaller than the last"
    SUPPORTS = "a floor is laid on enough pillars"
    OVERHANG = "a floor stays over the base where it must"
    FLOOR_DUTY = "a proposer lays the floor, or else has a reason that the rules allow"
    ON_PURPOSE = "an abort without any risk was on purpose"
    SECOND_TRY = "only a handicap gives a second try: one, marked so, after a build was given up"
    SLIP = "a constant chance of a slip is the hand's own, times the factors of its handicap"
    OBJECTION = "another player objects, where allowed, with a pillar of the proposer"
    FORFEIT = "the forfeit is a pillar of the objector"
    REMOVAL = "a pillar that was knocked out leaves the game"
    DUTY_SKIPPED = "the neutral duty is done when it arises"
    DUTY_INVENTED = "a neutral pillar is moved only when the duty arises"
    LAST_NEUTRAL = "the last neutral on a level stays"
    INTERRUPT = "another player interrupts, where allowed, with a neutral pillar"
    STANDS_IN_HAND = "the tower stands with the pillar in hand"
    FLOOR_STANDS = "every floor stands once a piece is let go"
    STACK_STANDS = "every stack stands once a pillar is let go"
    MARKER_MISSED = "the marker is taken when it is due"
    MARKER_UNEARNED = "the marker is taken only when it is due"
    RULE_MISSED = "a custom rule applies when its conditions hold"
    RULE_INVENTED = "a custom rule applies only when its conditions hold"
    RULE_EFFECT = "a custom rule does what it says"
    FORBIDDEN = "nobody does what a custom rule forbids"
    ENDS_EARLY = "a game goes on until it collapses, is blocked or is ended by a rule"
    ENDS_LATE = "nothing happens after a collapse, a round of bare proposals or an ending by rule"
    WINNER = "the holder wins, unless they are the culprit"
    ROW = "the stored row says what the events say"


class FoulError(AssertionError):
    def __init__(self, check, detail):
        super().__init__(f"Broken: {check.value} ({detail})")
        self.check = check


def require(holds, check, detail):
    if not holds:
        raise FoulError(check, detail)
