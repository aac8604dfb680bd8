"""Which rules earn their place, and does a cheap trick break the game?"""

from collections.abc import Sequence

from paletti_sim.experiments.content import UNDECIDED, Answer, Tag
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.strategy.habits import HABITS, RESTRICTIONS, TRICKS, Habit
from paletti_sim.experiments.strategy.trial_exhibits import trial_chart, trial_table
from paletti_sim.experiments.strategy.trials import Outcome, Trial, trials_of
from paletti_sim.experiments.wording import listed_cases, negated, points, sentence

_TABLE = (
    "at a table of tacticians, and takes every seat in turn. Each game is set against the same "
    "game with a plain tactician in that seat."
)
_RESTRICTED = (
    f"One tactician goes without a rule {_TABLE} A rule earns its place if going without it costs "
    "more than the margin. A rule that seldom changes a game says little: the tactician hardly "
    "uses it, and another player might. A rule can also matter as a threat that is never "
    "carried out, which this does not measure."
)
_TRICKED = (
    f"One tactician plays a trick whenever it can, {_TABLE} A trick breaks the game if it gains "
    "more than the margin. The others do not adapt to it, as people would."
)
_LESSER_FINDINGS = {
    Outcome.NEGLIGIBLE: "Little is lost without",
    Outcome.RARE: "Too seldom used for these games to say anything",
    Outcome.UNDECIDED: "Undecided",
}


def answer_restricted(question: Question, evidence: Evidence) -> Answer:
    trials = trials_of(question, evidence)
    earning = _by_habit(trials, Outcome.LOSES)
    found = [
        sentence(
            f"{own[0].habit.subject} earns its place {_where(own)}: "
            f"going without costs {_size(own)}"
        )
        for own in earning
    ] + [
        sentence(f"the tactician is better off without {own[0].habit.subject} {_where(own)}")
        for own in _by_habit(trials, Outcome.GAINS)
    ]
    if earning:
        tag = Tag(f"{len(earning)} of {len(RESTRICTIONS)}", "notable")
        finding = f"a player is shown to lose by {len(earning)} of {len(RESTRICTIONS)} restrictions"
    elif _is_open(question, trials, RESTRICTIONS):
        tag, finding = UNDECIDED, "whether any rule earns its place is undecided"
    else:
        tag, finding = Tag("None", "notable"), "no restriction costs a player more than the margin"
    rest = [
        f"{lead}: {names}."
        for outcome, lead in _LESSER_FINDINGS.items()
        if (names := _named(trials, outcome))
    ]
    return Answer(
        question=question.title,
        tag=tag,
        headline=" ".join(found if earning else [sentence(finding), *found]),
        paragraphs=(*rest, _RESTRICTED),
        charts=(trial_chart(question, evidence, trials, RESTRICTIONS, sentence(finding)[:-1]),),
        tables=(trial_table("restrictions", "Restriction", trials),),
    )


def answer_tricks(question: Question, evidence: Evidence) -> Answer:
    trials = trials_of(question, evidence)
    paying = _by_habit(trials, Outcome.GAINS)
    if any(not trial.is_variant for own in paying for trial in own):
        tag, finding = Tag("Breaks", "alert"), "A cheap trick breaks the game"
    elif _is_open(question, trials, TRICKS):
        tag = UNDECIDED
        finding = "Whether a trick breaks the game under these rules is undecided"
    else:
        tag = Tag("Only a variant", "notable") if paying else Tag("Holds", "calm")
        finding = "No trick tried breaks the game under these rules"
    headline = [f"{finding}.", *map(_break, paying)]
    if rare := _named(trials, Outcome.RARE):
        headline.append(f"Hardly came up: {rare}.")
    undecided = _named(trials, Outcome.UNDECIDED)
    return Answer(
        question=question.title,
        tag=tag,
        headline=" ".join(headline),
        paragraphs=(*([f"Undecided: {undecided}."] if undecided else []), _TRICKED),
        charts=(trial_chart(question, evidence, trials, TRICKS, finding),),
        tables=(trial_table("tricks", "Trick", trials),),
    )


def _is_open(question: Question, trials: Sequence[Trial], habits: Sequence[Habit]) -> bool:
    """Under the run's own rules. A partial run may lack the very habit that matters."""
    is_partial = len(trials) < len(habits) * len(question.groups)
    return is_partial or any(t.outcome is Outcome.UNDECIDED and not t.is_variant for t in trials)


def _by_habit(trials: Sequence[Trial], outcome: Outcome) -> list[list[Trial]]:
    """For each habit that has this outcome at some player count, its trials that do."""
    found = ([t for t in trials if t.habit is h and t.outcome is outcome] for h in HABITS.values())
    return [own for own in found if own]


def _named(trials: Sequence[Trial], outcome: Outcome) -> str:
    """The habits with this outcome, and their player counts unless that is all of them."""
    counts = len({trial.label for trial in trials})
    return "; ".join(
        own[0].habit.subject + (f" {_where(own)}" if len(own) < counts else "")
        for own in _by_habit(trials, outcome)
    )


def _where(own: Sequence[Trial]) -> str:
    return f"with {listed_cases([trial.label for trial in own])}"


def _size(own: Sequence[Trial]) -> str:
    """Of the loss or the gain, at the largest table."""
    last = own[-1]
    size = points(negated(last.change) if last.outcome is Outcome.LOSES else last.change)
    return f"{size} with {last.label}" if len(own) > 1 else str(size)


def _break(own: Sequence[Trial]) -> str:
    habit = own[0].habit
    condition = f"under {habit.condition}, " if habit.condition else ""
    return sentence(f"{condition}{habit.subject} breaks it {_where(own)}: it gains {_size(own)}")
