"""The game's record: what was settled before play, and all that has happened since.

One aligned record with fixed-size fields, so it is passed as a bare pointer, and copying it
copies the game. Seats and colours count from 0 here.
"""

from typing import Annotated, Protocol

import numpy as np

from paletti_sim.engine.machine.lanes import LANES
from paletti_sim.engine.outcome import Outcome
from paletti_sim.engine.statics.hull import PILLARS, IntColumn
from paletti_sim.engine.statics.room import Spots
from paletti_sim.engine.statics.tower import FLOORS, Tower
from paletti_sim.scenario.custom_rules import MAX_CONDITIONS, MAX_RULES, When
from paletti_sim.scenario.effort import Effort
from paletti_sim.scenario.features import Features
from paletti_sim.scenario.fields import Choice
from paletti_sim.scenario.handicaps import Handicap
from paletti_sim.scenario.hands import Hands
from paletti_sim.scenario.layout import COLOURS
from paletti_sim.scenario.net_shape import INPUTS, OPTION_FEATURES, POSITION, WIDTH
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.rules import Rules
from paletti_sim.scenario.timing import Timing

NOBODY = -1
MAX_SEATS = 4
NOT_BUILT = 0
# Abort, interrupt, move, propose, object, abort, move, remove, floor. A custom rule may follow each
# of a turn's four aborts, and move the marker. A turn with a second try has no more of either.
MAX_EVENTS = 9 + MAX_RULES * 4 * 2

# Two colours to build or to abort, and toppling.
MENU_ROWS = 5

ByLane = Annotated[list[float], LANES, np.float32]
ByColour = Annotated[list[float], COLOURS * LANES, np.float32]
Inputs = Annotated[list[float], INPUTS, np.float32]
OptionFeatures = Annotated[list[float], OPTION_FEATURES * LANES, np.float32]


class EventKind(Choice):
    MOVE = 0
    ABORT = 1
    REMOVE = 2
    PROPOSE = 3
    OBJECT = 4
    INTERRUPT = 5
    FLOOR = 6
    MARKER = 7
    COLLAPSE = 8
    RULE = 9


class Phase(Choice):
    """The part of an action in which the tower fell."""

    PULL = 0
    PLACE = 1
    FLOOR = 2
    TOPPLE = 3  # a pull that was meant to bring it down


class NoFloor(Choice):
    """Why a proposer who was to lay a floor did not."""

    NOT_SO = 0
    NONE_LEFT = 1
    NO_POSITION = 2
    HOPELESS = 3
    SLIPPED = 4
    HELD_BACK = 5  # only in games that version 0.2 stored


class Risk(Protocol):
    """The chance of a slip in an action so far: as its player saw it, and in truth."""

    seen: float
    true: float


class Event(Protocol):
    kind: int
    time: float
    seat: int
    pillar: int
    level: int
    x: float
    y: float
    on: int
    during: int  # the phase of a collapse, or the number of a rule
    risk: Risk
    # These explain a try, an abort, a proposal and a rule, and are no part of the trace.
    is_second_try: bool
    on_purpose: bool
    no_floor: int
    barred: int


class Player(Protocol):
    hands: Hands  # as the handicap leaves them
    policy: Policy
    handicap: Handicap  # with the seat's bonus
    hopeless: float  # the seen risk above which a position counts as impossible
    may_hold_floor: bool  # only in games that version 0.2 stored
    scorer: int  # the address of a plugin's function, or 0
    mind: int  # the address of the learned players' code, or 0
    pillars: int
    first_colour: int
    score: int
    total: int  # of all floors
    reached: int  # which of the game's changes of a total was this one's last, or NOT_BUILT
    net: int  # the address of the weights that play or watch this seat
    is_learned: bool
    setting: Annotated[list[float], INPUTS - POSITION, np.float32]


class Kit(Protocol):
    """What the players need to know of the pieces, beyond the tower's own shapes and masses."""

    base_radius: float
    pillar_height: float
    friction: float
    fit: float
    floors: int
    ranks: int  # which of a colour's five places have a pillar
    ranks_of_size: Annotated[list[int], 3]
    points: IntColumn
    fallback_x: Annotated[list[float], PILLARS]
    fallback_y: Annotated[list[float], PILLARS]


class PointUnit(Protocol):
    """How many points the players weigh as one, as a fraction of whole numbers."""

    numerator: float
    denominator: float


class Reserve(Protocol):
    margin: ByLane
    tipping: ByLane  # the storey's fragility at a margin of 1 mm


class Reserves(Protocol):
    """How the tower would be after each of eight actions, apart from anyone's view of it."""

    racking: ByLane
    storeys: Annotated[list[Reserve], FLOORS]


class Pulls(Protocol):
    """What pulling each pillar of a colour would mean. Kept for as long as the tower is."""

    changes: int
    reserves: Reserves
    bare_effort: ByLane  # without the drag of the floor above
    margin: ByLane  # of the pillar's own storey, once it is pulled
    margin_before: ByLane
    load: ByLane  # of that storey, or 0 if the pillar does not touch it
    supports: ByLane


