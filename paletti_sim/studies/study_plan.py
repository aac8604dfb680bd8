"""From a study file to a plan."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from typing import Any

from paletti_sim.design.lone_player import CAREFUL
from paletti_sim.design.plan import Group, Plan, Question, StudySpec
from paletti_sim.judge.goals import read_aims
from paletti_sim.report import titles
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.keys import PLAYER_COUNTS, Key, full_key
from paletti_sim.scenario.layers import Layers, stated
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import AUTO, DEFAULT_GAMES
from paletti_sim.scenario.world_recipe import DEFAULT_WORLDS, Worlds
from paletti_sim.studies.kinds import KINDS
from paletti_sim.studies.question_spec import QuestionSpec
from paletti_sim.studies.stopping import until_known
from paletti_sim.studies.study_file import StudyFile, parse_study
from paletti_sim.studies.study_scenarios import StudyScenarios


def built_in_study() -> str:
    """The text of the study that `paletti study` plays when it is given no file."""
    return files("paletti_sim.studies").joinpath("balance.toml").read_text(encoding="utf-8")


def plan_study(
    own: StudyFile | None,
    overrides: Layers,
    games: int | str | None = None,
    *,
    asks_sensitivity: bool = False,
    worlds: int | None = None,
    may_stop: bool = True,
    progress: bool = False,
) -> Plan:
    """Plan a study file, or the built-in study.

    `overrides` are settings for every scenario. They beat the file's, as `games` does.
    With `asks_sensitivity` that question comes first, whether or not the study has it. `worlds` is
    the number of worlds for everything, even the scorecards, which a file cannot change.
    """
    built_in = parse_study(tomllib.loads(built_in_study()))
    study = own or built_in
    # A file that asks nothing, such as a scenario file, has the built-in questions put to it.
    asking = study if study.questions else built_in
    pinned = stated([*(() if study.questions else study.shared), *overrides])
    aims = read_aims(study.goals, study.ignore, PLAYER_COUNTS)
    draw = partial(draw_worlds, count=worlds or DEFAULT_WORLDS, progress=progress)
    scenarios = StudyScenarios((*study.shared, *overrides), aims, draw)

    asked = {place: _narrowed(each, pinned) for place, each in enumerate(asking.questions, 1)}
    number = next((place for place, each in asked.items() if KINDS[each.kind].reads_others), 0)
    review = asked.pop(number, None)
    drawn = None
    if review or asks_sensitivity:
        points = max(review.points if review else 0, DEFAULT_WORLDS)
        drawn = _draw(asked, scenarios, worlds or points)
    planned = {}
    for place, each in asked.items():
        with _in_question(place, each):
            scenarios.worlds = drawn and _worlds_for(each, drawn, scenarios)
            if planner := KINDS[each.kind].plan:
                planned[place] = planner(each, scenarios)
    if review or asks_sensitivity:
        # It has no scenario of its own, and borrows one so as to be answered whenever that is.
        first = next(iter(planned.values()))[0].groups[0].variants[:1]
        planned[0 if asks_sensitivity else number] = [
            Question(
                kind="sensitivity",
                title=review.title
                if review and not asks_sensitivity
                else titles.QUESTIONS["sensitivity"],
                groups=(Group(variants=first),),
                details={"set": sorted(scenarios.given)},
            )
        ]

    questions = tuple(question for place in sorted(planned) for question in planned[place])
    agenda = StudySpec(title=study.title or asking.title or titles.STUDY, questions=questions)
    wanted = games or study.games or asking.games
    games = wanted if isinstance(wanted, int) else None
    plan = Plan(
        scenarios=scenarios.every,
        agenda=agenda,
        games=games,
        seed=study.seed,
        margin_percent=study.margin_percent,
        own_games=scenarios.own_games(games or DEFAULT_GAMES),
        weighted=study.weighted,
        outline=agenda.model_dump(mode="json"),
    )
    return until_known(plan) if wanted == AUTO and may_stop else plan


def _narrowed(asked: QuestionSpec, pinned: Mapping[Key, Any]) -> QuestionSpec:
    """`--players 3` narrows a question about each player count to that one."""
    given = {key: [pinned[full_key(key)]] for key in asked.for_each if full_key(key) in pinned}
    return asked.model_copy(update={"for_each": asked.for_each | given})


def _draw(
    asked: Mapping[int, QuestionSpec], scenarios: StudyScenarios, count: int
) -> Worlds | None:
    """Draw the study's worlds, which must suit the scenarios of all that is played in them."""
    tables: list[Scenario] = []
    for place, each in asked.items():
        with _in_question(place, each):
            if not KINDS[each.kind].has_own_worlds:
                tables += map(scenarios.build, each.cases)
    return scenarios.draw(tables, scenarios.given, count=count) if tables else None


def _worlds_for(asked: QuestionSpec, drawn: Worlds, scenarios: StudyScenarios) -> Worlds | None:
    """A question that is about particular players keeps them in every world. If one variant does,
    all do, or they would differ in more than was asked.
    """
    kind = KINDS[asked.kind]
    if kind.has_own_worlds:
        return None
    keys = {key[:2] for own in asked.cases for key in stated([*scenarios.shared, *own])}
    is_chosen = kind.keeps_players or keys & {("seats",), ("policies", CAREFUL)}
    return drawn.model_copy(update={"careful": (), "strong": ()} if is_chosen else {})


@contextmanager
def _in_question(number: int, asked: QuestionSpec) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"In question {number}, '{asked.title}': {error}") from None
