"""Which custom rules a deed would set off, and what that would mean to its player.

A *deed* is the set of events that one action amounts to: giving up may also end an idle
turn. Nothing here changes the game, so players may ask about options that they do not take.
"""

from typing import NamedTuple

from paletti_sim.engine.game import NOBODY, Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, count, has, members
from paletti_sim.engine.position import movable
from paletti_sim.engine.standings import points_needed, winner
from paletti_sim.scenario.custom_rules import Fact, Then, When

BUILDING, PROPOSING, OBJECTING, ABORTING, LAYING, IDLING = (1 << when for when in When)
AS_OBJECTOR = 1 << len(When)  # no event, but what sets an objector's abort apart


class Outlook(NamedTuple):
    points: int
    marker: int  # 1 if the player takes it, and -1 if they lose it
    ending: int  # 1 if they win, and -1 if the game ends otherwise


@compiled
def set_off(game: Game, among: int, seat: int, deed: int, pillar: int) -> int:
    """Find those of some rules whose conditions hold, just before a deed."""
    found = EMPTY
    for index in members(among):
        rule, holds = game.custom.rules[index], True
        for place in range(rule.condition_count):
            condition = rule.conditions[place]
            value = _fact(game, condition.fact, rule.when, seat, deed, pillar)
            side = int(value >= condition.number) + int(value > condition.number)
            if not has(condition.sides, side):
                holds = False
                break
        found |= int(holds) << index
    return found


@compiled
def foresee(game: Game, seat: int, deed: int, pillar: int) -> Outlook:
    points = marker = 0
    for when in members(deed & game.custom.events):
        for index in members(set_off(game, game.custom.following[when], seat, deed, pillar)):
            rule = game.custom.rules[index]
            points += rule.amount
            if rule.then == Then.WIN or rule.then == Then.LOSE:
                wins = rule.then == Then.WIN or winner(game, seat) == seat
                return Outlook(points, marker, 1 if wins else -1)
            if rule.then == Then.TAKE_MARKER and game.tower.top >= game.rules.marker_from:
                marker = int(seat != game.holder)
            elif rule.then == Then.LOSE_MARKER and seat == game.holder:
                marker = -int(game.previous_holder != NOBODY)
            elif rule.then == Then.LOSE_MARKER and game.holder != NOBODY:
                # A build that would take the marker would hand it straight back.
                marker = -int(when == When.BUILD and _takes(game, seat, pillar, points))
    return Outlook(points, marker, 0)


@compiled
def _takes(game: Game, seat: int, pillar: int, points: int) -> bool:
    return game.kit.points[pillar] + points > points_needed(game, seat)


@compiled
def _fact(game: Game, fact: int, when: int, seat: int, deed: int, pillar: int) -> int:
    player, record, tower = game.players[seat], game.custom.records[seat], game.tower
    value = 0
    if fact == Fact.PLAYERS:
        value = game.seat_count
    elif fact == Fact.SEAT:
        value = seat + 1
    elif fact == Fact.TURN:
        value = game.turn
    elif fact == Fact.TOP_FLOOR:
        value = tower.top
    elif fact == Fact.SCORE:
        value = player.score
    elif fact == Fact.HOLDER_SCORE:
        value = 0 if game.holder == NOBODY else game.players[game.holder].score
    elif fact == Fact.HOLDS_MARKER:
        value = int(seat == game.holder)
    elif fact == Fact.IS_PREVIOUS_HOLDER:
        value = int(seat == game.previous_holder)
    elif fact == Fact.PILLARS_LEFT:
        value = count(movable(game, player.pillars))
    elif fact == Fact.HAS_HANDICAP:
        value = int(has(game.custom.handicapped, seat))
    elif fact == Fact.PILLARS_ON_TOP:
        value = count(tower.standing[tower.top])
    elif fact == Fact.BUILDS:
        value = record.builds + int(when == When.BUILD)
    elif fact == Fact.ABORTS:
        value = record.aborts + int(deed & ABORTING != 0 and when >= When.ABORT)
    elif fact == Fact.IDLE_TURNS:
        value = record.idle_turns + int(when == When.IDLE_TURN)
    elif fact == Fact.POINTS:
        value = game.kit.points[pillar]
    elif fact == Fact.FROM_FLOOR:
        value = tower.pillars[pillar].level
    elif fact == Fact.IS_OWN_PILLAR:
        value = int(has(player.pillars, pillar))
    elif fact == Fact.SAME_FLOOR_AS_LAST:
        value = int(tower.pillars[pillar].level == record.last_source)
    elif fact == Fact.IS_OBJECTING:
        value = int(deed & AS_OBJECTOR != 0)
    return value


@compiled
def idling(game: Game) -> int:
    """Give what a turn adds to a deed that stands no pillar and lays no floor."""
    return IDLING if game.custom.is_idle else EMPTY


@compiled
def clear_records(game: Game) -> None:
    custom = game.custom
    custom.barred = custom.skipping = custom.shift = custom.giving_up = 0
    custom.may_propose, custom.encore = True, NOBODY
    for seat in range(game.seat_count):
        record = custom.records[seat]
        record.builds = record.aborts = record.idle_turns = record.lasting = 0
        record.last_source = NOBODY
