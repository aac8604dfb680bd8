"""The verdict on every variant, with the asides that particular rules add."""

from paletti_sim.experiments.comparison import (
    PRECEDENCE,
    Pair,
    by_variant,
    prevailing,
)
from paletti_sim.experiments.learned_variants import RetriedComparison
from paletti_sim.report.content import UNDECIDED, Answer, Context, Tag
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.sections.comparison.exhibits import change_chart, change_table, level_table
from paletti_sim.report.sections.comparison.learned import (
    learned_fields,
    learned_paragraphs,
    learned_robustness,
    learned_tables,
)
from paletti_sim.report.sections.comparison.neutral_duty import neutral_duty
from paletti_sim.report.sections.comparison.pairs import effect_clause, pair_sentence, topic_of
from paletti_sim.report.sections.comparison.two_pillars import two_pillar_use
from paletti_sim.report.wording import counted, listed, quoted, sentence
from paletti_sim.stats.verdicts import Effect

MOST_SENTENCES = 8
MOST_NAMED = 3
_TAGS = {
    Effect.MATTERS: Tag("Matters", "notable"),
    Effect.UNDECIDED: UNDECIDED,
    Effect.NEGLIGIBLE: Tag("Hardly matters", "calm"),
}
# One variant's pairs: it meets the baseline once in every group.
Pairs = list[Pair]


def comparison_section(result: RetriedComparison, context: Context) -> Answer:
    pairs = result.pairs
    possible = (two_pillar_use(result.two_pillars), neutral_duty(result.neutral_procedures))
    asides = [aside for aside in possible if aside is not None]
    told = pairs
    if len(pairs) > MOST_SENTENCES:
        told = sorted(pairs, key=_largest, reverse=True)[:MOST_NAMED]

    verdicts = _Verdicts(pairs)
    # The first screen has room for two figures a question.
    headline = [*(aside.headline for aside in asides[:1]), *verdicts.sentences(2 - bool(asides))]
    return Answer(
        tag=_TAGS[_verdict(pairs)],
        headline=" ".join(headline),
        paragraphs=(
            *(paragraph for aside in asides for paragraph in aside.paragraphs),
            *(map(pair_sentence, told)),
            *learned_paragraphs(result.retried),
        ),
        charts=(
            *(aside.chart for aside in asides),
            change_chart(result, verdicts.title(), context),
        ),
        tables=(
            *(aside.table for aside in asides),
            *learned_tables(result.retried),
            level_table(result),
            change_table(pairs),
        ),
        robustness=learned_robustness(result.retried),
    )


class _Verdicts:
    """The variants, sorted by what they come to over all groups."""

    def __init__(self, pairs: list[Pair]) -> None:
        self.baseline = quoted(pairs[0].baseline.label)
        self.mattering, self.unsettled, self.slight = (
            [own for own in by_variant(pairs) if _verdict(own) is verdict] for verdict in PRECEDENCE
        )

    def sentences(self, figures: int) -> list[str]:
        ranked = sorted(self.mattering, key=lambda own: max(map(_largest, own)), reverse=True)
        clauses: list[str] = []
        for own in ranked[:figures]:
            name, pair = _names([own]), max(own, key=_largest)
            differs = f"{name} also differs" if clauses else f"{name} differs from {self.baseline}"
            clauses.append(f"{differs}{_where(own, pair)}: {effect_clause(pair.effects[0])}")
        if rest := ranked[figures:]:
            clauses.append(f"{_names(rest)} also {'differs' if len(rest) == 1 else 'differ'}")
        return [sentence(clause) for clause in (*clauses, *self._others())]

    def title(self) -> str:
        clauses = self._others()
        if self.mattering:
            pair = max((pair for own in self.mattering for pair in own), key=_largest)
            differ = "differs" if len(self.mattering) == 1 else "differ"
            clause = f"{_names(self.mattering)} {differ} from {self.baseline}"
            clauses.insert(0, f"{clause}, most in {topic_of(pair.effects[0])}")
        return " ".join(map(sentence, clauses)).removesuffix(".")

    def _others(self) -> list[str]:
        """Word the variants that are not shown to matter. The baseline is named only once."""
        clauses = []
        against = "" if self.mattering else f" against {self.baseline}"
        if self.slight:
            make = "makes" if len(self.slight) == 1 else "make"
            clauses.append(f"{_names(self.slight)} {make} no difference that matters{against}")
            against = ""
        if self.unsettled:
            matter = "matters" if len(self.unsettled) == 1 else "matter"
            clause = f"whether {_names(self.unsettled)} {matter}{against} is undecided"
            cases = [pair.verdict for own in self.unsettled for pair in own]
            if Effect.NEGLIGIBLE in cases:
                clause += (
                    f" in {cases.count(Effect.UNDECIDED)} of {len(cases)} cases; elsewhere there "
                    "is no difference that matters"
                )
            clauses.append(clause)
        return clauses


def _verdict(pairs: list[Pair]) -> Effect:
    return prevailing(pair.verdict for pair in pairs)


def _largest(pair: Pair) -> float:
    return pair.largest


def _where(own: Pairs, strongest: Pair) -> str:
    mattering = sum(pair.verdict is Effect.MATTERS for pair in own)
    if len(own) == 1:
        return ""
    if mattering == 1:
        return f" with {strongest.group.label}"
    cases = f" in {mattering} of {len(own)} cases" if mattering < len(own) else ""
    return f"{cases}, most with {strongest.group.label}"


def _names(variants: list[Pairs]) -> str:
    if len(variants) > MOST_NAMED:
        return counted(len(variants), "variant")
    return listed([quoted(own[0].variant.label) for own in variants])


def comparison_fields(result: RetriedComparison, _context: Context) -> Document:
    rows = list(map(_pair_fields, result.pairs))
    for row, each in zip(rows, result.retried, strict=False):
        trainings = {name: _pair_fields(pair) for name, pair in each.trainings.items()}
        row["learned"] = learned_fields(each) | {"trainings": trainings}
    return {"comparisons": rows}


def _pair_fields(pair: Pair) -> Document:
    return variant_fields(pair) | {"differences": difference_fields(pair)}


def variant_fields(pair: Pair) -> Document:
    return {
        "scenario": pair.variant.scenario,
        "baseline": pair.baseline.scenario,
        "games": pair.comparison.games,
        "games_changed": pair.comparison.games_changed,
        "verdict": str(pair.verdict),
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
        | {"margin": margin, "verdict": str(verdict), "variance_saved": saved}
        for key, change, margin, verdict, saved in found
    ]
