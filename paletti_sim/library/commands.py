"""What each playing command does. The commands parse their options, call these, and print."""

import re
from collections.abc import Mapping, Sequence
from typing import Unpack

from paletti_sim.design.comparing import refuse_if_idle
from paletti_sim.design.plan import Plan
from paletti_sim.library import arguments
from paletti_sim.library.checking import read_check
from paletti_sim.library.execution import execute_plan, held_in, warn
from paletti_sim.library.request import Options, Request, Source, request_of
from paletti_sim.library.results import Results
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.counts import MAX_GAMES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layers import stated
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.runs import (
    AUTO,
    CHANGES,
    DEFAULT_TRAINED_NAME,
    DEFAULT_TUNED_NAME,
    FEWEST_SEARCH_GAMES,
    LOOKAHEAD_GAMES,
    MAX_CHANGES,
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
from paletti_sim.studies.player_plans import plan_training, plan_tuning
from paletti_sim.studies.study_file import read_study
from paletti_sim.studies.study_plan import plan_study
from paletti_sim.studies.tournament_plan import plan_tournament

_MOST_BUDGETS = 8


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
    goals: Sequence[str] | str | None = None,
    ignore: Sequence[str] | str | None = None,
    **options: Unpack[Options],
) -> Results:
    """Judge a rulebook at every table, or rank several, as `paletti check` does.

    They are set beside the printed game, or beside the file or `Scenario` given as `against`.
    """
    request, rulebooks = read_check(source, against, options)
    (aims, words), held = _aims(goals, ignore), held_in(request.out)
    plan = plan_check(
        rulebooks,
        *aims,
        request.games,
        held=held.scenarios if held else {},
        progress=request.progress,
    )
    return execute_plan(plan, request, "check", *words)


def sensitivity(
    source: Source = None, *, points: int | None = None, **options: Unpack[Options]
) -> Results:
    """Say which findings of a study depend on our guesses, as `paletti sensitivity` does."""
    request = request_of(source, options)
    if points is None:
        return execute_plan(_study_plan(request, asks_sensitivity=True), request, "sensitivity")
    count = arguments.whole_number("points", points, 1, MAX_WORLDS)
    plan = _study_plan(request, asks_sensitivity=True, worlds=count)
    return execute_plan(plan, request, "sensitivity", "--points", str(count))


def tournament(
    source: Source = None,
    *,
    policies: Sequence[str] | str | None = None,
    lookahead: Sequence[int] | int | str | None = None,
    lookahead_games: int | None = None,
    **options: Unpack[Options],
) -> Results:
    """Play policies and hands against each other, as `paletti tournament` does."""
    request, own = request_of(source, options, without=("seats", "rotate")), []
    layers = request.layers()
    if {("seats",), ("rotate",)} & stated(request.overrides).keys():
        raise BadInputError(
            "A tournament seats and rotates its own tables. Choose who plays with --policies."
        )
    if ("seats",) in stated(request.from_file):
        warn(f"A tournament does not use the seats of {request.words[0]}.")
    field, budgets, games = [], [], LOOKAHEAD_GAMES
    if policies is not None:
        field = [str(name) for name in arguments.items("policies", policies)]
        own += ["--policies", ",".join(field)]
    if lookahead is not None:
        budgets = _budgets(lookahead)
        own += ["--lookahead", ",".join(map(str, budgets))]
    if lookahead_games is not None:
        if lookahead is None:
            raise BadInputError("--lookahead-games needs budgets, as in --lookahead 32,128,512.")
        games = arguments.whole_number("lookahead_games", lookahead_games, 1, MAX_GAMES)
        own += ["--lookahead-games", str(games)]
    plan = plan_tournament(layers, field, budgets, games)
    return execute_plan(plan, request, "tournament", *own)


def tune(
    source: Source = None,
    *,
    rounds: int = 1,
    search_games: int = SEARCH_GAMES,
    name: str = DEFAULT_TUNED_NAME,
    **options: Unpack[Options],
) -> Results:
    """Search for the best reply to a table and write it as a policy, as `paletti tune` does."""
    request, name = request_of(source, options, without=("rotate", "precision")), _policy_name(name)
    rounds = arguments.whole_number("rounds", rounds, 1, MAX_ROUNDS)
    games = arguments.whole_number("search_games", search_games, FEWEST_SEARCH_GAMES, MAX_GAMES)
    own = ["--rounds", str(rounds), "--search-games", str(games)]
    own += ["--name", name] if name != DEFAULT_TUNED_NAME else []
    plan = plan_tuning(request.layers(), rounds, games)
    return execute_plan(plan, request, "tune", *own)


