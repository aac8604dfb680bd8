"""Each kind of option as a row of the menu: pillars to pull, spots, poses and colours."""

from paletti_sim.engine.custom import BUILDING
from paletti_sim.engine.game import MAX_SEATS, Game, MenuRow
from paletti_sim.engine.learned.menu import DANGERS, OWN_FEATURES, blank, open_row, prior_of, put
from paletti_sim.engine.learned.position import (
    CAREFUL_RISK,
    owner_at,
    points_in,
    safety,
)
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    Ints,
    Lanes,
    counts,
    equal,
    floats,
    lesser,
    load,
    load_ints,
    root,
    spread,
    store,
    total,
    where,
)
from paletti_sim.engine.machine.picking import mask_of
from paletti_sim.engine.machine.sets import EMPTY, count, has, members, only
from paletti_sim.engine.players.choices import points_of
from paletti_sim.engine.players.eyes import Sight, look_at_pulls
from paletti_sim.engine.players.foreseeing import Outlooks, outlooks, with_rules
from paletti_sim.engine.players.laying import trapped_under
from paletti_sim.engine.players.pulling import WHOLE_COLOUR, pulls_of
from paletti_sim.engine.players.values import scaled
from paletti_sim.engine.standings import points_needed
from paletti_sim.engine.statics.shape import Poses, lengths
from paletti_sim.scenario.net_shape import OPTION_FEATURES, Head
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.policies import Denial


@compiled
def offer_pulls(
    game: Game, seat: int, head: Head, owner: int, pillars: int, colour: int
) -> MenuRow:
    """Offer those of an owner's `pillars` that have this colour. The chooser has looked at them."""
    mind, tower, first = game.mind, game.tower, colour * PER_COLOUR
    sight = Sight(load(mind.risk, colour * LANES), load(mind.danger, colour * LANES))
    row = open_row(game, head, pillars >> first & WHOLE_COLOUR, sight)
    row.subject = first
    offered, points, pulls = mask_of(row.offered), points_of(game, colour), pulls_of(game, colour)
    risk, carries = where(offered, sight.risk, 1.0), load(pulls.load, 0) > 0.0
    scored = points + float(game.players[seat].handicap.pillar_bonus * (head == Head.BUILD))
    leads = scored > points_needed(game, owner)
    if head == Head.BUILD and game.custom.events & BUILDING:
        seen = outlooks(game, seat, BUILDING, colour, row.offered)
        scored, leads = with_rules(game, seat, scored, seen)
        # The points and the taking of the marker are among the features.
        losses = lesser(seen.marker, 0.0) * (seat == game.holder)
        store(row.prior, 0, prior_of(game, Outlooks(spread(0.0), losses, seen.ending)))
    takes = where(leads, 1 - risk, 0.0)
    if game.players[seat].policy.without == Denial.DANGER:
        put(row, DANGERS + 1, spread(0.0))
    # Pulling a pillar makes those that share its load harder to pull.
    levels, own, others = load_ints(tower.columns.level, first), spread(0.0), spread(0.0)
    for level in range(tower.top):
        sharing = tower.standing[level] & tower.storeys[level].touching & ~game.locked
        is_here = equal(levels, level) & carries
        own = where(is_here, points_in(game, sharing & pillars) - points, own)
        others = where(is_here, points_in(game, sharing & ~pillars & ~game.neutrals), others)
    put(row, 5, (1 - risk) * scaled(game, scored) * (1 / 3))
    put(row, 6, takes)
    put(row, 7, takes * load(row.features, (DANGERS + 1) * LANES))
    put(row, 8, safety(risk, CAREFUL_RISK))
    put(row, 9, where(carries, 0.0, 1.0))
    put(row, 10, where(carries, 4 / load(pulls.supports, 0), 0.0))
    put(row, 11, where(equal(levels, tower.top - 1), 1.0, 0.0))
    put(row, 12, scaled(game, own) * (1 / 4))
    put(row, 13, scaled(game, others) * (1 / 8))
    put(row, 14, where(mask_of(game.kit.ranks_of_size[0]), 1.0, 0.0))
    put(row, 15, where(mask_of(game.kit.ranks_of_size[1]), 1.0, 0.0))
    return row


