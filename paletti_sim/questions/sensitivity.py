"""Which findings hold whatever we had to guess? It reads the other answers' claims."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from paletti_sim.design.plan import Question
from paletti_sim.estimate.intervals import tail
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.judge.worlds import HOLDS_IN, average_of, usual_range
from paletti_sim.questions.dividers import Divider, dividers_of
from paletti_sim.questions.finding import (
    Claim,
    Document,
    Finding,
    Listing,
    Plot,
    Point,
    Quantity,
    Quote,
    Statement,
    estimate_fields,
)
from paletti_sim.questions.guesses import failure_at, measurement_of, subject_of
from paletti_sim.questions.stored_claims import stored_claims
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.world_recipe import HAND_MODEL, Worlds
from paletti_sim.scenario.worlds import without_idle_factors

# "Nine of ten" cannot be said of fewer.
_FEWEST_WORLDS = 10
_MOST_TOLD, _MOST_DRAWN = 3, 8
# The least share of the worlds in which a finding fails, for each word.
_CONFIDENCE = {"holds": "firm", "flips": "depends", "undecided": "open"}
_UNDECIDED, _RANGE = "Undecided", "Range at other assumptions"
# Each guess, and how many findings fail mainly by it, from the most.
Blamed = Sequence[tuple[str, int]]


class Asserted(NamedTuple):
    """All that one of a study's other questions claims."""

    question: Question
    claims: Sequence[Claim]


@dataclass(frozen=True, eq=False)
class Tried:
    question: Question
    claim: Claim
    worlds: Worlds

    @property
    def said(self) -> Statement:
        return Statement("sensitivity.quote", claim=Quote(self.question, self.claim.statement))

    @property
    def asked(self) -> Statement:
        return Statement("sensitivity.quote", claim=self.question.title)

    @cached_property
    def holds_in(self) -> float:
        return float(self.claim.truth.mean())

    @cached_property
    def status(self) -> Status:
        """It is met if the claim holds, and missed if it flips."""
        if self.worlds.count < _FEWEST_WORLDS:
            return Status.OPEN
        if self.holds_in >= HOLDS_IN:
            return Status.MET
        at_best = np.quantile(self.claim.truth.mean(axis=1), 1 - tail(1))
        return Status.MISSED if at_best < HOLDS_IN else Status.OPEN

    @cached_property
    def dividers(self) -> list[Divider]:
        """What sets apart the worlds where it is false. An effect is for the claim."""
        return dividers_of(self.worlds, self.claim.truth) or dividers_of(
            self.worlds, self.claim.support
        )

    @property
    def how_often(self) -> Statement:
        count = self.worlds.count
        wrong = count - round(self.holds_in * count)
        return Statement("sensitivity.wrong", wrong=wrong, worlds=count)

    @property
    def remedy(self) -> tuple[Statement, Statement]:
        if not self.dividers:
            return Statement("dividers.none"), Statement("dividers.watch")
        return failure_at(self.dividers[0]), measurement_of(self.dividers[0].key)


def ask_sensitivity(
    question: Question, others: Mapping[int, Asserted], estimates: Estimates
) -> Finding:
    """`others` are by their place in the study."""
    scenarios = estimates.stored.manifest.scenarios
    by_place = {place: list(_tried(asked, scenarios)) for place, asked in others.items()}
    every = [each for own in by_place.values() for each in own]
    tried = [each for each in every if each.claim.kind != "range"]
    recipes = [each.worlds for each in scenarios.values() if each.worlds]
    fields = {
        "fixed": _fixed(question.details.get("set", ()), recipes),
        "claims": list(map(_claim_fields, tried))
        if recipes
        else stored_claims(question, estimates.stored),
        "ranges": [_figure_fields(each) for each in every if each.claim.kind == "range"],
    }
    counts = [each.count for each in recipes]
    if lack := _lack(counts, tried):
        told = [Statement(f"sensitivity.{lack}", fewest=_FEWEST_WORLDS)]
        is_untried = lack != "no_claims"
        return Finding(
            verdict=_UNDECIDED,
            answer=told,
            advice=Statement(f"sensitivity.advice.{lack}", fewest=_FEWEST_WORLDS),
            trust=("open", Statement("sensitivity.untried")),
            of_others={
                place: (_UNDECIDED, told) if is_untried else _robustness(own)
                for place, own in by_place.items()
            },
            fields=fields,
        )
    firm = [each for each in tried if each.status is Status.MET]
    shaky = sorted((each for each in tried if each not in firm), key=_shakiness)
    worst = _outcome(prevailing(each.status for each in tried))
    blamed = _blamed(tried)
    # As the first question it was asked about the findings, and after others about the guesses.
    answer, details = (_on_guesses if 0 in others else _on_findings)(tried, blamed)
    return Finding(
        verdict=_verdict(tried),
        answer=answer,
        advice=measurement_of(blamed[0][0]) if blamed else Statement(f"sensitivity.advice.{worst}"),
        trust=(
            _CONFIDENCE[worst],
            Statement(
                "sensitivity.trust",
                most=max(counts) - math.ceil(HOLDS_IN * max(counts)),
                worlds=max(counts),
            ),
        ),
        details=details,
        method=[Statement("sensitivity.method")],
        views=[_chart(blamed)] if blamed else [],
        listings=[listing for listing in _listings(firm, shaky) if listing.rows],
        of_others={place: _robustness(own) for place, own in by_place.items()},
        fields=fields,
    )


