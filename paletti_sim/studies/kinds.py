"""The one table that ties each kind of question to its spec, its experiment and its section."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from paletti_sim.design.plan import Question, stored_study
from paletti_sim.questions.compare import ask_compare
from paletti_sim.questions.course import ask_course
from paletti_sim.questions.finding import Finding
from paletti_sim.questions.fix import ask_fix
from paletti_sim.questions.ladder import ask_ladder
from paletti_sim.questions.players import ask_players
from paletti_sim.questions.seats import ask_seats
from paletti_sim.questions.sensitivity import Asserted, ask_sensitivity
from paletti_sim.report.presenter import present, present_fields
from paletti_sim.runner.forecast import Stages
from paletti_sim.runner.run import Run
from paletti_sim.searches.check.cards import of_cases, of_variants
from paletti_sim.store.manifest import Manifest
from paletti_sim.studies import kinds_calibration, kinds_lone, kinds_player, kinds_rulebook
from paletti_sim.studies.kind import Kind, as_asked, asked


def _review(spec: tuple[Question, Mapping[int, Asserted]], run: Run) -> Finding:
    return ask_sensitivity(*spec, run.estimates)


_SEATS, _PLAYERS = partial(of_cases, ["seats"]), partial(of_cases, ["players"])
_COURSE = partial(of_cases, ["winner", "length", "flow", "toppling"])
# Stored plans hold these names. Kinds with the same experiment and spec share one result.
KINDS: dict[str, Kind[Any, Any]] = {
    "seats": asked(ask_seats, judge=_SEATS),
    "players": asked(ask_players, judge=_PLAYERS, in_studies=False),
    "compare": asked(ask_compare, judge=of_variants, is_paired=True),
    "course": asked(ask_course, judge=_COURSE),
    "ladder": asked(ask_ladder, judge=_SEATS, keeps_pace=False),
    "fix": asked(ask_fix, judge=of_variants, is_paired=True),
    "sensitivity": Kind(
        as_asked, _review, present, present_fields, in_studies=True, reads_others=True
    ),
    **kinds_lone.KINDS,
    **kinds_player.KINDS,
    **kinds_rulebook.KINDS,
    **kinds_calibration.KINDS,
}


def stages_of(manifest: Manifest) -> Stages:
    agenda, found = stored_study(manifest), Stages()
    for question in agenda.questions if agenda else ():
        if (kind := KINDS[question.kind]).stages:
            found |= kind.stages(kind.spec(question, manifest), manifest)
    return found
