"""`paletti tournament`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from paletti_sim.cli.option_values import parse_games_of
from paletti_sim.cli.options import Request, own_help, playing_options, without
from paletti_sim.cli.running import layers, play_plan
from paletti_sim.experiments.strategy import LOOKAHEAD_GAMES, TOURNAMENT_GAMES
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import parse_value

if TYPE_CHECKING:
    from paletti_sim.store.results import Results

_MOST_BUDGETS = 8
_SEATING_KEYS = {("seats",), ("rotate",)}


@own_help(
    players="Only this number of players. Default: 2, 3 and 4.",
    games="Games for each table, each played in every rotation, such as 200 or 20k. "
    f"Default: {TOURNAMENT_GAMES:,}.",
)
@without("seats", "rotate")
@click.command()
@playing_options
@click.option(
    "--policies",
    metavar="A,B",
    help="Only these policies. Default: the built-in scripts, and those of FILE or --plugin.",
)
@click.option(
    "--lookahead",
    metavar="BUDGET,...",
    help="Also play one lookahead among tacticians, for each number of playouts. Slow.",
)
@click.option(
    "--lookahead-games",
    metavar="N",
    help=f"As --games, for each of those budgets. Default: {LOOKAHEAD_GAMES}.",
)
def tournament(
    policies: str | None, lookahead: str | None, lookahead_games: str | None, **options: Any
) -> None:
    """Play policies and hands against each other, and write the report.

    Each policy is the lone deviator at a table of each other one. The report also says what hands
    and choices buy, how a child fares, which rules earn their place and whether a cheap trick
    breaks the game. FILE is a scenario in TOML, whose own policies and hands join in.

    \b
    paletti tournament --games 500
    paletti tournament mine.toml --players 3 --policies bold,tactician
    paletti tournament --players 4 --lookahead 32,128,512
    """
    from paletti_sim.experiments.strategy.planning import plan_tournament

    request = Request(**options)
    if lookahead_games is not None and lookahead is None:
        raise BadInputError("--lookahead-games needs budgets, as in --lookahead 32,128,512.")
    settings = layers(request)
    _check_seating(request, *settings)
    budgets = [] if lookahead is None else _budgets(lookahead)
    games = LOOKAHEAD_GAMES
    if lookahead_games is not None:
        games = parse_games_of("--lookahead-games", lookahead_games)
    plan = plan_tournament(
        settings, [] if policies is None else policies.split(","), budgets, games
    )
    own = {"--policies": policies, "--lookahead": lookahead, "--lookahead-games": lookahead_games}
    repeated = [word for option, text in own.items() if text for word in (option, text)]
    _show(play_plan(plan, request, "tournament", *repeated), as_json=request.as_json)


def _budgets(text: str) -> list[int]:
    from paletti_sim.scenario.policies import Policy
    from paletti_sim.scenario.validation import limits_of

    _, most = limits_of(Policy.model_fields["playouts"]) or (0, 0)
    values = [parse_value(word.strip()) for word in text.split(",")]
    budgets = [value for value in values if type(value) is int and 1 <= value <= most]
    if len(budgets) < len(values) or len(budgets) > _MOST_BUDGETS:
        raise BadInputError(
            f"--lookahead takes up to {_MOST_BUDGETS} whole numbers of playouts from 1 to "
            f"{most:.0f}, such as 32,128,512, not '{text}'."
        )
    return budgets


def _check_seating(request: Request, file: dict[str, Any], options: dict[str, Any]) -> None:
    from paletti_sim.scenario.keys import flatten

    if _SEATING_KEYS & flatten(options).keys():
        raise BadInputError(
            "A tournament seats and rotates its own tables. Choose who plays with --policies."
        )
    if ("seats",) in flatten(file):
        click.echo(f"Note: a tournament does not use the seats of {request.file}.", err=True)


def _show(results: "Results", *, as_json: bool) -> None:
    """The report's first screen, with the ranking."""
    from paletti_sim.cli.showing import show_summary
    from paletti_sim.cli.terminal import print_findings
    from paletti_sim.experiments.findings import find
    from paletti_sim.experiments.strategy.summary import tournament_summary
    from paletti_sim.experiments.strategy.tournament import RANKING
    from paletti_sim.replays.example import typical_example
    from paletti_sim.report.write import write_report

    if as_json:
        show_summary(results, tournament_summary, with_report=True)
        return
    findings = find(results)
    page = write_report(results, findings, typical_example(results))
    answers = tuple(
        replace(answer, tables=tuple(t for t in answer.tables if t.slug.endswith(RANKING)))
        for answer in findings.answers
    )
    print_findings(results, replace(findings, answers=answers), page, with_tables=True)
