"""Choosing the sentences that tell a game, turn by turn. They are in `sentences/replay.toml`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.chances import CONSEQUENCES, ends_by_rule
from paletti_sim.replays.positions import Position
from paletti_sim.replays.stakes import marker_matters, rule_matters
from paletti_sim.replays.stored import Document, StoredGame
from paletti_sim.report.custom_sentences import either
from paletti_sim.report.rulebook import SIZES
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted, quoted
from paletti_sim.scenario.custom_rules import WITH_AN_AMOUNT, Then, When
from paletti_sim.scenario.rules import AbortLock, Floor, MarkerTies, NeutralInterrupt, WinRule

LEVELS = ("the base", *(floor.word for floor in Floor))
# A move is a long shot if its player saw at least this chance of a slip.
LONG_SHOT = 0.75


@dataclass(frozen=True)
class ToldRisk:
    """The chance of a slip in one action, as its player saw it and in truth."""

    seen: float
    true: float


@dataclass(frozen=True)
class Line:
    """What happened up to and including one action, and what came of it."""

    text: str
    risk: ToldRisk | None = None

    @property
    def risks(self) -> tuple[str, str]:
        """The seen and the true risk, as they are shown."""
        return (_chance(self.risk.seen), _chance(self.risk.true)) if self.risk else ("", "")


@dataclass(frozen=True)
class Turn:
    """Turn 0 is the set-up."""

    number: int
    events: list[Document]
    before: Position
    after: Position
    lines: list[Line]


def tell_turns(game: StoredGame) -> list[Turn]:
    turns, position, skipping = list[Turn](), Position.before_blue(game), set[int]()
    for number, grouped in groupby(game.events, key=lambda event: event["turn"]):
        events, before = list(grouped), position
        missed = _missed_after(turns[-1], skipping) if turns[1:] else ()
        lines, has_action = [Line(say(*missed))], False
        for index, event in enumerate(events):
            moment = _Moment(events, index, position)
            if has_action and (event["kind"] not in CONSEQUENCES or event.get("then") == "forbid"):
                lines.append(Line(""))
                has_action = False
            has_action |= "true_risk" in event
            text = f"{lines[-1].text} {say(*moment.statements())}".strip()
            lines[-1], position = Line(text, lines[-1].risk or _risk(event)), moment.after
        turns.append(Turn(number, events, before, position, lines))
    return turns


def _missed_after(turn: Turn, skipping: set[int]) -> Iterator[Statement]:
    """Tell who is passed over next. `skipping` keeps the seats that still owe a turn."""
    players = turn.after.game.scenario.players
    seat = turn.events[0]["seat"] % players + 1
    for event in turn.events:
        if event.get("then") == "skip-turn":
            skipping.add(event["seat"])
        elif event.get("then") == "extra-turn":
            seat = event["seat"]
    while seat in skipping:
        skipping.remove(seat)
        yield Statement("replay.misses_turn", seat=seat)
        seat = seat % players + 1


class _Moment:
    """One event among the others of its turn, and the positions before and after it."""

    def __init__(self, events: list[Document], index: int, before: Position) -> None:
        self.earlier, self.event, self.later = events[:index], events[index], events[index + 1 :]
        self.before, self.after = before, before.after(self.event)
        self.game, self.rules = before.game, before.game.scenario.rules
        self.seat: int = self.event["seat"]
        # The seats that did so earlier in the turn, if any did.
        did = {each["kind"]: each["seat"] for each in self.earlier}
        self.proposer, self.objector = did.get("propose"), did.get("object")
        self.interrupter = did.get("interrupt")
        self.has_marker = marker_matters(self.game.scenario)
        self.moves_marker = bool(self.later) and self.later[0]["kind"] == "marker"

    def statements(self) -> Iterator[Statement]:
        kind = self.event["kind"]
        if kind in ("floor", "collapse") and self._is_unopposed():
            yield Statement("replay.unopposed")
        match kind:
            case "move":
                yield from self._move()
            case "abort":
                yield from self._abort()
            case "floor":
                yield from self._floor()
            case "marker":
                if self.has_marker:
                    yield self._marker()
            case "rule":
                yield from self._rule()
            case "collapse":
                how = "on_purpose" if self.event.get("on_purpose") else self.event["during"]
                yield Statement(f"replay.collapse.{how}", **self._handling())
            case _:
                yield Statement(f"replay.{kind}", seat=self.seat)
        if kind in ("move", "floor") and self.event.get("seen_risk", 0) >= LONG_SHOT:
            yield Statement("replay.long_shot")
        if kind == "propose" and (needed := self._own_needed_pillars()):
            yield Statement("replay.needed_by_floors", pillars=counted(needed, "pillar"))
        if kind == "propose" and self.game.handicap_of(self.seat).unchallenged:
            yield Statement("replay.unchallenged")
        if self.after.totals != self.before.totals:
            yield from self._standings()
        yield from self._end_of_turn()

    def _move(self) -> Iterator[Statement]:
        pillar, on, facts = self.event["pillar"], self.event["on"], self._handling()
        owner = self.game.pillars[pillar]["owner"]
        if on is not None:
            facts |= {"height": self.after.tier(pillar) + 1, "below": self._name(on)}
        how = "move" if on is None else "stack"
        if owner == self.seat and self.after.deciding_scores:
            yield Statement(f"replay.{how}.scoring", **facts, score=self._score())
            if extra := self.game.handicap_of(self.seat).pillar_bonus:
                yield Statement("replay.pillar_bonus", points=counted(extra, "point"))
        else:
            yield Statement(f"replay.{how}.plain", **facts)
        if owner is None and self.seat == self.interrupter:
            steals = self.rules.neutral_interrupt is NeutralInterrupt.STEAL_TURN
            seats = {"seat": self.earlier[0]["seat"], "thief": self.seat}
            yield Statement("replay.turn_stolen" if steals else "replay.turn_lost", **seats)

    def _abort(self) -> Iterator[Statement]:
        how = "put_back" if self.event["on_purpose"] else "slipped"
        yield Statement(
            f"replay.abort.{how if _risk(self.event) else 'untried'}", **self._handling()
        )
        lasts = self.rules.abort_lock is AbortLock.FOR_GOOD
        yield Statement("replay.locked.for_good" if lasts else "replay.locked.for_now")
        deeds = [each for each in self.later if self._when(each) is not When.IDLE_TURN]
        goes_on = any(each.get("pillar") is not None or ends_by_rule(each) for each in deeds)
        if self.seat == self.objector and not goes_on:
            yield Statement("replay.no_forfeit", seat=self.proposer)

    def _floor(self) -> Iterator[Statement]:
        top = self.before.top
        under = len(self.after.under_floor(top))
        if top:
            facts = {"next": LEVELS[top + 1], "pillars": counted(under, "pillar")}
            yield Statement("replay.floor.later", seat=self.seat, **facts)
        else:
            yield Statement("replay.floor.first", standing=len(self.before.spots), under=under)
        if self.has_marker:
            yield from self._new_scores()
        elif not top:
            for seat, total in self.after.deciding_scores.items():
                if total:
                    yield Statement("replay.start.game", seat=seat, points=counted(total, "point"))

    def _new_scores(self) -> Iterator[Statement]:
        if self.before.top:
            yield Statement(f"replay.floor.{'totals' if self.after.shows_totals else 'scores'}")
        for seat, start in self.after.starts.items():
            bonus, of_seat = self.game.handicap_of(seat).bonus, self.rules.seat_bonus[seat - 1]
            sources = {"seat": of_seat, "handicap": bonus - of_seat, "lasting": start - bonus}
            for source, amount in sources.items():
                if amount:
                    points = counted(amount, "point")
                    yield Statement(f"replay.start.{source}", seat=seat, points=points)

    def _marker(self) -> Statement:
        holder, scores = self.before.holder, self.before.scores
        if holder is None:
            return Statement("replay.marker.first", seat=self.seat)
        if self.earlier[-1].get("then") in ("take-marker", "lose-marker"):
            return Statement("replay.marker.by_rule", seat=self.seat, holder=holder)
        own, other = scores[self.seat], scores[holder]
        tie = "helped" if self.game.handicap_of(self.seat).wins_ties else "tie"
        how = tie if own == other else "ahead"
        return Statement(f"replay.marker.{how}", holder=holder, own=own, other=other)

    def _rule(self) -> Iterator[Statement]:
        rule = self.game.scenario.custom_rules[self.event["rule"]]
        if not rule_matters(rule, self.game.scenario):
            return
        then, facts = (
            rule.then.name.lower(),
            {"rule": quoted(self.event["rule"]), "seat": self.seat},
        )
        if rule.then is Then.FORBID:
            case, facts["barred"] = rule.when.name.lower(), self._barred()
        elif rule.then in WITH_AN_AMOUNT:
            then = then if self.has_marker else "points"  # A total has lasting points once.
            case = "loses" if rule.amount < 0 else "gains"
            facts |= {"points": counted(abs(rule.amount), "point"), "score": self._score()}
        elif rule.then in (Then.TAKE_MARKER, Then.LOSE_MARKER):
            stays = "held" if self.before.holder == self.seat else "not_held"
            case = "moves" if self.moves_marker else stays
        else:
            yield Statement(f"replay.rule.{then}", **facts)
            return
        yield Statement(f"replay.rule.{then}.{case}", **facts)

    def _standings(self) -> Iterator[Statement]:
        """Say what a change of score means, where no marker event does."""
        after, seat, leader, holder = self.after, self.seat, self.after.leader, self.after.holder
        is_settled = not (self.later and self.later[0].get("amount"))
        if self.rules.win_rule is WinRule.MOST_POINTS and leader:
            if leader != self.before.leader:
                yield Statement("replay.standing.leads", seat=leader)
            elif is_settled and leader != seat and after.totals[leader] == after.totals[seat]:
                yield Statement("replay.standing.still_leads", seat=leader)
        elif self.rules.win_rule is WinRule.MARKER and holder and holder != seat:
            is_of_a_build = self.event["kind"] == "move" or self._when(self.event) is When.BUILD
            is_tie = after.scores[holder] == after.scores[seat]
            if is_tie and is_of_a_build and is_settled and not self.moves_marker:
                may_tie = self.rules.marker_ties is MarkerTies.BUILDER
                may_tie |= self.game.handicap_of(seat).wins_ties
                yield Statement(f"replay.standing.{'ties_helped' if may_tie else 'ties'}")

    def _end_of_turn(self) -> Iterator[Statement]:
        """Say why a turn came to nothing. Only rules on idle turns come after that."""
        is_over = not self.later or self._when(self.later[0]) is When.IDLE_TURN
        so_far = (*self.earlier, self.event)
        if not is_over or When.IDLE_TURN in map(self._when, so_far):
            return
        proposal = next((each for each in so_far if each["kind"] == "propose"), None)
        if proposal and (why := proposal["no_floor"]):
            yield Statement(f"replay.no_floor.{why.replace('-', '_')}", seat=proposal["seat"])
        elif not proposal and self.event.get("then") == "forbid":
            yield Statement("replay.passes", seat=self.seat)

    def _own_needed_pillars(self) -> int:
        needed = self.before.needed_by_floors - self.before.locked
        return sum(self.game.pillars[each]["owner"] == self.seat for each in needed)

    def _is_unopposed(self) -> bool:
        if self.proposer is None or self.objector:
            return False
        return self.rules.challenges and not self.game.handicap_of(self.proposer).unchallenged

    def _when(self, event: Document) -> When | None:
        return self.game.scenario.custom_rules[event["rule"]].when if "rule" in event else None

    def _handling(self) -> Document:
        """Give the facts of an action: who handles which pillar, why, and between which levels."""
        top, pillar = self.before.top, self.event.get("pillar")
        if pillar is None:
            return {"seat": self.seat, "next": LEVELS[top + 1]}
        owner = self.game.pillars[pillar]["owner"]
        if owner is None:
            why = "usual" if self.interrupter else "duty"
        elif self.event.get("second_try"):
            why = "second_try"
        else:
            why = "forfeit" if owner == self.objector else "usual"
        return {
            "seat": self.seat,
            "who": Statement(f"replay.who.{why}", seat=self.seat),
            "pillar": self._name(pillar),
            "source": LEVELS[self.before.spots[pillar].level],
            "top": LEVELS[top],
        }

    def _name(self, pillar: int) -> Statement:
        owner = self.game.pillars[pillar]["owner"]
        whose = "neutral" if owner is None else "own" if owner == self.seat else "other"
        return Statement(f"replay.pillar.{whose}", size=self._size(pillar), owner=owner)

    def _size(self, pillar: int) -> str:
        sizes = self.game.scenario.pieces.sizes
        return SIZES[sizes[pillar % len(sizes)]]

    def _barred(self) -> str:
        spots, barred = self.before.spots, self.event.get("barred", ())
        kinds = Counter((self._size(each), LEVELS[spots[each].level]) for each in barred)
        names = []
        for (size, level), count in kinds.items():
            how = "one_barred" if count == 1 else "many_barred"
            names.append(Statement(f"replay.pillar.{how}", count=count, size=size, level=level))
        return either(list(map(say.phrase, names)))

    def _score(self) -> Statement:
        score, total = self.after.scores[self.seat], self.after.totals[self.seat]
        if not self.has_marker:
            return Statement("replay.score.total", points=counted(total, "point"))
        how = "with_total" if self.after.shows_totals else "on_floor"
        return Statement(f"replay.score.{how}", points=counted(score, "point"), total=total)


def _risk(event: Document) -> ToldRisk | None:
    if event["kind"] == "collapse" and event.get("on_purpose"):
        return None
    if event.get("seen_risk") or event.get("true_risk"):
        return ToldRisk(event["seen_risk"], event["true_risk"])
    return None


def _chance(chance: float) -> str:
    """Rounding never makes a chance look like nothing, or like a certainty."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"
