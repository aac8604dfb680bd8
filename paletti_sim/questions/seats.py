"""Is seat order fair? If not, is it the order of play or the choice of colours?"""

from collections import Counter
from collections.abc import Iterator, Sequence

from paletti_sim.design.factors import Design
from paletti_sim.design.plan import Question
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates, Split
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.finding import (
    CASE,
    MOST_PANELS,
    SEAT,
    Case,
    Claim,
    Finding,
    RulesToCheck,
    Statement,
    View,
    case_of,
    direction_claim,
    verdict_claim,
)

_MOST_COLUMNS = 3
_DEAL = "rules.colour_choice"


def ask_seats(question: Question, estimates: Estimates) -> Finding:
    splits = [estimates.split(case.scenario) for case in question.cases]
    dealt = {
        case.scenario: estimates.split(case.without_draft)
        for case in question.cases
        if case.without_draft
    }
    by_severity = sorted(splits, key=lambda split: split.severity)
    # Each number of players is a game of its own, and is told of by its worst case.
    told = {len(split.shares): split for split in by_severity}
    *others, worst = (split for split in by_severity if split in told.values())
    status = prevailing(split.status for split in splits)
    answer = [verdict_on_seats(worst), *_best_seat(worst)]
    answer += map(verdict_on_seats, reversed(others))
    answer += [_counted(splits)] * (len(splits) > len(told))
    advice = case_of(status, worst.gap.worlds) if worst.gap.estimate else "no_wins"
    return Finding(
        verdict=status.word("Fair", "Unfair", "Undecided"),
        answer=answer,
        advice=Statement(f"seats.advice.{advice}"),
        rules=RulesToCheck(worst.scenario, worst.scenario),
        details=list(_causes(worst, dealt.get(worst.scenario), estimates)),
        method=[Statement("seats.method")],
        views=_views(splits, list(dealt.values()), estimates),
        rows=[share for split in splits for share in split.shares],
        claims=[claim for split in splits for claim in _claims(split)],
        unsettled=unsettled_groups(question, splits),
    )


def verdict_on_seats(split: Split) -> Statement:
    share, worlds, case = split.furthest, split.gap.worlds, Case(split.scenario)
    template = case_of(split.status, worlds)
    if share.estimate is None:
        template = "no_wins"
    elif worlds and split.status is Status.OPEN:
        template = "open_in_worlds"
    elif split.status is not Status.MET and split.favourites[1:]:
        # Seats that change places can have a fair share on average.
        (one, most), (other, fewer), *_ = split.favourites
        facts = {"one": one, "most": most, "other": other, "fewer": fewer}
        return Statement("seats.changing", case=case, worlds=worlds, **facts)
    elif split.status is Status.MISSED:
        template = "ahead" if share.value > split.fair_share else "behind"
    return Statement(
        f"seats.{template}", case=case, share=share, fair=split.fair_share, worlds=worlds
    )


def _claims(split: Split) -> list[Claim]:
    case, best = Case(split.scenario), split.ranked[0]
    claims = verdict_claim("seats", split.gap.worlds, split.gap, case=case)
    if split.status is not Status.MET:
        claims += direction_claim("seat", best, split.fair_share, case=case, share=best)
    return claims


def unsettled_groups(question: Question, splits: Sequence[Split]) -> list[list[str]]:
    """Cases that stand side by side get more games together."""
    wanting = {split.scenario for split in splits if split.gap.wants_games}
    groups = (question.model_copy(update={"groups": (each,)}) for each in question.groups)
    return [each.scenario_names for each in groups if wanting & set(each.scenario_names)]


def _best_seat(split: Split) -> Iterator[Statement]:
    """A seat that is behind says nothing of who gains, so name the one that is clearly ahead."""
    best = split.ranked[0]
    is_untold = split.status is Status.MISSED and best is not split.furthest
    if (
        is_untold
        and not split.favourites[1:]
        and best.estimate
        and best.estimate.low > split.fair_share
    ):
        yield Statement("seats.best", share=best)


def _counted(splits: Sequence[Split]) -> Statement:
    counts = Counter(split.status for split in splits)
    fair, unfair = counts[Status.MET], counts[Status.MISSED]
    if len(counts) == 1:
        template = case_of(splits[0].status, splits[0].gap.worlds)
        return Statement(f"seats.everywhere.{template}", cases=len(splits))
    return Statement("seats.counted", cases=len(splits), fair=fair, unfair=unfair)


def _causes(split: Split, dealt: Split | None, estimates: Estimates) -> Iterator[Statement]:
    """Say what else is uneven for the seat that is furthest out, if it would explain its wins."""
    name, seat = split.scenario, split.furthest.metric.number
    if not (split.gap.estimate and split.gap.estimate.low):
        return
    side = 1 if split.furthest.value > split.fair_share else -1
    roles = (("marker", Family.FIRST_MARKERS, side), ("topples", Family.TOPPLINGS, -side))
    for template, family, direction in roles:
        if estimates.has(name, key := family.format(seat)):
            share = estimates.level(name, key)
            ends = (share.estimate.low, share.estimate.high) if share.estimate else ()
            if ends and all(direction * (end - split.fair_share) > 0 for end in ends):
                yield Statement(
                    f"seats.{template}", case=Case(name), share=share, fair=split.fair_share
                )
    if dealt and dealt.gap.estimate:
        yield Statement("seats.dealt", share=dealt.shares[seat - 1])


def _views(splits: Sequence[Split], dealt: Sequence[Split], estimates: Estimates) -> list[View]:
    shares = [share for split in (*splits, *dealt) for share in split.shares]
    title, note = Statement("seats.chart"), Statement("seats.note")
    sweep = Design({each.scenario: estimates.scenario(each.scenario) for each in splits}).sweep
    if sweep and not dealt:
        chart = View("seats", "curve", title, shares, *sweep, SEAT, note)
    elif len(splits) > MOST_PANELS:
        gaps = [split.gap for split in splits]
        chart = View("seats", "rows", Statement("seats.gaps"), gaps, CASE, note=note)
    elif dealt:
        chart = View("seats", "dots", title, shares, SEAT, CASE, _DEAL, note)
    else:
        chart = View("seats", "bars", title, shares, SEAT, CASE, note=note)
    drafted = [share for split in splits for share in split.shares]
    axes = (SEAT, CASE) if len(splits) <= _MOST_COLUMNS else (CASE, SEAT)
    return [chart, View("seat-shares", "table", title, drafted, *axes, leads=not splits[1:])]
