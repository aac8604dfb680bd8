"""The course of a game. Each method reads the events that one rule calls for."""

from collections import Counter

from tests.referee.actions import check_attempt, check_excuse, check_floor
from tests.referee.checks import Check, require
from tests.referee.custom import SCORING, active_rules, facts_of, movable
from tests.referee.room import has_any_room, has_open_room
from tests.referee.tower import FLOORS, Tower

END_OF_TURN = {"kind": "nothing", "seat": None}


class GameOverError(Exception):
    """The tower fell or a rule ended the game, which cuts the turn short."""


def is_attempt(event):
    return event["kind"] in ("move", "abort") or event.get("during") in ("pull", "place")


def is_laying(event):
    return event["kind"] == "floor" or (event.get("during") == "floor" and event["pillar"] is None)


class Reading:
    """What is known of a game after its first `read` events."""

    def __init__(self, game):
        self.players, self.rules, self.events = game["players"], game["rules"], game["events"]
        self.set_up = game["pillars"]
        self.tower = Tower.as_set_up(game)
        self.read = self.turn = 0
        self.movers = []  # Whose each turn was.
        self.holders, self.neutral_movers, self.floor_supports, self.builds = [], [], [], []
        self.ending = "blocked"
        self.culprit = self.collapse_during = self.declared_winner = None
        self.custom_rules, self.fired = active_rules(game.get("custom_rules", {})), set()
        self.up_next, self.skipping = 1, set()
        self.gains = []  # Each change of a total, by a build or a rule.
        self.rule_points, self.lasting_points = Counter(), Counter()
        self.floor_builds, self.aborts, self.idle_turns = Counter(), Counter(), Counter()
        self.last_built_from, self.is_second_try = {}, False

    def read_game(self):
        require(self.next["kind"] == "floor", Check.GRAMMAR, "blue comes first")
        self.lay_floor(None)
        self.end_turn()
        stuck = set()
        try:
            while len(stuck) < self.players:
                require(self.read < len(self.events), Check.ENDS_EARLY, f"turn {self.turn}")
                seat = self.next_seat()
                kinds = self.read_turn(seat)
                stuck = set() if kinds & {"move", "abort", "floor"} else stuck | {seat}
        except GameOverError:
            pass
        require(self.read == len(self.events), Check.ENDS_LATE, f"it ended in turn {self.turn}")

    def next_seat(self):
        while True:
            seat, self.up_next = self.up_next, self.up_next % self.players + 1
            if seat not in self.skipping:
                return seat
            self.skipping.remove(seat)

    def read_turn(self, seat):
        """Returns the kinds of its events."""
        start = self.read
        self.turn += 1
        self.movers.append(seat)
        require(self.next["seat"] == seat, Check.TURN_ORDER, f"turn {self.turn} is seat {seat}'s")
        player = self.neutral_duty(seat)
        if player is not None:
            self.main_choice(player)
        kinds = {event["kind"] for event in self.events[start : self.read]}
        if kinds & {"move", "floor"}:
            self.idle_turns[seat] = 0
        else:
            self.apply(self.rules_on("idle-turn"), facts_of(self, seat, "idle-turn"))
            self.idle_turns[seat] += 1
        self.end_turn()
        return kinds

    def end_turn(self):
        require(self.next["kind"] != "marker", Check.MARKER_UNEARNED, "it follows no build")
        require(self.next["kind"] != "rule", Check.RULE_INVENTED, "the turn was over")
        require(not self.next.get("second_try"), Check.SECOND_TRY, "the turn was over")
        require(self.next is END_OF_TURN, Check.GRAMMAR, "the turn was over")

    def main_choice(self, seat):
        barred = self.barred_pillars(seat)
        may_propose = not self.is_forbidden(seat, "proposal")
        if self.next["kind"] == "propose":
            require(may_propose, Check.FORBIDDEN, "a proposal")
            self.propose(seat, barred)
        elif may_propose or is_attempt(self.next):
            require(self.chosen().id not in barred, Check.FORBIDDEN, self.chosen())
            if not self.build(seat) and self.tower.enjoys(seat, "second_try"):
                self.second_try(seat)
        else:
            left = {pillar.id for pillar in movable(self.tower, seat, has_open_room)} - barred
            require(not left, Check.GRAMMAR, f"a pass, with pillars {left} to build with")

    def second_try(self, seat):
        barred = self.barred_pillars(seat)
        if is_attempt(self.next):
            require(self.chosen().id not in barred, Check.FORBIDDEN, self.chosen())
            self.is_second_try = True
            self.build(seat)
            self.is_second_try = False

    def neutral_duty(self, seat):
        """Returns the seat that goes on to build or propose, if any does."""
        neutrals = self.tower.owned_by(None) if self.players == 3 else []
        mode = self.rules["neutral"]
        one_on_top = any(pillar.level == self.tower.top for pillar in neutrals)
        arises = mode != "never" and not (mode == "per-floor" and one_on_top)
        if not (is_attempt(self.next) and self.chosen() in neutrals):
            for pillar in neutrals if arises else []:
                movable = self.tower.is_takeable(pillar) and not self.must_stay(pillar)
                available = movable and has_open_room(self.tower, pillar)
                require(not available, Check.DUTY_SKIPPED, pillar)
            return seat

        require(arises, Check.DUTY_INVENTED, mode)
        if not self.move_neutral(seat) and self.next["kind"] == "interrupt":
            interrupts = self.rules["neutral_interrupt"]
            require(interrupts != "off", Check.INTERRUPT, "interrupts are off")
            interrupter = self.speak_up(seat, Check.INTERRUPT)
            require(self.chosen().owner is None, Check.INTERRUPT, self.chosen())
            if self.move_neutral(interrupter):
                return interrupter if interrupts == "steal-turn" else None
        return None if mode == "all-first" else seat

    def must_stay(self, neutral):
        return self.rules["neutral"] != "all-first" and self.tower.is_last_on_its_level(neutral)

    def move_neutral(self, seat):
        require(not self.must_stay(self.chosen()), Check.LAST_NEUTRAL, self.chosen())
        moved = self.attempt(seat, "neutral")
        if moved:
            self.neutral_movers.append(seat)
        return moved

    def build(self, seat):
        """Returns whether the pillar now stands on top."""
        require(self.chosen().owner == seat, Check.OWN_PILLAR, self.chosen())
        pillar = self.chosen()
        facts = facts_of(self, seat, "build", pillar)
        if not self.attempt(seat, "build"):
            return False
        self.builds.append(seat)
        self.gains.append((seat, self.tower.worth(pillar)))
        self.floor_builds[seat] += 1
        self.last_built_from[seat] = pillar.level
        rules = self.rules_on("build")
        self.apply([rule for rule in rules if rule.then in SCORING], facts)
        if self.marker_is_in_play and (not self.holders or self.beats(seat, self.holders[-1])):
            self.hand_marker_to(seat)
        self.apply([rule for rule in rules if rule.then not in SCORING], facts)
        return True

    @property
    def marker_is_in_play(self):
        return self.tower.top > FLOORS.index(self.rules["marker_from"])

    def hand_marker_to(self, seat):
        taken = self.next["kind"] == "marker" and self.next["seat"] == seat
        require(taken, Check.MARKER_MISSED, f"seat {seat} has {self.score(seat)}")
        self.accept(seat)
        self.holders.append(seat)

    def score(self, seat):
        return self.tower.score(seat) + self.rule_points[seat]

    def beats(self, seat, holder):
        tower = self.tower
        if self.score(seat) != self.score(holder):
            return self.score(seat) > self.score(holder)
        if seat == holder or tower.enjoys(holder, "wins_ties"):
            return False
        return tower.enjoys(seat, "wins_ties") or self.rules["marker_ties"] == "builder"

    def propose(self, proposer, barred):
        reason = self.accept(proposer).get("no_floor")
        self.apply(self.rules_on("proposal"), facts_of(self, proposer, "proposal"))
        self.ask_for_objections(proposer, barred)
        is_due = self.next["kind"] != "object" or self.challenge(proposer, barred)
        if is_due and not is_laying(self.next):
            check_excuse(self.tower, reason, self.events[self.read :])
            return
        require(reason is None, Check.FLOOR_DUTY, f"no excuse is due, but it gives '{reason}'")
        if is_due:
            self.lay_floor(proposer)

    def ask_for_objections(self, proposer, barred):
        """Reads who is forbidden to object, as far round the table as the objector."""
        names = [rule.name for rule in self.rules_on("objection", forbidding=True)]
        if not names or not self.rules["challenges"] or self.tower.enjoys(proposer, "unchallenged"):
            return
        seems_asked = self.next["kind"] == "object" or self.next.get("rule") in names
        if not self.can_build(proposer, barred, has_any_room if seems_asked else has_open_room):
            return
        for step in range(self.players - 1):
            seat = (proposer + step) % self.players + 1
            is_forbidden = self.is_forbidden(seat, "objection")
            if self.next["kind"] == "object" and self.next["seat"] == seat:
                require(not is_forbidden, Check.FORBIDDEN, f"an objection by seat {seat}")
                return
        require(self.next["kind"] != "object", Check.OBJECTION, "it comes out of order")

    def can_build(self, seat, barred, has_room):
        return any(pillar.id not in barred for pillar in movable(self.tower, seat, has_room))

    def challenge(self, proposer, barred):
        """Returns whether the proposer must still lay a floor."""
        require(self.rules["challenges"], Check.OBJECTION, "challenges are off")
        tower = self.tower
        require(not tower.enjoys(proposer, "unchallenged"), Check.OBJECTION, "a handicap bars it")
        can_build = self.can_build(proposer, barred, has_any_room)
        require(can_build, Check.OBJECTION, "the proposer cannot build")
        objector = self.speak_up(proposer, Check.OBJECTION)
        self.apply(self.rules_on("objection"), facts_of(self, objector, "objection"))
        require(self.chosen().owner == proposer, Check.OBJECTION, self.chosen())
        require(self.chosen().id not in barred, Check.FORBIDDEN, self.chosen())
        if self.knock_out(objector, "challenge"):
            return False
        if is_attempt(self.next):
            require(self.chosen().owner == objector, Check.FORFEIT, self.chosen())
            self.knock_out(proposer, "forfeit")
        return self.rules["failed_challenge"] == "forfeit-and-floor"

    def speak_up(self, against, check):
        seat = self.next["seat"]
        require(seat in range(1, self.players + 1) and seat != against, check, f"seat {seat}")
        self.accept(seat)
        return seat

    def knock_out(self, seat, purpose):
        pillar = self.chosen()
        if not self.attempt(seat, purpose):
            return False
        removed = self.next["kind"] == "remove" and self.next["pillar"] == pillar.id
        require(removed, Check.REMOVAL, pillar)
        self.accept(seat)
        return True

    def chosen(self):
        """The pillar that the next event tries to move."""
        require(self.next["kind"] != "rule", Check.RULE_INVENTED, "a pillar must be tried")
        require(is_attempt(self.next), Check.GRAMMAR, "a pillar must be tried")
        require(self.next["pillar"] in self.tower.pillars, Check.BELOW_TOP, "not in the tower")
        return self.tower.pillars[self.next["pillar"]]

    def attempt(self, seat, purpose):
        """Returns whether the pillar now stands on top."""
        check_attempt(self.tower, self.next)
        facts = facts_of(self, seat, "abort", self.chosen(), purpose)
        if self.accept(seat, purpose)["kind"] == "move":
            return True
        self.aborts[seat] += 1
        self.apply(self.rules_on("abort"), facts)
        return False

    def lay_floor(self, seat):
        check_floor(self.tower, self.next)
        facts = seat and facts_of(self, seat, "floor")
        self.accept(seat, "floor")
        self.floor_supports.append(len(self.tower.supports(self.tower.top)))
        self.rule_points, self.floor_builds = self.lasting_points.copy(), Counter()
        if seat:
            self.apply(self.rules_on("floor"), facts)

    def rules_on(self, when, forbidding=False):
        rules = (rule for rule in self.custom_rules if rule.when == when)
        return [rule for rule in rules if (rule.then == "forbid") == forbidding]

    def fires(self, rule, seat, verdicts):
        """Reads the rule's event if it is due. Only where that is in doubt does the log decide."""
        event = self.next
        is_logged = event.get("rule") == rule.name and event["seat"] == seat
        check = Check.RULE_INVENTED if is_logged else Check.RULE_MISSED
        require(is_logged in verdicts, check, f"'{rule.name}' for seat {seat}")
        if is_logged:
            effect = (event["then"], event["amount"])
            require(effect == (rule.then, rule.amount), Check.RULE_EFFECT, rule)
            self.accept(seat)
            self.fired.add(rule.bit)
        return is_logged

    def is_forbidden(self, seat, when):
        facts, rules = facts_of(self, seat, when), self.rules_on(when, forbidding=True)
        return sum(self.fires(rule, seat, rule.verdicts(facts)) for rule in rules) > 0

    def barred_pillars(self, seat):
        barred, rules = set(), self.rules_on("build", forbidding=True)
        pillars = movable(self.tower, seat, has_any_room) if rules else []
        for rule in rules:
            verdicts = {p: rule.verdicts(facts_of(self, seat, "build", p)) for p in pillars}
            may = {p.id for p in pillars if True in verdicts[p]}
            must = {p.id for p in pillars if verdicts[p] == {True} and has_open_room(self.tower, p)}
            listed = set(self.next.get("barred", ()))
            if self.fires(rule, seat, {bool(may), bool(must)}):
                require(listed and must <= listed <= may, Check.RULE_EFFECT, f"it bars {may}")
                barred |= listed
        return barred

    def apply(self, rules, facts):
        for rule in rules:
            if self.fires(rule, facts["seat"], rule.verdicts(facts)):
                self.take_effect(rule, facts["seat"])

    def take_effect(self, rule, seat):
        holds_marker = self.holders[-1:] == [seat]
        match rule.then:
            case "points" | "lasting-points":
                self.gains.append((seat, rule.amount))
                self.rule_points[seat] += rule.amount
                if rule.then == "lasting-points":
                    self.lasting_points[seat] += rule.amount
            case "take-marker" if self.marker_is_in_play and not holds_marker:
                self.hand_marker_to(seat)
            case "lose-marker" if holds_marker and len(self.holders) > 1:
                self.hand_marker_to(self.holders[-2])
            case "skip-turn":
                self.skipping.add(seat)
            case "extra-turn":
                self.up_next = seat
            case "lose":
                self.ending, self.culprit = "rule", seat
                raise GameOverError
            case "win":
                self.ending, self.declared_winner = "rule", seat
                raise GameOverError

    @property
    def next(self):
        unread = self.events[self.read :]
        return unread[0] if unread and unread[0]["turn"] == self.turn else END_OF_TURN

    def accept(self, seat, purpose=None):
        event = self.next
        require(event["seat"] == seat, Check.GRAMMAR, f"seat {seat} is to act")
        is_due = self.is_second_try and is_attempt(event)
        require(event.get("second_try", False) == is_due, Check.SECOND_TRY, event["kind"])
        earlier = self.events[self.read - 1]["time"] if self.read else 0
        require(event["time"] >= earlier, Check.CLOCK, f"it was {earlier} s")
        self.tower = self.tower.after(event)
        self.read += 1
        if event["kind"] == "collapse":
            self.ending, self.culprit, self.collapse_during = "collapse", seat, purpose
            raise GameOverError
        return event
