"""Laying the table: from a scenario to game records that are ready to be set up."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from paletti_sim.engine.game import Custom, Game
from paletti_sim.engine.machine.records import allocate, fill, layout_of
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.shape import Edge, Shape
from paletti_sim.engine.statics.tower import size_pillar
from paletti_sim.plugins.loading import address_of, failure
from paletti_sim.scenario.custom_rules import WITH_AN_AMOUNT, Then
from paletti_sim.scenario.features import FEATURES
from paletti_sim.scenario.layout import COLOURS, fallback_layout
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.outlines import Points, area, enclosing_circle, floor_outline
from paletti_sim.scenario.pieces import PER_COLOUR, Pieces
from paletti_sim.scenario.rules import Floor
from paletti_sim.scenario.spots import choose_spots

Games = np.ndarray[Any, Any]

GAME = layout_of(Game)


def lay_tables(scenario: Scenario) -> Games:
    """One record for each rotation of the scenario's seats."""
    games, unit = allocate(GAME, scenario.rotations), scenario.point_unit
    games.view(np.uint8).reshape(len(games), -1)[:] = _with_pieces(scenario.pieces)
    for rotation in range(scenario.rotations):
        game: Game = games[rotation]
        game.seat_count, game.player_1_seat = scenario.players, rotation
        fill(game.rules, scenario.rules)
        fill(game.effort, scenario.effort)
        fill(game.timing, scenario.timing)
        game.kit.points[:PILLARS] = [scenario.rules.points[s] for s in _sizes(scenario.pieces)]
        game.point_unit.numerator, game.point_unit.denominator = unit.as_integer_ratio()
        _enter_rules(game.custom, scenario, rotation)
    seat_players(games, scenario)
    return games


def seat_players(games: Games, scenario: Scenario) -> None:
    for rotation, game in enumerate(games):
        seats = zip(scenario.seating(rotation), scenario.handicaps_by_seat(rotation), strict=True)
        for player, (seat, handicap) in zip(game.players, seats, strict=False):
            fill(player.handicap, handicap)
            fill(player.hands, scenario.hands_of(seat))
            fill(player.policy, scenario.policies[seat.policy])
            player.hopeless = scenario.policies[seat.policy].trust
            if function := scenario.policies[seat.policy].function:
                player.scorer = address_of(scenario.plugin, function)


def _enter_rules(custom: Custom, scenario: Scenario, rotation: int) -> None:
    custom.losers_may_win = scenario.losers_may_win
    for seat, who in enumerate(scenario.seating(rotation) if scenario.custom_rules else ()):
        custom.handicapped |= scenario.has_handicap(who) << seat
    for index, rule in enumerate(scenario.custom_rules.values()):
        if not rule.active:
            continue
        entry, is_ban, custom.is_on = custom.rules[index], rule.then is Then.FORBID, True
        (custom.forbidding if is_ban else custom.following)[rule.when] |= 1 << index
        custom.events |= (not is_ban) << rule.when
        custom.foreseen |= (rule.then not in (Then.SKIP_TURN, Then.EXTRA_TURN)) << index
        custom.scoring |= (rule.then in WITH_AN_AMOUNT) << index
        entry.when, entry.then, entry.amount = rule.when, rule.then, rule.amount
        entry.condition_count = len(rule.only_if)
        for test, own in zip(entry.conditions, rule.conditions, strict=False):
            test.fact, test.number = own.fact, own.number
            test.sides = sum(own.holds_at(own.number + side - 1) << side for side in range(3))


def check_scoring(game: Game, scenario: Scenario, rotation: int) -> None:
    """Raises if a plugin failed in any game that was played in this record."""
    if game.scoring.has_failed:
        policy = scenario.policies[scenario.seating(rotation)[game.scoring.seat].policy]
        features = np.frombuffer(np.asarray(game.scoring.features).tobytes(), FEATURES)
        raise failure(scenario.plugin, policy.function, features.copy()[0])


def _sizes(pieces: Pieces) -> list[int]:
    """Give the size in every place. One without a pillar is never stood, but must be finite."""
    return (pieces.sizes + pieces.sizes[-1:] * PER_COLOUR)[:PER_COLOUR] * COLOURS


def cut_shape(shape: Shape, outline: Points, mass: float) -> None:
    """Give a shape its outline, which runs anticlockwise around its centre of mass."""
    shape.mass, shape.radius = mass, math.sqrt(area(outline) / math.pi)
    shape.corners = len(outline)
    runs = np.roll(outline, -1, axis=0) - outline
    columns = (*outline.T, *runs.T, 1 / (runs[:, 0] * runs[:, 0] + runs[:, 1] * runs[:, 1]))
    for edges in map(np.asarray, (shape.edges, shape.rough_edges)):
        for name, column in zip(Edge.__annotations__, columns, strict=True):
            edges[name][: len(outline)] = column


def cut_pieces(pieces: Pieces) -> Games:
    """The bytes of a record that has only its pieces."""
    games = np.zeros(1, GAME)
    game: Game = games[0]
    kit = game.kit
    kit.base_radius, kit.pillar_height = pieces.base_radius_mm, pieces.pillar_height_mm
    kit.friction, kit.fit = pieces.friction, pieces.fit_mm
    kit.floors, kit.ranks = pieces.floors, (1 << len(pieces.sizes)) - 1
    for rank, size in enumerate(pieces.sizes):
        kit.ranks_of_size[size] |= 1 << rank
    layout, (of_pillars, of_floors) = fallback_layout(pieces), pieces.grams_per_mm3
    kit.fallback_x[: len(layout)], kit.fallback_y[: len(layout)] = layout.T
    for index, size in enumerate(_sizes(pieces)):
        radius = pieces.pillar_radii[size]
        volume = math.pi * radius * radius * pieces.pillar_height_mm
        size_pillar(game.tower, index, radius, volume * of_pillars)
    for shape, floor in zip(game.tower.shapes, Floor, strict=True):
        outline = floor_outline(pieces, floor)
        cut_shape(shape, outline, area(outline) * pieces.floor_thickness_mm * of_floors)
        (shape.middle_x, shape.middle_y), shape.reach = enclosing_circle(outline)
        spots, room = choose_spots(outline, pieces.pillar_radii)
        (shape.spot_x[:], shape.spot_y[:]), shape.spot_room[:] = spots.T, room.tolist()
    return games.view(np.uint8)


_with_pieces = lru_cache(maxsize=64)(cut_pieces)
