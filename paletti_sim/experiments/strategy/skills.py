"""What hands and choices are worth, from lone players who all sit at the same table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Group, Question
from paletti_sim.experiments.strategy.seating import CARELESS, CHILD, EXPERT
from paletti_sim.scenario.model import Seat
from paletti_sim.stats.intervals import Estimate
from paletti_sim.stats.joint import JointShares, Player
from paletti_sim.stats.metrics import seat_margin


@dataclass(frozen=True)
class Contender:
    scenario: str
    share: Estimate | None
    no_winner: Estimate | None


@dataclass(frozen=True)
class Skills:
    """At one player count. A figure is None if a table that it needs has no decided game."""

    label: str
    players: int
    margin: float
    usual: Seat  # all the other players
    contenders: dict[Seat, Contender]
    best_policy: str | None  # with the usual hands
    choices: Estimate | None  # the best policy minus the careless one
    hands: Estimate | None  # an expert's minus a child's
    hands_over_choices: Estimate | None
    child_gains: dict[str, Estimate | None]  # each other policy minus the usual one
    after_child: tuple[Estimate | None, ...]  # the adults' shares, from the child's left
    next_seat_gain: Estimate | None  # the first of those minus the mean of the rest

    @property
    def child(self) -> Seat:
        return Seat(policy=self.usual.policy, hands=CHILD)

    def share(self, seat: Seat) -> Estimate | None:
        return self.contenders[seat].share if seat in self.contenders else None


def skills_of(question: Question, evidence: Evidence) -> list[Skills]:
    # Each table has a share and, since the best policy is picked from the games, could have
    # given a gain and a difference of gains. Each child adds its neighbours.
    claims = 3 * len(question.cases) + 4 * len(question.groups)
    return [_Tally(group, evidence, claims).skills() for group in question.groups]


class _Tally:
    def __init__(self, group: Group, evidence: Evidence, claims: int) -> None:
        self.label, self.evidence, self.claims = group.label, evidence, claims
        table = evidence.scenarios[group.variants[0].scenario]
        self.players, self.usual = table.players, table.seats[-1]
        self.lone = {
            evidence.scenarios[variant.scenario].seats[0]: Player(variant.scenario)
            for variant in group.variants
        }
        self.child = Seat(policy=self.usual.policy, hands=CHILD)
        numbers = range(2, self.players + 1) if self.child in self.lone else ()
        self.adults = [Player(self.lone[self.child].scenario, number) for number in numbers]
        self.joint = JointShares(evidence.results, [*self.lone.values(), *self.adults])

    def skills(self) -> Skills:
        contenders = {
            seat: Contender(
                player.scenario,
                self.joint.share(player, self.claims),
                self.evidence.estimate(player.scenario, "no_winner"),
            )
            for seat, player in self.lone.items()
        }
        best = self._best_policy(contenders)
        careless = Seat(policy=CARELESS, hands=self.usual.hands)
        choices = [(best, 1), (careless, -1)] if best else []
        hands = [(Seat(policy=self.usual.policy, hands=EXPERT), 1), (self.child, -1)]
        both = [*hands, *((seat, -sign) for seat, sign in choices)] if best else []
        return Skills(
            label=self.label,
            players=self.players,
            margin=seat_margin(self.players, self.evidence.margin_percent),
            usual=self.usual,
            contenders=contenders,
            best_policy=best.policy if best else None,
            choices=self._sum(choices),
            hands=self._sum(hands),
            hands_over_choices=self._sum(both),
            child_gains={
                seat.policy: self._sum([(seat, 1), (self.child, -1)])
                for seat in self.lone
                if seat.hands == CHILD and seat != self.child
            },
            after_child=tuple(self.joint.share(adult, self.claims) for adult in self.adults),
            next_seat_gain=self._next_seat_gain(),
        )

    def _best_policy(self, contenders: Mapping[Seat, Contender]) -> Seat | None:
        shares = {
            seat: each.share.value
            for seat, each in contenders.items()
            if each.share and seat.hands == self.usual.hands and seat.policy != CARELESS
        }
        return max(shares, key=shares.__getitem__, default=None)

    def _sum(self, terms: Sequence[tuple[Seat, int]]) -> Estimate | None:
        if not terms or any(seat not in self.lone for seat, _ in terms):
            return None
        return self.joint.weighted(((self.lone[seat], sign) for seat, sign in terms), self.claims)

    def _next_seat_gain(self) -> Estimate | None:
        if len(self.adults) < 2:
            return None
        first, *rest = self.adults
        terms: Iterable[tuple[Player, float]] = [(first, 1), *((a, -1 / len(rest)) for a in rest)]
        return self.joint.weighted(terms, self.claims)
