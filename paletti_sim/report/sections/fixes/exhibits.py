"""The figure and the table of a question's rankings."""

from collections.abc import Iterator
from dataclasses import dataclass

from paletti_sim.experiments.fix_ranking import Candidate, FixTrial, Ranking
from paletti_sim.experiments.fixes import Confirmation, Confirmed
from paletti_sim.report.content import Cell, Chart, Panel, Series, Table
from paletti_sim.report.numbers import Amount, change, change_of, points
from paletti_sim.report.sections.fixes.sentences import side_effect_words
from paletti_sim.report.sections.splits import gap_panel
from paletti_sim.report.wording import DECIDED, INTERVALS
from paletti_sim.scenario.variants import BASELINE
from paletti_sim.stats.summary import Split

_EFFECT_PANELS = {
    "minutes": ("Length", "Change in minutes"),
    "no_winner": ("Nobody wins", "Change in percentage points"),
}
_GAP = "The seat gap is the largest distance of a seat from a fair share of decided games."


@dataclass(frozen=True)
class _Row:
    ranking: Ranking
    entry: Candidate
    confirmation: Confirmation | None
    fresh_seats: Split | None

    @property
    def label(self) -> str:
        label = self.ranking.group.label_of(self.entry.variant)
        is_plain = self.entry.trial or self.entry.variant.label.lower() == BASELINE
        return label if is_plain else f"{label} ({BASELINE})"

    @property
    def fresh(self) -> FixTrial | None:
        return self.confirmation.trial if self.confirmation else None


def ranking_chart(confirmed: Confirmed, title: str, games: str) -> Chart:
    rows = list(_rows(confirmed))
    labels = tuple(row.label for row in rows)
    seeds: dict[str, list[tuple[Split | None, FixTrial | None]]]
    seeds = {"First seed": [(row.entry.seats, row.entry.trial) for row in rows]}
    if any(row.fresh for row in rows):
        seeds["Fresh seed"] = [(row.fresh_seats, row.fresh) for row in rows]
    panels = [gap_panel(labels, {name: [s for s, _ in own] for name, own in seeds.items()})]
    effects = next(row.entry.trial for row in rows if row.entry.trial).side_effects
    for key, (heading, unit) in _EFFECT_PANELS.items():
        changes = tuple(
            Series(name, tuple(_effect(trial, key) for _, trial in own))
            for name, own in seeds.items()
        )
        margin = effects[key].metric.margin * (100 if effects[key].metric.is_share else 1)
        panels.append(Panel(heading, unit, labels, changes, 0, ((-margin, margin),)))
    caption = f"{games} {INTERVALS} {_GAP} {DECIDED} Changes are from the baseline."
    return Chart("fixes", "rows", title, caption, tuple(panels), band_name="Within the margin")


def ranking_table(confirmed: Confirmed) -> Table:
    rows = list(_rows(confirmed))
    has_finalists = any(confirmed.values())
    columns = (
        *("Candidate", "Place (could be)", "Seat gap (percentage points)", "Seats"),
        *(
            "Change in length (minutes)",
            "Change in nobody wins (percentage points)",
            "Side effects",
        ),
        *(("Gap on a fresh seed (percentage points)", "Confirmation") if has_finalists else ()),
    )
    note = (
        f"{_GAP} Beside a place are those that the intervals also allow. A side effect is named if "
        "it is beyond its margin, and all but 'fewer unwon' are drawbacks. Unwon games are those "
        "that nobody wins, and 'few decided' means that most are."
    )
    cells = tuple(_cells(row)[: len(columns)] for row in rows)
    return Table("fixes", "Candidates, by the gap that remains", columns, cells, note, leads=True)


def _rows(confirmed: Confirmed) -> Iterator[_Row]:
    for ranking, confirmations in confirmed.items():
        finalists = {each.entry: each for each in confirmations}
        fresh: dict[Candidate, Split] = {}
        for each in confirmations:
            if each.trial:
                fresh |= {each.entry: each.trial.seats, ranking.baseline: each.trial.baseline_seats}
        for entry in ranking.entries:
            yield _Row(ranking, entry, finalists.get(entry), fresh.get(entry))


def _cells(row: _Row) -> tuple[Cell, ...]:
    entry, (best, worst) = row.entry, row.ranking.places(row.entry)
    place = str(row.ranking.entries.index(entry) + 1)
    return (
        row.label,
        place if best == worst else f"{place} ({best} to {worst})",
        points(entry.seats.gap),
        str(entry.seats.verdict),
        *(_effect(entry.trial, key) for key in _EFFECT_PANELS),
        side_effect_words(entry.trial) if entry.trial else "",
        points(row.fresh_seats.gap if row.fresh_seats else None),
        str(row.confirmation.outcome) if row.confirmation else "",
    )


def _effect(trial: FixTrial | None, key: str) -> Amount:
    if trial is None:
        return change(None, is_share=key == "no_winner")
    return change_of(trial.side_effects[key])
