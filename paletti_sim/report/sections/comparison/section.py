"""The verdict on every variant, with the asides that particular rules add."""

from paletti_sim.experiments.comparison import (
    PRECEDENCE,
    ComparisonResult,
    Pair,
    by_variant,
)
from paletti_sim.report.content import UNDECIDED, Answer, Context
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.sections.comparison.asides import asides_of
from paletti_sim.report.sections.comparison.exhibits import change_chart, change_table, level_table
from paletti_sim.report.sections.comparison.pairs import (
    IDLE,
    of_one_count,
    pair_sentence,
)
from paletti_sim.stats.findings import Effect

MOST_TOLD = 3
_WORDS = {
    Effect.MATTERS: "Matters",
    Effect.UNDECIDED: UNDECIDED,
    Effect.NEGLIGIBLE: "Hardly matters",
}


def comparison_section(result: ComparisonResult, context: Context) -> Answer:
    pairs = result.pairs
    idle = [pair_sentence(pair) for pair in result.all_pairs if pair.why_idle]
    if not pairs:  # Planning refuses this, but a stored or partial run may have no others.
        return Answer(IDLE.capitalize(), " ".join(idle[:MOST_TOLD]), tables=(level_table(result),))
    asides = dict(asides_of(result))
    told = sorted(by_variant(of_one_count(pairs)), key=lambda own: _rank(_lead(own)))
    return Answer(
        verdict=_WORDS[result.verdict],
        headline=" ".join([*map(_told, told[:MOST_TOLD]), *idle[:MOST_TOLD]]),
        reason=" ".join(asides),
        charts=(change_chart(result, context),),
        tables=(*asides.values(), level_table(result), change_table(pairs)),
    )


def _rank(pair: Pair) -> tuple[float, ...]:
    return (
        not pair.comparison.players,
        PRECEDENCE.index(pair.verdict),
        -pair.largest,
        -pair.changed.value,
    )


def _lead(own: list[Pair]) -> Pair:
    return min(own, key=_rank)


def _told(own: list[Pair]) -> str:
    lead = _lead(own)
    alike = sum(pair.verdict is lead.verdict for pair in own)
    return pair_sentence(lead) + f" So it is in {alike} of {len(own)} cases." * (len(own) > 1)


def comparison_fields(result: ComparisonResult, _context: Context) -> Document:
    return {"comparisons": list(map(_pair_fields, result.all_pairs))}


def _pair_fields(pair: Pair) -> Document:
    return variant_fields(pair) | {"differences": difference_fields(pair)}


def variant_fields(pair: Pair) -> Document:
    return {
        "scenario": pair.variant.scenario,
        "baseline": pair.baseline.scenario,
        "games": pair.comparison.games,
        "games_changed": pair.comparison.games_changed,
        "verdict": IDLE if pair.why_idle else str(pair.verdict),
        "sentence": pair_sentence(pair),
    }


def difference_fields(pair: Pair) -> list[Document]:
    found = [
        (key, d.change, d.metric.margin, d.verdict, d.variance_saved)
        for key, d in pair.differences.items()
    ]
    if pair.gap:
        found.append(("seat_gap", pair.gap.change, pair.gap.margin, pair.gap.verdict, None))
    return [
        {"scenario": pair.variant.scenario, "metric": key}
        | estimate_fields(change, "difference")
        | {"margin": margin, "verdict": IDLE if pair.why_idle else str(verdict)}
        | {"variance_saved": saved}
        for key, change, margin, verdict, saved in found
    ]
