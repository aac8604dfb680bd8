"""What do strong players know? Tips, and what each kind of pillar is really worth."""

from collections.abc import Iterator

from paletti_sim.experiments.tips import HABITS, PILLARS, TipsResult, Worths
from paletti_sim.questions.finding import Document, estimate_fields
from paletti_sim.report.advice import AT_ANY_SKILL, PLAY_MORE, TOO_FEW, Advice
from paletti_sim.report.content import (
    UNDECIDED,
    Answer,
    Chart,
    Context,
    DataTable,
    Datum,
    Panel,
    Series,
)
from paletti_sim.report.numbers import Amount, points
from paletti_sim.report.sections.splits import MOST_PANELS
from paletti_sim.report.wording import INTERVALS, counted, listed, listed_cases
from paletti_sim.scenario.policies import Denial
from paletti_sim.scenario.weights import SHIPPED

# What the player did in the trial, and the tip if that loses.
_WORDS = {
    Denial.OBJECTING: ("Never objects", "Object when you can knock out a rival's pillar"),
    Denial.PASSING: (
        "Never aborts on purpose",
        "Touch a pillar and give up when no move suits you",
    ),
    Denial.PROPOSING_EARLY: (
        "Proposes only when out of pillars",
        "Propose a floor before you have to",
    ),
    Denial.CHOOSING_SPOTS: ("Stands pillars anywhere safe", "Choose where you stand each pillar"),
    Denial.TRAPPING: ("Lays floors on anyone's pillars", "Mind whose pillars your floor rests on"),
    Denial.DRAFTING: ("Takes any colour", "Choose your colour by how its pillars stand"),
    Denial.DANGER: ("Ignores how shaky it leaves the tower", "Mind how shaky you leave the tower"),
    Denial.THICK_PILLAR: ("Never builds with its thick pillar", "thick"),
    Denial.HEXAGONAL_PILLAR: ("Never builds with its hexagonal one", "hexagonal"),
    Denial.THIN_PILLAR: ("Never builds with one thin pillar", "thin"),
}
_LOST = "Percentage points lost"
_METHOD = (
    "One learned player does without something, among others of the same training who do not, and "
    "takes every seat in turn. A figure is the mean of three trainings, and makes a tip only if "
    "all three lose. The player has not practised doing without, so a habit may be worth less to "
    "one who has. A pillar that it may not build with still stands in the tower, and a player "
    "with two colours does without one in each."
)


def tips_section(result: TipsResult, context: Context) -> Answer:
    tables, tips = result.tables, list(_tips(result))
    told = [f"{tip}. {worth}" for tip, _, worth in tips]
    pillars = [text for each in tables if (text := _pillar_sentence(each))]
    advice, caption = Advice(TOO_FEW, PLAY_MORE), context.caption(INTERVALS)
    for tip, loss, _ in tips[:1]:
        meaning = "percentage points of the wins hang on it"
        advice = Advice(f"Tell players: {tip.lower()}", AT_ANY_SKILL, loss.short, meaning)
    return Answer(
        verdict=counted(len(tips), "tip") if tips else UNDECIDED,
        advice=advice,
        headline=" ".join(told) or "These games show no habit that pays in all three trainings.",
        reason=" ".join(pillars),
        paragraphs=(_METHOD,),
        charts=(_chart(tables, caption),),
        tables=(_table(tables),),
    )


def tips_fields(result: TipsResult, _context: Context) -> Document:
    return {
        "worths": [
            {"case": each.label, "players": each.scenario.players, "without": denial.word}
            | estimate_fields(worth.loss, "loss")
            | {"trainings": [estimate_fields(loss, "loss") for loss in worth.losses]}
            for each in result.tables
            for denial, worth in each.of.items()
        ]
    }


def _tips(result: TipsResult) -> Iterator[tuple[str, Amount, str]]:
    for habit, (most, *others) in result.tips.items():
        also = f", and it pays with {listed_cases([t.label for t in others])} too" if others else ""
        loss = points(most.of[habit].loss)
        yield _WORDS[habit][1], loss, f"That is worth {loss} with {most.label}{also}."


def _pillar_sentence(table: Worths) -> str:
    if not all(each in table.of and table.of[each].loss for each in PILLARS):
        return ""
    sizes = sorted(set(table.scenario.pieces.sizes))
    kinds = [PILLARS[size] for size in sizes]
    worths = [f"a {_WORDS[each][1]} one {points(table.of[each].loss)}" for each in kinds]
    printed = listed([str(table.scenario.rules.points[size]) for size in sizes])
    text = listed(worths).replace(" one ", " pillar is worth ", 1)
    return f"With {table.label}, {text} of the wins, where the rules score them {printed}."


def _chart(tables: list[Worths], caption: str) -> Chart:
    denials, title = (*HABITS, *PILLARS), "What each habit and each kind of pillar is worth"
    labels = tuple(_WORDS[each][0] for each in denials)
    panels = []
    for table in tables[:MOST_PANELS]:
        losses = (table.of[each].loss if each in table.of else None for each in denials)
        panels.append(
            Panel(table.label, _LOST, labels, (Series("", tuple(map(points, losses))),), 0)
        )
    return Chart("habits", "rows", title, caption, tuple(panels), reference_name="No loss")


def _table(tables: list[Worths]) -> DataTable:
    rows: tuple[tuple[Datum, ...], ...] = tuple(
        (each.label, _WORDS[denial][0], *map(points, (worth.loss, *worth.losses)))
        for each in tables
        for denial, worth in each.of.items()
    )
    columns = ("Case", "The lone player", _LOST, *SHIPPED)
    return DataTable("worths", "What each training loses", columns, rows, detail=True, grouped=True)
