"""A learned player's choices: every one that the rules give."""

import math

from paletti_sim.engine.custom import ABORTING, AS_OBJECTOR, OBJECTING, idling
from paletti_sim.engine.game import NOBODY, Game, NoFloor
from paletti_sim.engine.learned.menu import NONE, RISKS, THE_GAME, pick, prior_of, put, repeat_row
from paletti_sim.engine.learned.network import Net, run_trunk
from paletti_sim.engine.learned.notes import Notes, note_choice, note_position
from paletti_sim.engine.learned.options import offer_colours, offer_poses, offer_pulls, offer_spots
from paletti_sim.engine.learned.position import denied_pillars, look, look_as_judge
from paletti_sim.engine.machine.compiling import compiled, compiled_for_calling
from paletti_sim.engine.machine.lanes import LANES, lane_set, load, spread, store, with_lane
from paletti_sim.engine.machine.picking import nth_member
from paletti_sim.engine.machine.sets import EMPTY, count, lowest, members, only
from paletti_sim.engine.players.choices import Intent, colours_in, exposed
from paletti_sim.engine.players.eyes import Sight, look_at_spots, look_at_stack
from paletti_sim.engine.players.foreseeing import outlooks, proposal_outlooks
from paletti_sim.engine.players.laying import ROUNDS, next_poses
from paletti_sim.engine.players.placing import next_spots
from paletti_sim.engine.players.scoring import OptionKind
from paletti_sim.engine.position import available_neutrals, buildable, may_stack
from paletti_sim.engine.standings import winner
from paletti_sim.engine.statics.room import room_on_stack, stack_tops
from paletti_sim.engine.statics.tower import NO_PILLAR
from paletti_sim.scenario.net_shape import ACTOR, SEEN, Head
from paletti_sim.scenario.pieces import PER_COLOUR
from paletti_sim.scenario.policies import Denial

_STACK_FEATURE = 7


@compiled_for_calling
def choose(game: Game, net: Net, notes: Notes, seat: int, kind: int, subject: int) -> bool:
    """Make a choice into `game.answer`, unless the net only watches this seat."""
    is_playing, game.mind.row_count = game.players[seat].is_learned, 0
    if kind == OptionKind.SPOT:
        # The position was taken in when the pillar was chosen.
        if is_playing:
            _choose_spot(game, net, notes, seat, subject)
        return is_playing
    if kind == OptionKind.FLOOR and is_playing:
        _choose_pose(game, net, notes, seat)
        return True
    owner, pillars = _concerned(game, seat, kind, subject)
    game.answer.intent = Intent.PROPOSE if _may_propose(game, kind) else Intent.DECLINE
    game.answer.pillar, game.answer.risk = NO_PILLAR, 0.0
    if pillars != EMPTY:
        _take_in(game, net, notes, seat, kind, NOBODY if owner == seat else owner)
        if is_playing and kind == OptionKind.COLOUR:
            offer_colours(game, seat, subject)
            _, game.answer.pillar = _pick(game, net, notes, seat, kind + (subject << 4), False)
        elif is_playing:
            _choose_pillar(game, net, notes, seat, kind, owner, pillars)
    return is_playing


@compiled
def _take_in(game: Game, net: Net, notes: Notes, seat: int, kind: int, other: int) -> None:
    is_judged = game.notes != 0 and notes.is_for_replay
    if is_judged:
        look_as_judge(game, seat, kind, other)
        note_position(game, notes, seat)
    look(game, seat, kind, other)
    if game.players[seat].is_learned:
        run_trunk(net, ACTOR, game.mind.inputs, SEEN, game.mind.units)
    if not is_judged:
        note_position(game, notes, seat)


@compiled
def _concerned(game: Game, seat: int, kind: int, subject: int) -> tuple[int, int]:
    """Say whose pillars a choice is about, and which. With none, there is nothing to choose."""
    if kind == OptionKind.BUILD:
        return seat, buildable(game, seat) & ~denied_pillars(game, seat)
    if kind == OptionKind.OBJECTION and game.players[seat].policy.without == Denial.OBJECTING:
        return subject, EMPTY
    if kind == OptionKind.OBJECTION or kind == OptionKind.FORFEIT:
        return subject, exposed(game, subject, kind)
    if kind == OptionKind.DUTY or kind == OptionKind.INTERRUPT:
        return NOBODY, available_neutrals(game)
    return seat, ~EMPTY


