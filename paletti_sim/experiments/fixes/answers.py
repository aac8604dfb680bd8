"""Which change makes the seats fairest? Answered from stored games and the ledger alone."""

from collections import Counter

from paletti_sim.experiments.content import UNDECIDED, Answer, Tag
from paletti_sim.experiments.evidence import Answerer, Evidence
from paletti_sim.experiments.fixes.confirmation import (
    Confirmation,
    Confirmed,
    Outcome,
    read_confirmations,
)
from paletti_sim.experiments.fixes.everywhere import one_for_all
from paletti_sim.experiments.fixes.exhibits import ranking_chart, ranking_table
from paletti_sim.experiments.fixes.ranking import Ranking, rank, rankings_in
from paletti_sim.experiments.fixes.sentences import brief, in_full, is_needless
from paletti_sim.experiments.plans import Kind, Question
from paletti_sim.experiments.seats import caveat
from paletti_sim.experiments.wording import listed_cases, sentence
from paletti_sim.stats.verdicts import Fairness
from paletti_sim.store.results import Results

MOST_TOLD = 3

_UNPLAYED = Tag("Not confirmed yet", "open")
_FIXED = Tag("Fix confirmed", "calm")
_COSTLY = Tag("Drawbacks", "notable")
_SMALLER = Tag("Smaller gap", "notable")
_UNFIXED = Tag("No fix", "alert")
_NEEDLESS = Tag("Already fair", "calm")
_PARTLY = Tag("Partly fixed", "notable")
_CLAUSES = {
    _UNPLAYED: "the confirmation is not played yet",
    _FIXED: "a fix is confirmed",
    _COSTLY: "only a change with a drawback is confirmed",
    _SMALLER: "a smaller gap is confirmed",
    UNDECIDED: "no fix is confirmed",
    _UNFIXED: "every candidate is unfair",
    _NEEDLESS: "the baseline is already fair",
}
_METHOD = (
    "Candidates are ranked by the seat gap that they leave. The best of several is flattered by "
    "luck, so one that ranks above the baseline is played again beside it on a fresh seed. It is "
    "confirmed only if its gap is smaller there too, beyond the interval."
)


def answer_fix(question: Question, evidence: Evidence) -> Answer:
    rankings = rank(question, evidence)
    if not rankings:
        headline = "No two variants have the same number of players, so there is nothing to rank."
        return Answer(question.title, UNDECIDED, headline, (), (), ())
    confirmed = read_confirmations(rankings, evidence.results)
    tags = {ranking: _tag(ranking, own) for ranking, own in confirmed.items()}
    title, names = _title(tags), question.scenario_names
    details = [in_full(*each) for each in confirmed.items()] if len(rankings) > 1 else []
    return Answer(
        question=question.title,
        tag=_overall(set(tags.values())),
        headline=_headline(confirmed, title) + caveat([evidence.scenarios[n] for n in names]),
        paragraphs=(_METHOD, *details),
        charts=(ranking_chart(confirmed, title, evidence.games_behind(names)),),
        tables=(ranking_table(confirmed),),
    )


ANSWERS: dict[Kind, Answerer] = {"fix": answer_fix}


def is_finished(results: Results) -> bool:
    return all(
        confirmation.trial is not None
        for rankings in rankings_in(results)
        for own in read_confirmations(rankings, results).values()
        for confirmation in own
    )


def _headline(confirmed: Confirmed, title: str) -> str:
    if len(confirmed) == 1:
        return in_full(*next(iter(confirmed.items())))
    is_short = len(confirmed) <= MOST_TOLD
    told = [brief(*each) for each in confirmed.items()] if is_short else [f"{title}."]
    return " ".join([one_for_all(list(confirmed)), *told])


def _tag(ranking: Ranking, confirmations: list[Confirmation]) -> Tag:
    if any(each.outcome is Outcome.NOT_PLAYED for each in confirmations):
        return _UNPLAYED
    if is_needless(ranking):
        return _NEEDLESS
    better = [each for each in confirmations if each.outcome is not Outcome.NOT_CONFIRMED]
    if clean := {each.outcome for each in better if not each.warning}:
        return _FIXED if Outcome.FAIR in clean else _SMALLER
    if better:
        return _COSTLY
    is_hopeless = all(entry.seats.verdict is Fairness.UNFAIR for entry in ranking.entries)
    return _UNFIXED if is_hopeless else UNDECIDED


def _overall(tags: set[Tag]) -> Tag:
    wanting = tags - {_NEEDLESS} or tags
    if len(wanting) > 1 and _UNPLAYED not in wanting and _FIXED in wanting:
        return _PARTLY
    return next(tag for tag in _CLAUSES if tag in wanting)


def _title(tags: dict[Ranking, Tag]) -> str:
    counts, clauses = Counter(tags.values()), []
    for tag in filter(counts.__contains__, _CLAUSES):
        labels = [ranking.group.label for ranking, own in tags.items() if own == tag]
        where = f" in {counts[tag]} of {len(tags)} cases"
        if len(tags) <= MOST_TOLD:
            where = f" with {listed_cases(labels)}" if all(labels) else ""
        clauses.append(_CLAUSES[tag] + where)
    return sentence("; ".join(clauses)).removesuffix(".")
