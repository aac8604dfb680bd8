"""A game in plain sentences, turn by turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import groupby

import shapely

from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import Document, StoredGame
from paletti_sim.report.wording import counted
from paletti_sim.scenario.rules import AbortLock, Floor, NeutralInterrupt, WinRule

LEVELS = ("the base", *(floor.word for floor in Floor))
_CONSEQUENCES = ("marker", "remove")
_SIZE_NAMES = ("thick", "hexagonal", "thin")
_WHY_NO_FLOOR = {
    "none-left": "There is no floor left to lay.",
    "no-position": "No floor is laid, as none would rest on enough pillars.",
    "hopeless": "No floor is laid, as seat {seat} sees no place where it would stand.",
    "slipped": "Seat {seat} slips in lowering the floor, and catches it. No floor is laid.",
    "held-back": "Seat {seat} holds the floor back, which the rules do not allow.",
}


@dataclass(frozen=True)
class Risk:
    """The chance of a slip in one action, as its player saw it and in truth."""

    seen: float
    true: float

    @property
    def seen_text(self) -> str:
        return _chance(self.seen)

    @property
    def true_text(self) -> str:
        return _chance(self.true)


@dataclass(frozen=True)
class Line:
    """What happened up to and including one action, and what came of it."""

    text: str
    risk: Risk | None = None


@dataclass(frozen=True)
class Turn:
    """Turn 0 is the set-up."""

    number: int
    events: list[Document]
    before: Position
    after: Position
    lines: list[Line]

    @property
    def title(self) -> str:
        return f"Turn {self.number}" if self.number else "Set-up"

    @property
    def clock(self) -> str:
        minutes, seconds = divmod(round(self.events[-1]["time"]), 60)
        return f"{minutes}:{seconds:02}"


def tell_turns(game: StoredGame) -> list[Turn]:
    turns, position = [], Position.before_blue(game)
    for number, grouped in groupby(game.events, key=lambda event: event["turn"]):
        events, before = list(grouped), position
        lines, has_action = [Line("")], False
        for index, event in enumerate(events):
            moment = _Moment(event, events[:index], events[index + 1 :], position)
            if has_action and event["kind"] not in _CONSEQUENCES:
                lines.append(Line(""))
                has_action = False
            has_action |= "true_risk" in event
            text = " ".join([lines[-1].text, *moment.sentences()]).strip()
            lines[-1] = Line(text, lines[-1].risk or _risk(event))
            position = position.after(event)
        turns.append(Turn(number, events, before, position, lines))
    return turns


def tell_ending(game: StoredGame) -> str:
    """Who won, and why."""
    row = game.row
    winner, holder, culprit = row["winner"], row["holder"], row["culprit"]
    after = f"after {counted(row['turns'], 'turn')} and {counted(round(row['minutes']), 'minute')}"
    if culprit is None:
        end = f"Nobody builds for a whole round, so the game is blocked {after}."
    else:
        how = " on purpose" if game.events[-1].get("on_purpose") else ""
        end = f"Seat {culprit} brings the tower down{how} {after}."
    if why := _by_house_rule(game):
        return f"{end} {why}"
    if holder is None:
        return f"{end} Nobody wins, because nobody had taken the marker."
    if holder != culprit:
        return f"{end} Seat {winner} wins, because they hold the marker."
    if winner is None:
        return f"{end} Nobody wins, because seat {culprit} is the only one to have held the marker."
    if winner == culprit:
        return (
            f"{end} Seat {winner} wins all the same, because under these rules the marker's first "
            "holder wins even by toppling."
        )
    return (
        f"{end} Seat {winner} wins, because they held the marker before seat {culprit}, who "
        "cannot win with it after toppling."
    )


def _by_house_rule(game: StoredGame) -> str:
    """Explain a result that the marker does not."""
    row, rule = game.row, game.scenario.rules.win_rule
    winner, culprit = row["winner"], row["culprit"]
    if winner is None:
        others = " else" * bool(culprit)
        return f"Nobody wins, because nobody{others} had built." * (rule is not WinRule.MARKER)
    is_spared = winner == culprit and game.handicap_of(winner).wins_toppling
    by_marker = row["holder"] if row["holder"] != culprit else row["previous_holder"]
    if rule is WinRule.LAST_BUILDER:
        why = "as the last to have built" + " but for the culprit" * (culprit not in (None, winner))
    elif rule is WinRule.MOST_POINTS or (by_marker is None and winner != culprit):
        last = reduce(Position.after, game.events, Position.before_blue(game))
        why = f"with {counted(last.total(winner), 'point')} in all, the most of those still in"
    elif is_spared:
        why = "with the marker" if winner == row["holder"] else "on points"
    else:
        return ""
    return f"Seat {winner} wins {why}." + " Their handicap lets them topple." * is_spared


@dataclass(frozen=True)
class _Moment:
    """One event, among the others of its turn, in the position just before it."""

    event: Document
    earlier: list[Document]
    later: list[Document]
    position: Position

    def sentences(self) -> Iterator[str]:
        who = f"Seat {self.event['seat']}"
        match self.event["kind"]:
            case "move":
                yield from self._move()
            case "abort":
                yield from self._abort()
            case "remove":
                yield "The pillar leaves the game."
            case "propose":
                yield from self._proposal()
            case "object":
                yield f"{who} objects, and must prove it."
            case "interrupt":
                yield f"{who} interrupts to take over the duty."
            case "floor":
                yield self._floor()
            case "marker":
                yield self._marker()
            case "collapse":
                yield self._collapse()
        proposal = next((e for e in (*self.earlier, self.event) if e["kind"] == "propose"), None)
        if proposal and proposal["no_floor"] and not self.later:
            yield _WHY_NO_FLOOR[proposal["no_floor"]].format(seat=proposal["seat"])

    def _seat_of(self, kind: str) -> int | None:
        """Who did something of this kind earlier in the turn."""
        return next((event["seat"] for event in self.earlier if event["kind"] == kind), None)

    def _handler(self) -> str:
        """The subject of a sentence about a pillar, with the reason if it is not their own."""
        seat, owner = self.event["seat"], self._owner(self.event["pillar"])
        if owner is None and self._seat_of("interrupt") is None:
            return f"On neutral duty, seat {seat}"
        if owner is not None and owner == self._seat_of("object"):
            return f"As a forfeit, seat {seat}"
        return f"Seat {seat}"

    def _owner(self, pillar: int) -> int | None:
        owner: int | None = self.position.game.pillars[pillar]["owner"]
        return owner

    def _name(self, pillar: int) -> str:
        sizes = self.position.game.scenario.pieces.sizes
        owner, size = self._owner(pillar), _SIZE_NAMES[sizes[pillar % len(sizes)]]
        if owner is None:
            return f"a {size} neutral pillar"
        whose = "" if owner == self.event["seat"] else f" of seat {owner}"
        return f"a {size} pillar{whose}"

    def _source(self) -> str:
        return LEVELS[self.position.spots[self.event["pillar"]].level]

    def _move(self) -> Iterator[str]:
        seat, pillar, on = self.event["seat"], self.event["pillar"], self.event["on"]
        after, rules = self.position.after(self.event), self.position.game.scenario.rules
        where = LEVELS[after.top]
        if on is not None:
            where += f", stacking it {after.tier(pillar) + 1} high on {self._name(on)}"
        move = f"{self._handler()} moves {self._name(pillar)} from {self._source()} up to {where}"
        if self._owner(pillar) == seat:
            holder, score = after.holder, after.score(seat)
            is_tie = holder is not None and holder != seat and after.score(holder) == score
            is_taken = any(event["kind"] == "marker" for event in self.later)
            standing = "only ties the holder, on" if is_tie and not is_taken else "has"
            in_all = f" ({after.total(seat)} in all)" * (rules.win_rule is WinRule.MOST_POINTS)
            yield f"{move}, and {standing} {counted(score, 'point')}{in_all}."
            return
        yield f"{move}."
        if self._owner(pillar) is None and seat == self._seat_of("interrupt"):
            steals = rules.neutral_interrupt == NeutralInterrupt.STEAL_TURN
            thief = f" to seat {seat}" if steals else ""
            yield f"Seat {self.earlier[0]['seat']} loses the turn{thief}."

    def _abort(self) -> Iterator[str]:
        pillar = f"{self._name(self.event['pillar'])} on {self._source()}"
        if _risk(self.event) is None:
            yield f"{self._handler()} takes hold of {pillar}, but gives up on purpose."
        elif self.event["on_purpose"]:
            yield f"{self._handler()} pulls out {pillar}, but puts it back on purpose."
        else:
            yield f"{self._handler()} tries {pillar}, but has to give up."
        lasts = self.position.game.scenario.rules.abort_lock == AbortLock.FOR_GOOD
        yield f"It is locked {'for good' if lasts else 'until the next floor'}."
        is_objector = self.event["seat"] == self._seat_of("object")
        if is_objector and all(event.get("pillar") is None for event in self.later):
            yield f"Seat {self._seat_of('propose')} takes no forfeit."

    def _proposal(self) -> Iterator[str]:
        yield f"Seat {self.event['seat']} claims to be stuck."
        game, seat = self.position.game, self.event["seat"]
        may_object = game.scenario.rules.challenges and not game.handicap_of(seat).unchallenged
        if may_object and self.later and self.later[0]["kind"] != "object":
            yield "Nobody objects."

    def _floor(self) -> str:
        floor, top = shapely.Polygon(self.event["outline"]), self.position.top
        below = [spot for spot in self.position.spots.values() if spot.level == top]
        under = sum(bool(shapely.intersects_xy(floor, spot.x, spot.y)) for spot in below)
        if self.event["seat"] is None:
            return f"All {len(below)} pillars stand on the base, and blue is laid on {under}."
        return (
            f"Seat {self.event['seat']} lays the {LEVELS[top + 1]} floor on "
            f"{counted(under, 'pillar')}, and all scores start again."
        )

    def _marker(self) -> str:
        seat, holder = self.event["seat"], self.position.holder
        if holder is None:
            return f"Seat {seat} is the first to take the marker."
        score = f"{self.position.score(seat)} to {self.position.score(holder)}"
        return f"That takes the marker from seat {holder}, by {score}."

    def _collapse(self) -> str:
        top = self.position.top
        if self.event.get("on_purpose"):
            pillar = self._name(self.event["pillar"])
            deed = f"Seat {self.event['seat']} knocks {pillar} on {self._source()} over on purpose"
        elif self.event["during"] == "floor":
            deed = f"Seat {self.event['seat']} lowers the {LEVELS[top + 1]} floor"
        elif self.event["during"] == "pull":
            pillar = self._name(self.event["pillar"])
            deed = f"{self._handler()} pulls at {pillar} on {self._source()}"
        else:
            deed = (
                f"{self._handler()} gets {self._name(self.event['pillar'])} out from "
                f"{self._source()}, but slips in placing it on {LEVELS[top]}"
            )
        return f"{deed}, and the tower falls."


def _risk(event: Document) -> Risk | None:
    if event["kind"] == "collapse" and event.get("on_purpose"):
        return None
    if event.get("seen_risk") or event.get("true_risk"):
        return Risk(event["seen_risk"], event["true_risk"])
    return None


def _chance(chance: float) -> str:
    """Rounding never makes a chance look like nothing, or like a certainty."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"
