"""The options of one choice, and the draw among them.

A menu has rows of eight options, each under a head of the net, and perhaps the option of doing
none of them, whose value is 0. An option is drawn with a chance in proportion to exp(value).
"""

import math

from paletti_sim.engine.chance import Purpose, draw, uniform, uniforms
from paletti_sim.engine.game import Game, MenuRow
from paletti_sim.engine.learned.network import Net, exponentials, run_heads
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    WIDE,
    Lanes,
    largest,
    load,
    root,
    spread,
    store,
    total,
    where,
)
from paletti_sim.engine.machine.picking import mask_of
from paletti_sim.engine.machine.sets import EMPTY, width
from paletti_sim.engine.players.eyes import Sight
from paletti_sim.engine.players.foreseeing import Outlooks
from paletti_sim.engine.players.values import scaled
from paletti_sim.scenario.net_shape import Head
from paletti_sim.scenario.policies import Denial

NONE = -1
# What a whim of 1 may add to or take from an option's value.
WHIM_REACH = 8.0
# Our guesses at what a rule's effects are worth. Practice corrects them.
_EACH_POINT, _THE_MARKER, THE_GAME = 1.0, 4.0, 1000.0
# Every row starts with a 1, the seen risk and its root, and the seen danger and its root.
RISKS, DANGERS, OWN_FEATURES = 1, 3, 5


@compiled
def open_row(game: Game, head: Head, offered: int, sight: Sight) -> MenuRow:
    """Add a row to the menu. Its features from `OWN_FEATURES` on are left to the caller."""
    row = game.mind.rows[game.mind.row_count]
    game.mind.row_count += 1
    row.head, row.offered = head, offered
    # A lane that is not on offer may hold anything.
    risk, danger = (
        where(mask_of(offered), sight.risk, 0.0),
        where(mask_of(offered), sight.danger, 0.0),
    )
    store(row.prior, 0, spread(0.0))
    put(row, 0, spread(1.0))
    put(row, RISKS, 4 * risk)
    put(row, RISKS + 1, 4 * root(risk))
    put(row, DANGERS, 4 * danger)
    put(row, DANGERS + 1, 4 * root(danger))
    return row


@compiled
def repeat_row(game: Game, row: MenuRow, head: Head, offered: int) -> None:
    """Offer the pillars of a row again, under another head."""
    game.mind.rows[game.mind.row_count] = row
    again = game.mind.rows[game.mind.row_count]
    game.mind.row_count += 1
    again.head, again.offered = head, offered


@compiled
def prior_of(game: Game, seen: Outlooks) -> Lanes:
    """Value what custom rules make of an option, in the unit of a net's own values."""
    points = scaled(game, seen.points)
    return _EACH_POINT * points + _THE_MARKER * seen.marker + THE_GAME * seen.ending


@compiled
def put(row: MenuRow, feature: int, values: Lanes) -> None:
    store(row.features, feature * LANES, values)


@compiled
def blank(row: MenuRow, first: int, stop: int) -> None:
    for feature in range(first, stop):
        put(row, feature, spread(0.0))


@compiled
def pick(game: Game, net: Net, seat: int, which: int, has_none: bool) -> tuple[int, int]:
    """Draw an option's row and lane, or NONE. `which` tells the choices of one turn apart."""
    mind, which = game.mind, which + (game.event_count << 8)
    top = 0.0 if has_none else -math.inf
    _weigh_features(game, net)
    for index in range(mind.row_count):
        top = max(top, _value_row(game, seat, index, which))
    none = exponentials(spread(-top))[0] if has_none else 0.0
    whole = none
    for index in range(mind.row_count):
        row = mind.rows[index]
        odds = where(mask_of(row.offered), exponentials(load(row.values, 0) - top), 0.0)
        store(row.chances, 0, odds)
        whole += total(odds)
    left = whole * uniform(draw(game.key, Purpose.CHOICE, game.turn, seat, which), 0) - none
    chosen = NONE, NONE
    for index in range(mind.row_count):
        row = mind.rows[index]
        odds = load(row.chances, 0)
        store(row.chances, 0, odds * (1 / whole))
        if left > 0:
            reached = EMPTY
            for lane in range(LANES):  # Through all, as stopping early would be mispredicted.
                reached |= int(left > 0) << lane
                left -= odds[lane]
            if reached & row.offered != EMPTY:
                chosen = index, width(reached & row.offered) - 1
    return chosen


@compiled
def _weigh_features(game: Game, net: Net) -> None:
    """Run the heads in pairs, and each pair once: a second colour has the same two as the first."""
    mind, ran = game.mind, (NONE, NONE)
    weights = spread(0.0, WIDE), spread(0.0, WIDE)
    for index in range(0, mind.row_count, 2):
        row, next_row = mind.rows[index], mind.rows[min(index + 1, mind.row_count - 1)]
        if (row.head, next_row.head) != ran:
            ran, weights = (
                (row.head, next_row.head),
                run_heads(net, row.head, next_row.head, mind.units),
            )
        store(row.weights, 0, weights[0])
        store(next_row.weights, 0, weights[1])


@compiled
def _value_row(game: Game, seat: int, index: int, which: int) -> float:
    """Value a row's options, and return the highest value."""
    row, policy = game.mind.rows[index], game.players[seat].policy
    if policy.without == Denial.DANGER:
        blank(row, DANGERS, OWN_FEATURES)
    values = others = spread(0.0)
    for feature in range(LANES):
        values += row.weights[feature] * load(row.features, feature * LANES)
        others += row.weights[LANES + feature] * load(row.features, (LANES + feature) * LANES)
    values += others
    values += load(row.prior, 0)
    if policy.whim > 0:
        bits = draw(game.key, Purpose.CHOICE, game.turn, seat, which + ((1 + index) << 12))
        values += WHIM_REACH * policy.whim * (2 * uniforms(bits) - 1)
    store(row.values, 0, where(mask_of(row.offered), values, 0.0))
    return largest(where(mask_of(row.offered), values, -math.inf))
