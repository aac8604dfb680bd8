"""Which player wins, at a table of unlike players?"""

from paletti_sim.design.plan import Question
from paletti_sim.estimate.metrics import Family
from paletti_sim.judge.estimates import Estimates, Split
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.finding import (
    CASE,
    PLAYER,
    Case,
    Claim,
    Finding,
    PlayerAt,
    RulesToCheck,
    Statement,
    View,
    case_of,
    direction_claim,
    verdict_claim,
)
from paletti_sim.questions.seats import unsettled_groups


def ask_players(question: Question, estimates: Estimates) -> Finding:
    splits = [estimates.split(case.scenario, Family.PLAYER_WINS) for case in question.cases]
    worst = max(splits, key=lambda split: split.severity)
    status, title = prevailing(split.status for split in splits), Statement("players.chart")
    shares = [share for split in splits for share in split.shares]
    is_rotated = estimates.scenario(worst.scenario).rotate
    advice = case_of(status, worst.gap.worlds) if is_rotated else "rotate"
    return Finding(
        verdict=status.word("Even", "Uneven", "Undecided"),
        answer=verdict_on_players(worst),
        advice=Statement(
            f"players.advice.{advice}" if worst.gap.estimate else "seats.advice.no_wins"
        ),
        rules=RulesToCheck(worst.scenario, worst.scenario),
        details=[Statement("players.rotated" if is_rotated else "players.unrotated")],
        views=[
            View("players", "bars", title, shares, PLAYER, CASE, note=Statement("players.note")),
            View("player-shares", "table", title, shares, PLAYER, CASE, leads=not splits[1:]),
        ],
        rows=shares,
        claims=[claim for split in splits for claim in _claims(split)],
        unsettled=unsettled_groups(question, splits),
    )


def verdict_on_players(split: Split) -> list[Statement]:
    case, (best, *_, last) = Case(split.scenario), split.ranked
    if best.estimate is None:
        return [Statement("players.no_wins", case=case)]
    ahead, behind = (PlayerAt(split.scenario, each.metric.number) for each in (best, last))
    facts = {"case": case, "worlds": split.gap.worlds, "best": ahead, "last": behind}
    told = [
        Statement(f"players.{case_of(split.status, split.gap.worlds)}", **facts),
        Statement("players.shares", most=best, least=last, fair=split.fair_share, **facts),
    ]
    return told + [Statement("players.changing")] * bool(split.favourites[1:])


def _claims(split: Split) -> list[Claim]:
    case, best = Case(split.scenario), split.ranked[0]
    claims = verdict_claim("players", split.gap.worlds, split.gap, case=case)
    if split.status is not Status.MET:
        player = PlayerAt(split.scenario, best.metric.number)
        claims += direction_claim("player", best, split.fair_share, case=case, player=player)
    return claims
