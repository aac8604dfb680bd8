"""What a kind of question is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from paletti_sim.design.plan import Question
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.finding import Document, Finding
from paletti_sim.report.content import Answer, Context
from paletti_sim.report.presenter import present, present_fields
from paletti_sim.runner.forecast import Stages
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.store.manifest import Manifest

Ask = Callable[[Question, Estimates], Finding]
Spec = TypeVar("Spec")
Found = TypeVar("Found", bound=Finding)


@dataclass(frozen=True)
class OutputFile(Generic[Found]):
    """A file that a result hands to the user. `key` has its path in JSON, and `entry` in the
    ledger remembers what was written.
    """

    name: str
    key: str
    entry: str
    text: Callable[[Found, Context, str], str]


@dataclass(frozen=True)
class Kind(Generic[Spec, Found]):
    spec: Callable[[Question, Manifest], Spec]
    experiment: Callable[[Spec, Run], Found]
    section: Callable[[Found, Context], Answer]
    fields: Callable[[Found, Context], Document] | None = None  # what it adds to the JSON
    file: OutputFile[Found] | None = None
    judge: Callable[[Question, Run], list[Scorecard]] | None = None  # which then gives its advice
    in_studies: bool = False  # whether a study file may ask it
    stages: Callable[[Spec, Manifest], Stages] | None = None  # played after the planned games
    is_paired: bool = False  # whether it sets variants against the first of their group
    play: Callable[[Spec, Run], None] | None = None  # those stages; a report never calls it
    stops_unjudged: bool = False  # whether it knows, without a scorecard, what is unsettled
    reads_others: bool = False  # whether its spec comes with the other questions' claims
    reads_cards: bool = False  # whether its spec comes with its scorecards, which are its answer
    keeps_pace: bool = True  # whether the scenarios of a group get more games together

    @property
    def may_stop(self) -> bool:
        """Whether it can play until its answer is known."""
        return bool(self.judge) or self.stops_unjudged


def as_asked(question: Question, _manifest: Manifest) -> Question:
    return question


def asked(ask: Ask, *, in_studies: bool = True, **traits: Any) -> Kind[Question, Finding]:
    """Make the kind of a question that is answered from estimates, and shown by the presenter."""

    def experiment(question: Question, run: Run) -> Finding:
        return ask(question, run.estimates)

    return Kind(as_asked, experiment, present, present_fields, in_studies=in_studies, **traits)
