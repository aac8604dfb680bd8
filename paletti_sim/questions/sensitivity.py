"""Which findings hold whatever we had to guess? It reads the other answers' claims."""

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
from paletti_sim.questions.dividers import Divider, Failing, dividers_of
from paletti_sim.questions.finding import (
    Claim,
    Document,
    Finding,
    Listing,
    Quote,
    Statement,
    estimate_fields,
)
from paletti_sim.questions.stored_claims import stored_claims
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.world_recipe import HAND_MODEL, Worlds

# "Nine of ten" cannot be said of fewer.
_FEWEST_WORLDS = 10
_MOST_TOLD = 3
_CONFIDENCE = {"holds": "firm", "flips": "depends", "undecided": "open"}
_UNDECIDED, _RANGE = "Undecided", "Range at other assumptions"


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
    def cited(self) -> Statement:
        """Two questions may find opposite things of variants that have the same names."""
        return Statement("sensitivity.cited", title=self.question.title, claim=self.said)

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
    def extent(self) -> Statement:
        worlds, true = self.worlds.count, round(self.holds_in * self.worlds.count)
        template = "everywhere" if true == worlds else "extent"
        return Statement(f"sensitivity.{template}", true=true, worlds=worlds)

    @property
    def remedy(self) -> Statement:
        return Statement("sensitivity.quote", claim=Failing(self.dividers))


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
    flipping = _one_of_each(each for each in shaky if each.status is Status.MISSED)
    return Finding(
        verdict=_verdict(tried),
        answer=[
            *_counted("study", tried),
            *(told for each in flipping for told in (each.cited, each.extent, each.remedy)),
        ],
        advice=Statement(f"sensitivity.advice.{worst}"),
        trust=(_CONFIDENCE[worst], Statement("check.world")),
        details=[told for each in _one_of_each(firm) for told in (each.cited, each.extent)],
        method=[Statement("sensitivity.method", worlds=max(counts))],
        listings=[listing for listing in _listings(firm, shaky) if listing.rows],
        of_others={place: _robustness(own) for place, own in by_place.items()},
        fields=fields,
    )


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
            yield Tried(asked.question, claim, worlds.model_copy(update={"ranges": ranges}))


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


def _counted(whose: str, tried: Sequence[Tried]) -> list[Statement]:
    counts = Counter(each.status for each in tried)
    statuses = Status.MET, Status.MISSED, Status.OPEN
    facts = {"findings": len(tried)} | {_outcome(status): counts[status] for status in statuses}
    if len(counts) == 1:
        extent = "only" if len(tried) == 1 else "all"
        return [Statement(f"sensitivity.{whose}.{extent}.{_outcome(tried[0].status)}", **facts)]
    template = "mixed" if counts[Status.OPEN] else "decided"
    return [Statement(f"sensitivity.{whose}.{template}", **facts)]


def _robustness(own: Sequence[Tried]) -> tuple[str, list[Statement]]:
    if not own:
        return _UNDECIDED, [Statement("sensitivity.answer.none")]
    if all(each.claim.kind == "range" for each in own):
        return _RANGE, [each.said for each in own]
    return _verdict(own), _counted("answer", own)


def _listings(firm: Sequence[Tried], shaky: Sequence[Tried]) -> list[Listing]:
    asked, finding, extent, remedy = (
        Statement(f"sensitivity.columns.{name}")
        for name in ("asked", "finding", "extent", "remedy")
    )
    return [
        Listing(
            "findings-that-depend",
            Statement("sensitivity.shaky"),
            (asked, finding, extent, remedy),
            [(each.asked, each.said, each.extent, each.remedy) for each in shaky],
        ),
        Listing(
            "findings-that-hold",
            Statement("sensitivity.firm"),
            (asked, finding, extent),
            [(each.asked, each.said, each.extent) for each in firm],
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
