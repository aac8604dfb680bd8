"""What it takes to pull a pillar, worked out for the five of a colour at once."""

from paletti_sim.engine.game import Game, Pulls
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import (
    LANES,
    Lanes,
    counts,
    equal,
    floats,
    greater,
    lane_set,
    lesser,
    load,
    load_ints,
    root,
    spread,
    spread_int,
    store,
    where,
)
from paletti_sim.engine.machine.picking import lane_bits, mask_of
from paletti_sim.engine.machine.sets import EMPTY, count, members, only
from paletti_sim.engine.players.reserve import REFERENCE_G, rate_storey
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.margins import LaneWeights, quick_margins
from paletti_sim.scenario.layout import COLOURS
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.rules import Lifting

WHOLE_COLOUR = (1 << PER_COLOUR) - 1
# A lane beyond the colour's five pulls nothing, and so shows the tower as it is.
UNTOUCHED_LANE = LANES - 1
REFERENCE_REACH_MM = 100.0


@compiled
def forget_pulls(game: Game) -> None:
    for colour in range(COLOURS):
        game.pulls[colour].changes = -1


@compiled
def note_neighbours(game: Game, level: int) -> None:
    """Find who stands within a finger's width of whom, once no more can join a level."""
    columns, on_level = game.tower.columns, game.tower.standing[level]
    for index in members(on_level):
        pillar, near = game.tower.pillars[index], EMPTY
        for first in range(0, PILLARS, LANES):
            off_x, off_y = load(columns.x, first) - pillar.x, load(columns.y, first) - pillar.y
            apart = load(columns.radius, first) + (pillar.radius + game.effort.finger_mm)
            near |= lane_set(off_x * off_x + off_y * off_y < apart * apart) << first
        game.neighbours[index] = near & on_level & ~only(index)


@compiled
def pulls_of(game: Game, colour: int) -> Pulls:
    pulls = game.pulls[colour]
    if pulls.changes != game.tower.changes:
        pulls.changes = game.tower.changes
        _survey(game, pulls, colour * PER_COLOUR)
    return pulls


@compiled
def pull_efforts(game: Game, seat: int, pulls: Pulls, error_mm: Lanes, grip: float) -> Lanes:
    """`grip` is 1 for a pillar that fits normally, 0 for a loose one, and more for a jammed one."""
    effort = game.effort
    # A pillar carries an equal share, or up to twice that if the storey's margin depends on it.
    after, before = load(pulls.margin, 0) + error_mm, load(pulls.margin_before, 0) + error_mm
    dependence = where(after > 0, greater(1 - after / before, 0.0), 1.0)
    share = lesser((1 + dependence) / load(pulls.supports, 0), 1.0)
    carried = load(pulls.load, 0) * share * (1 / REFERENCE_G)
    drag = effort.load * game.kit.friction * grip * root(carried)
    if game.rules.lifting != Lifting.NONE and not game.players[seat].handicap.no_lifting:
        left = effort.drag_by_hand if game.rules.lifting == Lifting.HAND else effort.drag_by_hook
        drag = lesser(drag, effort.lift + left * drag)
    return load(pulls.bare_effort, 0) + drag


@compiled
def _survey(game: Game, pulls: Pulls, first: int) -> None:
    tower, columns = game.tower, game.tower.columns
    in_colour = mask_of(WHOLE_COLOUR)
    pulled = (lane_bits() & in_colour) << first
    levels, radii = load_ints(columns.level, first), load(columns.radius, first)
    x, y = load(columns.x, first), load(columns.y, first)
    lifted = where(in_colour, -load(columns.mass, first), 0.0)

    own_margin = margin_before = own_load = spread(0.0)
    supports, alongside = spread(1.0), spread_int(EMPTY)
    for level in range(tower.top):
        storey = tower.storeys[level]
        extra = LaneWeights(where(levels > level, lifted, 0.0), x, y)
        margin = quick_margins(storey, pulled, extra)
        carries, number = (pulled & storey.hull.present) > 0, count(storey.hull.present)
        thinness = where(carries, number - 1, number) / (storey.girth - where(carries, radii, 0.0))
        rate_storey(game, pulls.reserves, level, margin, thinness, storey.load + extra.mass)
        margin += game.playout.misjudged_mm[level]
        own_margin = where(carries, margin, own_margin)
        margin_before = where(carries, margin[UNTOUCHED_LANE], margin_before)
        own_load, supports = where(carries, storey.load, own_load), where(carries, number, supports)
        alongside |= equal(levels, level) & tower.standing[level]

    crowd = floats(counts(load_ints(game.neighbours, first) & alongside))
    reach = greater(load(columns.depth, first), 0.0) * (1 / REFERENCE_REACH_MM)
    effort = game.effort
    store(pulls.bare_effort, 0, effort.pull + effort.crowding * crowd + effort.reach * reach)
    store(pulls.margin, 0, own_margin)
    store(pulls.margin_before, 0, margin_before)
    store(pulls.load, 0, own_load)
    store(pulls.supports, 0, supports)
