"""What each playing command does. The commands parse their options, call these, and print."""

from __future__ import annotations  # So that help() shows types by their names.

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Annotated, Unpack

from pydantic import Field

from paletti_sim.design.comparing import refuse_if_idle
from paletti_sim.design.plan import Plan
from paletti_sim.library import arguments
from paletti_sim.library.arguments import NOT_FOR, Games, Options, Switch, Text, checked, whole
from paletti_sim.library.checking import read_check
from paletti_sim.library.execution import execute_plan, held_in, warn
from paletti_sim.library.request import Request, Source, option_words, request_of, shell_path
from paletti_sim.library.results import Results
from paletti_sim.playtests.log import read_log
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layers import stated
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import (
    AUTO,
    CHANGES,
    DEFAULT_TRAINED_NAME,
    DEFAULT_TUNED_NAME,
    DRAW_LIMITS,
    DRAWS,
    FEWEST_SEARCH_GAMES,
    LOOKAHEAD_GAMES,
    MAX_CHANGES,
    MAX_GAMES,
    MAX_ROUNDS,
    RUN_NAME,
    SEARCH_GAMES,
    TRAINING_GAMES,
)
from paletti_sim.scenario.text import check_name, fold, parse_value, show_value
from paletti_sim.scenario.validation import limits_of
from paletti_sim.scenario.variants import cross_variants, each_alone, parse_values
from paletti_sim.scenario.world_recipe import MAX_WORLDS
from paletti_sim.studies.balance_plan import plan_balance
from paletti_sim.studies.check_plan import plan_check
from paletti_sim.studies.command_plans import plan_comparison, plan_run
from paletti_sim.studies.search_plans import plan_calibration, plan_training, plan_tuning
from paletti_sim.studies.stopping import until_known
from paletti_sim.studies.study_file import read_study
from paletti_sim.studies.study_plan import plan_study
from paletti_sim.studies.tournament_plan import plan_tournament

Words = Sequence[str] | str | None

_MOST_BUDGETS = 8
_, _MOST_PLAYOUTS = map(int, limits_of(Policy.model_fields["playouts"]) or (0, 0))
_Budgets = Annotated[
    list[Annotated[int, whole(1, _MOST_PLAYOUTS)]],
    Field(
        min_length=1,
        max_length=_MOST_BUDGETS,
        description=f"up to {_MOST_BUDGETS} whole numbers of playouts from 1 to {_MOST_PLAYOUTS}, "
        "such as 32,128,512",
    ),
]


def study(source: Source = None, **options: Unpack[Options]) -> Results:
    """Play a balance study and write its report, as `paletti study` does.

    `source` is a study file, or a scenario file or `Scenario` to put the built-in questions to.
    """
    request = request_of(source, options)
    return execute_plan(_study_plan(request), request, "study")


def check(
    source: Source | Sequence[Source] = None,
    *,
    against: Source = None,
    goals: Words = None,
    ignore: Words = None,
    **options: Unpack[Options],
) -> Results:
    """Judge a rulebook at every table, or rank several, as `paletti check` does.

    They are set beside the printed game, or beside the file or `Scenario` given as `against`.
    """
    request, rulebooks = read_check(source, against, options)
    aims, held = _aims(goals, ignore), held_in(request.out)
    plan = plan_check(
        rulebooks,
        *aims,
        held=held.scenarios if held else {},
        progress=request.progress,
    )
    plan = until_known(plan, request.games)
    return execute_plan(plan, request, "check", *option_words(goals=aims[0], ignore=aims[1]))


@checked
def sensitivity(
    source: Source = None,
    *,
    points: Annotated[int, whole(1, MAX_WORLDS)] | None = None,
    **options: Unpack[Options],
) -> Results:
    """Say which findings of a study depend on our guesses, as `paletti sensitivity` does."""
    request = request_of(source, options)
    plan = _study_plan(request, asks_sensitivity=True, worlds=points)
    return execute_plan(plan, request, "sensitivity", *option_words(points=points))


@checked
def tournament(
    source: Source = None,
    *,
    policies: Words = None,
    lookahead: Sequence[int] | int | str | None = None,
    lookahead_games: Games | None = None,
    **options: Unpack[Options],
) -> Results:
    """Play policies and hands against each other, as `paletti tournament` does."""
    request = request_of(source, options, NOT_FOR["tournament"])
    layers = request.layers()
    if {("seats",), ("rotate",)} & stated(request.overrides).keys():
        raise BadInputError(
            "A tournament seats and rotates its own tables. Choose who plays with --policies."
        )
    if ("seats",) in stated(request.from_file):
        warn(f"A tournament does not use the seats of {request.words[0]}.")
    if lookahead_games and lookahead is None:
        raise BadInputError("--lookahead-games needs budgets, as in --lookahead 32,128,512.")
    field, written = arguments.words("policies", policies), arguments.words("lookahead", lookahead)
    budgets = []
    if lookahead is not None:
        budgets = arguments.check("--lookahead", list(map(parse_value, written)), _Budgets)
    plan = plan_tournament(layers, field, budgets, lookahead_games or LOOKAHEAD_GAMES)
    own = option_words(policies=field, lookahead=written, lookahead_games=lookahead_games)
    return execute_plan(plan, request, "tournament", *own)


@checked
def tune(
    source: Source = None,
    *,
    rounds: Annotated[int, whole(1, MAX_ROUNDS)] = 1,
    search_games: Annotated[int, whole(FEWEST_SEARCH_GAMES, MAX_GAMES)] = SEARCH_GAMES,
    name: Text = DEFAULT_TUNED_NAME,
    **options: Unpack[Options],
) -> Results:
    """Search for the best reply to a table and write it as a policy, as `paletti tune` does."""
    request, name = request_of(source, options, NOT_FOR["tune"]), _policy_name(name)
    plan = plan_tuning(request.layers(), rounds, search_games)
    own = option_words(rounds=rounds, search_games=search_games)
    own += ["--name", name] if name != DEFAULT_TUNED_NAME else []
    return execute_plan(plan, request, "tune", *own)


