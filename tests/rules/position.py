"""Hand-made positions. No other file in this folder touches the engine's internals.

Floors are squares, centred on the base unless a pose is given. Each rests on a frame of three
pillars that belong to nobody, so a test lists only the pillars that it is about. A turn is told
as lines of seat, kind and pillar, such as "2 move a".
"""

from typing import NamedTuple

import numpy as np

from paletti_sim.engine.game import NOBODY
from paletti_sim.engine.outcome import COLUMNS, NULL
from paletti_sim.engine.play.actions import settle_floor
from paletti_sim.engine.play.set_up import reset
from paletti_sim.engine.play.turn import act, begin_turn, finish_turn, play_turn
from paletti_sim.engine.players.choices import Intent, Option
from paletti_sim.engine.recording import LOGGED_EVENT, record_turn
from paletti_sim.engine.replay import event_documents
from paletti_sim.engine.statics.hull import PILLARS
from paletti_sim.engine.statics.margins import standing_margin
from paletti_sim.engine.statics.room import crowd_spots
from paletti_sim.engine.statics.shape import Pose
from paletti_sim.engine.statics.tower import NO_PILLAR, lower_floor, stand
from paletti_sim.engine.table import lay_tables
from tests.rules.table import BLUE, scenario

NEUTRAL = "neutral"
FRAME = ((0, 50), (-43, -25), (43, -25))
# Where pillars go that are given no place: clear of the frame, and under every floor.
PLACES = ((0, 0), (-24, 12), (24, 12), (0, -24), (-45, 35), (45, 35), (0, -48))


class Pillar(NamedTuple):
    size: int | None
    owner: int | str | None = None
    level: int = 0
    at: tuple[float, float] | None = None
    on: str | None = None
    locked: bool = False


def thick(*args, **keywords):
    return Pillar(0, *args, **keywords)


def hexagonal(*args, **keywords):
    return Pillar(1, *args, **keywords)


def thin(*args, **keywords):
    return Pillar(2, *args, **keywords)


class Position:
    """A standing tower of named pillars, with `seat` to play. `settings` go to `scenario`."""

    def __init__(
        self,
        pillars,
        *,
        top=BLUE,
        unframed=(),
        floors_at=None,
        seat=1,
        holder=None,
        previous_holder=None,
        game=0,
        **settings,
    ):
        frame = {
            f"frame {level}.{leg}": Pillar(None, level=level, at=at)
            for level in range(top)
            if level not in unframed
            for leg, at in enumerate(FRAME)
        }
        pillars = pillars | frame
        self._ids = _allot_ids(pillars)
        table = scenario(**settings)
        self._game, self._rules = lay_tables(table)[0], table.custom_rules
        with np.errstate(over="ignore"):
            reset(self._game, 0, game)
        self._stack_up(pillars, top, floors_at or {})
        self._hand_out(pillars, top)
        self._game.turn = seat - 1
        self._game.holder = holder - 1 if holder else NOBODY
        self._game.previous_holder = previous_holder - 1 if previous_holder else NOBODY
        self.events = []

    def play(self):
        """One turn, with every choice left to the seats' policies."""
        return self._tell(play_turn)

    def build(self, name):
        return self._choose(Intent.MOVE, self._ids[name])

    def abort(self, name):
        return self._choose(Intent.ABORT, self._ids[name])

    def propose(self):
        return self._choose(Intent.PROPOSE, NO_PILLAR)

    def place_of(self, name):
        """Level, x and y, or None for a pillar that has left the game."""
        index, tower = self._ids[name], self._game.tower
        pillar = tower.pillars[index]
        in_tower = tower.standing[pillar.level] >> index & 1
        return (int(pillar.level), float(pillar.x), float(pillar.y)) if in_tower else None

    @property
    def locked(self):
        return {name for name, index in self._ids.items() if self._game.locked >> index & 1}

    @property
    def scores(self):
        return [int(player.score) for player in self._game.players[: self._game.seat_count]]

    @property
    def marker(self):
        """The holder and the previous holder."""
        seats = (self._game.holder, self._game.previous_holder)
        return tuple(None if seat == NOBODY else int(seat) + 1 for seat in seats)

    @property
    def is_over(self):
        return bool(self._game.is_over)

    def result(self, *names):
        return result(self._game.outcome, *names)

    def _stack_up(self, pillars, top, floors_at):
        game = self._game
        for level in range(top + 1):
            if level > 0:
                x, y = floors_at.get(level, (0, 0))
                lower_floor(game.tower, Pose(float(x), float(y), 1.0, 0.0))
                game.event_count = 0
                settle_floor(game, NOBODY)
            places = iter(PLACES)
            for name, pillar in pillars.items():
                if pillar.level == level:
                    self._stand(name, pillar, places, is_on_top=level == top)
        for level in range(top):
            margin_mm = standing_margin(game.tower, level)
            assert margin_mm > 0, f"floor {level + 1} of this position does not stand"

    def _stand(self, name, pillar, places, is_on_top):
        game, index = self._game, self._ids[name]
        if pillar.on:
            _, x, y = self.place_of(pillar.on)
            stand(game.tower, index, x, y, self._ids[pillar.on])
            return
        x, y = pillar.at or next(places)
        stand(game.tower, index, float(x), float(y), NO_PILLAR)
        if is_on_top:
            crowd_spots(game.spots, game.tower, index)

    def _hand_out(self, pillars, top):
        game = self._game
        for name, pillar in pillars.items():
            index = self._ids[name]
            game.locked |= pillar.locked << index
            if pillar.owner == NEUTRAL:
                game.neutrals |= 1 << index
            elif pillar.owner:
                player = game.players[pillar.owner - 1]
                player.pillars |= 1 << index
                player.score += game.kit.points[index] * (pillar.level == top)

    def _choose(self, intent, pillar):
        """One turn whose main choice is given. The engine trusts that choice to be legal."""

        def turn(game):
            seat = begin_turn(game)
            assert seat != NOBODY, "the turn ended before its main choice"
            finish_turn(game, act(game, seat, Option(intent, pillar, 0.0, 0.0)))

        return self._tell(turn)

    def _tell(self, turn):
        assert not self.is_over, "the game is over"
        with np.errstate(over="ignore"):
            turn(self._game)
        names = {index: name for name, index in self._ids.items()}
        log = np.zeros(self._game.event_count, LOGGED_EVENT)
        record_turn(self._game, log, 0)
        self.events = event_documents(log.tobytes(), self._game, self._rules)
        for event in self.events:
            event.update({key: names.get(event[key]) for key in ("pillar", "on") if key in event})
        return [
            f"{event['seat']} {event['kind']} {event.get('pillar') or ''}".strip()
            for event in self.events
        ]


def result(outcome, *names):
    """Some columns of an outcome, with the words and nulls of a stored row."""
    columns = {column.name: column for column in COLUMNS}
    values = []
    for name in names:
        column, value = columns[name], outcome[name].item()
        if column.nullable and value == NULL:
            values.append(None)
        else:
            values.append(column.words(value).word if column.words else value)
    return values[0] if len(values) == 1 else tuple(values)


def _allot_ids(pillars):
    """A pillar of the box for each name. The frame takes what is left, thinnest first."""
    size_of = ((0, 1, 2, 2, 2) * 4).__getitem__
    in_box = sorted(range(PILLARS), key=size_of, reverse=True)
    ids = {}
    for name, pillar in pillars.items():
        ids[name] = next(index for index in in_box if pillar.size in (None, size_of(index)))
        in_box.remove(ids[name])
    return ids
