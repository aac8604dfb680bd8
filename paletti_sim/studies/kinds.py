"""The one table that ties each kind of question to its spec, its experiment and its section."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from paletti_sim.design.plan import Question, stored_study
from paletti_sim.experiments.checking import check
from paletti_sim.experiments.habits import try_restrictions, try_tricks
from paletti_sim.experiments.lookahead import measure_lookahead
from paletti_sim.experiments.matches import play_matches
from paletti_sim.experiments.plan import Result
from paletti_sim.experiments.scorecards import of_cases, of_variants
from paletti_sim.experiments.skill import measure_skill
from paletti_sim.experiments.tips import measure_worths
from paletti_sim.experiments.tournament import hold_tournament
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.compare import ask_compare
from paletti_sim.questions.course import ask_course
from paletti_sim.questions.finding import Document, Finding
from paletti_sim.questions.fix import ask_fix
from paletti_sim.questions.ladder import ask_ladder
from paletti_sim.questions.players import ask_players
from paletti_sim.questions.seats import ask_seats
from paletti_sim.questions.sensitivity import Asserted, ask_sensitivity
from paletti_sim.report.content import Answer, Context
from paletti_sim.report.presenter import present, present_fields
from paletti_sim.report.sections.balance.fields import balance_fields
from paletti_sim.report.sections.balance.scenario_file import balanced_text
from paletti_sim.report.sections.balance.section import balance_section
from paletti_sim.report.sections.calibration.fitted_file import fitted_text
from paletti_sim.report.sections.calibration.parameters import (
    calibration_fields,
    calibration_section,
)
from paletti_sim.report.sections.calibration.prediction import prediction_section
from paletti_sim.report.sections.calibration.seat_shares import (
    logged_seats_fields,
    logged_seats_section,
)
from paletti_sim.report.sections.habits import (
    restrictions_fields,
    restrictions_section,
    tricks_fields,
    tricks_section,
)
from paletti_sim.report.sections.lookahead import lookahead_fields, lookahead_section
from paletti_sim.report.sections.matches import match_fields, match_section
from paletti_sim.report.sections.scorecard.section import check_fields, check_section
from paletti_sim.report.sections.skill import hands_fields, skill_section
from paletti_sim.report.sections.tips import tips_fields, tips_section
from paletti_sim.report.sections.tournament import tournament_fields, tournament_section
from paletti_sim.report.sections.training import trained_text, training_fields, training_section
from paletti_sim.report.sections.tuning.gains import policy_text, tuning_fields, tuning_section
from paletti_sim.report.sections.tuning.recheck import recheck_fields, recheck_section
from paletti_sim.runner.forecast import Stages
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.searches.balance.experiment import balance, search_stages
from paletti_sim.searches.balance.record import FILE, FILE_ENTRY
from paletti_sim.searches.balance.tables import Search
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.experiment import calibrate
from paletti_sim.searches.calibration.seat_shares import compare_seats
from paletti_sim.searches.calibration.simulated_logs import fitting_stages
from paletti_sim.searches.training.experiment import read_training, train, training_stages
from paletti_sim.searches.tuning.experiment import Tuning, tune
from paletti_sim.store.manifest import Manifest

Ask = Callable[[Question, Estimates], Finding]
Spec = TypeVar("Spec")
Found = TypeVar("Found", bound=Result | Finding)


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
    reads_others: bool = False  # whether its spec comes with the other questions' claims

    @property
    def may_stop(self) -> bool:
        """Whether it can play until its answer is known."""
        return bool(self.judge) or (self.section is skill_section and self.in_studies)


def as_asked(question: Question, _manifest: Manifest) -> Question:
    return question


def _asked(ask: Ask, *, in_studies: bool = True, **traits: Any) -> Kind[Question, Finding]:
    """Make the kind of a question that is answered from estimates, and shown by the presenter."""

    def experiment(question: Question, run: Run) -> Finding:
        return ask(question, run.estimates)

    return Kind(as_asked, experiment, present, present_fields, in_studies=in_studies, **traits)


def _review(spec: tuple[Question, Mapping[int, Asserted]], run: Run) -> Finding:
    return ask_sensitivity(*spec, run.estimates)


_SEATS, _PLAYERS = partial(of_cases, ["seats"]), partial(of_cases, ["players"])
_COURSE = partial(of_cases, ["winner", "length", "flow", "toppling"])
_POLICY_FILE = OutputFile("policy.toml", "policy_file", "policy-files", policy_text)
_TRAINED_FILE = OutputFile("policy.toml", "policy_file", "policy-files", trained_text)
_FITTED_FILE = OutputFile("fitted.toml", "fitted_file", "fitted-files", fitted_text)
_BALANCED_FILE = OutputFile(FILE, "balanced_file", FILE_ENTRY, balanced_text)
# Stored plans hold these names. Kinds with the same experiment and spec share one result.
KINDS: dict[str, Kind[Any, Any]] = {
    "check": Kind(as_asked, check, check_section, check_fields, judge=of_variants, in_studies=True),
    "seats": _asked(ask_seats, judge=_SEATS),
    "players": _asked(ask_players, judge=_PLAYERS, in_studies=False),
    "compare": _asked(ask_compare, judge=of_variants, is_paired=True),
    "course": _asked(ask_course, judge=_COURSE),
    "skill": Kind(as_asked, measure_skill, skill_section, in_studies=True),
    "ladder": _asked(ask_ladder, judge=_SEATS),
    "tips": Kind(as_asked, measure_worths, tips_section, tips_fields, in_studies=True),
    "match": Kind(as_asked, play_matches, match_section, match_fields, in_studies=True),
    "fix": _asked(ask_fix, judge=of_variants, is_paired=True),
    "sensitivity": Kind(
        as_asked, _review, present, present_fields, in_studies=True, reads_others=True
    ),
    "tournament": Kind(as_asked, hold_tournament, tournament_section, tournament_fields),
    "hands": Kind(as_asked, measure_skill, skill_section, hands_fields),
    "restricted": Kind(as_asked, try_restrictions, restrictions_section, restrictions_fields),
    "tricks": Kind(as_asked, try_tricks, tricks_section, tricks_fields),
    "lookahead": Kind(as_asked, measure_lookahead, lookahead_section, lookahead_fields),
    "tuning": Kind(
        Tuning.read, tune, tuning_section, tuning_fields, _POLICY_FILE, stages=Tuning.stages
    ),
    "recheck": Kind(Tuning.read, tune, recheck_section, recheck_fields),
    "training": Kind(
        read_training,
        train,
        training_section,
        training_fields,
        _TRAINED_FILE,
        stages=training_stages,
    ),
    "balance": Kind(
        Search.read, balance, balance_section, balance_fields, _BALANCED_FILE, stages=search_stages
    ),
    "calibration": Kind(
        FitDesign.read,
        calibrate,
        calibration_section,
        calibration_fields,
        _FITTED_FILE,
        stages=fitting_stages,
    ),
    "prediction": Kind(FitDesign.read, calibrate, prediction_section),
    "logged-seats": Kind(FitDesign.read, compare_seats, logged_seats_section, logged_seats_fields),
}


def stages_of(manifest: Manifest) -> Stages:
    agenda, found = stored_study(manifest), Stages()
    for question in agenda.questions if agenda else ():
        if (kind := KINDS[question.kind]).stages:
            found |= kind.stages(kind.spec(question, manifest), manifest)
    return found