@compiled
def _choose_pillar(
    game: Game, net: Net, notes: Notes, seat: int, kind: int, owner: int, pillars: int
) -> None:
    moving, aborting = _heads(kind)
    without = game.players[seat].policy.without
    may_abort = kind != OptionKind.INTERRUPT and not (
        kind == OptionKind.BUILD and without == Denial.PASSING
    )
    for colour in members(colours_in(pillars)):
        row = offer_pulls(game, seat, moving, owner, pillars, colour)
        if may_abort:
            repeat_row(game, row, aborting, row.offered)
    if kind == OptionKind.BUILD and winner(game, seat) == seat:
        row = game.mind.rows[0]
        repeat_row(game, row, Head.TOPPLE, only(lowest(row.offered)))
    if game.custom.is_on:
        _add_priors(game, seat, kind, aborting)
    may_propose = _may_propose(game, kind) and without != Denial.PROPOSING_EARLY
    must_touch = kind == OptionKind.DUTY or (kind == OptionKind.BUILD and not may_propose)
    must_touch = must_touch and not game.is_second_try
    index, lane = _pick(game, net, notes, seat, kind, not must_touch)
    if index != NONE:
        row, answer = game.mind.rows[index], game.answer
        answer.intent, answer.pillar = Intent.MOVE, row.subject + lane
        answer.risk = game.mind.risk[row.subject // PER_COLOUR * LANES + lane]
        if row.head != moving:
            answer.intent = Intent.TOPPLE if row.head == Head.TOPPLE else Intent.ABORT
        # Forgoing a second try is a pass too, so only a custom rule is a reason to lock a pillar.
        if game.is_second_try and row.head == aborting and not game.custom.events & ABORTING:
            answer.intent, answer.pillar = Intent.DECLINE, NO_PILLAR


@compiled
def _may_propose(game: Game, kind: int) -> bool:
    return kind == OptionKind.BUILD and game.custom.may_propose


@compiled
def _add_priors(game: Game, seat: int, kind: int, aborting: Head) -> None:
    """Add what custom rules make of each option, less what they make of taking none."""
    deed, instead = ABORTING, 0.0
    if kind == OptionKind.BUILD:
        deed |= idling(game)
        instead = prior_of(game, proposal_outlooks(game, seat))[0]
    elif kind == OptionKind.OBJECTION:
        deed |= AS_OBJECTOR
        instead = -prior_of(game, outlooks(game, seat, OBJECTING, 0, 1))[0]
    for index in range(game.mind.row_count):
        row = game.mind.rows[index]
        prior = spread(0.0) if row.head == Head.TOPPLE else load(row.prior, 0)
        if row.head == aborting:
            prior = prior_of(
                game, outlooks(game, seat, deed, row.subject // PER_COLOUR, row.offered)
            )
        store(row.prior, 0, prior - instead)


@compiled
def _heads(kind: int) -> tuple[Head, Head]:
    """Give the heads for moving a pillar and for aborting it on purpose."""
    if kind == OptionKind.BUILD:
        return Head.BUILD, Head.PASS
    if kind == OptionKind.OBJECTION or kind == OptionKind.FORFEIT:
        return Head.OBJECT if kind == OptionKind.OBJECTION else Head.FORFEIT, Head.FEINT
    return Head.DUTY if kind == OptionKind.DUTY else Head.INTERRUPT, Head.SHIRK


@compiled
def _choose_spot(game: Game, net: Net, notes: Notes, seat: int, index: int) -> None:
    """Choose among eight free spots and all stacks, or else put the pillar back."""
    mind, radius = game.mind, game.tower.pillars[index].radius
    x, y, room, offered = next_spots(game, seat, index)
    if offered != EMPTY:
        sight = look_at_spots(game, seat, index, x, y)
        offer_spots(game, seat, index, offered, sight, x, y, room - radius).subject = EMPTY
    stacks = _open_stacks(game, radius)
    while stacks != EMPTY:
        stacks &= ~_offer_stacks(game, seat, index, stacks)
    for each in range(mind.row_count if game.custom.is_fatal else 0):
        store(mind.rows[each].prior, 0, spread(THE_GAME))
    chosen, lane = _pick(game, net, notes, seat, OptionKind.SPOT.value, True)
    answer = game.answer
    answer.risk, answer.is_refusal = math.inf, False
    if chosen == NONE:
        for each in range(mind.row_count):
            row = mind.rows[each]
            hopeful = load(row.features, RISKS * LANES) <= 4 * game.players[seat].hopeless
            answer.is_refusal |= lane_set(hopeful) & row.offered != EMPTY
        return
    row = mind.rows[chosen]
    answer.risk = load(row.features, RISKS * LANES)[lane] / 4
    if row.subject == EMPTY:
        answer.x, answer.y, answer.on = x[lane], y[lane], NO_PILLAR
        answer.slack = max(room[lane] - radius, 0.0)
    else:
        answer.on = nth_member(row.subject, lane)
        under = game.tower.pillars[answer.on]
        answer.x, answer.y, answer.slack = (
            under.x,
            under.y,
            room_on_stack(game.tower, under) - radius,
        )


@compiled
def _open_stacks(game: Game, radius: float) -> int:
    stacks = EMPTY
    for on in members(stack_tops(game.tower) if may_stack(game) else EMPTY):
        stacks |= int(room_on_stack(game.tower, game.tower.pillars[on]) >= radius) << on
    return stacks


@compiled
def _offer_stacks(game: Game, seat: int, index: int, stacks: int) -> int:
    """Offer the first eight of these stacks in one row, and return which those were."""
    x = y = risk = danger = spread(0.0)
    taken = EMPTY
    for lane in range(min(count(stacks), LANES)):
        on = lowest(stacks & ~taken)
        under, sight = game.tower.pillars[on], look_at_stack(game, seat, index, on)
        x, y = with_lane(x, lane, under.x), with_lane(y, lane, under.y)
        risk, danger = (
            with_lane(risk, lane, sight.risk[0]),
            with_lane(danger, lane, sight.danger[0]),
        )
        taken |= only(on)
    row = offer_spots(
        game, seat, index, only(count(taken)) - 1, Sight(risk, danger), x, y, spread(0.0)
    )
    row.subject = taken
    put(row, _STACK_FEATURE, spread(1.0))
    return taken


@compiled
def _choose_pose(game: Game, net: Net, notes: Notes, seat: int) -> None:
    """Choose among the first poses on offer, as a script does."""
    answer, may_hold = game.answer, game.players[seat].may_hold_floor
    answer.supports, is_held = 0, False
    for attempt in range(ROUNDS):
        poses, under, on_offer, sight = next_poses(game, seat, attempt)
        offered = lane_set(on_offer)
        if offered == EMPTY:
            continue
        lane = lowest(offered)
        if count(offered) > 1 or may_hold:
            _take_in(game, net, notes, seat, OptionKind.FLOOR.value, NOBODY)
            game.mind.row_count = 0
            offer_poses(game, seat, offered, sight, poses, under)
            _, lane = _pick(
                game, net, notes, seat, OptionKind.FLOOR.value + (attempt << 4), may_hold
            )
        if lane != NONE:
            answer.x, answer.y = poses.x[lane], poses.y[lane]
            answer.cosine, answer.sine = poses.cosine[lane], poses.sine[lane]
            answer.supports, answer.risk = count(under[lane]), sight.risk[lane]
            return
        is_held = True
    if is_held:
        game.no_floor = NoFloor.HELD_BACK


@compiled
def _pick(
    game: Game, net: Net, notes: Notes, seat: int, which: int, has_none: bool
) -> tuple[int, int]:
    index, lane = pick(game, net, seat, which, has_none)
    note_choice(game, notes, seat, index, lane)
    return index, lane
