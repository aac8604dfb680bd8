"""Which change leaves the seats fairest? What else it does is for its scorecard to say."""

from paletti_sim.experiments.fix_ranking import Candidate, Ranking, Rankings
from paletti_sim.report.content import Answer, Chart, Context, Table
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.numbers import points
from paletti_sim.report.sections.splits import gap_panel
from paletti_sim.report.wording import DECIDED, INTERVALS, NEAR_ENOUGH, quoted, sentence

_MOST_TOLD = 3
_GAP = "The seat gap is the largest distance of a seat from a fair share of decided games."


def fix_section(result: Rankings, context: Context) -> Answer:
    entries = [(ranking, entry) for ranking in result.each for entry in ranking.entries]
    if not entries:
        return Answer(result.verdict, "No two variants have the same number of players to rank.")
    labels = [ranking.group.label_of(entry.variant) for ranking, entry in entries]
    rows = tuple(
        (label, _place(ranking, entry), points(entry.seats.gap), str(entry.seats.verdict))
        for label, (ranking, entry) in zip(labels, entries, strict=True)
    )
    columns = ("Candidate", "Place (could be)", "Seat gap (percentage points)", "Seats")
    title, caption = (
        "Candidates, by the gap that remains",
        context.caption(INTERVALS, _GAP, DECIDED),
    )
    panel = gap_panel(labels, {"": [entry.seats for _, entry in entries]})
    return Answer(
        verdict=str(result.verdict),
        headline=" ".join(map(_best, result.each[:_MOST_TOLD])),
        charts=(Chart("fixes", "rows", title, caption, (panel,), band_name=NEAR_ENOUGH),),
        tables=(Table("fixes", title, columns, rows, _GAP, leads=True),),
    )


def fix_fields(result: Rankings, _context: Context) -> Document:
    return {"ranking": [_fields(each, entry) for each in result.each for entry in each.entries]}


def _best(ranking: Ranking) -> str:
    best, before = ranking.entries[0], points(ranking.baseline.seats.gap)
    clause = f"no candidate leaves a smaller seat gap than the baseline's {before}"
    if best is not ranking.baseline:
        gap = points(best.seats.gap)
        clause = (
            f"{quoted(best.variant.label)} leaves the smallest seat gap: {gap}, against {before}"
        )
    return sentence(f"with {ranking.group.label}, {clause}" if ranking.group.label else clause)


def _place(ranking: Ranking, entry: Candidate) -> str:
    place, (best, worst) = ranking.entries.index(entry) + 1, ranking.places(entry)
    return str(place) if best == worst else f"{place} ({best} to {worst})"


def _fields(ranking: Ranking, entry: Candidate) -> Document:
    (best, worst), seats = ranking.places(entry), entry.seats
    return {
        "scenario": entry.variant.scenario,
        "baseline": ranking.baseline.variant.scenario,
        "players": len(seats.counts),
        "place": ranking.entries.index(entry) + 1,
        "best_place": best,
        "worst_place": worst,
        "seat_gap": estimate_fields(seats.gap, "value"),
        "margin": seats.margin,
        "verdict": str(seats.verdict),
        "gap_change": estimate_fields(entry.gap_change, "difference"),
        "side_effects": [
            {"metric": key}
            | estimate_fields(effect.change, "difference")
            | {"margin": effect.metric.margin, "verdict": str(effect.verdict)}
            for key, effect in entry.side_effects.items()
        ],
        "few_decided": entry.decides_few,
    }
