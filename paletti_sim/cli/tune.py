"""`paletti tune`."""

from typing import Any

import click

from paletti_sim.cli.option_values import parse_games_of
from paletti_sim.cli.options import Request, own_help, playing_options, without
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import parse_value, printable

CONFIRMATION_GAMES = 50_000
SEARCH_GAMES = 2_000_000
FEWEST_SEARCH_GAMES = 2_000
NAME = "best-reply"


@own_help(
    games="Games for each confirmation, in every rotation, and for each scenario of the "
    f"recheck. Default: {CONFIRMATION_GAMES:,}."
)
@without("rotate", "precision")
@click.command()
@click.option(
    "--rounds",
    metavar="N",
    default="1",
    help="Replies to adopt, each at a table of the last. One more is always tried. Default: 1.",
)
@click.option(
    "--search-games",
    metavar="N",
    default=str(SEARCH_GAMES),
    help=f"Games that each round's search may play. Default: {SEARCH_GAMES:,}.",
)
@click.option(
    "--name", metavar="NAME", default=NAME, help=f"The name in policy.toml. Default: {NAME}."
)
@playing_options
def tune(rounds: str, search_games: str, name: str, **options: Any) -> None:
    """Search for the best reply to a table, and write it as a policy.

    Player 1 changes its weights to win more of the decided games, in rotated seats. Each gain is
    confirmed on fresh seeds. The winner goes into DIR/policy.toml, and the verdicts on seats and
    on two pillars are checked at a table of it. FILE is a scenario in TOML. Options override it.

    \b
    paletti tune --out results/reply
    paletti tune --seats cautious --players 3 --rules french --rounds 2
    paletti tune --search-games 200k --games 5k
    """
    from paletti_sim.cli.running import layers, open_plan
    from paletti_sim.experiments.tuning.plan import plan_tuning
    from paletti_sim.experiments.tuning.policy_file import POLICY_FILE, policy_name, write_policy
    from paletti_sim.scenario.building import build_scenario

    request, name = Request(**options), policy_name(name)
    count, budget = _rounds(rounds), _search_games(search_games)
    plan = plan_tuning(build_scenario(*layers(request)), count, budget, CONFIRMATION_GAMES)
    own = ["--rounds", str(count), "--search-games", str(budget)]
    own += ["--name", name] if name != NAME else []

    from paletti_sim.experiments.tuning.rounds import play_tuning

    with open_plan(plan, request, "tune", *own) as run:
        record = play_tuning(run, plan.agenda.questions[0])
        path = write_policy(run, record, name)
    if path.name != POLICY_FILE:
        kept = path.with_name(POLICY_FILE)
        click.echo(printable(f"Warning: {kept} was changed, so it is kept. See {path}."), err=True)

    from paletti_sim.cli.showing import show_report, show_summary
    from paletti_sim.experiments.tuning.summary import tuning_summary

    if request.as_json:
        document = {"policy": name, "policy_file": str(path), **tuning_summary(record)}
        show_summary(record.results, lambda _: document, with_report=True)
        return
    show_report(record.results, as_json=False)
    held = name if record.winner else f"{name}, with the starting weights"
    click.echo(click.style("Policy  ", bold=True) + printable(f"{path} ({held})"))


def _rounds(text: str) -> int:
    from paletti_sim.experiments.tuning.record import MAX_ROUNDS

    count = parse_value(text)
    if type(count) is not int or not 1 <= count <= MAX_ROUNDS:
        raise BadInputError(
            f"--rounds must be a whole number from 1 to {MAX_ROUNDS}, not '{text}'."
        )
    return count


def _search_games(text: str) -> int:
    games = parse_games_of("--search-games", text)
    if games < FEWEST_SEARCH_GAMES:
        raise BadInputError(f"--search-games must be at least {FEWEST_SEARCH_GAMES:,}.")
    return games