def _blamed(tried: Iterable[Tried]) -> Blamed:
    shaky = sorted((each for each in tried if each.status is not Status.MET), key=_shakiness)
    return Counter(each.dividers[0].key for each in shaky if each.dividers).most_common()


def _on_findings(tried: Sequence[Tried], blamed: Blamed) -> tuple[list[Statement], list[Statement]]:
    firm = [each for each in tried if each.status is Status.MET]
    told = _one_of_each(firm) if firm[_MOST_TOLD:] else firm
    quoted = [Statement("sensitivity.example", claim=each.said) for each in told]
    extent = "some" if firm[_MOST_TOLD:] else "all"
    examples = [Statement(f"sensitivity.holding.{extent}", claims=quoted)] if firm else []
    return [_counted(tried), *_foremost(blamed)], examples


def _on_guesses(tried: Sequence[Tried], blamed: Blamed) -> tuple[list[Statement], list[Statement]]:
    """Quote no finding, since each has its verdict in its own section."""
    if not blamed:
        is_known = any(each.status is not Status.OPEN for each in tried)
        return [*[Statement("sensitivity.guess.none")] * is_known, _counted(tried)], []
    reach = Statement("sensitivity.guess.reach", count=blamed[0][1], findings=len(tried))
    others = [
        Statement(
            "sensitivity.guess.next", subject=subject_of(key), count=n, measure=measurement_of(key)
        )
        for key, n in blamed[1:_MOST_TOLD]
    ]
    return [*_foremost(blamed), *[reach] * (len(tried) > 1)], [_counted(tried), *others]


def _foremost(blamed: Blamed) -> list[Statement]:
    if not blamed:
        return []
    (key, most), *rest = blamed
    rank = "tied" if any(count == most for _, count in rest) else "most"
    return [Statement(f"sensitivity.guess.{rank}", subject=subject_of(key))]


def _tried(asked: Asserted, scenarios: Mapping[str, Scenario]) -> Iterator[Tried]:
    """Leave out the hands that have no seat, or chance would now and then blame them."""
    names = [*asked.question.scenario_names, *(claim.scenario for claim in asked.claims)]
    seated = tuple(f"hands.{seat.hands}." for name in names for seat in scenarios[name].seats)
    for claim in asked.claims:
        if worlds := scenarios[claim.scenario].worlds:
            ranges = {
                key: span
                for key, span in worlds.ranges.items()
                if key.startswith(seated) or not key.startswith("hands.")
            }
            tables = (scenarios[name] for name in (claim.scenario, *claim.other_scenarios) if name)
            own = without_idle_factors(worlds.model_copy(update={"ranges": ranges}), tables)
            yield Tried(asked.question, claim, own)


def _fixed(given: Iterable[str], recipes: Sequence[Worlds]) -> list[str]:
    """List the assumptions that the study sets. One that was fitted is drawn all the same."""
    return [
        key
        for key in given
        if not recipes
        or not all(
            key in own.ranges or (key == HAND_MODEL and own.draws_hand_model) for own in recipes
        )
    ]


def _lack(counts: Sequence[int], tried: Sequence[Tried]) -> str:
    if not counts:
        return "no_worlds"
    if max(counts) < _FEWEST_WORLDS:
        return "few_worlds"
    return "" if tried else "no_claims"


