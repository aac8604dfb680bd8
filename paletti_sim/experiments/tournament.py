"""Which policy wins, as the lone deviator at a table of each other one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import seat_margin
from paletti_sim.experiments.lone_player import LonePlayer
from paletti_sim.experiments.plan import Result
from paletti_sim.runner.run import Run
from paletti_sim.stats.evidence import Evidence
from paletti_sim.stats.joint import JointShares, Player


class Lead(StrEnum):
    ONE = "One leader"
    VARIES = "Leader varies"
    PARTLY = "Partly decided"
    UNDECIDED = "Undecided"


class Stability(StrEnum):
    BEATEN = "beaten"
    UNBEATEN = "not beaten beyond the margin"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Standing:
    """A policy in the ranking. Its true place is from `best_place` to `worst_place`."""

    policy: str
    mean_share: Estimate | None
    best_place: int
    worst_place: int


@dataclass(frozen=True)
class Defence:
    """How a table of one policy holds up against the deviator who does best there."""

    table: str
    deviator: str | None
    share: Estimate | None
    verdict: Stability


@dataclass(frozen=True)
class League:
    """The tournament at one player count."""

    label: str
    players: int
    margin: float
    payoffs: dict[tuple[str, str], LonePlayer]  # by deviator and table
    ranking: tuple[Standing, ...]
    defences: tuple[Defence, ...]

    @property
    def leaders(self) -> list[str]:
        """The policies that may be first, or none if every one of them may."""
        names = [standing.policy for standing in self.ranking if standing.best_place == 1]
        return sorted(names) if len(names) < len(self.ranking) else []


@dataclass(frozen=True)
class TournamentResult(Result):
    leagues: list[League]
    games: int  # game indices at each table
    has_yardstick: bool

    @property
    def verdict(self) -> Lead:
        settled = [each.leaders[0] for each in self.leagues if len(each.leaders) == 1]
        if len(settled) < len(self.leagues):
            return Lead.PARTLY if settled else Lead.UNDECIDED
        return Lead.ONE if len(set(settled)) == 1 else Lead.VARIES


def hold_tournament(question: Question, run: Run) -> TournamentResult:
    """Measure every pairing. All payoffs hold together, and so do all figures of the rankings."""
    field, counts = question.details["policies"], len(question.groups)
    return TournamentResult(
        [_league(group, field, run.evidence, counts) for group in question.groups],
        run.stored.games,
        any(scenario.playouts for scenario in run.manifest.scenarios.values()),
    )


def _league(group: Group, field: Sequence[str], evidence: Evidence, counts: int) -> League:
    cells: dict[tuple[str, str], Player] = {}
    for variant in group.variants:
        odd, others = evidence.scenarios[variant.scenario].seats[:2]
        cells[odd.policy, others.policy] = Player(variant.scenario)
    joint = JointShares(evidence.stored, cells.values())
    claims = counts * len(field) ** 2
    payoffs = {
        pair: LonePlayer(evidence.case(player.scenario), joint.share(player, claims))
        for pair, player in cells.items()
    }
    players = evidence.scenarios[group.variants[0].scenario].players
    margin = seat_margin(players, evidence.margin_percent)
    defences = tuple(_defence(table, field, payoffs, 1 / players + margin) for table in field)
    ranking = _ranking(field, cells, joint, counts)
    return League(group.label, players, margin, payoffs, ranking, defences)


def _ranking(
    field: Sequence[str], cells: Mapping[tuple[str, str], Player], joint: JointShares, counts: int
) -> tuple[Standing, ...]:
    """Rank by the mean over all tables, a policy's own included, so that all meet one field."""
    claims = counts * len(field) * (len(field) + 1) // 2  # each mean, and each pair of them

    def mean(signs: Mapping[str, int]) -> Estimate | None:
        weights = {(p, table): sign / len(field) for p, sign in signs.items() for table in field}
        if not weights.keys() <= cells.keys():
            return None
        return joint.weighted(((cells[pair], weight) for pair, weight in weights.items()), claims)

    proven: list[tuple[str, str]] = []  # the stronger, then the weaker
    for one, other in combinations(field, 2):
        lead = mean({one: 1, other: -1})
        if lead and (lead.low > 0 or lead.high < 0):
            proven.append((one, other) if lead.value > 0 else (other, one))
    standings = [
        Standing(
            policy,
            mean({policy: 1}),
            best_place=1 + sum(weaker == policy for _, weaker in proven),
            worst_place=len(field) - sum(stronger == policy for stronger, _ in proven),
        )
        for policy in field
    ]
    return tuple(sorted(standings, key=lambda s: -s.mean_share.value if s.mean_share else 1))


def _defence(
    table: str, field: Sequence[str], payoffs: Mapping[tuple[str, str], LonePlayer], limit: float
) -> Defence:
    shares = {
        deviator: payoff.share
        for deviator in field
        if deviator != table and (payoff := payoffs.get((deviator, table))) and payoff.share
    }
    if not shares:
        return Defence(table, None, None, Stability.UNDECIDED)
    best = max(shares, key=lambda name: (shares[name].low > limit, shares[name].value))
    verdict = Stability.UNDECIDED
    if shares[best].low > limit:
        verdict = Stability.BEATEN
    elif len(shares) == len(field) - 1 and all(share.high < limit for share in shares.values()):
        verdict = Stability.UNBEATEN
    return Defence(table, best, shares[best], verdict)
