"""The verdict on a question's candidate fixes, and their JSON."""

from collections import Counter

from paletti_sim.experiments.fix_ranking import Candidate, FixTrial, Ranking
from paletti_sim.experiments.fixes import Confirmation, Confirmed, FixResult, FixVerdict
from paletti_sim.report.content import UNDECIDED, Answer, Context, Tag
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.sections.fixes.exhibits import ranking_chart, ranking_table
from paletti_sim.report.sections.fixes.sentences import (
    brief,
    confirmation_sentences,
    in_full,
    one_for_all,
)
from paletti_sim.report.sections.seats import mixed_caveat
from paletti_sim.report.wording import listed_cases, sentence
from paletti_sim.stats.summary import Split

MOST_TOLD = 3
_TAGS = {
    FixVerdict.UNPLAYED: Tag("Not confirmed yet", "open"),
    FixVerdict.FIXED: Tag("Fix confirmed", "calm"),
    FixVerdict.COSTLY: Tag("Drawbacks", "notable"),
    FixVerdict.SMALLER: Tag("Smaller gap", "notable"),
    FixVerdict.UNDECIDED: UNDECIDED,
    FixVerdict.UNFIXED: Tag("No fix", "alert"),
    FixVerdict.NEEDLESS: Tag("Already fair", "calm"),
    FixVerdict.PARTLY: Tag("Partly fixed", "notable"),
}
_CLAUSES = {
    FixVerdict.UNPLAYED: "the confirmation is not played yet",
    FixVerdict.FIXED: "a fix is confirmed",
    FixVerdict.COSTLY: "only a change with a drawback is confirmed",
    FixVerdict.SMALLER: "a smaller gap is confirmed",
    FixVerdict.UNDECIDED: "no fix is confirmed",
    FixVerdict.UNFIXED: "every candidate is unfair",
    FixVerdict.NEEDLESS: "the baseline is already fair",
}
_METHOD = (
    "Candidates are ranked by the seat gap that they leave. The best of several is flattered by "
    "luck, so one that ranks above the baseline is played again beside it on a fresh seed. It is "
    "confirmed only if its gap is smaller there too, beyond the interval."
)


def fix_section(result: FixResult, context: Context) -> Answer:
    confirmed = result.confirmed
    if not confirmed:
        headline = "No two variants have the same number of players, so there is nothing to rank."
        return Answer(UNDECIDED, headline)
    title = _title(result.verdicts)
    details = [in_full(*each) for each in confirmed.items()] if len(confirmed) > 1 else []
    return Answer(
        tag=_TAGS[result.verdict],
        headline=_headline(confirmed, title) + mixed_caveat(result.has_unrotated_mix),
        paragraphs=(_METHOD, *details),
        charts=(ranking_chart(confirmed, title, context.games),),
        tables=(ranking_table(confirmed),),
    )


def fix_fields(result: FixResult, _context: Context) -> Document:
    confirmed = result.confirmed.items()
    return {
        "ranking": [_place(ranking, each) for ranking, _ in confirmed for each in ranking.entries],
        "confirmations": [_fresh(ranking, each) for ranking, own in confirmed for each in own],
    }


def _headline(confirmed: Confirmed, title: str) -> str:
    if len(confirmed) == 1:
        return in_full(*next(iter(confirmed.items())))
    is_short = len(confirmed) <= MOST_TOLD
    told = [brief(*each) for each in confirmed.items()] if is_short else [f"{title}."]
    return " ".join([one_for_all(list(confirmed)), *told])


def _title(verdicts: dict[Ranking, FixVerdict]) -> str:
    counts, clauses = Counter(verdicts.values()), []
    for verdict in filter(counts.__contains__, _CLAUSES):
        labels = [ranking.group.label for ranking, own in verdicts.items() if own == verdict]
        where = f" in {counts[verdict]} of {len(verdicts)} cases"
        if len(verdicts) <= MOST_TOLD:
            where = f" with {listed_cases(labels)}" if all(labels) else ""
        clauses.append(_CLAUSES[verdict] + where)
    return sentence("; ".join(clauses)).removesuffix(".")


def _place(ranking: Ranking, entry: Candidate) -> Document:
    best, worst = ranking.places(entry)
    places = {"place": ranking.entries.index(entry) + 1, "best_place": best, "worst_place": worst}
    return _who(ranking, entry) | places | _figures(entry.seats, entry.trial)


def _fresh(ranking: Ranking, confirmation: Confirmation) -> Document:
    entry, trial = confirmation.entry, confirmation.trial
    document = _who(ranking, entry) | {
        "outcome": str(confirmation.outcome),
        "sentence": confirmation_sentences(confirmation),
        "seeds": list(confirmation.seeds),
        "games": confirmation.games,
    }
    if trial is None:
        return document
    baseline_gap = estimate_fields(trial.baseline_seats.gap, "value")
    return document | {"baseline_gap": baseline_gap} | _figures(trial.seats, trial)


def _who(ranking: Ranking, entry: Candidate) -> Document:
    return {
        "scenario": entry.variant.scenario,
        "baseline": ranking.baseline.variant.scenario,
        "players": len(entry.seats.counts),
    }


def _figures(seats: Split, trial: FixTrial | None) -> Document:
    return {
        "seat_gap": estimate_fields(seats.gap, "value"),
        "margin": seats.margin,
        "verdict": str(seats.verdict),
        "gap_change": estimate_fields(trial.gap_change if trial else None, "difference"),
        "side_effects": [
            {"metric": key}
            | estimate_fields(effect.change, "difference")
            | {"margin": effect.metric.margin, "verdict": str(effect.verdict)}
            for key, effect in (trial.side_effects.items() if trial else ())
        ],
        "few_decided": trial is not None and trial.decides_few,
    }
