"""A plan: the scenarios to play, and the questions that their games are to answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field, ValidationError

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.evidence import Case, Evidence
from paletti_sim.store.manifest import Manifest


class Variant(Section):
    """A scenario under the label that a question gives it.

    `without_draft` names the same scenario with colours dealt at random, if that is played.
    """

    label: str
    scenario: str
    without_draft: str | None = None


class Group(Section):
    """Variants that are set side by side. In a comparison the first is the baseline."""

    label: str = ""
    variants: tuple[Variant, ...] = Field(min_length=1)

    def label_of(self, variant: Variant) -> str:
        return ", ".join(part for part in (self.label, variant.label) if part) or variant.scenario


class Question(Section):
    """What is asked of some scenarios. It is the spec of every experiment that needs no other."""

    kind: str
    title: str
    groups: tuple[Group, ...] = Field(min_length=1)
    details: dict[str, Any] = Field(default={}, description="Whatever else its kind needs")

    @property
    def cases(self) -> list[Variant]:
        """The variants of all groups, each under its full label."""
        return [
            variant.model_copy(update={"label": group.label_of(variant)})
            for group in self.groups
            for variant in group.variants
        ]

    @property
    def scenario_names(self) -> list[str]:
        names = (name for case in self.cases for name in (case.scenario, case.without_draft))
        return list(dict.fromkeys(name for name in names if name is not None))


class Agenda(Section):
    """The part of a plan that is stored with the games, so that a report needs nothing else."""

    title: str
    questions: tuple[Question, ...] = Field(min_length=1)


@dataclass(frozen=True)
class Plan:
    """What a run is to play and answer.

    `games`, `seed` and `margin_percent` are None unless the experiment or a study file gives them.
    `own_games` has the scenarios with a number of games of their own, on the run's seed, and
    `recipe` whatever else decides the run, such as the settings of a search.
    """

    scenarios: dict[str, Scenario]
    agenda: Agenda
    games: int | None = None
    seed: int | None = None
    margin_percent: float | None = None
    own_games: dict[str, int] = field(default_factory=dict)
    recipe: dict[str, Any] = field(default_factory=dict)
    weighted: bool = False  # whatever the options say

    def to_json(self) -> dict[str, Any]:
        return self.agenda.model_dump(mode="json")


class Result:
    """What an experiment returns. One with later stages says whether they are all played."""

    @property
    def is_finished(self) -> bool:
        return True


def damaged_plan() -> BadInputError:
    return BadInputError("The plan in manifest.json is damaged.")


def planned_agenda(manifest: Manifest) -> Agenda | None:
    """Read the agenda of a results folder, if its games were stored with one."""
    if not manifest.plan:
        return None
    try:
        agenda = Agenda.model_validate(manifest.plan)
    except ValidationError:
        raise damaged_plan() from None
    for question in agenda.questions:
        for name in question.scenario_names:
            if name not in manifest.scenarios:
                raise BadInputError(f"The plan in manifest.json needs a scenario '{name}'.")
    return agenda


def cases_of(question: Question, evidence: Evidence) -> list[Case]:
    """Give the figures of each of a question's variants, under its full label."""
    return [evidence.case(variant.scenario, variant.label) for variant in question.cases]


def group_of_names(names: Iterable[str]) -> Group:
    return Group(variants=tuple(Variant(label=name, scenario=name) for name in names))


def is_rotated_mix(scenario: Scenario) -> bool:
    return scenario.rotate and len(set(scenario.seats)) > 1


def is_unrotated_mix(scenario: Scenario) -> bool:
    """Whether unlike players keep their seats, so that a seat's share is not its doing alone."""
    return not scenario.rotate and len(set(scenario.seats)) > 1
