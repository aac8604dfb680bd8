"""Which custom rules a deed would set off.

A *deed* is the set of events that one action amounts to: giving up may also end an idle
turn. Nothing here changes the game, so players may ask about options that they do not take.
"""

from paletti_sim.engine.game import NOBODY, Game, Test
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, count, has, members, only
from paletti_sim.engine.position import could_lay, movable
from paletti_sim.scenario.custom_rules import Fact, When

BUILDING, PROPOSING, OBJECTING, ABORTING, LAYING, IDLING = (1 << when for when in When)
AS_OBJECTOR = 1 << len(When)  # no event, but what sets an objector's abort apart
OUT_OF_REACH = -1
_ONLY_BELOW, _ONLY_ABOVE = 0b001, 0b100  # as the sides of a test
_RAISED_BY_BUILDING = sum(1 << fact for fact in (Fact.BUILDS, Fact.SCORE, Fact.PILLARS_ON_TOP))


@compiled
def matching(game: Game, index: int, seat: int, deed: int, pillars: int) -> int:
    """Find those of some pillars with which a deed would meet a rule's conditions."""
    rule = game.custom.rules[index]
    for place in range(rule.condition_count):
        test = rule.conditions[place]
        if Fact.POINTS <= test.fact <= Fact.SAME_FLOOR_AS_LAST:
            for pillar in members(pillars):
                passes = _passes(test, _pillar_fact(game, test.fact, seat, pillar))
                pillars &= ~(int(not passes) << pillar)
        elif not _passes(test, _fact(game, test.fact, rule.when, seat, deed)):
            return EMPTY
    return pillars


@compiled
def set_off(game: Game, among: int, seat: int, deed: int, pillar: int) -> int:
    """Find those of some rules whose conditions hold, just before a deed."""
    found = EMPTY
    for index in members(among):
        found |= int(matching(game, index, seat, deed, only(pillar)) != EMPTY) << index
    return found


@compiled
def suits(game: Game, index: int, seat: int, pillar: int) -> bool:
    """Whether a pillar meets those of a rule's conditions that concern pillars."""
    rule, is_suited = game.custom.rules[index], True
    for place in range(rule.condition_count):
        test = rule.conditions[place]
        if Fact.POINTS <= test.fact <= Fact.SAME_FLOOR_AS_LAST:
            is_suited &= _passes(test, _pillar_fact(game, test.fact, seat, pillar))
    return is_suited


@compiled
def steps_towards(game: Game, index: int, seat: int, deed: int) -> int:
    """Find the events that a player must still repeat before a rule's conditions can hold.

    Conditions on the deed itself, such as its pillar, are left out. If repeating something would
    not help, as with the wrong seat or floor, the answer is OUT_OF_REACH.
    """
    rule, steps = game.custom.rules[index], EMPTY
    for place in range(rule.condition_count):
        test = rule.conditions[place]
        if Fact.POINTS <= test.fact <= Fact.IS_OBJECTING:
            continue
        value = _fact(game, test.fact, rule.when, seat, deed | only(rule.when))
        if _passes(test, value):
            continue
        more_helps = value <= test.number and test.sides != _ONLY_BELOW
        fewer_helps = value >= test.number and test.sides != _ONLY_ABOVE
        if fewer_helps and test.fact == Fact.PILLARS_LEFT:
            steps |= BUILDING if rule.when == When.BUILD else ABORTING
        elif more_helps and test.fact == Fact.ABORTS:
            steps |= ABORTING
        elif more_helps and test.fact == Fact.IDLE_TURNS:
            steps |= IDLING
        elif more_helps and has(_RAISED_BY_BUILDING, test.fact):
            steps |= BUILDING
        else:
            return OUT_OF_REACH
    # A build would end the run of idle turns, so it comes first.
    return steps & ~IDLING if steps & BUILDING else steps


@compiled
def _passes(test: Test, value: int) -> bool:
    return has(test.sides, int(value >= test.number) + int(value > test.number))


@compiled
def _pillar_fact(game: Game, fact: int, seat: int, pillar: int) -> int:
    level = game.tower.pillars[pillar].level
    if fact == Fact.POINTS:
        return game.kit.points[pillar]
    if fact == Fact.IS_OWN_PILLAR:
        return int(has(game.players[seat].pillars, pillar))
    return level if fact == Fact.FROM_FLOOR else int(level == game.custom.records[seat].last_source)


@compiled
def _fact(game: Game, fact: int, when: int, seat: int, deed: int) -> int:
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
    elif fact == Fact.IS_OBJECTING:
        value = int(deed & AS_OBJECTOR != 0)
    return value


@compiled
def idling(game: Game) -> int:
    """Give what a turn adds to a deed that stands no pillar and lays no floor."""
    return IDLING if game.custom.is_idle else EMPTY


@compiled
def proposing(game: Game) -> int:
    """Give the deed that a proposal amounts to if nobody objects, or forgoing a second try."""
    if game.is_second_try:
        return idling(game)
    return PROPOSING | (LAYING if could_lay(game) else idling(game))


@compiled
def clear_records(game: Game) -> None:
    custom = game.custom
    custom.barred = custom.skipping = custom.shift = 0
    custom.may_propose, custom.encore = True, NOBODY
    for seat in range(game.seat_count):
        record = custom.records[seat]
        record.builds = record.aborts = record.idle_turns = record.lasting = 0
        record.last_source = NOBODY
