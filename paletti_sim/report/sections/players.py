"""Which player wins, at a table of unlike players?"""

from paletti_sim.experiments.seats import PlayersResult
from paletti_sim.report.content import Answer, Chart, Context, Table
from paletti_sim.report.numbers import exact_points, percent, shares
from paletti_sim.report.sections.splits import MOST_PANELS, fairness_word, split_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    SHARE_COLUMN,
    sentence,
)
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.plain_words import player_words
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scorecard.advice import as_judged
from paletti_sim.stats.findings import Fairness
from paletti_sim.stats.summary import Split

_ROTATION = (
    "Every player has had every seat, but rotation keeps who follows whom. So a share comes from a "
    "player's choices, hands and neighbours, and identical players can differ."
)
_UNROTATED = "Each player keeps one place here. With --rotate, each has every place in turn."
_FINDINGS = {
    Fairness.FAIR: "the players are evenly matched",
    Fairness.UNFAIR: "the players are not evenly matched",
    Fairness.UNDECIDED: "whether the players are evenly matched is undecided",
}
# Unrotated, a share is that of a player in one place, and neither's alone.
_OF_TABLE = {
    Fairness.FAIR: "the table is even",
    Fairness.UNFAIR: "the table is uneven",
    Fairness.UNDECIDED: "whether the table is even is undecided",
}


def players_section(result: PlayersResult, context: Context) -> Answer:
    cases = result.cases
    splits = [as_judged(case.players, case.name, context.cards) for case in cases]
    tables = [case.scenario for case in cases]
    worst = max(range(len(cases)), key=lambda index: splits[index].severity)
    where = f"with {cases[worst].label}, " if len(cases) > 1 else ""
    all_cases = list(zip(cases, splits, tables, strict=True))

    caption = context.caption(DECIDED, INTERVALS)
    if len(cases) > MOST_PANELS:
        caption += f" The first {MOST_PANELS} cases are drawn; the table has them all."
    # Rows share their labels, so tables of different players are drawn by number instead.
    named = len({scenario.seats for scenario in tables}) == 1
    panels = tuple(
        split_panel(case.label, split, _labels(scenario, named))
        for case, split, scenario in all_cases[:MOST_PANELS]
    )
    title = sentence(where + _finding(splits[worst], tables[worst])).removesuffix(".")
    chart = Chart(
        "players", "rows" if named else "dots", title, caption, panels, "", FAIR_SHARE, NEAR_ENOUGH
    )
    rows = tuple(
        (case.label, index + 1, show_seat(scenario.seats[index]), split.counts[index], share)
        for case, split, scenario in all_cases
        for index, share in enumerate(shares(split))
    )
    columns = ("Case", "Player", "Policy and hands", "Wins", SHARE_COLUMN)
    split = splits[worst]
    return Answer(
        verdict=fairness_word(result.verdict, "Even", "Uneven"),
        headline=sentence(where + player_clause(split, tables[worst])),
        reason=_ROTATION * (len(split.counts) > 2) if tables[worst].rotate else _UNROTATED,
        charts=(chart,),
        tables=(Table("player-shares", "Wins by player", columns, rows, leads=len(cases) == 1),),
    )


def player_clause(split: Split, scenario: Scenario) -> str:
    finding = _finding(split, scenario)
    if split.shares is None:
        return f"{finding}: nobody won a game"
    ranked = sorted(range(scenario.players), key=lambda index: -split.amounts[index])
    best, last = (
        f"player {i + 1} ({player_words(scenario.seats[i])})" for i in (ranked[0], ranked[-1])
    )
    return (
        f"{finding}: {best} wins {shares(split)[ranked[0]]} of decided games and {last} "
        f"{shares(split)[ranked[-1]]}, where even is {percent(split.fair_share)}, give or take "
        f"{exact_points(split.margin)}"
    )


def _finding(split: Split, scenario: Scenario) -> str:
    return (_FINDINGS if scenario.rotate else _OF_TABLE)[split.verdict]


def _labels(scenario: Scenario, named: bool) -> tuple[str, ...]:
    return tuple(
        f"{number}. {player_words(seat)}" if named else f"Player {number}"
        for number, seat in enumerate(scenario.seats, 1)
    )
