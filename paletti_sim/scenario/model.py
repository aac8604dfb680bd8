"""A scenario: everything that decides how a game is played, apart from the seed."""

from fractions import Fraction
from math import prod
from typing import Self

from pydantic import Field, field_validator, model_validator

from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.custom_rules import MAX_RULES, CustomRule, Fact, When
from paletti_sim.scenario.effort import Effort
from paletti_sim.scenario.errors import BadInputError, suggest
from paletti_sim.scenario.fields import Range, Section, setting
from paletti_sim.scenario.handicaps import HAND_FACTORS, HANDICAPS, NO_HANDICAP, Handicap
from paletti_sim.scenario.hands import HANDS, Hands
from paletti_sim.scenario.layout import fallback_layout
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import Floor, Rules
from paletti_sim.scenario.text import fold, show_value, unquote
from paletti_sim.scenario.timing import Timing
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.scenario.world_recipe import Worlds

DEFAULT_POLICY = "tactician"
DEFAULT_HANDS = "casual"
_PRINTED = Rules()


class Seat(Section):
    policy: str = DEFAULT_POLICY
    hands: str = DEFAULT_HANDS
    handicap: str = NO_HANDICAP


class Measured(Section):
    """The readings from a real copy, and the range of each setting that follows from them."""

    readings: dict[str, tuple[float, ...]]
    ranges: dict[str, Range]


