"""A plan: the scenarios to play, and the questions that their games are to answer."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import Field, ValidationError

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.keys import PLAYER_COUNTS
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import PRESETS
from paletti_sim.scenario.variants import BASELINE
from paletti_sim.store.manifest import Manifest


class Variant(Section):
    """A scenario under the label that a question gives it.

    `without_draft` names the same scenario with colours dealt at random, if that is played.
    """

    label: str
    scenario: str
    without_draft: str | None = None
    is_named: bool = False  # whether a study's author wrote the label, which is then shown as it is


class VariantNamed(NamedTuple):
    """A fact for a sentence: the variant that has this label in each group of a question."""

    label: str


class Group(Section):
    """Variants that are set side by side. In a comparison the first is the baseline."""

    label: str = ""
    variants: tuple[Variant, ...] = Field(min_length=1)

    @property
    def names(self) -> list[str]:
        return [variant.scenario for variant in self.variants]

    def label_of(self, variant: Variant) -> str:
        return ", ".join(part for part in (self.label, variant.label) if part) or variant.scenario


class Question(Section):
    """What is asked of some scenarios."""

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


class StudySpec(Section):
    """The part of a plan that is stored with the games, so that a report needs nothing else."""

    title: str
    questions: tuple[Question, ...] = Field(min_length=1)
    has_clauses: bool = False  # whether its rules may differ at counts of players that it lacks


@dataclass(frozen=True)
class Plan:
    """What a run is to play and answer.

    `games`, `seed`, `margin_percent` and `weighted` are None unless the command or a study file
    gives them.
    `own_games` has the scenarios with a number of games of their own, on the run's seed, and
    `recipe` whatever else decides the run, such as the settings of a search.
    """

    scenarios: dict[str, Scenario]
    agenda: StudySpec
    games: int | None = None
    seed: int | None = None
    margin_percent: float | None = None
    own_games: dict[str, int] = field(default_factory=dict)
    ceilings: dict[str, int] = field(default_factory=dict)  # for those that may stop early
    recipe: dict[str, Any] = field(default_factory=dict)
    weighted: bool | None = None
    outline: object = None  # of a study: what tells it from another with the same scenarios
    added: tuple[str, ...] = ()  # the scenarios that a folder of this run may have or lack

    def to_json(self) -> dict[str, Any]:
        return self.agenda.model_dump(
            mode="json", exclude={"has_clauses"} - self.agenda.model_fields_set
        )


def damaged_plan() -> BadInputError:
    return BadInputError("The plan in manifest.json is damaged.")


def stored_study(manifest: Manifest) -> StudySpec | None:
    """Read the agenda of a results folder, if its games were stored with one."""
    if not manifest.plan:
        return None
    try:
        agenda = StudySpec.model_validate(manifest.plan)
    except ValidationError:
        raise damaged_plan() from None
    for question in agenda.questions:
        for name in question.scenario_names:
            if name not in manifest.scenarios:
                raise BadInputError(f"The plan in manifest.json needs a scenario '{name}'.")
    return _with_names_marked(agenda)


def _with_names_marked(study: StudySpec) -> StudySpec:
    """Plans before version 0.4 do not say which labels their author wrote, but their form does."""
    tables = [*(f"{n} players" for n in PLAYER_COUNTS), *(f"{name} rules" for name in PRESETS)]

    def marked(variant: Variant) -> Variant:
        if "is_named" in variant.model_fields_set:
            return variant
        label, ours = variant.label, ("", BASELINE, variant.scenario.lower(), *tables)
        is_named = "=" not in label and not {label.lower(), *label.lower().split(", ")} & {*ours}
        return variant.model_copy(update={"is_named": is_named})

    def of_question(asked: Question) -> Question:
        groups = (
            Group(label=g.label, variants=tuple(map(marked, g.variants))) for g in asked.groups
        )
        return asked.model_copy(update={"groups": tuple(groups)})

    return study.model_copy(update={"questions": tuple(map(of_question, study.questions))})


def group_of_names(names: Iterable[str]) -> Group:
    return Group(variants=tuple(Variant(label=name, scenario=name) for name in names))


def split_by_players(
    group: Group, scenarios: Mapping[str, Scenario], labels: Mapping[str, str] | None = None
) -> Iterator[Group]:
    """Give each number of players its own baseline. One with no variant is left out.

    `labels` has what to call a variant once its group names the number.
    """
    counts: dict[int, list[Variant]] = {}
    for variant in group.variants:
        counts.setdefault(scenarios[variant.scenario].players, []).append(variant)
    if len(counts) == 1:
        yield group
        return
    for players, variants in counts.items():
        label = ", ".join(filter(None, (group.label, f"{players} players")))
        bare = (
            v.model_copy(update={"label": (labels or {}).get(v.label, v.label)}) for v in variants
        )
        if len(variants) > 1:
            yield Group(label=label, variants=tuple(bare))
