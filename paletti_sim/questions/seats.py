"""Is seat order fair? If not, is it the order of play or the choice of colours?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paletti_sim.design.factors import Design
from paletti_sim.design.plan import Question
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates, Row, Split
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
_DEAL, _FIRST_MARKER = "rules.colour_choice", Family.FIRST_MARKERS.format(1)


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
    first, rest = _opening([worst, *reversed(others)])
    answer = [first, *_best_seat(worst), *_cause(worst, estimates), *map(verdict_on_seats, rest)]
    answer += [_counted(splits)] * (len(splits) > len(told))
    details = [*(each for split in told.values() for each in _exceptions(split))]
    if (at_random := dealt.get(worst.scenario)) and at_random.gap.estimate and _is_uneven(worst):
        share = at_random.shares[_singled_out(worst).metric.number - 1]
        details.append(Statement("seats.dealt", case=Case(worst.scenario), share=share))
    advice = case_of(status, worst.gap.worlds) if worst.gap.estimate else "no_wins"
    return Finding(
        verdict=status.word("Fair", "Unfair", "Undecided"),
        answer=answer,
        advice=Statement(f"seats.advice.{advice}"),
        rules=RulesToCheck(worst.scenario, worst.scenario),
        details=details,
        highlights=[first],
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
    elif favoured := _favoured(split):
        share, template = favoured, "usually" if split.favourites[1:] else "ahead"
    elif split.status is not Status.MET and split.favourites[1:]:
        # Seats that change places can have a fair share on average.
        (one, most), (other, fewer), *_ = split.favourites
        facts: dict[str, object] = {"one": one, "most": most, "other": other, "fewer": fewer}
        return Statement("seats.changing", case=case, worlds=worlds, **facts)
    elif split.status is Status.MISSED:
        template = "behind"
    low, high = share.acceptable or (0.0, 1.0)
    facts = {"fair": split.fair_share, "least": low, "most": high, "worlds": worlds}
    return Statement(f"seats.{template}", case=case, share=share, **facts)


def _favoured(split: Split) -> Row | None:
    """Find the seat whose lead makes a table unfair, in most of its worlds if it has any."""
    best, worlds = split.ranked[0], split.gap.worlds
    if split.status is not Status.MISSED:
        return None
    if worlds and split.favourites[1:]:
        most_often, count = split.favourites[0]
        is_usual = most_often is best and count > worlds.count / 2
        return (
            best if is_usual and best.value - split.fair_share > split.gap.metric.margin else None
        )
    return best if best is split.furthest else None


def _opening(splits: Sequence[Split]) -> tuple[Statement, list[Split]]:
    """Tell of the worst table, together with those where the same seat is favoured."""
    worst, *others = splits
    share = _favoured(worst)
    alike = [
        s
        for s in others
        if share and (own := _favoured(s)) and own.metric.number == share.metric.number
    ]
    if not alike:
        return verdict_on_seats(worst), others
    counts = sorted(len(each.shares) for each in (worst, *alike))
    is_always = not any(each.favourites[1:] for each in (worst, *alike))
    facts = {"counts": counts, "case": Case(worst.scenario), "fair": worst.fair_share}
    said = Statement(
        "seats.together." + ("ahead" if is_always else "usually"), share=share, **facts
    )
    return said, [each for each in others if each not in alike]


def _exceptions(split: Split) -> Iterator[Statement]:
    for share, count in split.favourites[1:] if _favoured(split) else ():
        facts = {"case": Case(split.scenario), "share": share, "count": count}
        yield Statement("seats.instead", worlds=split.gap.worlds, **facts)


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


def _is_uneven(split: Split) -> bool:
    return split.status in (Status.MISSED, Status.BORDERLINE)


def _singled_out(split: Split) -> Row:
    return _favoured(split) or split.furthest


def _cause(split: Split, estimates: Estimates) -> Iterator[Statement]:
    """Say what else is uneven for the seat that stands out, if it would explain its wins."""
    name, seat = split.scenario, _singled_out(split)
    margin = split.gap.metric.margin
    side = 1 if seat.value > split.fair_share else -1
    roles = (("marker", Family.FIRST_MARKERS, side), ("topples", Family.TOPPLINGS, -side))
    for template, family, direction in roles if _is_uneven(split) else ():
        if estimates.has(name, key := family.format(seat.metric.number)):
            share = estimates.level(name, key)
            ends = (share.estimate.low, share.estimate.high) if share.estimate else ()
            if ends and all(direction * (end - split.fair_share) > margin for end in ends):
                way = "more" if direction > 0 else "less"
                yield Statement(f"seats.{template}.{way}", case=Case(name), share=share)
                return


def _views(splits: Sequence[Split], dealt: Sequence[Split], estimates: Estimates) -> list[View]:
    shares = [share for split in splits for share in split.shares]
    is_usual = all(estimates.scenario(split.scenario).has_usual_players for split in splits)
    title, note = Statement("seats.chart"), Statement("seats.note" + "_careful" * is_usual)
    axes = (SEAT, CASE) if len(splits) <= _MOST_COLUMNS else (CASE, SEAT)
    table = View("seat-shares", "table", title, shares, *axes, leads=not splits[1:])
    if sweep := Design({each.scenario: estimates.scenario(each.scenario) for each in splits}).sweep:
        return [View("seats", "curve", title, shares, *sweep, SEAT, note), table]
    if len(splits) > MOST_PANELS:
        gaps = [split.gap for split in splits]
        return [View("seats", "rows", Statement("seats.gaps"), gaps, CASE, note=note), table]
    charts = [View("seats", "bars", title, shares, SEAT, CASE, note=note, leads=True)]
    with_marker = (s.scenario for s in splits if estimates.has(s.scenario, _FIRST_MARKER))
    markers = [estimates.split(name, Family.FIRST_MARKERS) for name in with_marker]
    if firsts := [replace(r, acceptable=None) for m in markers for r in m.shares if r.estimate]:
        first, of_first = Statement("seats.first"), Statement("seats.first_note")
        charts.append(View("first-marker", "bars", first, firsts, SEAT, CASE, note=of_first))
    if dealt:
        both = [*shares, *(share for split in dealt for share in split.shares)]
        charts.append(View("colours", "dots", Statement("seats.colours"), both, SEAT, CASE, _DEAL))
    return [*charts, table]
