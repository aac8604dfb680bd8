"""`paletti replay`."""

import re
from pathlib import Path

import click

from paletti_sim.cli.options import folder_argument, json_option
from paletti_sim.scenario.errors import BadInputError

MAX_REPLAYS = 10_000

_GAMES = re.compile(r"([0-9]{1,12})(?::([0-9]{1,12}))?")


@click.command()
@folder_argument
@click.option(
    "--game", metavar="N|A:B", required=True, help="A game's index, or games A to B - 1 as a list."
)
@click.option("--scenario", metavar="NAME", help="Default: the folder's first.")
@click.option("--rotation", metavar="R", type=int, default=0, help="For a run with --rotate.")
@json_option
def replay(folder: Path, game: str, scenario: str | None, rotation: int, as_json: bool) -> None:
    """Play a stored game again and print its events.

    \b
    paletti replay results/mine --game 7 --json
    paletti replay results/mine --game 0:200 --scenario upper_supports=2 --json
    """
    games = _parse_range(game)
    if not as_json:
        raise BadInputError("A replay is printed as JSON. Add --json.")

    from paletti_sim.cli.output import print_json, print_json_list
    from paletti_sim.cli.replaying import replay_documents
    from paletti_sim.store.results import Results

    documents = replay_documents(Results.open(folder), scenario, games, rotation)
    if ":" in game:
        print_json_list(documents)
    else:
        print_json(next(documents))


def _parse_range(text: str) -> range:
    found = _GAMES.fullmatch(text.strip())
    games = range(int(found[1]), int(found[2] or int(found[1]) + 1)) if found else range(0)
    if not games:
        raise BadInputError(
            f"--game must be an index such as 7, or a range such as 0:200, not '{text}'."
        )
    if len(games) > MAX_REPLAYS:
        raise BadInputError(f"--game takes at most {MAX_REPLAYS:,} games, not {len(games):,}.")
    return games
