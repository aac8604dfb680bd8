"""Do the seat verdicts and the two-pillar comparison hold at a table of the tuned policy?"""

from collections.abc import Iterator

from paletti_sim.experiments.verdict_change import VerdictChange
from paletti_sim.questions.finding import Document
from paletti_sim.report.advice import PLAY_MORE, TOO_FEW, Advice, open_until, see_check
from paletti_sim.report.content import UNDECIDED, Answer, Chart, Context, DataTable, Series
from paletti_sim.report.sections.shortfall import unfinished_section
from paletti_sim.report.sections.splits import shares, split_panel
from paletti_sim.report.wording import DECIDED, FAIR_SHARE, INTERVALS, NEAR_ENOUGH, counted_fates
from paletti_sim.searches.tuning.experiment import TuningResult
from paletti_sim.searches.tuning.recheck import Recheck

_TABLES = ("Starting table", "Tuned table")
_WORDS = {
    VerdictChange.CHANGES: ("Change", "Verdicts change at the tuned table", see_check("the rules")),
    VerdictChange.UNDECIDED: (UNDECIDED, TOO_FEW, PLAY_MORE),
    VerdictChange.HOLDS: ("Hold", "The verdicts hold at the tuned table", see_check("the rules")),
}
_METHOD = (
    "Every seat plays the winner, which was tuned only for the starting table and its rules. A "
    "verdict holds if both tables reach it, changes if they reach different ones or its direction "
    "turns round, and is undecided if either reaches none."
)


def recheck_section(result: TuningResult, context: Context) -> Answer:
    if result.is_search_over and result.winner is None:
        advice = Advice("Nothing to check", open_until("find a gain first"))
        headline = "No gain was confirmed, so there is no tuned table to check."
        return Answer("Not checked", headline, advice)
    if (recheck := result.recheck) is None:
        return unfinished_section("The tuned table is not played yet.")
    rows, (verdict, text, trust) = tuple(_rows(recheck)), _WORDS[recheck.outcome]
    fates = [row[-1] for row in rows]
    held, columns = fates.count(VerdictChange.HOLDS), ("Topic", "Case", *_TABLES, "The verdict")
    return Answer(
        verdict=verdict,
        advice=Advice(text, trust, f"{held} of {len(rows)}", "verdicts hold"),
        headline=f"Of {len(rows)} verdicts on seat order and two pillars, {counted_fates(fates)}.",
        reason=_METHOD,
        charts=(_chart(recheck, context),),
        tables=(DataTable("verdicts", "The verdicts at both tables", columns, rows, grouped=True),),
    )


def recheck_fields(result: TuningResult, _context: Context) -> Document:
    keys = ("topic", "case", "start", "tuned", "outcome")
    rows = _rows(result.recheck) if result.recheck else ()
    return {"recheck": [dict(zip(keys, row, strict=True)) for row in rows]}


def _rows(recheck: Recheck) -> Iterator[tuple[str, ...]]:
    for seats in recheck.seats:
        found = (seats.start.verdict, seats.other.verdict, seats.outcome)
        yield "Seat order", f"{seats.players} players", *map(str, found)
    for pairs in recheck.pillars:
        effects = (pairs.start.verdict, pairs.other.verdict, pairs.outcome)
        yield "Two pillars", pairs.other.group.label, *map(str, effects)


def _chart(recheck: Recheck, context: Context) -> Chart:
    panels = []
    for check in recheck.seats:
        series = list(map(Series, _TABLES, map(shares, (check.start, check.other))))
        panels.append(split_panel(f"{check.players} players", check.start, series=series))
    title, caption = "Each seat's wins at both tables", context.caption(DECIDED, INTERVALS)
    return Chart("seats", "dots", title, caption, tuple(panels), "", FAIR_SHARE, NEAR_ENOUGH)
