"""Do the logged seats win as the simulated ones do?"""

from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import Advice, open_until
from paletti_sim.report.content import UNDECIDED, Answer, Context, DataTable
from paletti_sim.report.numbers import level
from paletti_sim.report.sections.calibration.parameters import for_this_log, the_log
from paletti_sim.report.wording import counted
from paletti_sim.searches.calibration.seat_shares import LoggedSeats

_ROLES = {"winner": "wins", "culprit": "collapses"}


def logged_seats_section(result: LoggedSeats, _context: Context) -> Answer:
    shares, log = result.shares, the_log(result.design)
    if not shares:
        advice = Advice("Log more games", open_until("no simulated game has a winner"))
        return Answer(UNDECIDED, "There is nothing to set the log beside.", advice)
    lead = min(shares, key=lambda each: (each.role != "winner", -each.games, each.more_games))
    lead = next((each for each in shares if each.differs), lead)
    role, more = _ROLES[lead.role], counted(lead.more_games, "more game")
    figure = (
        level(lead.logged).short,
        f"of {lead.games:,} logged {role} go to seat {lead.seat} of {lead.cohort.players}, "
        f"against {level(lead.simulated).short}",
    )
    advice = Advice("Keep logging winners", open_until("the log shows no difference yet"), *figure)
    finding = f"If that difference is real, about {more} of that kind would show it."
    if lead.differs:
        trust = for_this_log(is_firm=any(each.differs_firmly for each in shares))
        advice = Advice("Trust your log over the model's seats", trust, *figure)
        finding = "That is more than chance."
    headline = (
        f"With {lead.cohort.label} hands, seat {lead.seat} has {level(lead.logged)} of the "
        f"{lead.games:,} {role} in {log}, and {level(lead.simulated)} in the fitted model. "
        f"{finding}"
    )
    columns = ("Table", "Of", "Seat", "Logged", "In the log (%)", "Simulated (%)")
    rows = tuple(
        (s.cohort.label, _ROLES[s.role], s.seat, s.count, level(s.logged), level(s.simulated))
        for s in shares
    )
    return Answer(
        verdict="Differ" if lead.differs else UNDECIDED,
        advice=advice,
        headline=headline,
        reason="The same people often sit in the same order, so a real seat may show their skill.",
        tables=(
            DataTable("logged-seats", "Seats, logged and simulated", columns, rows, grouped=True),
        ),
    )


def logged_seats_fields(result: LoggedSeats, _context: Context) -> Document:
    return {
        "seats": [
            {"players": each.cohort.players, "hands": each.cohort.hands, "role": each.role}
            | {"seat": each.seat, "count": each.count, "games": each.games}
            | {"logged": estimate_fields(each.logged, "share")}
            | {"simulated": estimate_fields(each.simulated, "share")}
            | {"differs": each.differs, "more_games": each.more_games}
            for each in result.shares
        ]
    }
