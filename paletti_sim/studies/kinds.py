"""The one table of the kinds of question. Nothing else knows one kind from another by its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from paletti_sim.design.plan import Group, Question, stored_study
from paletti_sim.judge.estimates import Estimates
from paletti_sim.questions.compare import ask_compare
from paletti_sim.questions.course import ask_course
from paletti_sim.questions.finding import Finding
from paletti_sim.questions.fix import ask_fix
from paletti_sim.questions.habits import ask_restricted, ask_tricks
from paletti_sim.questions.ladder import ask_ladder
from paletti_sim.questions.lookahead import ask_lookahead
from paletti_sim.questions.match import ask_match
from paletti_sim.questions.players import ask_players
from paletti_sim.questions.seats import ask_seats
from paletti_sim.questions.sensitivity import ask_sensitivity
from paletti_sim.questions.skill import ask_skill
from paletti_sim.questions.tips import ask_tips
from paletti_sim.questions.tournament import ask_tournament
from paletti_sim.report.balanced_file import balanced_text
from paletti_sim.report.content import Context
from paletti_sim.report.fitted_file import fitted_text
from paletti_sim.report.policy_file import policy_file
from paletti_sim.runner.forecast import Stages
from paletti_sim.runner.run import Run
from paletti_sim.scorecard.card import Scorecard
from paletti_sim.scorecard.count_finding import ask_count
from paletti_sim.searches import earlier
from paletti_sim.searches.balance.answer import ask_balance
from paletti_sim.searches.balance.playing import play_search, search_stages
from paletti_sim.searches.balance.record import FILE, FILE_ENTRY, RaceRecord
from paletti_sim.searches.balance.tables import BalanceSpec
from paletti_sim.searches.calibration.answer import ask_calibration, ask_prediction
from paletti_sim.searches.calibration.design import FitDesign
from paletti_sim.searches.calibration.fit import Fit
from paletti_sim.searches.calibration.search import calibrate
from paletti_sim.searches.calibration.seat_shares import ask_logged_seats
from paletti_sim.searches.calibration.simulated_logs import fitting_stages
from paletti_sim.searches.check.answer import ask_check
from paletti_sim.searches.check.cards import of_cases, of_variants
from paletti_sim.searches.check.trimming import try_trimming
from paletti_sim.searches.findings import SearchRecord, stored_findings
from paletti_sim.searches.training.answer import ask_training
from paletti_sim.searches.training.search import (
    TrainingFindings,
    read_training,
    train,
    training_stages,
)
from paletti_sim.searches.tuning.answer import ask_tuned_table, ask_tuning
from paletti_sim.searches.tuning.search import Tuning, TuningFindings, tune
from paletti_sim.store.manifest import Manifest
from paletti_sim.studies import planners

Spec = TypeVar("Spec")
Tables = TypeVar("Tables", bound=SearchRecord)
_CASES = ("set", "for_each")
_VARIANTS = (*_CASES, "vary", "variants")


@dataclass(frozen=True)
class OutputFile:
    """A file that a search hands to the user. `key` has its path in JSON, and `entry` in the
    ledger remembers what was written.
    """

    name: str
    key: str
    entry: str
    text: Callable[[Any, Context, str], str]


@dataclass(frozen=True)
class Kind:
    """`answer` takes the spec and the run, and only reads. The spec is the question, unless the
    kind reads one of its own from it.
    """

    answer: Callable[..., Finding]
    spec: Callable[[Question, Manifest], Any] = lambda question, _: question
    judge: Callable[[Question, Run], list[Scorecard]] | None = None  # which then gives its advice
    reads_cards: bool = False  # whether `answer` takes those scorecards too
    reads_others: bool = False  # whether it takes the other questions' claims too

    # In a study file
    plan: planners.Planner | None = None
    takes: tuple[str, ...] = ()  # its keys, beside `title` and `kind`
    keeps_players: bool = False  # in every world, because it is about particular ones
    has_own_worlds: bool = False  # and so is not played in the study's

    # Its scenarios
    has_variants: bool = False  # whether users may call them by its labels
    is_paired: bool = False  # whether it sets them against the first of their group
    is_comparison: bool = False  # whether --precision and replays follow those pairs
    needs_rotation: bool = False  # whether unlike players who never move would mislead it
    otherwise: str = ""  # the kind to ask if all its tables are like that

    # Playing until the answer is known
    stops_unjudged: bool = False  # whether it knows, without a scorecard, what is unsettled
    keeps_pace: bool = True  # whether the scenarios of a group get more games together
    first_looks: int = 1  # more for figures that have no verdict to settle

    # A search
    play: Callable[[Any, Run], None] | None = None  # a report never calls it
    stages: Callable[[Any, Manifest], Stages] | None = None  # for the time left
    file: OutputFile | None = None

    @property
    def may_stop(self) -> bool:
        """Whether it can play until its answer is known."""
        return bool(self.judge) or self.stops_unjudged


def _estimated(ask: Callable[[Question, Estimates], Finding], **traits: Any) -> Kind:
    return Kind(lambda question, run: ask(question, run.estimates), **traits)


def _searched(
    spec: Callable[[Question, Manifest], Spec],
    tables: type[Tables],
    of_an_earlier_release: Callable[[Spec, Run], Tables | None],
    ask: Callable[[Spec, Any, Run], Finding],
    **traits: Any,
) -> Kind:
    def answer(own: Spec, run: Run) -> Finding:
        return ask(own, stored_findings(run, tables) or of_an_earlier_release(own, run), run)

    return Kind(answer, spec, **traits)


_of_tuning = partial(_searched, Tuning.read, TuningFindings, earlier.earlier_tuning)
_of_training = partial(_searched, read_training, TrainingFindings, earlier.earlier_training)
_of_fit = partial(_searched, FitDesign.read, Fit, earlier.earlier_fit)
_of_race = partial(_searched, BalanceSpec.read, RaceRecord, earlier.earlier_race)
_POLICY_FILE = OutputFile("policy.toml", "policy_file", "policy-files", policy_file)
_FITTED_FILE = OutputFile("fitted.toml", "fitted_file", "fitted-files", fitted_text)
_BALANCED_FILE = OutputFile(FILE, "balanced_file", FILE_ENTRY, balanced_text)

# Stored plans hold these names.
KINDS = {
    "check": Kind(
        ask_check,
        judge=of_variants,
        reads_cards=True,
        plan=planners.plan_scorecard,
        takes=_CASES,
        has_own_worlds=True,
        play=try_trimming,
    ),
    "seats": _estimated(
        ask_seats,
        judge=partial(of_cases, ["seats"]),
        plan=planners.plan_seats,
        takes=(*_VARIANTS, "separate_draft"),
        has_variants=True,
        needs_rotation=True,
        otherwise="players",
    ),
    "players": _estimated(ask_players, judge=partial(of_cases, ["players"]), has_variants=True),
    "compare": _estimated(
        ask_compare,
        judge=of_variants,
        plan=planners.plan_compare,
        takes=(*_VARIANTS, "learned"),
        has_variants=True,
        is_paired=True,
        is_comparison=True,
    ),
    "count": Kind(
        lambda question, run, cards: ask_count(question, run.estimates, cards),
        judge=of_variants,
        reads_cards=True,
        plan=planners.plan_count,
        takes=("set", "vary", "variants"),
        has_variants=True,
    ),
    "course": _estimated(
        ask_course,
        judge=partial(of_cases, ["winner", "length", "flow", "toppling"]),
        plan=planners.plan_levels,
        takes=_VARIANTS,
        has_variants=True,
        first_looks=16,
    ),
    "skill": _estimated(
        ask_skill, plan=planners.plan_skill, takes=_CASES, stops_unjudged=True, first_looks=2
    ),
    "ladder": _estimated(
        ask_ladder,
        judge=partial(of_cases, ["seats"]),
        plan=planners.plan_ladder,
        takes=_CASES,
        keeps_players=True,
        keeps_pace=False,
    ),
    "tips": _estimated(ask_tips, plan=planners.plan_tips, takes=_CASES, keeps_players=True),
    "match": _estimated(
        ask_match,
        plan=planners.plan_match,
        takes=(*_VARIANTS, "games_in_match", "starter"),
        first_looks=16,
    ),
    "fix": _estimated(
        ask_fix,
        judge=of_variants,
        plan=planners.plan_fix,
        takes=_VARIANTS,
        has_variants=True,
        is_paired=True,
        needs_rotation=True,
    ),
    "sensitivity": Kind(
        lambda question, run, claims: ask_sensitivity(question, claims, run.estimates),
        reads_others=True,
        takes=("points", "learned"),
    ),
    "tournament": _estimated(ask_tournament),
    "hands": _estimated(ask_skill),
    "restricted": _estimated(ask_restricted),
    "tricks": _estimated(ask_tricks),
    "lookahead": _estimated(ask_lookahead),
    "tuning": _of_tuning(ask_tuning, play=tune, stages=Tuning.stages, file=_POLICY_FILE),
    "recheck": _of_tuning(ask_tuned_table),
    "training": _of_training(ask_training, play=train, stages=training_stages, file=_POLICY_FILE),
    "balance": _of_race(ask_balance, play=play_search, stages=search_stages, file=_BALANCED_FILE),
    "calibration": _of_fit(
        ask_calibration, play=calibrate, stages=fitting_stages, file=_FITTED_FILE
    ),
    "prediction": _of_fit(ask_prediction),
    "logged-seats": Kind(ask_logged_seats, FitDesign.read),
}


def stages_of(manifest: Manifest) -> Stages:
    study, found = stored_study(manifest), Stages()
    for question in study.questions if study else ():
        if (kind := KINDS[question.kind]).stages:
            found |= kind.stages(kind.spec(question, manifest), manifest)
    return found


def compared_groups(manifest: Manifest) -> list[Group]:
    """Give the groups whose differences `--precision` must narrow too."""
    study = stored_study(manifest)
    asked = (each for each in (study.questions if study else ()) if KINDS[each.kind].is_comparison)
    return [
        group
        for question in asked
        if manifest.apart.keys().isdisjoint(question.scenario_names)
        for group in question.groups
    ]
