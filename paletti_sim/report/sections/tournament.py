"""Which policy wins, as the lone deviator at a table of each other one?"""

from collections.abc import Sequence

from paletti_sim.experiments.tournament import Lead, League, Stability, Standing, TournamentResult
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import PLAY_MORE, SETTLED, TOO_FEW, Advice, depends
from paletti_sim.report.content import Answer, Chart, Context, DataTable, Datum, Panel, Series
from paletti_sim.report.fields import lone_player_fields, merged
from paletti_sim.report.numbers import level
from paletti_sim.report.sections.splits import share_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NO_WINNER_COLUMN,
    SHARE_COLUMN,
    by_count,
    listed,
    quoted,
    sentence,
)

_METHOD = (
    "One player, the deviator, plays one policy while all the others play another. All have the "
    "same hands, and the deviator takes every seat in turn. A table is beaten if a deviator wins "
    "more than a fair share there, by more than the margin. An unbeaten table has only held "
    "against these policies: a better one may exist."
)
_NO_YARDSTICK = (
    "The look-ahead yardstick was not played: add --lookahead 32,128,512 to see how far a player "
    "who thinks ahead beats the tactician."
)


def tournament_section(result: TournamentResult, context: Context) -> Answer:
    leagues = result.leagues
    first = by_count((league.label, _first(league.leaders)) for league in leagues)
    # One order for every count, so that the panels can be compared row by row.
    order = [standing.policy for standing in leagues[-1].ranking]
    panels = tuple(_ranking_panel(league, order) for league in leagues)
    caption = context.caption(DECIDED, INTERVALS)
    title = "Each policy's mean share over all tables"
    return Answer(
        verdict=str(result.verdict),
        advice=_advice(result),
        headline=sentence(first),
        reason=_METHOD,
        paragraphs=() if result.has_yardstick else (_NO_YARDSTICK,),
        charts=(Chart("ranking", "rows", title, caption, panels, "", FAIR_SHARE),),
        tables=(_ranking_table(leagues), _payoff_table(leagues)),
    )


def tournament_fields(result: TournamentResult, _context: Context) -> Document:
    # A tournament's document has the list of look-ahead budgets even if none was played.
    return merged([{"games": result.games}, *map(_fields, result.leagues), {"lookahead": []}])


def _fields(league: League) -> Document:
    count: Document = {"players": league.players}
    return {
        "payoffs": [
            count | {"deviator": deviator, "table": table} | lone_player_fields(payoff)
            for (deviator, table), payoff in league.payoffs.items()
        ],
        "ranking": [
            count
            | {"policy": each.policy}
            | estimate_fields(each.mean_share, "share")
            | {"best_place": each.best_place, "worst_place": each.worst_place}
            for each in league.ranking
        ],
        "tables": [
            count
            | {"table": each.table, "best_deviator": each.deviator}
            | estimate_fields(each.share, "share")
            | {"verdict": str(each.verdict)}
            for each in league.defences
        ],
        "unbeaten": [
            count | {"table": each.table}
            for each in league.defences
            if each.verdict is Stability.UNBEATEN
        ],
    }


def _advice(result: TournamentResult) -> Advice:
    last = result.leagues[-1]
    best, name = last.ranking[0], quoted(last.ranking[0].policy)
    trusts = {Lead.ONE: SETTLED, Lead.VARIES: depends("the table", "the leader varies")}
    return Advice(
        f"Try your rules on {name}: it wins most" if len(last.leaders) == 1 else TOO_FEW,
        trusts.get(result.verdict, PLAY_MORE),
        level(best.mean_share).short,
        f"of wins go to {name} ({last.label})",
    )


def _first(leaders: Sequence[str]) -> str:
    if len(leaders) == 1:
        return f"{quoted(leaders[0])} ranks first"
    between = f" between {listed([quoted(name) for name in leaders])}" if leaders else ""
    return f"first place is undecided{between}"


def _ranking_panel(league: League, order: Sequence[str]) -> Panel:
    shares = {each.policy: level(each.mean_share) for each in league.ranking}
    series = Series("", tuple(map(shares.__getitem__, order)))
    return share_panel(league.label, league.players, 0, order, [series])


def _place(standing: Standing) -> str:
    return " to ".join(map(str, dict.fromkeys((standing.best_place, standing.worst_place))))


def _ranking_table(leagues: Sequence[League]) -> DataTable:
    rows: list[tuple[Datum, ...]] = []
    for league in leagues:
        defences = {each.table: each for each in league.defences}
        for each in league.ranking:
            defence = defences[each.policy]
            standing = (league.label, each.policy, _place(each), level(each.mean_share))
            rows.append((*standing, defence.deviator or "", str(defence.verdict)))
    columns = ("Case", "Policy", "Place", "Share (%)", "Best against it", "A table of it is")
    title = "Ranking, by mean share of decided games over all tables"
    note = "A range of places means that the games do not tell those policies apart."
    return DataTable("ranking", title, columns, tuple(rows), note, grouped=True, leads=True)


def _payoff_table(leagues: Sequence[League]) -> DataTable:
    rows = tuple(
        (league.label, *pair, level(payoff.share), level(payoff.no_winner))
        for league in leagues
        for pair, payoff in league.payoffs.items()
    )
    columns = ("Case", "Deviator", "Table", SHARE_COLUMN, NO_WINNER_COLUMN)
    return DataTable("payoffs", "Every pairing", columns, rows, detail=True, grouped=True)
