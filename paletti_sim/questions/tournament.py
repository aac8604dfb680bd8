"""Which policy wins, as the lone deviator at a table of each other one?"""

from collections.abc import Sequence
from itertools import combinations

from paletti_sim.design.plan import Group, Question
from paletti_sim.estimate.estimator import Term
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.status import Status, prevailing, status_of
from paletti_sim.questions.finding import (
    Document,
    Finding,
    Listing,
    Point,
    Quantity,
    Statement,
    estimate_fields,
    merged,
)
from paletti_sim.questions.lone_players import LonePlayers, shares_plot, style_of, wins

_UNBEATEN = "not beaten beyond the margin"
_LEADS = {
    "one": ("One leader", "firm"),
    "varies": ("Leader varies", "depends"),
    "partly": ("Partly decided", "open"),
    "open": ("Undecided", "open"),
}
_COLUMNS = ("case", "policy", "place", "share", "rival", "verdict")


class _League(LonePlayers):
    """Ranks by the mean over all tables, a policy's own included, so that all meet one field."""

    def __init__(
        self, group: Group, field: Sequence[str], estimates: Estimates, family: int
    ) -> None:
        super().__init__(group.variants, estimates, family)
        self.field = field
        self.names = {(t.seats[0].policy, t.seats[1].policy): n for n, t in self.tables.items()}
        self.means = {policy: self.contrast(self._mean(policy)) for policy in field}
        self.ranking = sorted(field, key=lambda policy: -self.means[policy].value)
        self._proven = []  # the stronger, then the weaker
        for one, other in combinations(self.ranking, 2):
            if self.contrast([*self._mean(one), *self._mean(other, -1)]).is_positive:
                self._proven.append((one, other))

    @property
    def leader(self) -> str | None:
        first, *others = (policy for policy in self.ranking if self.places(policy)[0] == 1)
        return None if others else first

    def places(self, policy: str) -> tuple[int, int]:
        """Give the best and the worst place that a policy may truly have."""
        above = sum(weaker == policy for _, weaker in self._proven)
        below = sum(stronger == policy for stronger, _ in self._proven)
        return 1 + above, len(self.field) - below

    def defence(self, table: str) -> tuple[str | None, Row | None, str]:
        """Give the deviator who does best at a table of one policy, their share, and a verdict."""
        rivals = (rival for rival in self.field if rival != table and (rival, table) in self.names)
        rows = {rival: self.share(self.names[rival, table]) for rival in rivals}
        limit = self.fair_share + self.margin
        statuses = {r: status_of(row.estimate, limit, self.margin) for r, row in rows.items()}
        status = prevailing(statuses.get(r, Status.OPEN) for r in self.field if r != table)
        best = max(
            (rival for rival, row in rows.items() if row.estimate),
            key=lambda rival: (statuses[rival] is Status.MISSED, rows[rival].value),
            default=None,
        )
        return best, rows[best] if best else None, status.word(_UNBEATEN, "beaten", "undecided")

    def _mean(self, policy: str, sign: int = 1) -> list[Term]:
        return [wins(self.names.get((policy, t)), sign / len(self.field)) for t in self.field]


def ask_tournament(question: Question, estimates: Estimates) -> Finding:
    field, manifest = question.details["policies"], estimates.stored.manifest
    family = len(question.groups) * len(field) * (len(field) + 1) // 2  # each mean, and each pair
    leagues = [_League(group, field, estimates, family) for group in question.groups]
    leaders = {league.leader for league in leagues}
    if None in leaders:
        lead = "partly" if any(leaders) else "open"
    else:
        lead = "one" if len(leaders) == 1 else "varies"
    (verdict, confidence), best = _LEADS[lead], leagues[-1].ranking[0]
    points = [
        Point(style_of(p), Quantity(own.means[p].estimate), own.count, reference=own.fair_share)
        for own in leagues
        for p in leagues[-1].ranking  # One order, so that panels compare row by row.
    ]
    has_yardstick = any(scenario.playouts for scenario in manifest.scenarios.values())
    return Finding(
        verdict=verdict,
        answer=list(map(_first_place, leagues)),
        advice=Statement(f"tournament.advice.{lead}", policy=best, style=style_of(best)),
        trust=(confidence, Statement(f"tournament.trust.{confidence}")),
        method=[
            Statement("tournament.method"),
            *[Statement("tournament.no_yardstick")] * (not has_yardstick),
        ],
        views=[shares_plot("ranking", "rows", Statement("tournament.chart"), points)],
        listings=[_standings(leagues)],
        # The list of look-ahead budgets is there even if none was played.
        fields={"games": estimates.stored.games, **merged(map(_fields, leagues)), "lookahead": []},
    )


def _first_place(league: _League) -> Statement:
    if league.leader is None:
        return Statement("tournament.no_leader", players=league.players)
    share, fair = Quantity(league.means[league.leader].estimate), league.fair_share
    facts = {"players": league.players, "style": style_of(league.leader)}
    return Statement("tournament.leader", share=share, fair=fair, **facts)


def _standings(leagues: Sequence[_League]) -> Listing:
    rows = []
    for own in leagues:
        for policy in own.ranking:
            (best, worst), (rival, _, verdict) = own.places(policy), own.defence(policy)
            place = Statement("tournament.places", best=best, worst=worst) if best < worst else best
            share = Quantity(own.means[policy].estimate)
            rows.append((own.count, policy, place, share, rival, verdict))
    columns = [Statement(f"tournament.columns.{name}") for name in _COLUMNS]
    title, note = Statement("tournament.ranking"), Statement("tournament.note")
    return Listing("ranking", title, columns, rows, note, leads=True, is_grouped=True)


def _fields(league: _League) -> Document:
    count = {"players": league.players}
    defences = {table: league.defence(table) for table in league.field}
    return {
        "payoffs": [
            {"deviator": deviator, "table": table} | league.fields(name, league.share(name))
            for (deviator, table), name in league.names.items()
        ],
        "ranking": [
            count
            | {"policy": policy}
            | estimate_fields(league.means[policy].estimate, "share")
            | dict(zip(("best_place", "worst_place"), league.places(policy), strict=True))
            for policy in league.ranking
        ],
        "tables": [
            count
            | {"table": table, "best_deviator": rival, "verdict": verdict}
            | estimate_fields(share.estimate if share else None, "share")
            for table, (rival, share, verdict) in defences.items()
        ],
        "unbeaten": [
            count | {"table": t} for t, (*_, word) in defences.items() if word == _UNBEATEN
        ],
    }
