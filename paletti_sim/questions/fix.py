"""Which variant leaves the seats fairest? What else it does is for the comparison to say."""

import math
from dataclasses import dataclass
from enum import StrEnum

from paletti_sim.design.plan import Group, Question, split_by_players
from paletti_sim.judge.estimates import Estimates, Row, Split
from paletti_sim.judge.status import Status
from paletti_sim.questions.finding import (
    CASE,
    Case,
    Claim,
    Document,
    Finding,
    RulesToCheck,
    Statement,
    View,
    direction_claim,
    effect_word,
    estimate_fields,
    fairness_word,
    verdict_claim,
)
from paletti_sim.questions.seats import unsettled_groups

_SIDE_EFFECTS = ("minutes", "no_winner")
# With more games than this unwon, the gap describes only a minority of the games.
_MOST_UNWON = 0.5
_MOST_TOLD = 3


class Remedy(StrEnum):
    """What becomes of the seats, from the outcome that prevails."""

    FIXED = "Fix confirmed"
    SMALLER = "Smaller gap"
    UNDECIDED = "Undecided"
    UNFIXED = "No fix"
    NEEDLESS = "Already fair"
    PARTLY = "Partly fixed"  # only of several rankings together


@dataclass(frozen=True, eq=False)
class Candidate:
    """The seats that a variant leaves. The baseline's own has no `change` of the gap."""

    seats: Split
    before: Split
    change: Row | None = None

    @property
    def gap(self) -> float:
        return self.seats.gap.value if self.seats.gap.estimate else math.inf

    @property
    def is_smaller(self) -> bool:
        is_mended = (self.before.status, self.seats.status) == (Status.MISSED, Status.MET)
        return is_mended or bool(
            self.change and self.change.estimate and self.change.estimate.high < 0
        )

    @property
    def is_larger(self) -> bool:
        return bool(self.change and self.change.estimate and self.change.estimate.low > 0)

    def is_ahead_of(self, other: "Candidate") -> bool:
        """Whether its gap is surely smaller. Pairing with the baseline tells closer gaps apart."""
        own, theirs = self.seats.gap.estimate, other.seats.gap.estimate
        if own is None or theirs is None or self.gap >= other.gap:
            return False
        is_shown = other.is_larger if self.change is None else not other.change and self.is_smaller
        return is_shown or own.high < theirs.low


def ask_fix(question: Question, estimates: Estimates) -> Finding:
    scenarios = estimates.stored.scenarios
    groups = [part for group in question.groups for part in split_by_players(group, scenarios)]
    rankings = [_ranking(group, estimates) for group in groups]
    if not rankings:
        none = Statement("fix.none")
        return Finding(
            Remedy.UNDECIDED, [none], Statement("fix.advice.none"), fields={"ranking": []}
        )
    by_outcome = sorted(rankings, key=lambda ranking: list(Remedy).index(_outcome(ranking)))
    outcome, lead = _overall(set(map(_outcome, rankings))), _best(by_outcome[0])
    gaps = [each.seats.gap for ranking in rankings for each in ranking]
    title, note = Statement("fix.chart"), Statement("fix.note")
    return Finding(
        verdict=outcome,
        answer=[each for own in by_outcome[:_MOST_TOLD] for each in _told(own, estimates)],
        advice=Statement(f"fix.advice.{outcome.name.lower()}"),
        rules=RulesToCheck(lead.seats.scenario, lead.before.scenario),
        views=[
            View("fixes", "rows", title, gaps, CASE, note=note),
            View("fixes", "table", title, gaps, CASE, leads=len(gaps) > 2),
        ],
        rows=[share for ranking in rankings for each in ranking for share in each.seats.shares],
        claims=[claim for ranking in rankings for claim in _claims(_best(ranking))],
        pairs=[(g.variants[0].scenario, each.scenario) for g in groups for each in g.variants[1:]],
        unsettled=unsettled_groups(question, [each.seats for own in rankings for each in own]),
        fields={"ranking": [_fields(each, own, estimates) for own in rankings for each in own]},
    )


