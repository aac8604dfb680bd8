"""Is a match fair, how long does it take, and how often is it tied?"""

from paletti_sim.experiments.matches import Matches, MatchResult
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import Advice, see_check
from paletti_sim.report.content import Answer, Chart, Context, DataTable
from paletti_sim.report.numbers import POINTS, Amount, level, points
from paletti_sim.report.sections.splits import MOST_PANELS, fairness_word, split_panel
from paletti_sim.report.wording import FAIR_SHARE, INTERVALS, NEAR_ENOUGH, counted, sentence

_STARTS = {"rotates": "the start moves on", "culprit": "the culprit starts"}
_MOST_TOLD = 3
_METHOD = (
    "A match is won by most wins, and a tie stands. A game without a winner counts for nobody. "
    "Player 1 starts the first game. Shares are of the matches that somebody won."
)


def match_section(result: MatchResult, context: Context) -> Answer:
    cases = result.cases
    tied = max(cases, key=lambda each: each.ties.value if each.ties else 0)
    text = fairness_word(result.verdict, "Wins are even", "Wins are uneven")
    meaning = f"of matches are tied ({tied.case.scenario.players} players)"
    told = sorted(cases, key=lambda each: each.wins.severity, reverse=True)[:_MOST_TOLD]
    panels = tuple(
        split_panel(
            _label(each), each.wins, [f"Player {n + 1}" for n in range(len(each.wins.counts))]
        )
        for each in cases[:MOST_PANELS]
    )
    title, key = "Who wins a match", (FAIR_SHARE, NEAR_ENOUGH)
    rows = tuple(
        (_label(m), m.count, str(m.wins.verdict), points(m.wins.gap), level(m.ties), _minutes(m))
        for m in cases
    )
    columns = ("Match", "Matches", "Verdict", f"Gap ({POINTS})", "Tied (%)", "Minutes")
    return Answer(
        verdict=fairness_word(result.verdict, "Fair", "Unfair"),
        advice=Advice(text, see_check("the seats"), level(tied.ties).short, meaning),
        headline=" ".join(_sentence(each) for each in cases if each in told),
        reason=_METHOD,
        charts=(Chart("matches", "dots", title, context.caption(INTERVALS), panels, "", *key),),
        tables=(DataTable("matches", "Matches", columns, rows, leads=True),),
    )


def match_fields(result: MatchResult, _context: Context) -> Document:
    return {
        "matches": [
            {
                "scenario": each.case.name,
                "players": each.case.scenario.players,
                "games_in_match": each.games,
                "starter": each.starter,
                "matches": each.count,
                "verdict": str(each.wins.verdict),
                "shares": [estimate_fields(share, "share") for share in each.wins.shares or ()],
                "gap": estimate_fields(each.wins.gap, "gap"),
                "ties": estimate_fields(each.ties, "share"),
                "minutes": estimate_fields(each.minutes, "mean"),
            }
            for each in result.cases
        ]
    }


def _minutes(matches: Matches) -> Amount:
    return level(matches.minutes, is_share=False)


def _label(matches: Matches) -> str:
    return f"{matches.case.label}, {counted(matches.games, 'game')}, {_STARTS[matches.starter]}"


def _sentence(matches: Matches) -> str:
    if not matches.count:
        return sentence(f"{_label(matches)}: the games make no whole match")
    return sentence(
        f"{_label(matches)}: {matches.wins.verdict}, takes {_minutes(matches).short} minutes, and "
        f"is tied {level(matches.ties)} of the time"
    )
