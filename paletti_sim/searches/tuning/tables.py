"""The tables that a tuning plays, and the names that they are stored under.

Reply N is what round N found. Its rival in round 1 is the starting table, and after that a table
of reply N - 1. The replier is always player 1, and everybody keeps their hands.
"""

from collections.abc import Sequence

from paletti_sim.questions.new_player import Duel
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import WEIGHTS, Policy
from paletti_sim.scenario.rules import SupportRule

START = 0
SUPPORTS = (3, 2)


def replier(scenario: Scenario) -> Policy:
    return scenario.policies[scenario.seats[0].policy]


def rotated(scenario: Scenario) -> Scenario:
    return scenario.model_copy(update={"rotate": True})


def with_reply(table: Scenario, number: int, policy: Policy) -> Scenario:
    """Give player 1 the reply, and rotate the table."""
    name = f"reply-{number}"
    while name in table.policies:
        name = f"new-{name}"
    seats = (table.seats[0].model_copy(update={"policy": name}), *table.seats[1:])
    policies = table.policies | {name: policy}
    return table.model_copy(update={"seats": seats, "policies": policies, "rotate": True})


def table_of_reply(start: Scenario, number: int, policy: Policy) -> Scenario:
    """Give every player the reply."""
    lone = with_reply(start, number, policy)
    name = lone.seats[0].policy
    seats = tuple(seat.model_copy(update={"policy": name}) for seat in start.seats)
    return lone.model_copy(update={"seats": seats})


def recheck_scenarios(table: Scenario, number: int, counts: Sequence[int]) -> dict[str, Scenario]:
    """Build every case of the two-pillar comparison. The table's own rules are among them."""
    is_mixed = table.is_mixed
    scenarios = {}
    for players in counts:
        seats = table.seats if is_mixed else table.seats[:1] * players
        for rule in SupportRule:
            for supports in SUPPORTS:
                changes = {"support_rule": rule, "upper_supports": supports}
                scenarios[recheck_name(number, players, rule, supports)] = table.model_copy(
                    update={
                        "players": players,
                        "seats": seats,
                        "rotate": is_mixed,
                        "rules": table.rules.model_copy(update=changes),
                    }
                )
    return scenarios


def recheck_name(number: int, players: int, rule: SupportRule, supports: int) -> str:
    table = "start" if number == START else f"reply {number}"
    return f"{table}, players={players}, support_rule={rule.word}, upper_supports={supports}"


def confirmation_names(number: int) -> Duel:
    """Name the table as it was, and with the reply in player 1's place."""
    return Duel(f"round {number}, table", f"round {number}, reply")


def return_names(number: int) -> Duel:
    """Name the same for a reply at the starting table, on round 1's seed."""
    first = confirmation_names(1)
    return first if number == 1 else Duel(first.before, f"reply {number} at the starting table")


def worth_names(start: Scenario, number: int, reply: Policy) -> dict[str, Duel]:
    """For each weight that a reply moved, name the table with its old value and with its new."""
    first, whole = replier(start), f"reply {number}, all weights"
    moved = (name for name in WEIGHTS if getattr(first, name) != getattr(reply, name))
    return {weight: Duel(f"reply {number}, old {weight}", whole) for weight in moved}
