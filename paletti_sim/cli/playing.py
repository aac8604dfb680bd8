"""The commands that play games. Each hands its options to the library, and shows the results."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import paletti_sim
from paletti_sim.cli.options import (
    Games,
    UserPath,
    WholeNumber,
    adapted,
    goal_options,
    playing_options,
    report_option,
    split_assignment,
)
from paletti_sim.library.arguments import NOT_FOR, FileWithPlugin
from paletti_sim.scenario import runs
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.world_recipe import DEFAULT_WORLDS, MAX_WORLDS

if TYPE_CHECKING:
    from paletti_sim.library.results import Results

# From a command's JSON to the label and the text of its last line, which names a file.
Closing = Callable[[dict[str, Any]], tuple[str, str]]


def _play(
    function: Callable[..., "Results"],
    closing: Closing | None = None,
    *,
    file: Path | None,
    plugin: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    from paletti_sim.cli.terminal import print_fact, show

    results = function(FileWithPlugin(file, plugin), **options)
    show(results, as_json=as_json)
    if closing and not as_json:
        print_fact(*closing(results.to_dict()))


@adapted(
    "file",
    *NOT_FOR["check"],
    players="Judge only the tables of this many players. Default: 2, 3 and 4.",
    games="The most games for one table. Default: auto, enough to leave no cell open.",
)
@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=UserPath())
@click.option(
    "--against",
    metavar="FILE",
    type=UserPath(),
    help="The rulebook to beat, whose assumptions all are played under. Default: the printed game.",
)
@goal_options
@playing_options
def check(files: tuple[Path, ...], plugin: Path | None, as_json: bool, **options: Any) -> None:
    """Judge a rulebook at every table, and say whether to print it.

    It plays 2, 3 and 4 players, adults and families, carefully and strongly, in 64 plausible
    worlds. FILE is a scenario in TOML, and up to 12 are ranked. Options override each.

    \b
    paletti check
    paletti check --set first_holder_topples=runner-up
    paletti check --set floors=3 --goal 'minutes<=15' --ignore same_game
    paletti check one.toml two.toml --against today.toml --out ideas
    """
    from paletti_sim.cli.terminal import show

    sources = [FileWithPlugin(file, plugin) for file in files or [None]]
    show(paletti_sim.check(sources, **options), as_json=as_json)


@adapted(games="Games for each scenario, such as 250k, or auto. Default: as the study says.")
@click.command()
@playing_options
@click.option("--template", is_flag=True, help="Print the built-in study, to copy and change.")
def study(template: bool, **given: Any) -> None:
    """Play a balance study and write its report.

    FILE is a study in TOML. Without one, the built-in study judges the printed game and
    each of its variants. Options apply to all of its scenarios.

    \b
    paletti study --games 10k
    paletti study --template > mine.toml
    paletti study mine.toml --out results/mine
    """
    from paletti_sim.studies.study_plan import built_in_study

    if template:
        click.echo(built_in_study(), nl=False)
    else:
        _play(paletti_sim.study, **given)


@click.command()
@playing_options
@report_option
def run(**given: Any) -> None:
    """Play one scenario and print its summary.

    FILE is a scenario in TOML. Options override it.

    \b
    paletti run --players 3 --rules french --games 250k
    paletti run --seats greedy:child,tactician --players 2 --rotate
    """
    from paletti_sim.library.commands import run_scenario

    _play(run_scenario, **given)


@click.command()
@click.option(
    "--vary",
    "axes",
    metavar="KEY=A,B",
    multiple=True,
    required=True,
    help="The values of a key, or a sweep as KEY=LOW:HIGH:STEPS. Several are crossed.",
)
@click.option(
    "--each",
    is_flag=True,
    help="Try each value alone against the unchanged scenario. Only players is still crossed.",
)
@playing_options
@report_option
def compare(axes: tuple[str, ...], **given: Any) -> None:
    """Play variants on the same seeds and say what they change.

    The first variant with each number of players is the baseline. FILE is a scenario in TOML
    that they all start from.
    Variants of the rules are also ranked by the seat gap that they leave.

    \b
    paletti compare --vary upper_supports=3,2
    paletti compare --vary rules=standard,french --vary players=3,4
    paletti compare --vary 'points=[3,2,1],[1,1,1]'
    paletti compare --vary hands.casual.jolt=0.02:0.06:5
    paletti compare --each --vary colour_choice=random --vary marker_from=blue,yellow
    """
    from paletti_sim.library.commands import run_variants

    vary: dict[str, str] = {}
    for axis in axes:
        key, text = split_assignment("--vary", axis, "upper_supports=3,2")
        if key in vary:
            raise BadInputError(f"'{key}' is varied twice. Give its values in one list.")
        vary[key] = text
    _play(run_variants, vary=vary, **given)


@adapted(
    *NOT_FOR["balance"],
    games="Games that confirm each finalist; every other stage grows with it. "
    f"Default: auto, which races as {runs.BALANCE_GAMES:,} does and confirms until the "
    "answer is known.",
)
@click.command()
@click.option(
    "--among",
    metavar="KEY,...",
    help="The keys that it may change, or the groups rules, pieces, handicaps, "
    "handicaps.child, handicaps.adult and custom_rules (those with active = false). "
    "Default: all, with handicaps only for unlike players.",
)
@click.option(
    "--max-changes",
    metavar="N",
    default=runs.CHANGES,
    type=WholeNumber(1, runs.MAX_CHANGES),
    help=f"How many keys may change at one table. Default: {runs.CHANGES}.",
)
@click.option(
    "--all-tables", is_flag=True, help="Find one rulebook for every table of the scorecard."
)
@goal_options
@playing_options
def balance(**given: Any) -> None:
    """Find the simplest changes of rule that make a table fair, or a good game of all.

    It evens out the seats if all players are alike, and else the players. DIR/balanced.toml is
    the table with those changes. FILE is a scenario in TOML. Options override it.

    \b
    paletti balance --players 2
    paletti balance --players 3 --seats tactician:child,tactician,tactician
    paletti balance --all-tables --goal 'minutes<=15' --ignore same_game
    paletti balance --among seat_bonus,marker_ties --max-changes 1
    """
    _play(paletti_sim.balance, lambda found: ("Rules", found["balanced_file"]), **given)


@adapted(
    *NOT_FOR["tournament"],
    players="Only this number of players. Default: 2, 3 and 4.",
    games="Games for each table, each played in every rotation, such as 200 or 20k. "
    f"Default: {runs.TOURNAMENT_GAMES:,}.",
)
@click.command()
@playing_options
@click.option(
    "--policies",
    metavar="A,B",
    help="Only these policies. Default: the scripts, learned, and those of FILE or --plugin.",
)
@click.option(
    "--lookahead",
    metavar="BUDGET,...",
    help="Also play one lookahead among tacticians, for each number of playouts. Slow.",
)
@click.option(
    "--lookahead-games",
    metavar="N",
    type=Games(),
    help=f"As --games, for each of those budgets. Default: {runs.LOOKAHEAD_GAMES}.",
)
def tournament(**given: Any) -> None:
    """Play policies and hands against each other, and write the report.

    Each policy is the lone deviator at a table of each other one. The report also says what hands
    and choices buy, how a child fares, which rules earn their place and whether a cheap trick
    breaks the game. FILE is a scenario in TOML, whose own policies and hands join in.

    \b
    paletti tournament --games 500
    paletti tournament mine.toml --players 3 --policies bold,tactician
    paletti tournament --players 4 --lookahead 32,128,512
    """
    _play(paletti_sim.tournament, **given)


@adapted(
    *NOT_FOR["tune"],
    games="Games for each confirmation, in every rotation, and for each scenario of the "
    f"recheck. Default: {runs.CONFIRMATION_GAMES:,}.",
)
@click.command()
@click.option(
    "--rounds",
    metavar="N",
    default=1,
    type=WholeNumber(1, runs.MAX_ROUNDS),
    help="Replies to adopt, each at a table of the last. One more is always tried. Default: 1.",
)
@click.option(
    "--search-games",
    metavar="N",
    default=str(runs.SEARCH_GAMES),
    type=Games(runs.FEWEST_SEARCH_GAMES),
    help=f"Games that each round's search may play. Default: {runs.SEARCH_GAMES:,}.",
)
@click.option(
    "--name",
    metavar="NAME",
    default=runs.DEFAULT_TUNED_NAME,
    help=f"The name in policy.toml. Default: {runs.DEFAULT_TUNED_NAME}.",
)
@playing_options
def tune(**given: Any) -> None:
    """Search for the best reply to a table, and write it as a policy.

    Player 1 changes its weights to win more of all its games, in rotated seats. Each gain is
    confirmed on fresh seeds. The winner goes into DIR/policy.toml, and the verdicts on seats and
    on two pillars are checked at a table of it. FILE is a scenario in TOML. Options override it.

    \b
    paletti tune --out results/reply
    paletti tune --seats cautious --players 3 --rules french --rounds 2
    paletti tune --search-games 200k --games 5k
    """
    _play(paletti_sim.tune, lambda found: _policy(found, is_new=found["confirmed"]), **given)


@adapted(*NOT_FOR["train"], games=f"Games to practise. Default: {runs.TRAINING_GAMES:,}.")
@click.command()
@click.option(
    "--from",
    "start",
    metavar="POLICY",
    help="A learned policy to start from, such as learned. Default: from nothing.",
)
@click.option(
    "--against",
    metavar="POLICY",
    help="Learn the best reply to a table of this policy, which stays as it is.",
)
@click.option(
    "--name",
    metavar="NAME",
    default=runs.DEFAULT_TRAINED_NAME,
    help=f"The name in policy.toml. Default: {runs.DEFAULT_TRAINED_NAME}.",
)
@playing_options
def train(**given: Any) -> None:
    """Teach a net to play a scenario, and write it as a policy.

    It practises against itself and the scripts, with the hands of the scenario's seats, and is
    then tried on fresh seeds. DIR/policy.toml defines it. FILE is a scenario in TOML. Options
    override it.

    \b
    paletti train --players 2 --out results/net
    paletti train --from learned --set upper_supports=2 --name adapted
    paletti train --from learned --against learned --players 3
    """
    _play(paletti_sim.train, _policy, **given)


def _policy(found: dict[str, Any], *, is_new: bool = True) -> tuple[str, str]:
    weights = "" if is_new else ", with the starting weights"
    return "Policy", f"{found['policy_file']} ({found['policy']}{weights})"


@adapted(games="Games for each scenario, in all its worlds together. Default: the study's.")
@click.command()
@click.option(
    "--points",
    metavar="N",
    type=WholeNumber(1, MAX_WORLDS),
    help=f"The number of worlds. Default: {DEFAULT_WORLDS}, or the study's points if more.",
)
@playing_options
def sensitivity(**given: Any) -> None:
    """Say which findings of a study depend on our guesses, and what to measure.

    The study is played in many worlds, each a plausible set of guesses about hands, pieces and
    play. A finding holds if it is true in nine worlds of ten. FILE is a study or a scenario in
    TOML; without one, the built-in study is played.

    \b
    paletti sensitivity
    paletti sensitivity mine.toml --points 200 --out results/mine
    """
    _play(paletti_sim.sensitivity, **given)
