"""Playing games to learn from, and the gradient that each gives an actor and its critic.

The reward is winning. A step's advantage is a TD(lambda) sum of the changes in the critic's
chances, in which each collapse counts at its chance p and not by whether it happened: the change is
p (W - V) + (V' - V) if the tower stood, and p (W - V) if it fell, where W is who would have won.
That has the mean of the real change, and far less noise.
"""

import math
from typing import Any

import numpy as np

from paletti_sim.engine.game import EventKind, Game, Phase
from paletti_sim.engine.learned.network import (
    Net,
    back_through_head,
    back_through_trunk,
    exponentials,
    run_heads,
    run_trunk,
)
from paletti_sim.engine.learned.notes import NotedRow, Notes, Step, clear_notes, close_step
from paletti_sim.engine.machine.compiling import compiled, compiled_whole
from paletti_sim.engine.machine.lanes import (
    LANES,
    Lanes,
    largest,
    load,
    narrowed,
    spread,
    store,
    total,
    where,
    with_lane,
)
from paletti_sim.engine.machine.picking import mask_of
from paletti_sim.engine.machine.sets import only
from paletti_sim.engine.play.set_up import set_up
from paletti_sim.engine.play.turn import play_turn
from paletti_sim.engine.position import seat_after
from paletti_sim.engine.table import Games
from paletti_sim.scenario.net_shape import ACTOR, CRITIC, INPUTS, SEEN, Head

Indices = np.ndarray[Any, Any]


@compiled_whole
def practise(
    tables: Games,
    learners: Indices,
    seed: int,
    first: int,
    net: Net,
    notes: Notes,
    gradient: Net,
    memory: float,
    curiosity: float,
) -> None:
    """Play a game at each table, and add up their gradients.

    `learners` has each table's set of seats to learn from. `memory` is lambda, and `curiosity` the
    reward for entropy.
    """
    for offset in range(len(tables)):
        game = tables[offset]
        clear_notes(notes, learners[offset])
        set_up(game, seed, first + offset)
        while not game.is_over:
            play_turn(game)
        close_step(game, notes)
        judge_steps(game, net, notes, 0)
        learn_from(game, net, notes, gradient, memory, curiosity)


@compiled
def judge_steps(game: Game, net: Net, notes: Notes, first: int) -> None:
    """Give each noted step from `first` on the critic's chances."""
    outcomes = mask_of(only(game.seat_count + 1) - 1)
    for index in range(first, notes.step_count):
        step = notes.steps[index]
        run_trunk(net, CRITIC, step.inputs, INPUTS, step.critic)
        outputs, _ = run_heads(net, Head.CHANCES.value, Head.CHANCES.value, step.critic)
        logits = where(outcomes, narrowed(outputs), -math.inf)
        odds = where(outcomes, exponentials(logits - largest(logits)), 0.0)
        store(step.chances, 0, _turned(game, odds * (1 / total(odds)), step.seat))


@compiled
def learn_from(
    game: Game, net: Net, notes: Notes, gradient: Net, memory: float, curiosity: float
) -> None:
    """Add the gradient of a finished game whose steps have been judged."""
    # A blocked ending and a deliberate topple were no accidents, so they count in full.
    last = game.events[game.event_count - 1]
    is_meant = not notes.is_full and (
        last.kind != EventKind.COLLAPSE or last.during == Phase.TOPPLE
    )
    after = where(mask_of(only(int(game.outcome.winner))), 1.0, 0.0)
    surprise, stop = spread(0.0), notes.row_count
    for index in range(notes.step_count - 1, -1, -1):
        step = notes.steps[index]
        chances, hazards = load(step.chances, 0), load(step.hazards, 0)
        surprise = memory * surprise + hazards - total(hazards) * chances
        if is_meant or index < notes.step_count - 1:
            surprise += after - chances
        own = _turned(game, surprise, game.seat_count - step.seat)
        back_through_head(
            net, gradient, Head.CHANCES.value, step.critic, own, spread(0.0), notes.blame
        )
        back_through_trunk(net, gradient, CRITIC, step.inputs, INPUTS, step.critic, notes.blame)
        for at in range(step.first_row, stop):
            _back_through_row(net, gradient, notes, step, notes.rows[at], own[1], curiosity)
        back_through_trunk(net, gradient, ACTOR, step.inputs, SEEN, step.actor, notes.blame)
        after, stop = chances, step.first_row


@compiled
def _back_through_row(
    net: Net,
    gradient: Net,
    notes: Notes,
    step: Step,
    row: NotedRow,
    advantage: float,
    curiosity: float,
) -> None:
    by_option = advantage * load(row.taken, 0) + curiosity * load(row.variety, 0)
    low = high = spread(0.0)
    for feature in range(LANES):
        low = with_lane(low, feature, total(by_option * load(row.features, feature * LANES)))
        high = with_lane(
            high, feature, total(by_option * load(row.features, (LANES + feature) * LANES))
        )
    back_through_head(net, gradient, row.head, step.actor, low, high, notes.blame)


@compiled
def _turned(game: Game, outcomes: Lanes, steps: int) -> Lanes:
    """Move each seat's lane so many seats on. Lane 0 is for nobody winning, and stays."""
    turned = outcomes
    for seat in range(game.seat_count):
        turned = with_lane(turned, 1 + seat_after(game, seat, steps), outcomes[1 + seat])
    return turned
