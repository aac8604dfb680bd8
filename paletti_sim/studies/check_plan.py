"""The plan of a check: each rulebook's tables, beside those of one baseline, in the same worlds."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from types import MappingProxyType

from paletti_sim.design.plan import Group, Plan, Question, StudySpec, Variant
from paletti_sim.judge.goals import Aims, PlayerGroup, Statistic, our_goals, read_aims
from paletti_sim.report import titles
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.idle import no_effect_reasons
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.text import MAX_NAME_LENGTH
from paletti_sim.scenario.world_recipe import Worlds
from paletti_sim.scenario.worlds import with_worlds
from paletti_sim.scorecard.asked import details_of
from paletti_sim.scorecard.tables import PRINTED, Table, beside, tables_of
from paletti_sim.store.identity import digest, is_same
from paletti_sim.studies.rulebooks import Rulebooks

RULEBOOK = "The rulebook"
# What a scenario's name needs beside its rulebook's.
_ROOM_FOR_A_TABLE = 60
# A scenario's name begins with its side: this for the baseline, or else its rulebook's name.
_BASELINE = "printed"
# Enters a side's scenario in a plan, for one of its tables, and gives its name there.
_EnrolSide = Callable[[str, Scenario, str], str]


def plan_check(
    rulebooks: Rulebooks,
    goals: Sequence[str],
    ignore: Sequence[str],
    *,
    held: Mapping[str, Scenario] = MappingProxyType({}),
    progress: bool = False,
) -> Plan:
    """Only the baseline's tables make the run what it is, so a folder can take more rulebooks.

    `held` are the scenarios that it has already.
    """
    aims = read_aims(goals, ignore, list(rulebooks.baseline))
    scenarios, added = dict[str, Scenario](), list[str]()

    def enrol(side: str, scenario: Scenario, table: str) -> str:
        if known := next((known for known, each in scenarios.items() if each == scenario), None):
            return known
        name = table_name(side, scenario, table)
        if side != _BASELINE:
            stored = (known for known, each in held.items() if is_same(each, scenario))
            names = (table_name(side + f" ({n})" * (n > 1), scenario, table) for n in count(1))
            name = next(stored, None) or next(n for n in names if n not in {*held, *scenarios})
            added.append(name)
        scenarios[name] = scenario
        return name

    worlds = draw_worlds(rulebooks.scenarios, rulebooks.given, progress=progress)
    question = check_question(titles.QUESTIONS["check"], rulebooks, worlds, aims, enrol)
    if changed := len(question.groups[0].variants) - 1:
        title = titles.OF_SEVERAL if changed > 1 else titles.OF_A_CHANGE
        question = question.model_copy(update={"title": title})
    changes = [digest(scenarios[name].model_dump(mode="json")) for name in added]
    agenda = StudySpec(title=titles.CHECK, questions=(question,))
    outline = [aims.model_dump(mode="json"), *rulebooks.changed, *changes]
    return Plan(scenarios, agenda, added=tuple(added), outline=outline)


def check_question(
    title: str, rulebooks: Rulebooks, worlds: Worlds, aims: Aims, enrol: _EnrolSide
) -> Question:
    """Ask for their scorecards. Each group has the baseline, and then any rulebook that differs."""
    usual = partial(enrol, _BASELINE)
    baseline = {n: with_worlds(each, worlds) for n, each in rulebooks.baseline.items()}
    printed = {players: list(tables_of(each, usual)) for players, each in baseline.items()}
    usual_label = rulebooks.baseline_label or PRINTED
    sides = {usual_label: printed}
    for label, book in rulebooks.changed.items():
        name = "rulebook" if label == RULEBOOK else label[: MAX_NAME_LENGTH - _ROOM_FOR_A_TABLE]
        own = partial(enrol, f"my {name}" if name == _BASELINE else name)
        tables = {n: beside(baseline[n], with_worlds(book[n], worlds), own, usual) for n in book}
        if tables != printed or len(rulebooks.changed) > 1:
            sides[label if label != usual_label else f"{label} (yours)"] = tables
        else:
            _refuse_if_idle(rulebooks.baseline, book, aims)
    groups, stored = [], dict[str, list[Table]]()
    for players in baseline:
        # The families' table stands for a rulebook, since a handicap changes no other.
        names = {
            label: next(t for t in own[players] if t.company is PlayerGroup.FAMILY).scenario
            for label, own in sides.items()
        }
        stored |= {names[label]: own[players] for label, own in sides.items()}
        variants = tuple(Variant(label=label, scenario=name) for label, name in names.items())
        groups.append(Group(label=f"{players} players", variants=variants))
    return Question(
        kind="check", title=title, groups=tuple(groups), details=details_of(stored, aims)
    )


def _refuse_if_idle(
    baseline: Mapping[int, Scenario], book: Mapping[int, Scenario], aims: Aims
) -> None:
    """A rulebook that changes nothing is judged alone, unless it was meant to change something."""
    reasons = dict.fromkeys(
        reason
        for players, each in book.items()
        for reason in no_effect_reasons(
            *(
                side.model_copy(update={"handicaps": HANDICAPS})
                for side in (baseline[players], each)
            )
        )
    )
    if reasons:
        raise BadInputError(f"No change can apply here: {'; '.join(reasons)}.")
    if all(goal.reading is Statistic.MOVE for goal in aims.goals(our_goals())):
        raise BadInputError("Only same_game is left, and no rule is changed. Keep another goal.")


def table_name(side: str, scenario: Scenario, table: str) -> str:
    return f"{side}, players={scenario.players}, {table}"
