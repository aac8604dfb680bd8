"""The tables at which a rulebook is judged."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator

from paletti_sim.design.lone_player import CAREFUL, CARELESS
from paletti_sim.judge.goals import Goal, PlayerGroup, Statistic
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import HANDICAPS, NO_HANDICAP, Handicap
from paletti_sim.scenario.hands import CHILD
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.scenario.learned import LEARNED, seated, with_shipped
from paletti_sim.scenario.model import DEFAULT_HANDS, Scenario, Seat
from paletti_sim.scenario.policies import Trick
from paletti_sim.scenario.worlds import with_worlds

TRICKSTER = "trickster"
# The handicap that each adult has at a family's table, as the child has the one named CHILD.
ADULT = "adult"
# The keys of a handicap that hold a player back. All the others help.
HINDRANCES = ("no_lifting", "weak_hand")
# How a check begins the names of the scenarios that it compares a rulebook with.
PRINTED = "As printed"  # and how it labels them
# Enters a scenario in a plan, and gives its name there. The words are a part of that name.
Enrol = Callable[[Scenario, str], str]


class Play(StrEnum):
    CAREFUL = "careful"
    STRONG = "strong"


class Table(Section):
    """The names of a table's scenarios. In `lone` a careful player sits among careless ones, and
    in `tricks` the first player tries each cheap trick.
    """

    players: int
    company: PlayerGroup
    play: Play
    scenario: str
    lone: str | None = None
    tricks: str | None = None
    has_child: bool = False  # as player 1
    unread: tuple[str, ...] = Field(default=(), exclude=True)  # only in folders of version 0.3

    @model_validator(mode="before")
    @classmethod
    def _from_version_3(cls, stored: Any) -> Any:
        """Its folders have a scenario for each training, of which the first is read."""
        if isinstance(stored, dict) and isinstance(names := stored.get("scenarios"), list):
            rest = {key: value for key, value in stored.items() if key != "scenarios"}
            return rest | {"scenario": next(iter(names), None), "unread": tuple(names[1:])}
        return stored

    @classmethod
    def as_given(cls, scenario: Scenario, name: str) -> Self:
        """Class a table of the user's own by the kind that it is most like."""
        company = PlayerGroup.FAMILY if scenario.is_mixed else PlayerGroup.ADULTS
        play = Play.STRONG if scenario.nets else Play.CAREFUL
        has_child = scenario.is_mixed and scenario.seats[0].hands == CHILD
        return cls(
            players=scenario.players, company=company, play=play, scenario=name, has_child=has_child
        )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.scenario, self.lone, self.tricks)))

    def asks(self, goal: Goal) -> bool:
        """Whether it has the games for a goal. Only a child's own turns have a bound."""
        is_of_child = goal.name == "flow" and goal.metrics == ("player_1_idle",)
        return bool(self.names_for(goal.reading)) and (self.has_child or not is_of_child)

    def names_for(self, reading: Statistic, printed: "Table | None" = None) -> tuple[str, ...]:
        """Name the scenario that a goal reads, and then any that it is set beside."""
        if reading is Statistic.LONE:
            return (self.lone,) if self.lone else ()
        if reading is Statistic.TRICK:
            usual = (self.scenario,) * (self.company is PlayerGroup.FAMILY)
            return (self.tricks, *usual) if self.tricks else ()
        is_moved = reading is Statistic.MOVE and printed
        return (self.scenario, printed.scenario) if is_moved and printed else (self.scenario,)


class Entry(NamedTuple):
    """A table, the same under the rules that it is set beside, and what a question calls it."""

    table: Table
    printed: Table | None = None
    case: str = ""

    @property
    def sides(self) -> Sequence[Table]:
        return (self.printed, self.table) if self.printed else (self.table,)


