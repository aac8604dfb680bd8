"""What custom rules add to the worth of an option."""

from typing import NamedTuple

from paletti_sim.engine.custom import LAYING, PROPOSING, foresee, idling
from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, spread, with_lane
from paletti_sim.engine.machine.sets import members
from paletti_sim.engine.position import could_lay
from paletti_sim.engine.standings import leader, points_needed
from paletti_sim.scenario.pieces import PER_COLOUR

# More than any weights can make of another option.
DECISIVE = 1e6


class Outlooks(NamedTuple):
    """An `Outlook` for each pillar of a colour."""

    points: Lanes
    marker: Lanes
    ending: Lanes


@compiled
def outlooks(game: Game, seat: int, deed: int, colour: int, lanes: int) -> Outlooks:
    points = marker = ending = spread(0.0)
    for lane in members(lanes if deed & game.custom.events else 0):
        own = foresee(game, seat, deed, colour * PER_COLOUR + lane)
        points = with_lane(points, lane, float(own.points))
        marker = with_lane(marker, lane, float(own.marker))
        ending = with_lane(ending, lane, float(own.ending))
    return Outlooks(points, marker, ending)


@compiled
def proposal_outlooks(game: Game, seat: int) -> Outlooks:
    """Foresee a proposal, in the first lane, as if nobody objected."""
    return outlooks(game, seat, PROPOSING | (LAYING if could_lay(game) else idling(game)), 0, 1)


@compiled
def with_rules(game: Game, seat: int, points: Lanes, seen: Outlooks) -> tuple[Lanes, Ints]:
    """Give what each build would score, and whether it would leave its player newly in the lead."""
    scored = points + seen.points
    takes = (scored > points_needed(game, seat)) | (seen.marker > 0.0)
    return scored, takes & (seen.marker >= 0.0)


@compiled
def worth(game: Game, seat: int, seen: Outlooks) -> Lanes:
    """Count a rule's points and its marker as a script counts a pillar's."""
    policy = game.players[seat].policy
    gain = (policy.points + policy.lead * (seat == leader(game))) * seen.points
    return gain + policy.marker * seen.marker + DECISIVE * seen.ending