@checked
def train(
    source: Source = None,
    *,
    start: Text | None = None,
    against: Text | None = None,
    name: Text = DEFAULT_TRAINED_NAME,
    **options: Unpack[Options],
) -> Results:
    """Teach a net to play a scenario and write it as a policy, as `paletti train` does."""
    request, name = request_of(source, options, NOT_FOR["train"]), _policy_name(name)
    start = None if start is None else _policy_name(start, "from")
    against = None if against is None else _policy_name(against, "against")
    plan = plan_training(request.layers(), request.games or TRAINING_GAMES, name, start, against)
    own = option_words(start=start, against=against)
    own += ["--name", name] if name != DEFAULT_TRAINED_NAME else []
    return execute_plan(plan, request, "train", *own)


@checked
def balance(
    source: Source = None,
    *,
    among: Words = None,
    max_changes: Annotated[int, whole(1, MAX_CHANGES)] = CHANGES,
    all_tables: Switch = False,
    goals: Words = None,
    ignore: Words = None,
    **options: Unpack[Options],
) -> Results:
    """Find the simplest changes of rule that make a table fair, or with `all_tables` the rulebook
    that best meets the scorecard, as `paletti balance` does.
    """
    request, aims = request_of(source, options, NOT_FOR["balance"]), _aims(goals, ignore)
    if all_tables and options.get("seats") is not None:
        raise BadInputError("--all-tables seats its own tables, so it takes no --seats.")
    keys = None if among is None else arguments.words("among", among)
    layers, margin = request.layers(), request.margin_percent
    plan = plan_balance(layers, request.games, keys, max_changes, margin, aims, is_whole=all_tables)
    own = option_words(
        goals=aims[0], ignore=aims[1], all_tables=all_tables, among=keys, max_changes=max_changes
    )
    return execute_plan(plan, request, "balance", *own)


@checked
def calibrate(
    log: str | PathLike[str],
    *,
    settings: Source = None,
    draws: Annotated[int, whole(*DRAW_LIMITS)] = DRAWS,
    game: Text | None = None,
    **options: Unpack[Options],
) -> Results:
    """Fit the assumptions to a log of real games, as `paletti calibrate` does.

    `settings` is a scenario file or a `Scenario` with what is known, such as measured pieces.
    `game` is what Villa Paletti is called in a log of several games.
    """
    path = arguments.path("log", log, "the path of a log of games")
    request = request_of(settings, options, NOT_FOR["calibrate"])
    known = request.layers()
    games = read_log(path, build_scenario(*known).hands, game)
    plan = plan_calibration(games, known, draws)
    for note in games.notes:
        warn(note)
    # Here the log is the command's argument, and a scenario file is an option.
    words, own = request.words, [shell_path(path), *option_words(draws=draws, game=game)]
    if request.file:
        words, own = words[1:], [*own, "--settings", words[0]]
    return execute_plan(plan, replace(request, words=words), "calibrate", *own)


def run_scenario(source: Source, *, report: bool = False, **options: Unpack[Options]) -> Results:
    request = request_of(source, options)
    plan = plan_run(build_scenario(*request.layers()), RUN_NAME)
    return execute_plan(plan, request, "run", "--report", report=report)


def run_variants(
    source: Source,
    *,
    vary: Mapping[str, object],
    each: bool,
    report: bool = False,
    **options: Unpack[Options],
) -> Results:
    """Compare variants. Those of the rules are also ranked."""
    request, axes, written = request_of(source, options), {}, []
    for key, values in arguments.mapping("vary", vary).items():
        if not isinstance(values, str | list):
            raise arguments.refusal(f"vary['{key}']", "a list, or text as --vary takes it", values)
        axes[key] = parse_values(values) if isinstance(values, str) else values
        text = values if isinstance(values, str) else ",".join(map(show_value, values))
        written.append(f"{key}={text}")
    variants = (each_alone if each else cross_variants)(request.layers(), axes)
    if len(variants) == 1:  # A lone value is set against the scenario as it is given.
        variants = cross_variants(request.layers(), {}) | variants
    baseline, *others = variants.values()
    if others in ([], [baseline]):
        raise BadInputError(
            "Vary a key over at least two values, the baseline's first, as in upper_supports=3,2."
        )
    plan = plan_comparison(variants)
    refuse_if_idle(plan.agenda.questions[0].groups, variants)
    own = option_words(vary=written, each=each, report=True)
    return execute_plan(plan, request, "compare", *own, report=report)


def _aims(goals: Words, ignore: Words) -> tuple[list[str], list[str]]:
    return arguments.words("goals", goals or None), arguments.words("ignore", ignore or None)


def _study_plan(
    request: Request, *, asks_sensitivity: bool = False, worlds: int | None = None
) -> Plan:
    return plan_study(
        read_study(request.file, request.from_file),
        request.overrides,
        AUTO if request.is_auto else request.games,
        asks_sensitivity=asks_sensitivity,
        worlds=worlds,
        progress=request.progress,
        may_stop=not request.precision,
    )


def _policy_name(written: str, option: str = "name") -> str:
    name = fold(written)
    check_name(name, "the policy")
    if not re.fullmatch(r"[^\W\d][\w-]*", name):
        raise BadInputError(
            f"--{option} takes a letter and then letters, digits, - or _, not '{written}'."
        )
    return name
