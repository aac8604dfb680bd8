"""What custom rules add to the worth of an option."""

from typing import NamedTuple

from paletti_sim.engine.custom import matching, proposing
from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import Ints, Lanes, spread, where
from paletti_sim.engine.machine.picking import mask_of
from paletti_sim.engine.machine.sets import EMPTY, members
from paletti_sim.engine.players.values import scaled
from paletti_sim.engine.standings import leader, points_needed, winner_against
from paletti_sim.scenario.custom_rules import Then, When
from paletti_sim.scenario.pieces import PER_COLOUR

# More than any weights can make of another option.
DECISIVE = 1e6


class Outlooks(NamedTuple):
    """What would follow a deed, for each pillar of a colour. One without a pillar has lane 0."""

    points: Lanes
    marker: Lanes  # 1 if the player would take it, and -1 if they would lose it
    ending: Lanes  # 1 if they would win, and -1 if the game would end otherwise


@compiled
def outlooks(game: Game, seat: int, deed: int, colour: int, lanes: int) -> Outlooks:
    points = marker = ending = spread(0.0)
    custom, first = game.custom, colour * PER_COLOUR
    for when in members(deed & custom.events):
        for index in members(custom.following[when] & custom.foreseen):
            hit = matching(game, index, seat, deed, lanes << first) >> first
            if hit == EMPTY:
                continue
            rule, mask = custom.rules[index], mask_of(hit)
            points += where(mask, float(rule.amount), 0.0)
            if rule.then == Then.WIN or rule.then == Then.LOSE:
                wins = rule.then == Then.WIN or winner_against(game, seat) == seat
                ending, lanes = where(mask, 1.0 if wins else -1.0, ending), lanes & ~hit
            elif rule.then == Then.TAKE_MARKER and game.tower.top >= game.rules.marker_from:
                marker = where(mask, 1.0 * (seat != game.holder), marker)
            elif rule.then == Then.LOSE_MARKER and game.holder != NOBODY:
                # A build that would take the marker would hand it straight back.
                may_swap = (
                    game.previous_holder != NOBODY if seat == game.holder else when == When.BUILD
                )
                marker = where(mask, -1.0 * may_swap, marker)
    return Outlooks(points, marker, ending)


@compiled
def proposal_outlooks(game: Game, seat: int) -> Outlooks:
    """Foresee a proposal, in the first lane, as if nobody objected."""
    return outlooks(game, seat, proposing(game), 0, 1)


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
    gain = (policy.points + policy.lead * (seat == leader(game))) * scaled(game, seen.points)
    return gain + policy.marker * seen.marker + DECISIVE * seen.ending