def tables_of(rulebook: Scenario, enrol: Enrol) -> Iterator[Table]:
    """Seat every table for a scenario's number of players, in its worlds."""
    adult = Seat(hands=adult_hands(rulebook)[0])
    plain = rulebook.model_copy(update={"handicaps": HANDICAPS})
    companies = {
        PlayerGroup.ADULTS: _seated(plain, adult, adult),
        PlayerGroup.FAMILY: family_table(rulebook, family_handicaps(rulebook)),
    }
    lone = _seated(plain, adult, Seat(policy=CARELESS, hands=adult.hands))
    trickster = rulebook.policies[CAREFUL].model_copy(update={"trick": Trick.EACH})
    for company, table in companies.items():
        tricks = seated(table, TRICKSTER, trickster, [0]).model_copy(update={"rotate": True})
        careful = Table.as_given(table, enrol(table, company))
        others = {"tricks": enrol(tricks, f"{company}, tricks")}
        others |= {} if table.is_mixed else {"lone": enrol(lone, "skill")}
        yield careful.model_copy(update=others)
        strong = with_nets(table)
        own = Table.as_given(strong, enrol(strong, f"{company}, {Play.STRONG}"))
        yield own.model_copy(update={"play": Play.STRONG})


def with_nets(table: Scenario) -> Scenario:
    """Seat strong players, with the same hands and handicaps."""
    seats = tuple(seat.model_copy(update={"policy": LEARNED}) for seat in table.seats)
    strong = with_shipped(table, [LEARNED]).model_copy(update={"seats": seats})
    return with_worlds(strong, table.worlds) if table.worlds else strong


def beside(printed: Scenario, rulebook: Scenario, enrol: Enrol, again: Enrol) -> list[Table]:
    """Seat a rulebook's tables. Where its changes cannot apply, they are the printed game's."""
    usual: dict[str, Scenario] = {}

    def note(scenario: Scenario, name: str) -> str:
        usual[name] = scenario
        return name

    def unless_alike(scenario: Scenario, name: str) -> str:
        return (
            again(usual[name], name)
            if no_effect_reasons(usual[name], scenario)
            else enrol(scenario, name)
        )

    list(tables_of(printed, note))
    return list(tables_of(rulebook, unless_alike))


def family_table(rulebook: Scenario, handicaps: Mapping[str, Handicap]) -> Scenario:
    """Seat a child among adults, with the handicaps that are given for CHILD and for ADULT."""
    child, adult = (
        Seat(hands=hands, handicap=who if who in handicaps else NO_HANDICAP)
        for who, hands in ((CHILD, CHILD), (ADULT, adult_hands(rulebook)[0]))
    )
    defined = rulebook.model_copy(update={"handicaps": HANDICAPS | dict(handicaps)})
    return _seated(defined, child, adult)


def family_handicaps(rulebook: Scenario) -> dict[str, Handicap]:
    """Give the handicaps of CHILD and of ADULT, leaving out whoever has none."""
    names = family_handicap_names(rulebook.seats, rulebook.handicaps)
    found = {who: rulebook.handicaps[name] for who, name in names.items()}
    return {who: each for who, each in found.items() if each != Handicap()}


def family_handicap_names(seats: Sequence[Seat], defined: Collection[str]) -> dict[str, str]:
    """Find the handicaps that are named for a child and an adult, or else a seated family's."""
    children = [seat.handicap for seat in seats if seat.hands == CHILD]
    adults = {seat.handicap for seat in seats if seat.hands != CHILD}
    own = {
        CHILD: next(iter(children), NO_HANDICAP),
        ADULT: adults.pop() if children and len(adults) == 1 else NO_HANDICAP,
    }
    return {who: who if who in defined else name for who, name in own.items()}


def adult_hands(rulebook: Scenario) -> list[str]:
    """Name the kinds of hands that a scenario seats besides a child's."""
    kinds = dict.fromkeys(seat.hands for seat in rulebook.seats if seat.hands != CHILD)
    return list(kinds) or [DEFAULT_HANDS]


def _seated(rulebook: Scenario, first: Seat, others: Seat) -> Scenario:
    seats = (first, *[others] * (rulebook.players - 1))
    return rulebook.model_copy(update={"seats": seats, "rotate": first != others})
