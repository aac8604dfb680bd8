"""What hands and choices are worth, from lone players who all sit at the same table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from paletti_sim.design.lone_player import EXPERT
from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import seat_margin
from paletti_sim.experiments.lone_player import LonePlayer
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Seat
from paletti_sim.scorecard.tables import CARELESS, CHILD
from paletti_sim.stats.evidence import Evidence
from paletti_sim.stats.findings import Effect
from paletti_sim.stats.joint import JointShares, Player
from paletti_sim.stats.verdicts import judge_effect, wants_games

Weightier = Literal["hands", "choices", "alike", "undecided"]


@dataclass(frozen=True)
class Skills:
    """The worths at one player count. One is None if a table that it needs decided no game."""

    label: str
    players: int
    margin: float
    usual: Seat  # all the other players
    contenders: dict[Seat, LonePlayer]
    best_policy: str | None  # with the usual hands
    choices: Estimate | None  # the best policy minus the careless one
    hands: Estimate | None  # an expert's minus a child's
    hands_over_choices: Estimate | None
    hands_less_choices: Sequence[tuple[Seat, int]]  # the lone players in that sum, with their signs
    child_gains: dict[str, Estimate | None]  # each other policy minus the usual one
    after_child: tuple[Estimate | None, ...]  # the adults' shares, from the child's left
    next_seat_gain: Estimate | None  # the first of those minus the mean of the rest

    @property
    def child(self) -> Seat:
        return Seat(policy=self.usual.policy, hands=CHILD)

    def share(self, seat: Seat) -> Estimate | None:
        return self.contenders[seat].share if seat in self.contenders else None

    @property
    def wants_games(self) -> bool:
        return wants_games(self.hands_over_choices, self.margin)

    @property
    def weightier(self) -> Weightier:
        """Which of the two buys more, by more than the margin."""
        lead = self.hands_over_choices
        effect = judge_effect(lead, self.margin)
        if lead and effect is Effect.MATTERS:
            return "hands" if lead.value > 0 else "choices"
        return "alike" if effect is Effect.NEGLIGIBLE else "undecided"


@dataclass(frozen=True)
class SkillResult(Result):
    counts: list[Skills]
    unsettled: list[list[str]]

    @property
    def weightier(self) -> Weightier | None:
        """What all the counts find, or None if two contradict each other."""
        found = {skills.weightier for skills in self.counts}
        if len(found - {"undecided"}) > 1:
            return None
        return "undecided" if "undecided" in found else found.pop()


def measure_skill(question: Question, run: Run) -> SkillResult:
    # Each table has a share and, since the best policy is picked from the games, could have
    # given a gain and a difference of gains. Each child adds its neighbours.
    claims = (3 * len(question.cases) + 4 * len(question.groups)) * run.evidence.looks
    counts = [_Table(group, run.evidence, claims).skills() for group in question.groups]
    wanting = (g for g, own in zip(question.groups, counts, strict=True) if own.wants_games)
    return SkillResult(counts, [[v.scenario for v in group.variants] for group in wanting])


class _Table:
    """The lone players of one group, whose shares are tallied together."""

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
        names, players = [v.scenario for v in group.variants], [*self.lone.values(), *self.adults]
        self.joint = evidence.kept(
            "joint", names, lambda: JointShares(evidence.stored.paired(*names), players)
        )

    def skills(self) -> Skills:
        contenders = {
            seat: LonePlayer(
                self.evidence.case(player.scenario), self.joint.share(player, self.claims)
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
            hands_less_choices=both if all(seat in self.lone for seat, _ in both) else (),
            child_gains={
                seat.policy: self._sum([(seat, 1), (self.child, -1)])
                for seat in self.lone
                if seat.hands == CHILD and seat != self.child
            },
            after_child=tuple(self.joint.share(adult, self.claims) for adult in self.adults),
            next_seat_gain=self._next_seat_gain(),
        )

    def _best_policy(self, contenders: Mapping[Seat, LonePlayer]) -> Seat | None:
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
