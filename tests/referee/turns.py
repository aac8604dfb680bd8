"""The course of a game. Each method reads the events that one rule calls for."""

from tests.referee.actions import check_attempt, check_excuse, check_floor
from tests.referee.checks import Check, require
from tests.referee.room import has_any_room, has_open_room
from tests.referee.tower import FLOORS, Tower

END_OF_TURN = {"kind": "nothing", "seat": None}


class CollapseError(Exception):
    """The tower fell, which cuts the turn short."""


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
        self.holders, self.neutral_movers, self.floor_supports, self.builds = [], [], [], []
        self.culprit = self.collapse_during = None

    def read_game(self):
        require(self.next["kind"] == "floor", Check.GRAMMAR, "blue comes first")
        self.lay_floor(None)
        self.end_turn()
        bare_proposals = 0
        try:
            while bare_proposals < self.players:
                require(self.read < len(self.events), Check.ENDS_EARLY, f"turn {self.turn}")
                start = self.read
                self.read_turn()
                kinds = [event["kind"] for event in self.events[start : self.read]]
                bare_proposals = bare_proposals + 1 if kinds == ["propose"] else 0
        except CollapseError:
            pass
        require(self.read == len(self.events), Check.ENDS_LATE, f"it ended in turn {self.turn}")

    def read_turn(self):
        seat = self.turn % self.players + 1
        self.turn += 1
        require(self.next["seat"] == seat, Check.TURN_ORDER, f"turn {self.turn} is seat {seat}'s")
        player = self.neutral_duty(seat)
        if player is not None and self.next["kind"] == "propose":
            self.propose(player)
        elif player is not None:
            self.build(player)
        self.end_turn()

    def end_turn(self):
        require(self.next["kind"] != "marker", Check.MARKER_UNEARNED, "it follows no build")
        require(self.next is END_OF_TURN, Check.GRAMMAR, "the turn was over")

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
        require(self.chosen().owner == seat, Check.OWN_PILLAR, self.chosen())
        points = self.chosen().points
        if not self.attempt(seat, "build"):
            return
        self.builds.append((seat, points))
        in_play = self.tower.top > FLOORS.index(self.rules["marker_from"])
        if in_play and (not self.holders or self.beats(seat, self.holders[-1])):
            taken = self.next["kind"] == "marker" and self.next["seat"] == seat
            require(taken, Check.MARKER_MISSED, f"seat {seat} has {self.tower.score(seat)}")
            self.accept(seat)
            self.holders.append(seat)

    def beats(self, seat, holder):
        tower = self.tower
        if tower.score(seat) != tower.score(holder):
            return tower.score(seat) > tower.score(holder)
        if seat == holder or tower.enjoys(holder, "wins_ties"):
            return False
        return tower.enjoys(seat, "wins_ties") or self.rules["marker_ties"] == "builder"

    def propose(self, proposer):
        reason = self.accept(proposer).get("no_floor")
        is_due = self.next["kind"] != "object" or self.challenge(proposer)
        if is_due and not is_laying(self.next):
            check_excuse(self.tower, reason, self.events[self.read :])
            return
        require(reason is None, Check.FLOOR_DUTY, f"no excuse is due, but it gives '{reason}'")
        if is_due:
            self.lay_floor(proposer)

    def challenge(self, proposer):
        """Returns whether the proposer must still lay a floor."""
        require(self.rules["challenges"], Check.OBJECTION, "challenges are off")
        tower = self.tower
        require(not tower.enjoys(proposer, "unchallenged"), Check.OBJECTION, "a handicap bars it")
        takeable = filter(tower.is_takeable, tower.owned_by(proposer))
        can_build = any(has_any_room(tower, pillar) for pillar in takeable)
        require(can_build, Check.OBJECTION, "the proposer cannot build")
        objector = self.speak_up(proposer, Check.OBJECTION)
        require(self.chosen().owner == proposer, Check.OBJECTION, self.chosen())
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
        require(is_attempt(self.next), Check.GRAMMAR, "a pillar must be tried")
        require(self.next["pillar"] in self.tower.pillars, Check.BELOW_TOP, "not in the tower")
        return self.tower.pillars[self.next["pillar"]]

    def attempt(self, seat, purpose):
        """Returns whether the pillar now stands on top."""
        check_attempt(self.tower, self.next)
        return self.accept(seat, purpose)["kind"] == "move"

    def lay_floor(self, seat):
        check_floor(self.tower, self.next)
        self.accept(seat, "floor")
        self.floor_supports.append(len(self.tower.supports(self.tower.top)))

    @property
    def next(self):
        unread = self.events[self.read :]
        return unread[0] if unread and unread[0]["turn"] == self.turn else END_OF_TURN

    def accept(self, seat, purpose=None):
        event = self.next
        require(event["seat"] == seat, Check.GRAMMAR, f"seat {seat} is to act")
        earlier = self.events[self.read - 1]["time"] if self.read else 0
        require(event["time"] >= earlier, Check.CLOCK, f"it was {earlier} s")
        self.tower = self.tower.after(event)
        self.read += 1
        if event["kind"] == "collapse":
            self.culprit, self.collapse_during = seat, purpose
            raise CollapseError
        return event
