"""The verdict on a question's candidate fixes, and their JSON."""

from collections import Counter

from paletti_sim.experiments.fix_ranking import Candidate, FixTrial, Ranking
from paletti_sim.experiments.fixes import Confirmation, FixResult, FixVerdict, FreshVerdict
from paletti_sim.report.advice import SETTLED, UNFINISHED, Advice, depends, open_for, open_until
from paletti_sim.report.content import UNDECIDED, Answer, Context
from paletti_sim.report.fields import Document, estimate_fields
from paletti_sim.report.numbers import points
from paletti_sim.report.sections.fixes.exhibits import ranking_chart, ranking_table
from paletti_sim.report.sections.fixes.sentences import (
    confirmation_sentences,
    in_full,
    name_of,
    one_for_all,
)
from paletti_sim.report.sections.splits import unsettled
from paletti_sim.report.wording import listed_cases, sentence
from paletti_sim.stats.summary import Split

MOST_TOLD = 3
# Each verdict's word, its clause and its advice.
_WORDS = {
    FixVerdict.UNPLAYED: ("Not confirmed yet", "the confirmation is not played yet", ""),
    FixVerdict.FIXED: ("Fix confirmed", "a fix is confirmed", "Print {}"),
    FixVerdict.COSTLY: (
        "Drawbacks",
        "only a change with a drawback is confirmed",
        "Print {} only if you accept its drawback",
    ),
    FixVerdict.SMALLER: (
        "Smaller gap",
        "a smaller gap is confirmed",
        "Print {}: it helps a little",
    ),
    FixVerdict.UNDECIDED: (UNDECIDED, "no fix is confirmed", "Print no fix yet"),
    FixVerdict.UNFIXED: ("No fix", "every candidate is unfair", "No candidate mends the seats"),
    FixVerdict.NEEDLESS: ("Already fair", "the baseline is already fair", "The seats need no fix"),
    FixVerdict.PARTLY: ("Partly fixed", "", "Print {}"),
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
        advice = Advice("Nothing to rank", open_until("add a variant with as many players"))
        return Answer(UNDECIDED, advice, headline)
    title, details = _title(result.verdicts), [in_full(*each) for each in confirmed.items()]
    headline = f"{one_for_all(list(confirmed))} {title}." if details[1:] else details.pop()
    return Answer(
        verdict=_WORDS[result.verdict][0],
        advice=_advice(result, context),
        headline=headline,
        reason=" ".join(details[:MOST_TOLD]),
        paragraphs=(*details[MOST_TOLD:], _METHOD),
        charts=(ranking_chart(confirmed, title, context.games),),
        tables=(ranking_table(confirmed),),
    )


def fix_fields(result: FixResult, _context: Context) -> Document:
    confirmed = result.confirmed.items()
    return {
        "ranking": [_place(ranking, each) for ranking, _ in confirmed for each in ranking.entries],
        "confirmations": [_fresh(ranking, each) for ranking, own in confirmed for each in own],
    }


def _advice(result: FixResult, context: Context) -> Advice:
    verdict, verdicts = result.verdict, result.verdicts
    if verdict is FixVerdict.UNPLAYED:
        return UNFINISHED
    sought = FixVerdict.FIXED if verdict is FixVerdict.PARTLY else verdict
    ranking = next(each for each, own in verdicts.items() if own is sought)
    picks = {each: _pick(own) for each, own in result.confirmed.items()}
    trust, pick, before = SETTLED, picks[ranking], ranking.baseline.seats
    if verdict is FixVerdict.UNDECIDED:
        trust = open_for(context.count, unsettled(entry.seats for entry in ranking.entries))
    if sought is FixVerdict.NEEDLESS or not (pick and pick.trial):
        meaning = "percentage points from fair, for the furthest seat"
        return Advice(_WORDS[verdict][2], trust, points(before.gap).short, meaning)
    for other, own in picks.items():
        if verdicts[other] is not FixVerdict.NEEDLESS and (
            own is None or name_of(own.entry) != name_of(pick.entry)
        ):
            trust = depends("the table", f"it is not the fix with {other.group.label}")
    meaning = f"percentage points from fair, against {points(pick.trial.baseline_seats.gap).short}"
    about = frozenset(entry.variant.scenario for entry in (ranking.baseline, pick.entry))
    text = _WORDS[verdict][2].format(name_of(pick.entry))
    return Advice(text, trust, points(pick.trial.seats.gap).short, meaning, about)


def _pick(confirmations: list[Confirmation]) -> Confirmation | None:
    """Choose among those confirmed: one with no drawback, and then one that is fair."""
    better = (each for each in confirmations if each.trial and each.trial.is_smaller)
    return min(
        better, key=lambda c: (bool(c.warning), c.outcome is not FreshVerdict.FAIR), default=None
    )


def _title(verdicts: dict[Ranking, FixVerdict]) -> str:
    counts, clauses = Counter(verdicts.values()), []
    for verdict in filter(counts.__contains__, _WORDS):
        labels = [ranking.group.label for ranking, own in verdicts.items() if own == verdict]
        where = f" in {counts[verdict]} of {len(verdicts)} cases"
        if len(verdicts) <= MOST_TOLD:
            where = f" with {listed_cases(labels)}" if all(labels) else ""
        clauses.append(_WORDS[verdict][1] + where)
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