def _ranking(group: Group, estimates: Estimates) -> list[Candidate]:
    """Put the smallest gap first. The baseline wins a tie."""
    first, *others = (variant.scenario for variant in group.variants)
    before = estimates.split(first)
    tried = (Candidate(estimates.split(n), before, estimates.gap_change(first, n)) for n in others)
    return sorted([Candidate(before, before), *tried], key=lambda each: each.gap)


def _outcome(ranking: list[Candidate]) -> Remedy:
    """The intervals of all candidates hold together, so the best needs no fresh games."""
    if ranking[0].before.status is Status.MET:
        return Remedy.NEEDLESS
    if better := {each.seats.status for each in ranking if each.is_smaller}:
        return Remedy.FIXED if Status.MET in better else Remedy.SMALLER
    is_hopeless = all(each.seats.status is Status.MISSED for each in ranking)
    return Remedy.UNFIXED if is_hopeless else Remedy.UNDECIDED


def _overall(outcomes: set[Remedy]) -> Remedy:
    wanting = outcomes - {Remedy.NEEDLESS} or outcomes
    if len(wanting) > 1 and Remedy.FIXED in wanting:
        return Remedy.PARTLY
    return min(wanting, key=list(Remedy).index)


def _best(ranking: list[Candidate]) -> Candidate:
    return min(ranking, key=lambda each: (not each.is_smaller, each.seats.status is not Status.MET))


def _told(ranking: list[Candidate], estimates: Estimates) -> list[Statement]:
    best, outcome = _best(ranking), _outcome(ranking)
    before = best.before.furthest
    told = Statement(
        f"fix.{outcome.name.lower()}",
        best=Case(best.seats.scenario),
        baseline=Case(best.before.scenario),
        before=before,
        after=best.seats.shares[before.metric.number - 1],
        fair=best.seats.fair_share,
    )
    if best.is_smaller and best.before.favourites[1:]:  # Each seat's average would look fair.
        facts = told.facts | {"was": best.before.gap.worlds, "now": best.seats.gap.worlds}
        told = Statement("fix.changing", **facts)
    if best.is_smaller and _decides_few(best, estimates):
        return [told, Statement("fix.few", share=estimates.level(best.seats.scenario, "no_winner"))]
    return [told]


def _claims(best: Candidate) -> list[Claim]:
    case, gap = Case(best.seats.scenario), best.seats.gap
    claims = verdict_claim("seats", gap.worlds, gap, case=case)
    if best.change:
        baseline = Case(best.before.scenario)
        claims += direction_claim("gap", best.change, 0, case=case, baseline=baseline)
    return claims


def _decides_few(candidate: Candidate, estimates: Estimates) -> bool:
    """Whether it leaves most games without a winner, and more than the baseline does."""
    if candidate.change is None:
        return False
    name, baseline = candidate.seats.scenario, candidate.before.scenario
    level = estimates.level(name, "no_winner").estimate
    rise = estimates.difference(baseline, name, "no_winner").estimate
    return bool(level and rise and level.low > _MOST_UNWON and rise.low > 0)


def _fields(candidate: Candidate, ranking: list[Candidate], estimates: Estimates) -> Document:
    seats, name, baseline = candidate.seats, candidate.seats.scenario, candidate.before.scenario
    change = candidate.change
    effects = [
        estimates.difference(baseline, name, key) for key in _SIDE_EFFECTS if candidate.change
    ]
    return {
        "scenario": name,
        "baseline": baseline,
        "players": len(seats.shares),
        "place": ranking.index(candidate) + 1,
        "best_place": 1 + sum(other.is_ahead_of(candidate) for other in ranking),
        "worst_place": len(ranking) - sum(map(candidate.is_ahead_of, ranking)),
        "seat_gap": estimate_fields(seats.gap.estimate, "value"),
        "margin": seats.gap.metric.margin,
        "verdict": fairness_word(seats.status),
        "gap_change": estimate_fields(change.estimate if change else None, "difference"),
        "side_effects": [
            {"metric": row.metric.key}
            | estimate_fields(row.estimate, "difference")
            | {"margin": row.metric.margin, "verdict": effect_word(row.status)}
            for row in effects
        ],
        "few_decided": _decides_few(candidate, estimates),
    }