class Scenario(Section):
    """Fully resolved: no preset, `based_on` or shorthand is left to look up."""

    players: int = setting(4, "Number of players", limits=(2, 4))
    seats: tuple[Seat, ...] = setting(
        (Seat(),) * 4, "POLICY[:HANDS[:HANDICAP]], either once for all seats or once for each"
    )
    rotate: bool = setting(
        False,
        "Whether each game is played with the table in every rotation",
        words={"true": "seats rotated", "false": "seats kept"},
    )
    rules: Rules = Rules()
    pieces: Pieces = Pieces()
    effort: Effort = Effort()
    timing: Timing = Timing()
    hands: dict[str, Hands] = Field(default_factory=lambda: dict(HANDS))
    policies: dict[str, Policy] = Field(default_factory=lambda: dict(POLICIES))
    handicaps: dict[str, Handicap] = Field(default_factory=lambda: dict(HANDICAPS))
    custom_rules: dict[str, CustomRule] = Field(default={}, max_length=MAX_RULES)  # by name
    plugin: str = Field(default="", description="The source of the policies' functions")
    calibration: Calibration | None = None
    measured: Measured | None = None
    worlds: Worlds | None = None
    # No settings: each is true only as read from a folder of its version, so that its games replay.
    nets_may_hold_floors: bool = False  # 0.2
    losers_may_win: bool = False  # 0.3
    points_are_unscaled: bool = False  # 0.3

    @field_validator("pieces")
    @classmethod
    def _pieces_can_be_set_up(cls, pieces: Pieces) -> Pieces:
        fallback_layout(pieces)
        return pieces

    @model_validator(mode="after")
    def _seats_are_filled(self) -> Self:
        if len(self.seats) != self.players:
            raise ValueError(
                f"{len(self.seats)} seats are given for {self.players} players. "
                f"Give one entry for all seats, or {self.players}."
            )
        for seat in self.seats:
            if seat.policy not in self.policies:
                advice = suggest(seat.policy, dict.fromkeys([*self.policies, *SHIPPED]))
                if seat.policy in self.hands:
                    advice = f"Those are hands. Did you mean '{DEFAULT_POLICY}:{seat.policy}'?"
                raise ValueError(f"unknown policy '{seat.policy}'. {advice}")
            if seat.hands not in self.hands:
                raise ValueError(f"unknown hands '{seat.hands}'. {suggest(seat.hands, self.hands)}")
            if seat.handicap not in self.handicaps:
                raise ValueError(
                    f"unknown handicap '{seat.handicap}'. {suggest(seat.handicap, self.handicaps)} "
                    f"To define it, set a key such as handicaps.{seat.handicap}.bonus."
                )
        for name in self.seated_policies - self.policies.keys():
            raise ValueError(f"the worlds seat the policy '{name}', which is not defined")
        if sum(self.policies[seat.policy].playouts > 0 for seat in self.seats) > 1:
            raise ValueError(
                "only one seat may look ahead: it is about a thousand times dearer than a script. "
                f"Give it one seat, as in --seats lookahead{',tactician' * (self.players - 1)}."
            )
        return self

    @model_validator(mode="after")
    def _marker_comes_into_play(self) -> Self:
        if self.rules.marker_from > self.pieces.floors:
            raise ValueError(
                f"marker_from = {self.rules.marker_from.word} is never reached: with floors = "
                f"{self.pieces.floors}, the last floor is {Floor(self.pieces.floors).word}"
            )
        return self

    @property
    def seated_policies(self) -> set[str]:
        """The names of the policies that have a seat, in any world."""
        names = {seat.policy for seat in self.seats}
        if worlds := self.worlds:
            has_trick = any(self.policies[name].trick for name in names)
            names.update(worlds.careful if has_trick or names & {*worlds.careful[:1]} else ())
            names.update(worlds.strong if names & {*worlds.strong[:1]} else ())
        return names

    @property
    def playouts(self) -> int:
        """The budget of the one player who looks ahead; 0 if nobody does."""
        return max(self.policies[name].playouts for name in self.seated_policies)

    @property
    def functions(self) -> list[str]:
        """The plugin's functions that have a seat. With none, the games need no plugin."""
        return sorted({self.policies[name].function for name in self.seated_policies} - {""})

    @property
    def nets(self) -> list[str]:
        """The ids of the weights that have a seat."""
        return sorted({self.policies[name].weights for name in self.seated_policies} - {""})

    @property
    def has_usual_players(self) -> bool:
        """Whether every seat has a careful adult."""
        return set(self.seats) == {Seat()}

    @property
    def is_mixed(self) -> bool:
        return len(set(self.seats)) > 1

    @property
    def is_unrotated_mix(self) -> bool:
        """Whether unlike players keep their seats, so that a seat's share is not its doing."""
        return self.is_mixed and not self.rotate

    @property
    def may_topple(self) -> tuple[int, ...]:
        """The players, from 0, whose handicap lets them win after toppling the tower."""
        own = (self.handicaps[seat.handicap] for seat in self.seats)
        return tuple(player for player, each in enumerate(own) if each.wins_toppling)

    @property
    def point_scale(self) -> Fraction:
        """The worth of a colour's pillars, over their worth with the printed points."""
        own, printed = (
            sum(rules.points[size] for size in self.pieces.sizes)
            for rules in (self.rules, _PRINTED)
        )
        return Fraction(own, printed)

    @property
    def point_unit(self) -> Fraction:
        """How many of these points the players weigh as one."""
        return Fraction(1) if self.points_are_unscaled else self.point_scale

    @property
    def rotations(self) -> int:
        return self.players if self.rotate else 1

    @property
    def world_count(self) -> int:
        """A scenario without worlds is played in just one."""
        return self.worlds.count if self.worlds else 1

    @property
    def live_rules(self) -> dict[str, CustomRule]:
        """The active custom rules, less those that this table plainly never sets off."""
        seats = range(1, self.players + 1)
        known = {Fact.PLAYERS: [self.players], Fact.SEAT: seats}
        known[Fact.HAS_HANDICAP] = list(map(self.has_handicap, self.seats))
        return {
            name: rule
            for name, rule in self.custom_rules.items()
            if rule.active and (self.rules.challenges or rule.when is not When.OBJECTION)
            if all(any(map(c.holds_at, known[c.fact])) for c in rule.conditions if c.fact in known)
        }

    @property
    def facts_read(self) -> set[Fact]:
        """What the conditions of the live rules ask about."""
        return {each.fact for rule in self.live_rules.values() for each in rule.conditions}

    @property
    def measured_ranges(self) -> dict[str, Range]:
        return self.measured.ranges if self.measured else {}

    def has_handicap(self, seat: Seat) -> bool:
        return self.handicaps[seat.handicap] != Handicap()

    @property
    def seated_handicaps(self) -> set[str]:
        """The keys in which somebody's handicap differs from none."""
        own = (self.handicaps[seat.handicap] for seat in self.seats)
        return {key for each in own for key, value in vars(each).items() if value}

    def hands_of(self, seat: Seat) -> Hands:
        """Give a player's hands, as steady as their handicap leaves them."""
        hands, own = self.hands[seat.hands], self.handicaps[seat.handicap]
        factor = prod(getattr(self.effort, key) for key in HAND_FACTORS if getattr(own, key))
        changes = {"jolt": hands.jolt * factor, "slip": min(hands.slip * factor, 1.0)}
        return hands if factor == 1 else hands.model_copy(update=changes)

    def seating(self, rotation: int) -> tuple[Seat, ...]:
        """Who sits where once every player has moved `rotation` seats on."""
        return tuple(self.seats[(seat - rotation) % self.players] for seat in range(self.players))

    def handicaps_by_seat(self, rotation: int) -> list[Handicap]:
        """Give each seat its player's handicap, with the seat's own bonus added."""
        own = (self.handicaps[seat.handicap] for seat in self.seating(rotation))
        return [
            each.model_copy(update={"bonus": each.bonus + bonus}) if bonus else each
            for each, bonus in zip(own, self.rules.seat_bonus, strict=False)
        ]


def parse_seats(written: object) -> tuple[Seat, ...]:
    """Read seats from a list of entries, or from text that separates them with commas."""
    entries: object = written
    if isinstance(written, str):
        text = written.strip()
        entries = (text[1:-1] if text.startswith("[") and text.endswith("]") else text).split(",")
    if not isinstance(entries, list | tuple) or not entries:
        raise _malformed(written)
    return tuple(_parse_seat(entry, written) for entry in entries)


def show_seat(seat: Seat) -> str:
    return f"{seat.policy}:{seat.hands}" + f":{seat.handicap}" * (seat.handicap != NO_HANDICAP)


def _parse_seat(entry: object, written: object) -> Seat:
    if not isinstance(entry, str) or not unquote(entry) or fold(entry).count(":") > 2:
        raise _malformed(written)
    parts = zip(Seat.model_fields, map(str.strip, fold(unquote(entry)).split(":")), strict=False)
    return Seat(**{name: part for name, part in parts if part})


def _malformed(written: object) -> BadInputError:
    return BadInputError(
        "seats must be POLICY[:HANDS[:HANDICAP]], once for all seats or once for each, such as "
        f"'{DEFAULT_POLICY}:{DEFAULT_HANDS}', not '{show_value(written)[:60]}'."
    )
