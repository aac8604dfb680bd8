"""The tables at which a rulebook is judged."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Self

from pydantic import Field

from paletti_sim.judge.goals import Company
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.handicaps import HANDICAPS, NO_HANDICAP, Handicap
from paletti_sim.scenario.idle import why_alike
from paletti_sim.scenario.learned import all_seated, shipped_among
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.weights import SHIPPED

CARELESS, CAREFUL, CHILD = "random", "tactician", "child"
# How a check begins the names of the scenarios that it compares a rulebook with.
AS_PRINTED = "printed, "
# Enters a scenario in a plan, and gives its name there. The words are a part of that name.
Enrol = Callable[[Scenario, str], str]


class Play(StrEnum):
    CAREFUL = "careful"
    STRONG = "strong"


class Table(Section):
    """The names of scenarios that are judged as one: at a strong table, the three trainings.

    In `lone` a careful player sits among careless ones.
    """

    players: int
    company: Company
    play: Play
    scenarios: tuple[str, ...] = Field(min_length=1)
    lone: str | None = None
    has_child: bool = False  # as player 1

    @classmethod
    def as_given(cls, scenario: Scenario, *names: str) -> Self:
        """Class a table of the user's own by the kind that it is most like."""
        company = Company.FAMILY if scenario.is_mixed else Company.ADULTS
        play = Play.STRONG if scenario.nets else Play.CAREFUL
        has_child = scenario.is_mixed and scenario.seats[0].hands == CHILD
        return cls(
            players=scenario.players,
            company=company,
            play=play,
            scenarios=names,
            has_child=has_child,
        )

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.scenarios, *filter(None, [self.lone]))

    def games_an_index(self, name: str, scenario: Scenario) -> int:
        """Count the table's games for each game index of one of its scenarios."""
        return (len(self.scenarios) if name in self.scenarios else 1) * scenario.rotations


def tables_of(rulebook: Scenario, enrol: Enrol) -> Iterator[Table]:
    """Seat every table at a scenario's number of players, in place of its own seats."""
    help_ = child_handicap(rulebook)
    plain = rulebook.model_copy(update={"handicaps": HANDICAPS})
    aided = plain.model_copy(update={"handicaps": HANDICAPS | {CHILD: help_}})
    child = Seat(hands=CHILD, handicap=NO_HANDICAP if help_ == Handicap() else CHILD)
    companies = {
        Company.ADULTS: _seated(plain, Seat(), Seat()),
        Company.FAMILY: _seated(plain if child.handicap == NO_HANDICAP else aided, child, Seat()),
    }
    lone = _seated(plain, Seat(), Seat(policy=CARELESS))
    for company, table in companies.items():
        careful = Table.as_given(table, enrol(table, company))
        yield (
            careful if table.is_mixed else careful.model_copy(update={"lone": enrol(lone, "skill")})
        )
        strong = {
            name: all_seated(table, name, own) for name, own in shipped_among(SHIPPED).items()
        }
        names = [enrol(each, f"{company}, {name}") for name, each in strong.items()]
        yield Table.as_given(strong[SHIPPED[0]], *names)


def beside(printed: Scenario, rulebook: Scenario, enrol: Enrol, again: Enrol) -> list[Table]:
    """Seat a rulebook's tables. Where its changes cannot apply, they are the printed game's."""
    usual: dict[str, Scenario] = {}

    def note(scenario: Scenario, name: str) -> str:
        usual[name] = scenario
        return name

    def unless_alike(scenario: Scenario, name: str) -> str:
        return (
            again(usual[name], name) if why_alike(usual[name], scenario) else enrol(scenario, name)
        )

    list(tables_of(printed, note))
    return list(tables_of(rulebook, unless_alike))


def child_handicap(rulebook: Scenario) -> Handicap:
    """Find the handicap that is named for a child, or else that of the scenario's own child."""
    seated = (seat.handicap for seat in rulebook.seats if seat.hands == CHILD)
    return rulebook.handicaps[CHILD if CHILD in rulebook.handicaps else next(seated, NO_HANDICAP)]


def _seated(rulebook: Scenario, first: Seat, others: Seat) -> Scenario:
    seats = (first, *[others] * (rulebook.players - 1))
    return rulebook.model_copy(update={"seats": seats, "rotate": first != others})
