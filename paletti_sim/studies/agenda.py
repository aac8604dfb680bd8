"""The questions that a folder's games can answer. In a partial run, some scenarios have none."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from paletti_sim.experiments.plan import Group, Question, damaged_plan, planned_agenda
from paletti_sim.replays.finding import scenario_names
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.command_plans import plan_comparison
from paletti_sim.studies.kinds import KINDS


class Askable(NamedTuple):
    """The title of a plan, and its answerable questions by their place in it."""

    title: str
    questions: dict[int, Question]


def askable(stored: StoredGames) -> Askable:
    """Find what can be asked. Games without a plan, or with nothing to answer, are compared."""
    agenda = planned_agenda(stored.manifest) or plan_comparison(stored.manifest.scenarios).agenda
    questions = {
        place: question.model_copy(update={"groups": groups})
        for place, question in enumerate(agenda.questions)
        if (groups := tuple(_answerable(question, stored.scenarios)))
    }
    if not questions:
        agenda = plan_comparison(stored.cohort_of(next(iter(stored.scenarios)))).agenda
        questions = dict(enumerate(agenda.questions))
    return Askable(agenda.title, questions)


def scenarios_to_replay(stored: StoredGames, written: Sequence[str]) -> list[str]:
    """Choose those named, or else the first; in a comparison, the baseline and a variant."""
    if written:
        return scenario_names(stored, written)
    question, *_ = askable(stored).questions.values()
    if question.kind == "compare":
        pair = [variant.scenario for variant in question.groups[0].variants[:2]]
        return [name for name in pair if name in stored.cohort_of(pair[0])]
    return [next(iter(stored.scenarios))]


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
