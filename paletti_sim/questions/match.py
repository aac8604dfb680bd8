"""Is a match fair, how long does it take, and how often is it tied?"""

from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from paletti_sim.design.plan import Question, damaged_plan
from paletti_sim.estimate.matches import Format, MatchEstimator
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.finding import (
    MOST_PANELS,
    Case,
    Document,
    Finding,
    Point,
    Quantity,
    RulesToCheck,
    Statement,
    case_of,
    estimate_fields,
    fairness_word,
)
from paletti_sim.questions.lone_players import shares_plot

_MOST_TOLD = 3


class _Matches:
    """The matches of one format at one table."""

    def __init__(self, name: str, estimator: MatchEstimator) -> None:
        self.name, self.count = name, estimator.games(name)
        self.games, self.starter = estimator.length(name), estimator.form.starter
        self.wins = Estimates(estimator).split(name)
        self.ties = estimator.level(name, "no_winner")
        self.minutes = estimator.level(name, "minutes")
        template = self.starter if self.games > 1 else "single"
        self.label = Statement(f"match.format.{template}", games=self.games, case=Case(name))


def ask_match(question: Question, estimates: Estimates) -> Finding:
    try:
        formats = TypeAdapter(list[Format]).validate_python(question.details.get("formats"))
    except ValidationError:
        raise damaged_plan() from None
    estimators = [MatchEstimator(estimates.stored, each, len(formats)) for each in formats]
    cases = [_Matches(case.scenario, each) for case in question.cases for each in estimators]
    status = prevailing(each.wins.status for each in cases)
    worst, *others = sorted(cases, key=lambda each: each.wins.severity, reverse=True)[:_MOST_TOLD]
    points = [
        Point(
            Statement("match.player", number=share.metric.number),
            share,
            each.label,
            reference=each.wins.fair_share,
            band=share.acceptable,
        )
        for each in cases[:MOST_PANELS]
        for share in each.wins.shares
    ]
    plot = shares_plot("matches", "dots", Statement("match.chart"), points)
    return Finding(
        verdict=status.word("Fair", "Unfair", "Undecided"),
        answer=_statements(worst),
        details=[said for each in others for said in _statements(each)],
        advice=Statement(f"match.advice.{case_of(status, worst.wins.gap.worlds)}"),
        rules=RulesToCheck(worst.name, worst.name),
        method=[Statement("match.method")],
        views=[replace(plot, band=Statement("match.band"))],
        fields={"matches": list(map(_fields, cases))},
    )


def _statements(matches: _Matches) -> list[Statement]:
    if not matches.count:
        return [Statement("match.none", match=matches.label)]
    split, share = matches.wins, matches.wins.furthest
    template = case_of(split.status, split.gap.worlds)
    if split.status is Status.MISSED and split.favourites[1:]:
        template = "changing"  # Players who change places can have a fair share on average.
    facts = {"number": share.metric.number, "share": share, "fair": split.fair_share}
    minutes, ties = Quantity(matches.minutes, "number"), Quantity(matches.ties)
    return [
        Statement(f"match.{template}", match=matches.label, worlds=split.gap.worlds, **facts),
        Statement("match.course", minutes=minutes, ties=ties),
    ]


def _fields(matches: _Matches) -> Document:
    shares = matches.wins.shares
    return {
        "scenario": matches.name,
        "players": len(shares),
        "games_in_match": matches.games,
        "starter": matches.starter,
        "matches": matches.count,
        "verdict": fairness_word(matches.wins.status),
        "shares": [estimate_fields(each.estimate, "share") for each in shares if each.estimate],
        "gap": estimate_fields(matches.wins.gap.estimate, "gap"),
        "ties": estimate_fields(matches.ties, "share"),
        "minutes": estimate_fields(matches.minutes, "mean"),
    }
