"""A game in plain sentences, turn by turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby

import shapely

from paletti_sim.replays.chances import ends_by_rule
from paletti_sim.replays.positions import Position
from paletti_sim.replays.stored import Document, StoredGame
from paletti_sim.report.custom_sentences import either
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.scenario.custom_rules import When
from paletti_sim.scenario.rules import AbortLock, Floor, MarkerTies, NeutralInterrupt, WinRule

LEVELS = ("the base", *(floor.word for floor in Floor))
_CONSEQUENCES = ("marker", "remove", "rule")
_SIZE_NAMES = ("thick", "hexagonal", "thin")
_WHY_NO_FLOOR = {
    "none-left": "There is no floor left to lay.",
    "no-position": "No floor is laid, as none would rest on enough pillars.",
    "hopeless": "No floor is laid, as seat {seat} sees no place where it would stand.",
    "slipped": "Seat {seat} slips in lowering the floor, and catches it. No floor is laid.",
    "held-back": "Seat {seat} holds the floor back, which the rules do not allow.",
}
_EFFECTS = {
    "skip-turn": "will miss their next turn",
    "extra-turn": "earns another turn",
    "lose": "loses, which ends the game",
    "win": "wins at once",
}
# The verb, and why it may do nothing to another player, and to the holder.
_MARKER_EFFECTS = {
    "take-marker": ("take", "it is not yet in play", "already holds it"),
    "lose-marker": ("hand back", "does not hold it", "nobody held it before"),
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
    turns, position, skipping = list[Turn](), Position.before_blue(game), set[int]()
    for number, grouped in groupby(game.events, key=lambda event: event["turn"]):
        events, before = list(grouped), position
        missed = _missed_after(turns[-1], skipping) if turns[1:] else ()
        lines, has_action = [Line(" ".join(f"Seat {s} misses a turn." for s in missed))], False
        for index, event in enumerate(events):
            moment = _Moment(event, events[:index], events[index + 1 :], position)
            if has_action and (event["kind"] not in _CONSEQUENCES or event.get("then") == "forbid"):
                lines.append(Line(""))
                has_action = False
            has_action |= "true_risk" in event
            text = " ".join([lines[-1].text, *moment.sentences()]).strip()
            lines[-1] = Line(text, lines[-1].risk or _risk(event))
            position = position.after(event)
        turns.append(Turn(number, events, before, position, lines))
    return turns


def _missed_after(turn: Turn, skipping: set[int]) -> Iterator[int]:
    """Give the seats that are passed over next. `skipping` keeps those who still owe a turn."""
    players = turn.after.game.scenario.players
    seat = turn.events[0]["seat"] % players + 1
    for event in turn.events:
        if event.get("then") == "skip-turn":
            skipping.add(event["seat"])
        elif event.get("then") == "extra-turn":
            seat = event["seat"]
    while seat in skipping:
        skipping.remove(seat)
        yield seat
        seat = seat % players + 1


def tell_ending(game: StoredGame) -> str:
    """Who won, and why."""
    row, last = game.row, game.events[-1]
    culprit = row["culprit"]
    after = f"after {counted(row['turns'], 'turn')} and {counted(round(row['minutes']), 'minute')}"
    if ends_by_rule(last):
        end = f"The rule {quoted(last['rule'])} ends the game {after}"
        if culprit is None:
            return f"{end}. Seat {row['winner']} wins by it."
        end += f". Seat {culprit} loses by it, as if they had toppled the tower."
    elif culprit is None:
        end = f"Nobody builds for a whole round, so the game is blocked {after}."
    else:
        how = " on purpose" if last.get("on_purpose") else ""
        end = f"Seat {culprit} brings the tower down{how} {after}."
    is_loser = ends_by_rule(last) and not game.scenario.losers_may_win
    if culprit and game.handicap_of(culprit).wins_toppling and not is_loser:
        return f"{end} Their handicap keeps them in. {_verdict(game, None)}"
    return f"{end} {_verdict(game, culprit)}"


def _verdict(game: StoredGame, out: int | None) -> str:
    """Explain the result, given who is `out` for toppling or by a rule."""
    winner, holder = game.row["winner"], game.row["holder"]
    rule = game.scenario.rules.win_rule
    end = reduce(Position.after, game.events, Position.before_blue(game))
    if rule is not WinRule.MARKER:
        return _by_builds(end, out)
    if holder not in (None, out):
        return f"Seat {winner} wins, because they hold the marker."
    if game.row["previous_holder"]:
        return (
            f"Seat {winner} wins, because they held the marker before seat {out}, who cannot win "
            f"with it after {'losing' if ends_by_rule(game.events[-1]) else 'toppling'}."
        )
    why = "nobody had taken" if holder is None else f"seat {out} is the only one to have held"
    if end.totals_count:
        return f"As {why} the marker, the totals decide. {_by_builds(end, out)}"
    if winner is None:
        return f"Nobody wins, because {why} the marker."
    return (
        f"Seat {winner} wins all the same, because under these rules the marker's first holder "
        "wins even by toppling."
    )


def _by_builds(end: Position, out: int | None) -> str:
    winner = end.game.row["winner"]
    if winner is None:
        return f"Nobody wins, because nobody{' else' * bool(end.builders)} had built."
    if not end.totals_count:
        but = f" but for seat {out}, who is out" * (end.builders[0] == out)
        return f"Seat {winner} wins as the last to have built{but}."
    total, rivals = end.totals[winner], [seat for seat in end.by_total if seat not in (winner, out)]
    others = listed([f"{end.totals[seat]} for seat {seat}" for seat in rivals])
    text = f"Seat {winner} wins with {counted(total, 'point')} in all"
    text += f", against {others}." if rivals else "."
    if any(end.totals[seat] == total for seat in rivals):
        text += f" Seat {winner} reached that total first."
    for seat, own in sorted(end.totals.items()):
        if own >= total and seat not in (winner, *rivals):
            text += f" Seat {seat} has {own}, but {'is out' if seat == out else 'never built'}."
    return text


@dataclass(frozen=True)
class _Moment:
    """One event, among the others of its turn, in the position just before it."""

    event: Document
    earlier: list[Document]
    later: list[Document]
    position: Position

    def sentences(self) -> Iterator[str]:
        who = f"Seat {self.event['seat']}"
        if self.event["kind"] in ("floor", "collapse") and self._is_unopposed():
            yield "Nobody objects."
        match self.event["kind"]:
            case "move":
                yield from self._move()
            case "abort":
                yield from self._abort()
            case "remove":
                yield "The pillar leaves the game."
            case "propose":
                yield f"{who} claims to be stuck."
                if self.position.game.handicap_of(self.event["seat"]).unchallenged:
                    yield "By their handicap, nobody may object."
            case "object":
                yield f"{who} objects, and must prove it."
            case "interrupt":
                yield f"{who} interrupts to take over the duty."
            case "floor":
                yield self._floor()
                yield from self._starts()
            case "marker":
                yield self._marker()
            case "collapse":
                yield self._collapse()
            case "rule":
                yield f"By the rule {quoted(self.event['rule'])}, {who.lower()} {self._effect()}."
        yield from self._standings()
        so_far = (*self.earlier, self.event)
        proposal = next((e for e in so_far if e["kind"] == "propose"), None)
        # Rules on idle turns come after all else.
        is_over = not self.later or self._when(self.later[0]) is When.IDLE_TURN
        if is_over and When.IDLE_TURN not in map(self._when, so_far):
            if proposal and proposal["no_floor"]:
                yield _WHY_NO_FLOOR[proposal["no_floor"]].format(seat=proposal["seat"])
            elif not proposal and self.event.get("then") == "forbid":
                yield f"{who} has no move left, and passes."

    @cached_property
    def after(self) -> Position:
        return self.position.after(self.event)

    def _when(self, event: Document) -> When | None:
        rules = self.position.game.scenario.custom_rules
        return rules[event["rule"]].when if event["kind"] == "rule" else None

    def _is_next(self, kind: str) -> bool:
        return bool(self.later) and self.later[0]["kind"] == kind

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

    def _size(self, pillar: int) -> str:
        sizes = self.position.game.scenario.pieces.sizes
        return _SIZE_NAMES[sizes[pillar % len(sizes)]]

    def _name(self, pillar: int) -> str:
        owner, size = self._owner(pillar), self._size(pillar)
        if owner is None:
            return f"a {size} neutral pillar"
        whose = "" if owner == self.event["seat"] else f" of seat {owner}"
        return f"a {size} pillar{whose}"

    def _source(self) -> str:
        return LEVELS[self.position.spots[self.event["pillar"]].level]

    def _move(self) -> Iterator[str]:
        seat, pillar, on = self.event["seat"], self.event["pillar"], self.event["on"]
        after, rules = self.after, self.position.game.scenario.rules
        where = LEVELS[after.top]
        if on is not None:
            where += f", stacking it {after.tier(pillar) + 1} high on {self._name(on)}"
        move = f"{self._handler()} moves {self._name(pillar)} from {self._source()} up to {where}"
        if self._owner(pillar) == seat:
            yield f"{move}, and has {self._score()}."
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
        if is_objector and all(
            e.get("pillar") is None and not self._cuts_short(e) for e in self.later
        ):
            yield f"Seat {self._seat_of('propose')} takes no forfeit."

    def _cuts_short(self, event: Document) -> bool:
        return ends_by_rule(event) and self._when(event) is not When.IDLE_TURN

    def _is_unopposed(self) -> bool:
        game, proposer = self.position.game, self._seat_of("propose")
        if proposer is None or self._seat_of("object"):
            return False
        return game.scenario.rules.challenges and not game.handicap_of(proposer).unchallenged

    def _score(self) -> str:
        seat, after = self.event["seat"], self.after
        in_all = f" ({after.totals[seat]} in all)" * after.totals_count
        return f"{counted(after.scores[seat], 'point')}{in_all}"

    def _standings(self) -> Iterator[str]:
        """Say what a change of score means, where no marker event does."""
        after, seat, leader = self.after, self.event["seat"], self.after.leader
        rules = after.game.scenario.rules
        if after.totals == self.position.totals or rules.win_rule is WinRule.LAST_BUILDER:
            return
        is_settled = not (self.later and self.later[0].get("amount"))
        if rules.win_rule is WinRule.MOST_POINTS:
            if leader != self.position.leader:
                yield f"Seat {leader} now leads."
            elif (
                is_settled
                and leader
                and leader != seat
                and after.totals[leader] == after.totals[seat]
            ):
                yield f"Seat {leader} reached that total first, and still leads."
            return
        holder = after.holder
        is_of_a_build = self.event["kind"] == "move" or self._when(self.event) is When.BUILD
        is_tie = (
            holder is not None and holder != seat and after.scores[holder] == after.scores[seat]
        )
        if is_tie and is_of_a_build and is_settled and not self._is_next("marker"):
            may_tie = (
                rules.marker_ties is MarkerTies.BUILDER or after.game.handicap_of(seat).wins_ties
            )
            yield f"That only ties the holder{', whose handicap wins ties' * may_tie}."

    def _effect(self) -> str:
        then, amount, position = self.event["then"], self.event["amount"], self.position
        if then == "forbid":
            return f"may not {self._forbidden()}"
        if then in _MARKER_EFFECTS:
            holds = position.holder == self.event["seat"]
            verb, *why_not = _MARKER_EFFECTS[then]
            if self._is_next("marker"):
                return f"must {verb} the marker"
            return f"would {verb} the marker, but {why_not[holds]}"
        change = f"{'loses' if amount < 0 else 'gains'} {counted(abs(amount), 'point')}"
        lasting = " on this and every later floor" * (then == "lasting-points")
        return _EFFECTS.get(then) or f"{change}{lasting}, and has {self._score()}"

    def _forbidden(self) -> str:
        if "barred" not in self.event:
            return "object" if self._when(self.event) is When.OBJECTION else "claim to be stuck"
        spots = self.position.spots
        kinds = Counter((self._size(each), spots[each].level) for each in self.event["barred"])
        pillars = [
            f"{f'a {size} pillar' if count == 1 else f'{count} {size} pillars'} on {LEVELS[level]}"
            for (size, level), count in kinds.items()
        ]
        return f"build with {either(pillars)}"

    def _starts(self) -> Iterator[str]:
        """Explain each score that does not start at 0."""
        game = self.position.game
        for seat, start in self.after.starts.items():
            bonus, of_seat = game.handicap_of(seat).bonus, game.scenario.rules.seat_bonus[seat - 1]
            parts = {"the seat's bonus": of_seat, "a handicap": bonus - of_seat}
            parts = {k: n for k, n in (parts | {"lasting points": start - bonus}).items() if n}
            why = [f"{f'{n} ' * (len(parts) > 1)}from {source}" for source, n in parts.items()]
            if why:
                yield f"Seat {seat} starts at {start} ({listed(why)})."
        if self.after.totals_count and self.event["seat"]:
            yield "The totals stay as they are."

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
        if self.earlier[-1].get("then") in _MARKER_EFFECTS:
            return f"Seat {seat} takes the marker from seat {holder}."
        own, other = self.position.scores[seat], self.position.scores[holder]
        if own != other:
            return f"That takes the marker from seat {holder}, by {own} to {other}."
        is_helped = self.position.game.handicap_of(seat).wins_ties
        why = "their handicap wins ties" if is_helped else "a tie goes to the builder"
        return f"That takes the marker from seat {holder} at {own} each, as {why}."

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
