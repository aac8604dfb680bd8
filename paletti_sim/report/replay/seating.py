"""Who sits at the table, in a designer's words."""

from paletti_sim.design.lone_player import CARELESS
from paletti_sim.questions.finding import Statement
from paletti_sim.report.templating import say
from paletti_sim.report.wording import quoted
from paletti_sim.scenario.built_in_policies import POLICIES
from paletti_sim.scenario.handicaps import Handicap
from paletti_sim.scenario.hands import HANDS
from paletti_sim.scenario.learned import LEARNED
from paletti_sim.scenario.model import Scenario, Seat

# Every other script that we ship plays carefully.
_STYLES = {CARELESS: "careless", "cautious": "timid", "saboteur": "spiteful"}


def describe_player(seat: Seat, table: Scenario) -> Statement:
    """A name is given only for a policy or hands that the user made up."""
    policy = table.policies[seat.policy]
    # Every net that we ship, or derive from one, has a name that begins alike.
    if seat.policy not in POLICIES and not (policy.weights and seat.policy.startswith(LEARNED)):
        style = "own"
    elif policy.weights or policy.playouts:
        style = "strong"
    else:
        style = _STYLES.get(seat.policy, "careful")
    hands = seat.hands if seat.hands in HANDS else "own"
    person = Statement(f"replay.hands.{hands}", name=quoted(seat.hands))
    player = Statement(f"replay.style.{style}", person=person, name=quoted(seat.policy))
    is_helped = table.handicaps[seat.handicap] != Handicap()
    return Statement("replay.table.helped", player=player) if is_helped else player


def describe_table(players: list[Statement]) -> Statement:
    if len(set(map(say, players))) == 1:
        return Statement("replay.table.alike", count=len(players), player=players[0])
    seats = [Statement("replay.table.seat", seat=n, player=p) for n, p in enumerate(players, 1)]
    return Statement("replay.table.unlike", seats=seats)
