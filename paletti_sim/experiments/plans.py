"""A plan: the scenarios to play, and the questions that their games are to answer."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Section
from paletti_sim.scenario.model import Scenario

if TYPE_CHECKING:  # Planning a run has no use for pandas, which is slow to load.
    from paletti_sim.store.results import Results

Kind = Literal[
    "seats", "compare", "course", "players", "tournament", "hands", "restricted", "tricks",
    "lookahead", "skill", "tuning", "recheck", "sensitivity", "calibration", "prediction", "fix",
]  # fmt: skip
# The kinds that set variants against the first of their group.
PAIRED_KINDS = ("compare", "fix")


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
    kind: Kind
    title: str
    groups: tuple[Group, ...] = Field(min_length=1)
    details: dict[str, Any] = Field(default={}, description="Whatever else its kind needs")

    @model_validator(mode="after")
    def _has_something_to_compare(self) -> Self:
        if self.kind in PAIRED_KINDS and any(len(group.variants) < 2 for group in self.groups):
            raise ValueError("a comparison needs a baseline and a variant")
        return self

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
    """`games`, `seed` and `margin_percent` are None unless a study file gives them.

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

    def to_json(self) -> dict[str, Any]:
        return self.agenda.model_dump(mode="json")


def plan_run(scenario: Scenario, name: str) -> Plan:
    alone = (Group(variants=(Variant(label=f"{scenario.players} players", scenario=name),)),)
    questions = (
        *_players_question({name: scenario}, alone[0]),
        Question(kind="seats", title="Is seat order fair?", groups=alone),
        Question(kind="course", title="How do games go?", groups=alone),
    )
    title = f"Villa Paletti with {scenario.players} players"
    return Plan({name: scenario}, Agenda(title=title, questions=questions))


def plan_comparison(scenarios: dict[str, Scenario]) -> Plan:
    if len(scenarios) == 1:
        ((name, scenario),) = scenarios.items()
        return plan_run(scenario, name)
    group = Group(variants=tuple(Variant(label=name, scenario=name) for name in scenarios))
    questions = (
        Question(kind="compare", title="What do the variants change?", groups=(group,)),
        *_players_question(scenarios, group),
        Question(kind="seats", title="Is seat order fair in each?", groups=(group,)),
    )
    agenda = Agenda(title="Variants of Villa Paletti compared", questions=questions)
    return Plan(dict(scenarios), agenda)


def plan_variants(variants: dict[str, Scenario], option: str, example: str) -> Plan:
    """The comparison that a user asked for with `option`, of which `example` is a good value."""
    if len(variants) < 2:
        raise BadInputError(
            f"{option} needs at least two values, the baseline's first, as in {example}."
        )
    return plan_comparison(variants)


def read_agenda(stored: Mapping[str, Any], scenarios: dict[str, Scenario]) -> Agenda:
    """The agenda of a results folder. Games that were stored without one are compared."""
    if not stored:
        return plan_comparison(scenarios).agenda
    try:
        agenda = Agenda.model_validate(stored)
    except ValidationError:
        raise BadInputError("The plan in manifest.json is damaged.") from None
    for question in agenda.questions:
        for name in question.scenario_names:
            if name not in scenarios:
                raise BadInputError(f"The plan in manifest.json needs a scenario '{name}'.")
    return agenda


def agenda_of(results: "Results") -> Agenda:
    """What the games can answer: in a partial run, some scenarios may have none."""
    agenda = read_agenda(results.manifest.plan, results.manifest.scenarios)
    questions = tuple(
        question.model_copy(update={"groups": groups})
        for question in agenda.questions
        if (groups := tuple(_answerable(question, results.scenarios)))
    )
    if not questions:
        return plan_comparison(results.cohort_of(next(iter(results.scenarios)))).agenda
    return Agenda(title=agenda.title, questions=questions)


def is_rotated_mix(scenario: Scenario) -> bool:
    return scenario.rotate and len(set(scenario.seats)) > 1


def _answerable(question: Question, played: Container[str]) -> Iterator[Group]:
    for group in question.groups:
        variants = tuple(
            each
            if each.without_draft in played
            else each.model_copy(update={"without_draft": None})
            for each in group.variants
            if each.scenario in played
        )
        has_pair = len(variants) > 1 and group.variants[0].scenario in played
        if has_pair if question.kind in PAIRED_KINDS else variants:
            yield Group(label=group.label, variants=variants)


def _players_question(scenarios: Mapping[str, Scenario], group: Group) -> list[Question]:
    mixed = tuple(v for v in group.variants if is_rotated_mix(scenarios[v.scenario]))
    if not mixed:
        return []
    return [Question(kind="players", title="Which player wins?", groups=(Group(variants=mixed),))]
