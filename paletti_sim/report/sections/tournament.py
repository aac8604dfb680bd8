"""Which policy wins, as the lone deviator at a table of each other one?"""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.experiments.tournament import League, Stability, Standing, TournamentResult
from paletti_sim.report.advice import SETTLED, TOO_FEW, Advice, depends, open_for
from paletti_sim.report.content import Answer, Cell, Chart, Context, Panel, Series, Table
from paletti_sim.report.fields import Document, estimate_fields, lone_player_fields, merged
from paletti_sim.report.numbers import Amount, level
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
from paletti_sim.stats.intervals import CONFIDENCE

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
    leaders = [_leaders(league) for league in leagues]
    first = by_count(
        (each.label, _first(names)) for each, names in zip(leagues, leaders, strict=True)
    )
    unbeaten = by_count((league.label, _unbeaten(league)) for league in leagues)
    # One order for every count, so that the maps can be compared cell by cell.
    order = [standing.policy for standing in leagues[-1].ranking]
    notes = (
        f"Under each share is its {CONFIDENCE:.0%} interval. "
        "Among its own kind a policy wins exactly a fair share."
    )
    chart = Chart(
        "payoffs",
        "heat",
        sentence(first).removesuffix("."),
        context.caption(DECIDED, notes),
        tuple(_heat_panel(league, order) for league in leagues),
        reference_name=FAIR_SHARE,
        band_name="Beats the table",
    )
    panels = tuple(_ranking_panel(league, order) for league in leagues)
    caption = context.caption(DECIDED, INTERVALS)
    title = "Each policy's mean share over all tables"
    return Answer(
        verdict=_verdict(leaders),
        advice=_advice(leagues, leaders, context),
        headline=f"{sentence(first)} {sentence(unbeaten)}",
        reason=_METHOD,
        paragraphs=() if result.has_yardstick else (_NO_YARDSTICK,),
        charts=(Chart("ranking", "rows", title, caption, panels, "", FAIR_SHARE), chart),
        tables=(_ranking_table(leagues, order), _defence_table(leagues), _payoff_table(leagues)),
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


def _leaders(league: League) -> list[str]:
    """The policies that may be first, or none if every one of them may."""
    names = [standing.policy for standing in league.ranking if standing.best_place == 1]
    return sorted(names) if len(names) < len(league.ranking) else []


def _verdict(leaders: Sequence[Sequence[str]]) -> str:
    settled = [len(names) == 1 for names in leaders]
    if not all(settled):
        return "Partly decided" if any(settled) else "Undecided"
    return "One leader" if len({names[0] for names in leaders}) == 1 else "Leader varies"


def _advice(
    leagues: Sequence[League], leaders: Sequence[Sequence[str]], context: Context
) -> Advice:
    best, trust = leagues[-1].ranking[0], SETTLED
    for league, names in zip(leagues, leaders, strict=True):
        if len(names) != 1:
            trust = open_for(context.count)
        elif names != [best.policy] and trust is SETTLED:
            trust = depends("the table", f"{quoted(names[0])} leads with {league.label}")
    text = (
        f"Try your rules on {quoted(best.policy)}: it wins most"
        if len(leaders[-1]) == 1
        else TOO_FEW
    )
    meaning = f"of wins go to {quoted(best.policy)} ({leagues[-1].label})"
    return Advice(text, trust, level(best.mean_share).short, meaning)


def _first(leaders: Sequence[str]) -> str:
    if len(leaders) == 1:
        return f"{quoted(leaders[0])} ranks first"
    between = f" between {listed([quoted(name) for name in leaders])}" if leaders else ""
    return f"first place is undecided{between}"


def _unbeaten(league: League) -> str:
    tables = {
        verdict: [quoted(each.table) for each in league.defences if each.verdict is verdict]
        for verdict in Stability
    }
    if tables[Stability.UNBEATEN]:
        unbeaten = " or of ".join(tables[Stability.UNBEATEN])
        return f"no deviator tried beats a table of {unbeaten} by more than the margin"
    if tables[Stability.UNDECIDED]:
        return "whether any table is unbeaten is undecided"
    return "every table is beaten by some deviator"


def _ranking_panel(league: League, order: Sequence[str]) -> Panel:
    shares = {each.policy: level(each.mean_share) for each in league.ranking}
    series = Series("", tuple(map(shares.__getitem__, order)))
    return share_panel(league.label, league.players, 0, order, [series])


def _heat_panel(league: League, order: Sequence[str]) -> Panel:
    def cell(deviator: str, table: str) -> Amount:
        payoff = league.payoffs.get((deviator, table))
        if payoff and payoff.share and deviator == table:
            return Amount(100 * payoff.share.value, unit="%")
        return level(payoff.share if payoff else None)

    rows = [Series(row, tuple(cell(row, column) for column in order)) for row in order]
    panel = share_panel(league.label, league.players, league.margin, order, rows)
    return replace(panel, unit="Wins of one player (row) at a table (column)")


def _place(standing: Standing) -> str:
    return " to ".join(map(str, dict.fromkeys((standing.best_place, standing.worst_place))))


def _ranking_table(leagues: Sequence[League], order: Sequence[str]) -> Table:
    rows: dict[str, list[Cell]] = {policy: [policy] for policy in order}
    for league in leagues:
        for standing in league.ranking:
            rows[standing.policy] += [_place(standing), level(standing.mean_share)]
    headings = [(f"Place with {each.players}", f"Share with {each.label} (%)") for each in leagues]
    return Table(
        "ranking",
        "Ranking, by mean share of decided games over all tables",
        ("Policy", *(heading for pair in headings for heading in pair)),
        tuple(map(tuple, rows.values())),
        note="A range of places means that the games do not tell those policies apart.",
        leads=True,
    )


def _defence_table(leagues: Sequence[League]) -> Table:
    rows = tuple(
        (league.label, each.table, each.deviator or "", level(each.share), str(each.verdict))
        for league in leagues
        for each in league.defences
    )
    columns = ("Case", "Table", "Best deviator", SHARE_COLUMN, "Verdict")
    return Table("unbeaten", "Which tables no deviator beats", columns, rows, grouped=True)


def _payoff_table(leagues: Sequence[League]) -> Table:
    rows = tuple(
        (league.label, *pair, level(payoff.share), level(payoff.no_winner))
        for league in leagues
        for pair, payoff in league.payoffs.items()
    )
    columns = ("Case", "Deviator", "Table", SHARE_COLUMN, NO_WINNER_COLUMN)
    return Table("payoffs", "Every pairing", columns, rows, detail=True, grouped=True)
