"""The figures and tables of a search for the best reply."""

from paletti_sim.report.content import Chart, DataTable, Datum, Panel, Series
from paletti_sim.report.numbers import change, level
from paletti_sim.report.wording import DECIDED, INTERVALS, counted, quoted
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.seats import show_seat
from paletti_sim.scenario.text import show_value
from paletti_sim.searches.tuning.duels import Duel
from paletti_sim.searches.tuning.experiment import Round, TuningResult

_WORTH = (
    "A weight's worth is what the winner loses at the starting table when that weight alone is "
    "put back. Weights work together, so the worths need not add up to the gain."
)


def table_words(start: Scenario) -> str:
    rivals = start.seats[1:]
    if len(set(start.seats)) == 1:
        return f"{len(rivals)} \N{MULTIPLICATION SIGN} {quoted(rivals[0].policy)}"
    return ", ".join(map(show_seat, rivals))


def gain_chart(result: TuningResult) -> Chart:
    duels = {label: found for label, found, _ in _duels(result)}
    gains = Series("", tuple(change(found.of_decided.change) for found in duels.values()))
    panel = Panel("Wins", "Change in percentage points", tuple(duels), (gains,), reference=0)
    confirmed = sum(each.is_confirmed for each in result.rounds)
    title = f"A gain was confirmed in {confirmed} of {counted(len(result.rounds), 'round')}"
    games = counted(result.rounds[0].duel.games, "simulated game")
    caption = f"{games} for each reply, on fresh seeds. {DECIDED} {INTERVALS}"
    return Chart("gains", "rows", title, caption, (panel,), reference_name="No change")


def gain_table(result: TuningResult) -> DataTable:
    columns = (
        "Reply",
        "Wins (% of decided games)",
        "Change (percentage points)",
        "Wins (% of all games)",
        "Change in all games (percentage points)",
        "Nobody wins (%)",
        "Outcome",
    )
    rows = tuple(
        (
            label,
            level(found.of_decided.after),
            change(found.of_decided.change),
            level(found.of_all.after),
            change(found.of_all.change),
            level(found.no_winner.after),
            outcome,
        )
        for label, found, outcome in _duels(result)
    )
    note = "A change is against the same player before it replied, on the same seeds."
    return DataTable("gains", "What each reply gains", columns, rows, note)


def weight_table(result: TuningResult) -> DataTable:
    def size(item: tuple[str, Duel]) -> float:
        gain = item[1].of_decided.change
        return gain.value if gain else 0.0

    rows: tuple[tuple[Datum, ...], ...] = tuple(
        (
            name,
            *map(show_value, result.moved[name]),
            change(found.of_decided.change),
            Policy.model_fields[name].description or "",
        )
        for name, found in sorted(result.worths.items(), key=size, reverse=True)
    )
    columns = ("Weight", "Start", "Winner", "Worth (percentage points)", "Meaning")
    return DataTable("weights", "The weights that moved", columns, rows, _WORTH)


def _duels(result: TuningResult) -> list[tuple[str, Duel, str]]:
    rows = [(_label(r.number, r.number - 1), r.duel, _outcome(r)) for r in result.rounds]
    if result.winner and result.winner.number > 1 and result.against_start:
        rows.append((_label(result.winner.number, 0), result.against_start, "a check"))
    return rows


def _label(number: int, rival: int) -> str:
    return f"Reply {number} against {f'reply {rival}' if rival else 'the start'}"


def _outcome(each: Round) -> str:
    if not each.is_confirmed:
        return "not confirmed"
    return "confirmed, not adopted" if each.is_spare else "adopted"
