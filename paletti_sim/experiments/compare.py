"""What do variants change? Each is set against its baseline, game by game on the same seeds."""

from paletti_sim.experiments.compare_exhibits import change_chart, change_table, level_table
from paletti_sim.experiments.content import UNDECIDED, Answer, Tag
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.neutral import neutral_duty
from paletti_sim.experiments.pairs import Pair, effect_clause, pair_sentence, pairs_of, size, topic
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.two_pillars import two_pillar_use
from paletti_sim.experiments.wording import counted, listed, quoted, sentence
from paletti_sim.stats.verdicts import Effect

MOST_SENTENCES = 8
MOST_NAMED = 3

# From the verdict that prevails to the one that needs every pair to agree.
_TAGS = {
    Effect.MATTERS: Tag("Matters", "notable"),
    Effect.UNDECIDED: UNDECIDED,
    Effect.NEGLIGIBLE: Tag("Hardly matters", "calm"),
}

# One variant's pairs: it meets the baseline once in every group.
Pairs = list[Pair]


def answer_comparison(question: Question, evidence: Evidence) -> Answer:
    pairs = pairs_of(question, evidence)
    possible = (two_pillar_use(pairs, evidence), neutral_duty(question, evidence))
    asides = [aside for aside in possible if aside is not None]
    told = pairs
    if len(pairs) > MOST_SENTENCES:
        told = sorted(pairs, key=_largest, reverse=True)[:MOST_NAMED]

    verdicts = _Verdicts(pairs)
    # The first screen has room for two figures a question.
    headline = [*(aside.headline for aside in asides[:1]), *verdicts.sentences(2 - bool(asides))]
    return Answer(
        question=question.title,
        tag=_TAGS[_verdict(pairs)],
        headline=" ".join(headline),
        paragraphs=(
            *(paragraph for aside in asides for paragraph in aside.paragraphs),
            *(map(pair_sentence, told)),
        ),
        charts=(
            *(aside.chart for aside in asides),
            change_chart(question, pairs, verdicts.title(), evidence),
        ),
        tables=(
            *(aside.table for aside in asides),
            level_table(question, pairs, evidence),
            change_table(pairs),
        ),
    )


class _Verdicts:
    """The variants, sorted by what they come to over all groups."""

    def __init__(self, pairs: list[Pair]) -> None:
        self.baseline = quoted(pairs[0].baseline.label)
        variants: dict[str, Pairs] = {}
        for pair in pairs:
            variants.setdefault(pair.variant.label, []).append(pair)
        self.mattering, self.unsettled, self.slight = (
            [own for own in variants.values() if _verdict(own) is verdict] for verdict in _TAGS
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
            clauses.insert(0, f"{clause}, most in {topic(pair.effects[0])}")
        return " ".join(map(sentence, clauses)).removesuffix(".")

    def _others(self) -> list[str]:
        """The baseline is named once, by whichever clause comes first."""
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
    return next(verdict for verdict in _TAGS if any(pair.verdict is verdict for pair in pairs))


def _largest(pair: Pair) -> float:
    return max(map(size, pair.effects), default=0.0)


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
