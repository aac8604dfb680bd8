"""The questions that a folder's games can answer. In a partial run, some scenarios have none."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from paletti_sim.design.plan import Group, Question, damaged_plan, group_of_names, stored_study
from paletti_sim.replays.finding import scenario_names, squeezed
from paletti_sim.report import titles
from paletti_sim.report.naming import Names
from paletti_sim.scenario.model import Scenario
from paletti_sim.scorecard.asked import baseline_scenarios
from paletti_sim.searches.check.cards import asked_scenarios
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.command_plans import plan_comparison
from paletti_sim.studies.kinds import KINDS


class Askable(NamedTuple):
    """The title of a plan, and its answerable questions by their place in it."""

    title: str
    questions: dict[int, Question]


def askable(stored: StoredGames) -> Askable:
    """Find what can be asked. Games without a plan, or with nothing to answer, are compared."""
    agenda = stored_study(stored.manifest) or plan_comparison(stored.manifest.scenarios).agenda
    if not (questions := _questions(agenda.questions, stored)):
        agenda = plan_comparison(stored.cohort_of(next(iter(stored.scenarios)))).agenda
        questions = _questions(agenda.questions, stored)
    return Askable(agenda.title, questions)


def _questions(planned: Sequence[Question], stored: StoredGames) -> dict[int, Question]:
    questions = {}
    for place, asked in enumerate(planned):
        if (kind := KINDS.get(asked.kind)) is None:
            raise damaged_plan()
        question = _of_rotated(asked, stored.manifest.scenarios) if kind.needs_rotation else asked
        if question and (groups := tuple(_answerable(question, stored.scenarios))):
            questions[place] = question.model_copy(update={"groups": groups})
    return questions


def _of_rotated(question: Question, scenarios: Mapping[str, Scenario]) -> Question | None:
    """Keep tables at which unlike players never move out of a question about seat order.

    If it has no others, all that their games can tell is whether the table is even.
    """
    kind, groups = KINDS[question.kind], []
    for group in question.groups:
        variants = tuple(v for v in group.variants if not scenarios[v.scenario].is_unrotated_mix)
        if len(variants) > kind.is_paired:
            groups.append(Group(label=group.label, variants=variants))
    if groups or not kind.otherwise:
        return question.model_copy(update={"groups": tuple(groups)}) if groups else None
    is_ours = question.title in titles.OF_SEATS
    title = titles.QUESTIONS[kind.otherwise] if is_ours else question.title
    return question.model_copy(update={"kind": kind.otherwise, "title": title})


def scenarios_to_replay(stored: StoredGames, written: Sequence[str]) -> list[str]:
    """Choose those named, or else a comparison's first pair, or the first of a changed rulebook."""
    if written:
        return scenario_names(stored, _by_label(stored, written))
    question, *_ = askable(stored).questions.values()
    if KINDS[question.kind].is_comparison:
        pair = [variant.scenario for variant in question.groups[0].variants[:2]]
        return [name for name in pair if name in stored.cohort_of(pair[0])]
    asked = asked_scenarios(stored.manifest)
    names = [name for name in stored.scenarios if name in asked] or stored.scenarios
    return [min(names, key=baseline_scenarios(question).__contains__)]


def variant_labels(stored: StoredGames) -> dict[str, list[str]]:
    """List the names that a study gives to each scenario that it compares."""
    labels: dict[str, dict[str, None]] = {}
    for group in _compared(stored):
        for variant in (each for each in group.variants if each.label != each.scenario):
            labels.setdefault(variant.scenario, {})[group.label_of(variant)] = None
    return {name: list(own) for name, own in labels.items()}


def spoken_name(stored: StoredGames, name: str, among: Sequence[str]) -> str:
    """Name a scenario in plain words, as the first question to have all of `among` does."""
    asked = (question.groups for question in _with_variants(stored))
    having = (own for own in asked if any({*group.names} >= {*among} for group in own))
    groups = next(having, (group_of_names(among),))
    return Names(groups, {n: stored.scenario(n) for g in groups for n in g.names}).label(name)


def _with_variants(stored: StoredGames) -> list[Question]:
    return [each for each in askable(stored).questions.values() if KINDS[each.kind].has_variants]


def _compared(stored: StoredGames) -> list[Group]:
    return [group for each in _with_variants(stored) for group in each.groups]


def _by_label(stored: StoredGames, written: Sequence[str]) -> list[str]:
    """Find variants by their names, with or without their case's, in the first case to have all."""
    wanted, known = (
        list(map(squeezed, written)),
        {squeezed(n): n for n in stored.manifest.scenarios},
    )
    found: dict[str, str] = {}
    for group in _compared(stored):
        own = {
            squeezed(n): v.scenario for v in group.variants for n in (v.label, group.label_of(v))
        }
        found = own | found
        if all(name in own | known for name in wanted):
            return [(own | known)[name] for name in wanted]
    return [(found | known).get(name, raw) for name, raw in zip(wanted, written, strict=True)]


def _answerable(question: Question, played: Container[str]) -> Iterator[Group]:
    kind = KINDS[question.kind]
    if kind.is_paired and any(len(group.variants) < 2 for group in question.groups):
        raise damaged_plan()
    for group in question.groups:
        variants = tuple(
            each
            if each.without_draft in played
            else each.model_copy(update={"without_draft": None})
            for each in group.variants
            if each.scenario in played
        )
        has_pair = len(variants) > 1 and group.variants[0].scenario in played
        if has_pair if kind.is_paired else variants:
            yield Group(label=group.label, variants=variants)
