"""The questions that a folder's games can answer. In a partial run, some scenarios have none."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from paletti_sim.design.plan import Group, Question, as_answerable, damaged_plan, stored_study
from paletti_sim.replays.finding import scenario_names, squeezed
from paletti_sim.report import titles
from paletti_sim.report.plain_words import phrases_in
from paletti_sim.report.rewording import reworded
from paletti_sim.scorecard.asked import baseline_scenarios
from paletti_sim.searches.check.cards import asked_scenarios
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.command_plans import plan_comparison
from paletti_sim.studies.kinds import KINDS

_WITH_VARIANTS = ("compare", "fix", "seats", "players", "course")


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
        question = as_answerable(asked, stored.manifest.scenarios)
        if question and (groups := tuple(_answerable(question, stored.scenarios))):
            is_retitled = question.kind == "players" and question.title in titles.OF_SEATS
            title = titles.QUESTIONS["players"] if is_retitled else question.title
            questions[place] = question.model_copy(update={"groups": groups, "title": title})
    return questions


def scenarios_to_replay(stored: StoredGames, written: Sequence[str]) -> list[str]:
    """Choose those named, or else a comparison's first pair, or the first of a changed rulebook."""
    if written:
        return scenario_names(stored, _by_label(stored, written))
    question, *_ = askable(stored).questions.values()
    if question.kind == "compare":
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


def spoken_names(stored: StoredGames, among: Sequence[str] = ()) -> dict[str, str]:
    """Name each scenario in plain words, as the first question to have all of `among` does."""
    groups = [g for g in _compared(stored) if {v.scenario for v in g.variants} >= set(among)]
    if among:
        groups.sort(key=lambda group: not group.variants[0].label)
    labels = {name: name for name in stored.manifest.scenarios}
    parts = [*labels, *(g.label for g in groups), *(v.label for g in groups for v in g.variants)]
    labels |= {v.scenario: g.label_of(v) for g in reversed(groups) for v in g.variants}
    phrases, spelt_out = phrases_in(parts)
    return labels if spelt_out else {name: reworded(text, phrases) for name, text in labels.items()}


def _compared(stored: StoredGames) -> list[Group]:
    questions = askable(stored).questions.values()
    return [group for each in questions if each.kind in _WITH_VARIANTS for group in each.groups]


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
    kind = KINDS.get(question.kind)
    if kind is None or (kind.is_paired and any(len(g.variants) < 2 for g in question.groups)):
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