def train(
    source: Source = None,
    *,
    start: str | None = None,
    against: str | None = None,
    name: str = DEFAULT_TRAINED_NAME,
    **options: Unpack[Options],
) -> Results:
    """Teach a net to play a scenario and write it as a policy, as `paletti train` does."""
    request = request_of(source, options, ("rotate", "precision", "margin_percent", "scheduler"))
    name, start = _policy_name(name), None if start is None else _policy_name(start, "from")
    against = None if against is None else _policy_name(against, "against")
    own = ["--from", start] if start else []
    own += ["--against", against] if against else []
    own += ["--name", name] if name != DEFAULT_TRAINED_NAME else []
    plan = plan_training(request.layers(), request.games or TRAINING_GAMES, name, start, against)
    return execute_plan(plan, request, "train", *own)


def balance(
    source: Source = None,
    *,
    among: Sequence[str] | str | None = None,
    max_changes: int = CHANGES,
    all_tables: bool = False,
    goals: Sequence[str] | str | None = None,
    ignore: Sequence[str] | str | None = None,
    **options: Unpack[Options],
) -> Results:
    """Find the simplest changes of rule that make a table fair, or with `all_tables` the rulebook
    that best meets the scorecard, as `paletti balance` does.
    """
    request = request_of(source, options, without=("rotate", "precision"))
    most = arguments.whole_number("max_changes", max_changes, 1, MAX_CHANGES)
    keys = None if among is None else list(map(str, arguments.items("among", among)))
    (aims, own), is_whole = _aims(goals, ignore), arguments.switch("all_tables", all_tables)
    if is_whole and options.get("seats") is not None:
        raise BadInputError("--all-tables seats its own tables, so it takes no --seats.")
    own += ["--all-tables"] * is_whole + (["--among", ",".join(keys)] if keys else [])
    plan = plan_balance(
        request.layers(), request.games, keys, most, request.margin_percent, aims, is_whole=is_whole
    )
    return execute_plan(plan, request, "balance", *own, "--max-changes", str(most))


def run_scenario(request: Request, *, report: bool = False) -> Results:
    plan = plan_run(build_scenario(*request.layers()), RUN_NAME)
    return execute_plan(plan, request, "run", "--report", report=report)


def run_variants(
    request: Request,
    vary: Mapping[str, object],
    *,
    each: bool,
    report: bool = False,
) -> Results:
    """Compare variants. Those of the rules are also ranked."""
    axes, own = {}, []
    for key, values in arguments.plain_table(vary).items():
        if not isinstance(values, str | list):
            raise arguments.refusal(f"vary['{key}']", "a list, or text as --vary takes it", values)
        axes[key] = parse_values(values) if isinstance(values, str) else values
        text = values if isinstance(values, str) else ",".join(map(show_value, values))
        own += ["--vary", f"{key}={text}"]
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
    return execute_plan(
        plan, request, "compare", *own, *["--each"] * each, "--report", report=report
    )


def _aims(goals: object, ignore: object) -> tuple[tuple[list[str], list[str]], list[str]]:
    """Give the goals as typed and those to ignore, and then both as options."""
    own, ignored = (
        [str(each).strip() for each in arguments.items(name, given)] if given else []
        for name, given in (("goals", goals), ("ignore", ignore))
    )
    words = [word for goal in own for word in ("--goal", goal)]
    return (own, ignored), words + [word for name in ignored for word in ("--ignore", name)]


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


def _budgets(given: object) -> list[int]:
    _, most = limits_of(Policy.model_fields["playouts"]) or (0, 0)
    values = [
        parse_value(v) if isinstance(v, str) else v for v in arguments.items("lookahead", given)
    ]
    budgets = [value for value in values if type(value) is int and 1 <= value <= most]
    if not 0 < len(values) == len(budgets) <= _MOST_BUDGETS:
        raise BadInputError(
            f"--lookahead takes up to {_MOST_BUDGETS} whole numbers of playouts from 1 to "
            f"{most:.0f}, such as 32,128,512, not '{given}'."
        )
    return budgets


def _policy_name(written: str, option: str = "name") -> str:
    name = fold(arguments.optional_text(option, written) or "")
    check_name(name, "the policy")
    if not re.fullmatch(r"[^\W\d][\w-]*", name):
        raise BadInputError(
            f"--{option} takes a letter and then letters, digits, - or _, not '{written}'."
        )
    return name