def _one_of_each(tried: Iterable[Tried]) -> list[Tried]:
    """One finding from each of a few questions says more than several from one."""
    firsts: dict[str, Tried] = {}
    for each in tried:
        firsts.setdefault(each.question.title, each)
    return list(firsts.values())[:_MOST_TOLD]


def _outcome(status: Status) -> str:
    return status.word("holds", "flips", "undecided")


def _shakiness(tried: Tried) -> tuple[bool, float]:
    return tried.status is not Status.MISSED, tried.holds_in


def _verdict(tried: Iterable[Tried]) -> str:
    found = {each.status for each in tried}
    if Status.MISSED in found:
        return "Flips" if len(found) == 1 else "Some flip"
    if Status.MET in found:
        return "Holds" if len(found) == 1 else "Some hold"
    return _UNDECIDED


def _counted(tried: Sequence[Tried]) -> Statement:
    holds = sum(each.status is Status.MET for each in tried)
    if 0 < holds < len(tried):
        return Statement("sensitivity.study.mixed", holds=holds, findings=len(tried))
    extent, worst = "all" if tried[1:] else "only", prevailing(each.status for each in tried)
    return Statement(f"sensitivity.study.{extent}.{_outcome(worst)}", findings=len(tried))


def _robustness(own: Sequence[Tried]) -> tuple[str, list[Statement]]:
    if not own:
        return _UNDECIDED, [Statement("sensitivity.answer.none")]
    if not (tried := [each for each in own if each.claim.kind != "range"]):
        return _RANGE, [each.said for each in own]
    verdict, worst = _verdict(own), prevailing(each.status for each in tried)
    if worst is not Status.MISSED or not (blamed := _blamed(tried)):
        case = worst.word("holds", "scattered", "undecided")
        return verdict, [Statement(f"sensitivity.answer.{case}")]
    key, extent = blamed[0][0], "whole" if blamed[0][1] == len(tried) else "part"
    facts = {"subject": subject_of(key), "measure": measurement_of(key)}
    return verdict, [Statement(f"sensitivity.answer.{extent}", **facts)]


def _chart(blamed: Blamed) -> Plot:
    points = [Point(subject_of(key), Quantity(n, "number")) for key, n in blamed[:_MOST_DRAWN]]
    title, unit = Statement("sensitivity.chart"), Statement("sensitivity.unit")
    caption = Statement("sensitivity.caption")
    return Plot("guesses", "rows", title, unit, points, caption=caption, from_zero=True)


def _listings(firm: Sequence[Tried], shaky: Sequence[Tried]) -> list[Listing]:
    def columns(*names: str) -> list[Statement]:
        return [Statement(f"sensitivity.columns.{name}") for name in ("asked", "finding", *names)]

    # Two questions may find opposite things of variants that have the same names.
    titles = [*dict.fromkeys(each.question.title for each in shaky)]
    grouped = sorted(shaky, key=lambda each: titles.index(each.question.title))
    return [
        Listing(
            "findings-that-depend",
            Statement("sensitivity.shaky"),
            columns("often", "fails", "measure"),
            [(each.asked, each.said, each.how_often, *each.remedy) for each in grouped],
            leads=True,
            is_grouped=True,
        ),
        Listing(
            "findings-that-hold",
            Statement("sensitivity.firm"),
            columns(),
            [(each.asked, each.said) for each in firm],
            is_grouped=True,
        ),
        Listing(
            "findings",
            Statement("sensitivity.every"),
            columns("true", "worlds"),
            [
                (each.asked, each.said, round(each.holds_in * each.worlds.count), each.worlds.count)
                for each in (*shaky, *firm)
            ],
            is_long=True,
        ),
    ]


def _claim_fields(tried: Tried) -> Document:
    own = {"claim": tried.said, "kind": tried.claim.kind, "outcome": _outcome(tried.status)}
    return _figure_fields(tried) | own | {"holds_in": tried.holds_in}


def _figure_fields(tried: Tried) -> Document:
    draws = tried.claim.draws
    return {
        "question": tried.question.title,
        "figure": tried.claim.figure,
        **estimate_fields(average_of(draws), "value"),
        "range": list(usual_range(draws)),
        "drivers": [
            {"key": each.key, "choice": each.choice or None, "effect": each.effect}
            for each in dividers_of(tried.worlds, draws)
        ],
    }