class Scoring(Protocol):
    """The option last put to a plugin. After a failure, no other is."""

    features: Features
    seat: int
    has_failed: bool


class Playout(Protocol):
    """What sets a player's imagined copy of the game apart. All zero in a real game."""

    is_running: bool
    misjudged_mm: Annotated[list[float], FLOORS]  # added to the margin of each storey


class Odds(Protocol):
    """The collapses that a playout or a weighted game has booked at their chances."""

    standing: float  # the chance that there has been none
    wins: Annotated[list[float], 1 + MAX_SEATS]  # of there being one, by who won; nobody first


class Podium(Protocol):
    """Who wins by some rule, and who does if that player is out. Either may be NOBODY."""

    first: int
    second: int


class Weighing(Protocol):
    """What sets a weighted game apart."""

    is_on: bool
    is_past_end: bool  # whether the real game has collapsed, with the outcome below
    real: Outcome
    real_digest: np.uint64


class Units(Protocol):
    """The two hidden layers of a net."""

    first: Annotated[list[float], WIDTH, np.float32]
    second: Annotated[list[float], WIDTH, np.float32]
    first_active: int  # the set of those that are not zero
    second_active: int


class MenuRow(Protocol):
    """Eight options that one head of a net values."""

    head: int
    offered: int
    subject: int  # the first pillar, or the set of stacks
    features: OptionFeatures
    weights: Annotated[list[float], OPTION_FEATURES, np.float32]  # what its head makes of each
    prior: ByLane  # what custom rules add to each option's value
    values: ByLane
    chances: ByLane


class Mind(Protocol):
    """What a learned player works out for one choice."""

    inputs: Inputs
    units: Units
    error_mm: ByColour
    effort: ByColour
    risk: ByColour
    danger: ByColour
    careful: ByColour
    desperate: ByColour
    row_count: int
    rows: Annotated[list[MenuRow], MENU_ROWS]


class NetChoice(Protocol):
    """A learned player's choice: of a pillar or a colour, of a spot, or of a pose."""

    intent: int
    pillar: int
    risk: float
    x: float
    y: float
    on: int
    slack: float
    cosine: float
    sine: float
    supports: int
    is_refusal: bool  # of spots that were not hopeless


class Test(Protocol):
    fact: int
    number: int
    sides: int  # the set of those that pass: below the number, at it and above it


class Rule(Protocol):
    when: int
    then: int
    amount: int
    condition_count: int
    conditions: Annotated[list[Test], MAX_CONDITIONS]


class PlayerHistory(Protocol):
    """What custom rules may ask of a player's past."""

    builds: int  # on this floor
    aborts: int
    idle_turns: int  # in a row
    last_source: int  # the level that the last build came from
    lasting: int  # points with which every floor starts


class Custom(Protocol):
    """The custom rules, numbered by name, and what they have brought about."""

    is_on: bool
    losers_may_win: bool  # as in the stored games of version 0.3
    events: int  # the set of those that any rule follows
    following: Annotated[list[int], len(When)]  # the set of rules that follow each event
    forbidding: Annotated[list[int], len(When)]
    foreseen: int  # the set of rules whose effects players put a value on
    scoring: int  # the set of rules that give points
    handicapped: int  # the set of seats
    barred: int  # the pillars that this turn's player may not build with
    may_propose: bool
    is_idle: bool  # whether this turn has been, so far
    is_fatal: bool  # whether to abort the pillar in hand would lose the game
    skipping: int  # the seats that miss their next turn
    encore: int  # the seat that has earned the next turn
    shift: int  # by how many seats missed and extra turns have moved play on
    records: Annotated[list[PlayerHistory], MAX_SEATS]
    rules: Annotated[list[Rule], MAX_RULES]


class Game(Protocol):
    seat_count: int
    player_1_seat: int  # which is the table's rotation
    rules: Rules
    effort: Effort
    timing: Timing
    kit: Kit
    point_unit: PointUnit
    players: Annotated[list[Player], MAX_SEATS]

    key: np.uint64
    turn: int
    clock: float
    is_over: bool
    is_second_try: bool  # from a build that was given up to the end of that turn
    stuck: int  # the seats that have had a turn since anything was moved, locked or laid
    holder: int
    previous_holder: int
    latest: Podium  # of builders
    richest: Podium  # by their totals
    total_changes: int
    neutrals: int
    locked: int
    risk: Risk  # of the action under way
    event_count: int
    digest: np.uint64  # of the events so far; NumPy's records own the name `trace`
    outcome: Outcome
    scoring: Scoring
    playout: Playout
    odds: Odds
    weighing: Weighing
    notes: int  # the address of a net's notes on this game, or 0
    hazards: ByLane  # while there are notes, the chances of collapse by who would win; nobody first
    answer: NetChoice
    no_floor: int  # what the search for a pose has found so far
    neighbours: IntColumn  # of each pillar below the top floor, when that was covered
    pulls: Annotated[list[Pulls], COLOURS]
    reserves: Reserves  # of the placing or laying in hand
    spots: Spots
    tower: Tower
    mind: Mind
    events: Annotated[list[Event], MAX_EVENTS]
    custom: Custom