@compiled
def offer_spots(
    game: Game, seat: int, index: int, offered: int, sight: Sight, x: Lanes, y: Lanes, slack: Lanes
) -> MenuRow:
    """Offer places for the pillar in hand, with the room that each has to spare."""
    row, tower = open_row(game, Head.SPOT, offered, sight), game.tower
    floor, radius = tower.storeys[tower.top - 1], tower.shapes[tower.top - 1].radius
    own, points = 1.0 * has(game.players[seat].pillars, index), scaled(game, game.kit.points[index])
    takes = own * (game.kit.points[index] > points_needed(game, seat))
    if game.players[seat].policy.without == Denial.DANGER:
        put(row, DANGERS + 1, spread(0.0))
    middle_x, middle_y, on_top = floor.x, floor.y, tower.standing[tower.top]
    for other in members(on_top):
        middle_x, middle_y = middle_x + tower.pillars[other].x, middle_y + tower.pillars[other].y
    middle_x, middle_y = middle_x / (1 + count(on_top)), middle_y / (1 + count(on_top))
    outwards = lengths(x - floor.x, y - floor.y) * (2 / radius)
    put(row, 5, spread(takes))
    put(row, 6, takes * load(row.features, (DANGERS + 1) * LANES))
    put(row, 7, spread(0.0))  # whether it is a stack
    put(row, 8, spread(own * points / 3))
    put(row, 9, own * outwards)
    put(row, 10, own * outwards * outwards)
    put(row, 11, own * points / 3 * outwards)
    put(row, 12, own * lengths(x - middle_x, y - middle_y) * (2 / radius))
    put(row, 13, (1 - own) * outwards)
    put(row, 14, lesser(slack, radius) * (4 / radius))
    put(row, 15, where(slack < game.effort.finger_mm, 1.0, 0.0))
    if game.players[seat].policy.without == Denial.CHOOSING_SPOTS:
        for feature in range(9, OPTION_FEATURES):
            _level_out(row, feature)
    return row


@compiled
def offer_poses(
    game: Game, seat: int, offered: int, sight: Sight, poses: Poses, under: Ints
) -> None:
    """Offer poses of the next floor, by whose points each traps and whose it leaves free."""
    row, on_top = open_row(game, Head.POSE, offered, sight), game.tower.standing[game.tower.top]
    trapped, chance_of_staying = trapped_under(game, poses, under)
    supports = counts(under)
    put(row, 5, floats(supports) * (1 / 5))
    put(row, 6, where(equal(supports, 2), 1.0, 0.0))
    put(row, 7, where(equal(supports, 3), 1.0, 0.0))
    for place in range(MAX_SEATS):
        stuck = free = spread(0.0)
        for index in members(on_top & owner_at(game, seat, place)[1]):
            is_under, points = (under & only(index)) > 0, scaled(game, game.kit.points[index]) / 3
            stays = where((trapped & only(index)) > 0, 1.0, chance_of_staying)
            stuck += where(is_under, stays * points, 0.0)
            free += where(is_under, 0.0, points)
        put(row, 8 + 2 * place, stuck)
        put(row, 9 + 2 * place, free)
    if game.players[seat].policy.without == Denial.TRAPPING:
        for feature in range(8, OPTION_FEATURES):
            _level_out(row, feature)


@compiled
def offer_colours(game: Game, seat: int, colours: int) -> None:
    """Offer the colours that are left, by how their pillars stand under blue."""
    row, blue = (
        open_row(game, Head.COLOUR, colours, Sight(spread(0.0), spread(0.0))),
        game.tower.storeys[0],
    )
    blank(row, OWN_FEATURES, OPTION_FEATURES)
    for colour in members(
        colours if game.players[seat].policy.without != Denial.DRAFTING else EMPTY
    ):
        first, own = colour * PER_COLOUR, mask_of(game.kit.ranks)
        roots = where(own, root(look_at_pulls(game, seat, colour).risk), 0.0)
        x, y = load(game.tower.columns.x, first), load(game.tower.columns.y, first)
        outwards = where(own, lengths(x - blue.x, y - blue.y) / game.tower.shapes[0].radius, 0.0)
        free = where(mask_of(~blue.touching >> first & game.kit.ranks), 1.0, 0.0)
        for index, each in enumerate((4 * roots, outwards, free)):
            at = (OWN_FEATURES + 3 * index) * LANES + colour
            row.features[at], row.features[at + LANES] = total(each), each[0]
            row.features[at + 2 * LANES] = each[1]
        row.features[14 * LANES + colour] = total(outwards * outwards)


@compiled
def _level_out(row: MenuRow, feature: int) -> None:
    """Give every option the mean of a feature, so that the player cannot choose by it."""
    values = where(mask_of(row.offered), load(row.features, feature * LANES), 0.0)
    put(row, feature, spread(total(values) / count(row.offered)))
