"""Notes on one game, from which a net learns or gives the chances to win."""

from typing import Annotated, Protocol

from paletti_sim.engine.game import MENU_ROWS, ByLane, Game, Inputs, OptionFeatures, Units
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.lanes import LANES, load, spread, store, total, where
from paletti_sim.engine.machine.picking import mask_of
from paletti_sim.engine.machine.sets import EMPTY, has, only
from paletti_sim.scenario.net_shape import INPUTS, OPTION_FEATURES

# Several times the longest game seen. Of a longer one, only the start is noted.
MOST_STEPS, MOST_ROWS = 1024, 4096


class Step(Protocol):
    """A position in which a player had a choice. Standing the pillar belongs to the same step."""

    seat: int
    turn: int
    events: int  # of that turn, before the choice
    first_row: int
    inputs: Inputs
    actor: Units
    critic: Units
    chances: ByLane  # the critic's, of nobody winning and then of each seat
    hazards: ByLane  # the chance of a collapse before the next step, by who would win it


class NotedRow(Protocol):
    """A row of a menu, with two gradients by its options' values."""

    head: int
    features: OptionFeatures
    taken: ByLane  # of the log of the chance of what was chosen
    variety: ByLane  # of the entropy


class Notes(Protocol):
    seats: int  # those whose choices are noted
    is_for_replay: bool  # and not to learn from
    is_full: bool
    step_count: int
    row_count: int
    blame: Units
    steps: Annotated[list[Step], MOST_STEPS]
    rows: Annotated[list[NotedRow], MOST_ROWS]


@compiled
def clear_notes(notes: Notes, seats: int) -> None:
    notes.seats, notes.is_full, notes.step_count, notes.row_count = seats, False, 0, 0


@compiled
def note_position(game: Game, notes: Notes, seat: int) -> None:
    if game.notes == 0 or not has(notes.seats, seat) or notes.is_full:
        return
    close_step(game, notes)
    # A step has at most two menus.
    notes.is_full = notes.step_count == MOST_STEPS or notes.row_count + 2 * MENU_ROWS > MOST_ROWS
    if not notes.is_full:
        step = notes.steps[notes.step_count]
        notes.step_count += 1
        step.seat, step.turn, step.events, step.first_row = (
            seat,
            game.turn,
            game.event_count,
            notes.row_count,
        )
        step.actor = game.mind.units
        for first in range(0, INPUTS, LANES):
            store(step.inputs, first, load(game.mind.inputs, first))


@compiled
def close_step(game: Game, notes: Notes) -> None:
    """Book to the last step the chances of collapse that have been run since."""
    if notes.step_count > 0 and not notes.is_full:
        store(notes.steps[notes.step_count - 1].hazards, 0, load(game.hazards, 0))
    store(game.hazards, 0, spread(0.0))


@compiled
def note_choice(game: Game, notes: Notes, seat: int, chosen: int, lane: int) -> None:
    if game.notes == 0 or not has(notes.seats, seat) or notes.is_full:
        return
    mind, mean = game.mind, 0.0
    for index in range(mind.row_count):
        mean += total(load(mind.rows[index].chances, 0) * load(mind.rows[index].values, 0))
    for index in range(mind.row_count):
        row, noted = mind.rows[index], notes.rows[notes.row_count]
        notes.row_count += 1
        noted.head, chances = row.head, load(row.chances, 0)
        taken = where(mask_of(only(lane) if index == chosen else EMPTY), 1.0, 0.0)
        store(noted.taken, 0, taken - chances)
        store(noted.variety, 0, chances * (mean - load(row.values, 0)))
        for first in range(0, OPTION_FEATURES * LANES, LANES):
            store(
                noted.features, first, where(mask_of(row.offered), load(row.features, first), 0.0)
            )
